"""A league: a tournament whose first round grows a table for each game that is arranged."""
