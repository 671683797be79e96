"""Computer players. Each picks a move from what its seat has seen and a seeded `Random` (dice)."""
