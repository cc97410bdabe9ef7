"""Ways to rank players who are level on points."""
