"""Deciding a game's next entry: play, dice, undo and rulings. Nothing here changes a game."""
