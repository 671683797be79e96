-- Takes one of a caller's slots for a waiting request, or frees the slot if `wait_ms` is 0.
-- Returns 0 if no slot is free. A slot expires when its wait would have ended, so a process that
-- dies leaks none. The caller counts as present until `present_ms` after their last slot ends.
local slots, present = unpack(KEYS)
local request, limit, wait_ms, present_ms = unpack(ARGV)
local now = now_ms()
do_not_persist()

if wait_ms == '0' then
  redis.call('ZREM', slots, request)
else
  redis.call('ZREMRANGEBYSCORE', slots, 0, now)
  if limit ~= '0' and redis.call('ZCARD', slots) >= tonumber(limit) then return 0 end
  redis.call('ZADD', slots, now + wait_ms, request)
  redis.call('EXPIRE', slots, 60)
end
if present_ms == '0' then return 1 end
local last_ends = tonumber(redis.call('ZRANGE', slots, -1, -1, 'WITHSCORES')[2]) or now
redis.call('SET', present, 1, 'PX', math.max(0, last_ends - now) + present_ms)
return 1
