local players = KEYS[1]
local cursor, count, age_ms = ARGV[1], ARGV[2], tonumber(ARGV[3])
local now, dormant, of_format_1 = now_ms(), {}, {}

local step = redis.call('SCAN', cursor, 'MATCH', PLAYER .. '*', 'COUNT', count)
for _, key in ipairs(step[2]) do
  local id, record = string.sub(key, #PLAYER + 1), redis.pcall('HMGET', key, 'seen', 'site', 'format')
  local seen, site = record[1], record[2]
  redis.call('SADD', players, id)
  if record[3] == '1' then of_format_1[#of_format_1 + 1] = id end
  if seen == false then
    redis.call('HSET', key, 'seen', now) -- never noted, so the time counts from now
  elseif age_ms > 0 and not site and tonumber(seen) and now - seen > age_ms then
    dormant[#dormant + 1] = {id, seen}
  end
end
return {step[1], dormant, of_format_1}
