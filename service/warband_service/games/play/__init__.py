"""Looking at a game, and acting in it."""
