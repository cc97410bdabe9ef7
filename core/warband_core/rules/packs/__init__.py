"""Content as data: reading, checking and merging TOML packs."""
