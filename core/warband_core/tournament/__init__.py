"""A tournament: one more log, with its own decider and no undo, dice or views."""
