"""Tournaments: their course, the seating of a round, and the standings."""
