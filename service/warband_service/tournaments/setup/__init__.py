"""Creating a tournament, its settings and judges, and finishing it."""
