"""Bonuses, and the scores of categories such as painting."""
