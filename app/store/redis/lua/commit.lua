-- Makes a commit: checks its conditions, and then makes all of its writes or none.
--
-- ARGV is a sequence of steps. Each is the name of a function in `steps`, a count, and that many
-- arguments. The steps take their keys from KEYS in turn. A step returns false if its condition fails.
--
-- Redis does not roll back a script that fails halfway. So a step only reads, and notes its writes.
-- Once all steps have passed, each write is checked against the ACL and the key's type, and only
-- then are they made.
--
-- Returns the number of the step that failed, or 0, and whether the caller must queue an RQ job.
-- If a write would have failed, it returns why and the command's name instead.

local TYPE_FOR = {
  INCR = 'string', HGET = 'hash', HMGET = 'hash', HSET = 'hash', HDEL = 'hash', HINCRBY = 'hash',
  RPUSH = 'list', LPOP = 'list', LSET = 'list', LTRIM = 'list',
  SADD = 'set', SREM = 'set', ZADD = 'zset', ZREM = 'zset', ZREMRANGEBYSCORE = 'zset',
}

local steps, writes, keys_taken = {}, {}, 0

local function next_key()
  keys_taken = keys_taken + 1
  return KEYS[keys_taken]
end

-- A read that succeeds proves that its key has the right type, which saves asking before a write.
local proven_type = {}
local function read(command, key, ...)
  proven_type[key] = TYPE_FOR[command]
  return redis.call(command, key, ...)
end

local function write(...)
  writes[#writes + 1] = {...}
end

function steps.expect(reply, command, ...)
  return tostring(read(command, next_key(), ...) or '') == reply
end

function steps.below(limit, command, ...)
  return tonumber(redis.call(command, next_key(), ...) or 0) < tonumber(limit)
end

function steps.write(command, ...)
  write(command, next_key(), ...)
end

-- Raises the version in a hash by one, whatever it is, and publishes it.
function steps.next_version()
  local key = next_key()
  local version = (read('HGET', key, 'version') or 0) + 1
  write('HSET', key, 'version', version)
  write('PUBLISH', key, version)
end

local needs_a_worker = false

-- Adds a task, or replaces the one with this name.
function steps.schedule_task(name, record, due)
  local now = now_ms()
  write('HSET', TASKS, name, record)
  if tonumber(due) > now then return write('ZADD', TIMERS, due, name) end
  local task = cjson.decode(record)
  write('ZREM', TIMERS, name)
  enqueue(write, name, task, now)
  needs_a_worker = needs_a_worker or task.lane ~= 'network' -- that lane is polled all the time
end

-- Adds a task, unless one with this name is waiting or running.
function steps.ensure_task(name, ...)
  if redis.call('HEXISTS', TASKS, name) == 0 then steps.schedule_task(name, ...) end
end

-- Like `schedule_task`, but it leaves a task alone while a worker is running it.
function steps.hurry_task(name, ...)
  local record = read('HGET', TASKS, name)
  if not (record and cjson.decode(record).claim) then steps.schedule_task(name, ...) end
end

-- Appends to an inbox or a feed, and publishes the item's number. The hash of the player or the
-- site holds the last number.
local last_item = {}
local function append(owner, list, item, stored_last, kept, seconds)
  last_item[list] = (last_item[list] or tonumber(stored_last) or 0) + 1
  write('HSET', owner, 'inbox', last_item[list])
  write('RPUSH', list, item)
  if last_item[list] > tonumber(kept) then write('LTRIM', list, -kept, -1) end
  write('EXPIRE', list, seconds)
  write('PUBLISH', list, last_item[list])
end

local function append_to_feed(site, feed, item, now, kept, seconds, webhook_task, task_record)
  local is_live, last, has_webhook = unpack(read('HMGET', site, 'live', 'inbox', 'hooked'))
  if is_live ~= '1' then return end
  -- Up to two old items go for each new one, so that a feed shrinks after a busy day.
  local second_at = not last_item[feed] and string.match(redis.call('LINDEX', feed, 1) or '', '"at":(%d+)')
  if second_at and now - second_at > seconds * 1000 then write('LPOP', feed, 2) end
  -- If the limit has been lowered, the feed shrinks by ten items at a time rather than all at once.
  if (tonumber(last) or 0) > tonumber(kept) then kept = math.max(kept, redis.call('LLEN', feed) - 10) end
  append(site, feed, item, last, kept, seconds)
  if has_webhook == '1' then steps.ensure_task(webhook_task, task_record, 0) end
end

function steps.report(...)
  append_to_feed(next_key(), next_key(), ...)
end

-- Adds an item to a player's inbox, unless the player is deleted or the sender has used up their
-- allowance. If there is a `feed_item`, that goes into the feed of the player's site.
function steps.deliver(item, kept, seconds, allowance, feed_item, ...)
  local player, inbox = next_key(), next_key()
  local sent = allowance ~= '0' and next_key()
  local site, feed = feed_item and next_key(), feed_item and next_key()
  local exists, last = unpack(read('HMGET', player, 'format', 'inbox'))
  if not exists or (sent and blocked_for(sent, tonumber(allowance)) > 0) then return end
  if sent then
    write('INCR', sent)
    write('EXPIRE', sent, 3600, 'NX')
  end
  append(player, inbox, item, last, kept, seconds)
  if feed_item then append_to_feed(site, feed, feed_item, ...) end
end

-- Replaces the feed item with this number, if it is still kept.
function steps.replace_in_feed(number, item)
  local site, feed = next_key(), next_key()
  local from_end = number - (read('HGET', site, 'inbox') or 0) - 1
  if -from_end <= redis.call('LLEN', feed) then write('LSET', feed, from_end, item) end
end

-- Counts a player as active on a day, once.
function steps.count_active(day, seconds)
  local player, counts = next_key(), next_key()
  local exists, last_day = unpack(read('HMGET', player, 'format', 'active_day'))
  if not exists or last_day == day then return end
  write('HSET', player, 'active_day', day)
  write('HINCRBY', counts, 'active_players', 1)
  write('EXPIRE', counts, seconds)
end

-- Appends to a list of at most `limit` items. Returns the oldest ones, which had to make room.
local function push_bounded(list, item, limit, seconds)
  -- If the operator has lowered the limit, the list shrinks by ten items at a time.
  local excess = math.min(10, redis.call('LLEN', list) + 1 - limit)
  write('RPUSH', list, item)
  write('EXPIRE', list, seconds)
  if excess <= 0 then return {} end
  write('LPOP', list, excess)
  return redis.call('LRANGE', list, 0, excess - 1)
end

-- Adds a game to those that a player keeps. Those that fall out are released for eviction.
function steps.keep_game(...)
  local list, released = next_key(), next_key()
  for _, game in ipairs(push_bounded(list, ...)) do write('ZADD', released, 0, game) end
end

-- Adds an idempotency key to those that a player keeps, and deletes those that fall out.
function steps.keep_key(...)
  for _, key in ipairs(push_bounded(next_key(), ...)) do write('DEL', key) end
end

local at, number = 1, 1
while at <= #ARGV do
  local last = at + 1 + ARGV[at + 1]
  if steps[ARGV[at]](unpack(ARGV, at + 2, last)) == false then return {number, 0} end
  at, number = last + 1, number + 1
end
for _, command in ipairs(writes) do
  local name, key = command[1], command[2]
  if not redis.acl_check_cmd(unpack(command)) then return {'forbidden', name} end
  local found = TYPE_FOR[name] and (proven_type[key] or redis.call('TYPE', key).ok)
  if found and found ~= 'none' and found ~= TYPE_FOR[name] then return {'wrong type', name} end
end
for _, command in ipairs(writes) do redis.call(unpack(command)) end
return {0, needs_a_worker and wake_a_worker() or 0}
