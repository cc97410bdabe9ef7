"""A tournament's front page: the desk for staff, and their own page for a player."""
