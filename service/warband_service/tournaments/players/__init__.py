"""Entering players, their status and links, and erasing them."""
