-- Format 1 kept every game in one set, by its due time. This moves some of them to be filed anew.
-- One that waits for a clock or a computer also gets a timer, so that it need not wait for that.
local due, adopted, timers = unpack(KEYS)
local popped = redis.call('ZPOPMIN', due, ARGV[1])
for index = 1, #popped, 2 do
  local id, at = popped[index], popped[index + 1]
  local lane = redis.pcall('HGET', GAME .. id, 'lane')
  redis.call('ZADD', adopted, 0, id)
  if lane == 'palace-urgent' or lane == 'palace-turns' then
    redis.call('ZADD', timers, 'LT', at, id)
  end
end
return #popped / 2
