"""Everything Redis: keys, scripts, the stored format, and waiting for news."""
