"""Standings, the bracket and the projector."""
