"""A tournament's teams, and who sits on which board."""
