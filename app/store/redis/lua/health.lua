-- KEYS: the due set, the workers, the statistics, then the queues.
local now = now_ms()
local oldest = redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2]
local depths = {}
for index = 4, #KEYS do depths[index - 3] = redis.call('LLEN', KEYS[index]) end
return {
  redis.call('ZCOUNT', KEYS[2], now, '+inf'),
  redis.call('ZCARD', KEYS[1]),
  redis.call('ZCOUNT', KEYS[1], 0, now),
  math.max(0, now - tonumber(oldest or now)),
  redis.call('HGETALL', KEYS[3]),
  depths,
}
