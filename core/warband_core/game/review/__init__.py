"""A finished game's review: each side's chances, and where it turned. Seeded, so it repeats."""
