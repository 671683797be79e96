-- Takes the oldest games of each set in KEYS, if they are older than the set's age in ARGV. Each
-- stays in its set, under a lease. Returns the time, and each game with its id and its set's number.
local batch, lease_ms = unpack(ARGV, #KEYS + 1)
local now, claimed = now_ms(), {}

for number, set in ipairs(KEYS) do
  local age = tonumber(ARGV[number])
  local lease = age > 0 and math.min(age, lease_ms) or lease_ms
  for _, id in ipairs(redis.call('ZRANGE', set, '-inf', now - age, 'BYSCORE', 'LIMIT', 0, batch)) do
    local game = load_game(GAME .. id, EVENTS .. id, -1)
    if game then
      redis.call('ZADD', set, now - age + lease, id)
      claimed[#claimed + 1] = {id, number, game}
    else
      redis.call('ZREM', set, id)
    end
  end
end
return {now, claimed}
