"""A game's clocks: showing them, claiming on time, and a judge's controls."""
