"""A game's clocks: what was agreed, and what the times of its entries leave each side."""
