"""The `palace` command."""
