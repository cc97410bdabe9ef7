"""Folding a tournament's entries into its state. Nothing is judged here."""
