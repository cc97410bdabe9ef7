"""Playing many games between bots, with no log, and counting who wins."""
