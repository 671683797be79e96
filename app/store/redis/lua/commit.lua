-- ARGV is a run of steps: a name, a count, and that many arguments. Each takes its keys from KEYS
-- in turn. Returns the number of the first step whose condition failed, or 0.
--
-- Redis does not roll a script back, so steps only read, and their writes are made at the end.

local steps, writes, keys_taken = {}, {}, 0

local function next_key()
  keys_taken = keys_taken + 1
  return KEYS[keys_taken]
end

local function write(...)
  writes[#writes + 1] = {...}
end

function steps.expect(reply, command, ...)
  return tostring(redis.call(command, next_key(), ...) or '') == reply
end

function steps.below(limit, command)
  return redis.call(command, next_key()) < tonumber(limit)
end

function steps.write(command, ...)
  write(command, next_key(), ...)
end

-- Numbers an inbox item, stores it and announces it, unless the player is deleted.
local last_item = {}
function steps.deliver(item, kept, seconds)
  local player, inbox = next_key(), next_key()
  local record = redis.call('HMGET', player, 'format', 'inbox')
  if not record[1] then return end
  last_item[inbox] = (last_item[inbox] or tonumber(record[2]) or 0) + 1
  write('HSET', player, 'inbox', last_item[inbox])
  write('RPUSH', inbox, item)
  if last_item[inbox] > tonumber(kept) then write('LTRIM', inbox, -kept, -1) end
  write('EXPIRE', inbox, seconds)
  write('PUBLISH', inbox, last_item[inbox])
end

local at, number = 1, 1
while at <= #ARGV do
  local last = at + 1 + ARGV[at + 1]
  if steps[ARGV[at]](unpack(ARGV, at + 2, last)) == false then return number end
  at, number = last + 1, number + 1
end
for _, command in ipairs(writes) do redis.call(unpack(command)) end
return 0
