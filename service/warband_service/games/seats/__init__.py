"""Inviting people to a game's seats, and replacing their links."""
