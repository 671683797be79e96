"""Computer players: what a seat has seen and its dice go in, a move comes out."""
