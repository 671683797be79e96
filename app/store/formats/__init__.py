"""What is written into Redis. A released format never changes."""
