"""Matches between computer players, with no server, to measure how well they play."""
