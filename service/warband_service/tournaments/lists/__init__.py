"""Army lists."""
