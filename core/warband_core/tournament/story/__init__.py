"""A tournament in plain words: its entries, and what its people should be told."""
