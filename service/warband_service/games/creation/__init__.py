"""Starting, forking and importing a game."""
