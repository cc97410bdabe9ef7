"""Telling the operator's channel of rounds, results and waiting turns."""
