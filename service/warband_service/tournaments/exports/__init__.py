"""The players, results, matches and standings as CSV files."""
