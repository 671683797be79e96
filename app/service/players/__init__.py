"""Use cases about a player, away from any table."""
