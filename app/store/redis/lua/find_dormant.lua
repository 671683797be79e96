local cursor = KEYS[1]
local age_ms, count = tonumber(ARGV[1]), ARGV[2]
local now, dormant = now_ms(), {}

local step = redis.call('SCAN', redis.call('GET', cursor) or 0, 'MATCH', PLAYER .. '*', 'COUNT', count)
for _, key in ipairs(step[2]) do
  local seen = redis.pcall('HGET', key, 'seen')
  if not seen then
    redis.call('HSET', key, 'seen', now) -- never noted, so the time counts from now
  elseif tonumber(seen) and now - seen > age_ms then
    dormant[#dormant + 1] = {string.sub(key, #PLAYER + 1), seen}
  end
end
do_not_persist()
redis.call('SET', cursor, step[1], 'EX', 60)
return dormant
