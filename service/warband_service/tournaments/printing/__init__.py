"""A tournament on paper."""
