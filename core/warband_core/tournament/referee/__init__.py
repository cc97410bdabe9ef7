"""Deciding whether a tournament's action stands. Live play and audit both ask here."""
