"""Load, referee, commit, publish: the only code that writes a log."""
