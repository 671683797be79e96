-- All times come from here, so that hosts need not agree on the time.
local function now_ms()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- For what may be lost in a restart: it then costs no disk sync.
local function forgettable()
  redis.set_repl(redis.REPL_NONE)
end

-- Seconds until a counter has room again, or 0 if it has room now.
local function blocked_for(key, limit)
  if limit == 0 or tonumber(redis.call('GET', key) or 0) < limit then return 0 end
  return math.max(1, math.ceil(redis.call('PTTL', key) / 1000))
end

local function count(key, limit, window)
  if limit > 0 and redis.call('INCR', key) == 1 then redis.call('EXPIRE', key, window) end
end

-- A game with its players' names and its events after `since` (none if that is negative).
local function load_game(id, since)
  local record = redis.pcall('HMGET', 'palace:game:' .. id, 'format', 'state', 'recorded', 'players')
  if record.err then return {'', '', '', {}, {}} end
  if not record[1] then return false end
  local names = {}
  for player in string.gmatch(record[4] or '', '%x+') do
    names[#names + 1] = player
    names[#names + 1] = redis.call('HGET', 'palace:player:' .. player, 'name')
  end
  local events = {}
  if tonumber(since) >= 0 then events = redis.pcall('LRANGE', 'palace:events:' .. id, since, -1) end
  if events.err then return {record[1], '', '', {}, {}} end
  return {record[1], record[2] or '', record[3] or '', names, events}
end
