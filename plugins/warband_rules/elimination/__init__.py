"""A single-elimination cut."""
