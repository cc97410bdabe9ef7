"""Undo, redo, a judge's rulings, and the requests that wait for the other side."""
