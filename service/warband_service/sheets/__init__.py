"""The files that people send and fetch: pure functions on bytes."""
