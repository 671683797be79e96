"""Use cases at a table."""
