"""A game as it stands: its log, read as entries and folded."""
