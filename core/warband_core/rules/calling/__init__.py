"""Calling a game's plugins, so that every fault has an owner."""
