-- For each set in KEYS: its size, how many are due, and how late the first one is. ARGV has the age
-- at which a game in that set is due, or nothing for a lane, where all are.
local now, sets = now_ms(), {}
for number, set in ipairs(KEYS) do
  local age = tonumber(ARGV[number])
  local size = redis.call('ZCARD', set)
  local due = size > 0 and age and redis.call('ZCOUNT', set, '-inf', now - age) or size
  local first = due > 0 and tonumber(redis.call('ZRANGE', set, 0, 0, 'WITHSCORES')[2]) or 0
  sets[number] = {size, due, first > 0 and math.max(0, now - (age or 0) - first) or 0}
end
return sets
