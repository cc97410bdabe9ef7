"""The story that people tell at the table."""
