"""Reading sign-up sheets: `players.py` is the way in."""
