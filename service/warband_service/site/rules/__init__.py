"""The rules pages: each plugin's rulebook, content and options."""
