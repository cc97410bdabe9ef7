"""The two kinds of log, each filling in `Hosted`, and how new ones come to be."""
