"""How the store talks to Redis: connections, keys, scripts and pub/sub."""
