"""The rules of Palace and the life of a table: pure functions over immutable values."""
