"""Routes and pages that a game and a tournament both have."""
