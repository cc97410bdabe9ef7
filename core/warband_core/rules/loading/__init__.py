"""Finding the installed plugins, and choosing those that a game runs."""
