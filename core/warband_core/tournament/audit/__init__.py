"""Deciding a stored tournament again, and auditing each of its games."""
