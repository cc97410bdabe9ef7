"""Keeping logs: loading, writing and following them. Nothing here knows of HTTP."""
