"""The compiled part of `hard`: a fast copy of the rules, a value network and playouts."""
