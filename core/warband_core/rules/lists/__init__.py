"""Reading army lists, however they were written, into entries that a ruleset can muster."""
