-- Takes one of a caller's slots for a parked request, or with no time frees it. Returns 0 if none
-- is free. A slot runs out with its wait, so a process that dies keeps none.
local slots = KEYS[1]
local request, limit, wait_ms = unpack(ARGV)
do_not_persist()

if wait_ms == '0' then return redis.call('ZREM', slots, request) end
local now = now_ms()
redis.call('ZREMRANGEBYSCORE', slots, 0, now)
if redis.call('ZCARD', slots) >= tonumber(limit) then return 0 end
redis.call('ZADD', slots, now + wait_ms, request)
redis.call('EXPIRE', slots, 60)
return 1
