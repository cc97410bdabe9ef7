"""Scenes, drawn as SVG or as text."""
