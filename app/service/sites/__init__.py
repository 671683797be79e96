"""Use cases of sites, and of the operator who manages them."""
