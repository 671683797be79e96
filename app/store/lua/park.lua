-- Takes or gives back one of a caller's places for a parked request. Returns 0 if none is free.
-- A place runs out with its wait, so a process that dies keeps none.
local places, request, limit, wait_ms = unpack(ARGV)
forgettable()

if wait_ms == '0' then return redis.call('ZREM', places, request) end
local now = now_ms()
redis.call('ZREMRANGEBYSCORE', places, 0, now)
if redis.call('ZCARD', places) >= tonumber(limit) then return 0 end
redis.call('ZADD', places, now + wait_ms, request)
redis.call('EXPIRE', places, 60)
return 1
