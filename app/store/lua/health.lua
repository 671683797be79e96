-- ARGV: the due set, the workers, the statistics, then the queues.
local now = now_ms()
local oldest = redis.call('ZRANGE', ARGV[1], 0, 0, 'WITHSCORES')[2]
local depths = {}
for index = 4, #ARGV do depths[index - 3] = redis.call('LLEN', ARGV[index]) end
return {
  redis.call('ZCOUNT', ARGV[2], now, '+inf'),
  redis.call('ZCARD', ARGV[1]),
  redis.call('ZCOUNT', ARGV[1], 0, now),
  math.max(0, now - tonumber(oldest or now)),
  redis.call('HGETALL', ARGV[3]),
  depths,
}
