-- Counts one use against a limit. If a second key is given, it is looked up, and only a miss counts.
-- Returns the seconds to wait (0 if the limit is not reached), and the second key's value.
local counter, looked_up = unpack(KEYS)
local limit, window = tonumber(ARGV[1]), ARGV[2]
do_not_persist()

local blocked = blocked_for(counter, limit)
if blocked > 0 then return {blocked, false} end
local found = looked_up ~= nil and redis.call('GET', looked_up)
if not found then count(counter, limit, window) end
return {0, found}
