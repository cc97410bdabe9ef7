"""Pairing rounds, their clocks, and the cut."""
