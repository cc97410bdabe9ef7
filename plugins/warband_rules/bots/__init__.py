"""Bots that can take a seat in any game. They know only offers, appraisals and results."""
