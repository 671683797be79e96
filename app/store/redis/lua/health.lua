local workers, stats = unpack(KEYS)
return {redis.call('ZCOUNT', workers, now_ms(), '+inf'), redis.call('HGETALL', stats)}
