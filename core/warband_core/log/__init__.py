"""The signed, append-only log that games and tournaments share."""
