-- Counts one use, unless a second key is given and exists.
-- Returns the seconds to wait, and that key's value.
local counter, looked_up = unpack(KEYS)
local limit, window = tonumber(ARGV[1]), ARGV[2]
do_not_persist()

local blocked = blocked_for(counter, limit)
if blocked > 0 then return {blocked, false} end
local found = looked_up ~= nil and redis.call('GET', looked_up)
if not found then count(counter, limit, window) end
return {0, found}
