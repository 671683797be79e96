"""Requests are validated by these schemas. Replies are only described by them, for speed."""
