-- Counts one use, unless the key `excuse` exists. Returns the seconds to wait, and that key's value.
local counter, limit, window, excuse = unpack(ARGV)
forgettable()

local blocked = blocked_for(counter, tonumber(limit))
if blocked > 0 then return {blocked, false} end
local found = excuse ~= '' and redis.call('GET', excuse)
if not found then count(counter, tonumber(limit), window) end
return {0, found}
