-- Takes a lease on the games that are due, and notes that this worker is alive.
local due, workers = unpack(KEYS)
local worker, lease_ms, batch, alive_ms = unpack(ARGV)
local now = now_ms()

local claimed = {}
for _, id in ipairs(redis.call('ZRANGE', due, 0, now, 'BYSCORE', 'LIMIT', 0, batch)) do
  local record = redis.pcall('HMGET', GAME .. id, 'format', 'version', 'lane')
  if record.err or record[1] then
    redis.call('ZADD', due, now + lease_ms, id)
    claimed[#claimed + 1] = {id, tonumber(record[2]) or 0, record[3] or ''}
  else
    redis.call('ZREM', due, id)
  end
end

do_not_persist()
redis.call('ZREMRANGEBYSCORE', workers, 0, now)
redis.call('ZADD', workers, now + alive_ms, worker)
redis.call('PEXPIRE', workers, alive_ms)
return claimed
