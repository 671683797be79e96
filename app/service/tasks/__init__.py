"""What the workers do. Start with `handlers.py`, which lists every kind of task."""
