"""The battle report: a game as one HTML file."""
