return ring(KEYS[1], KEYS[2])
