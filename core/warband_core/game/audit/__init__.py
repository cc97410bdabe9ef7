"""Refereeing a stored game again, to prove that it kept its rules."""
