-- ARGV is a run of steps: a name, a count, and that many arguments. Each takes its keys from KEYS
-- in turn. Returns the number of the first step whose condition failed, or 0, and whether it
-- rang for a worker. Or, if a write would fail, why and with which command.
--
-- Redis does not roll a script back, so steps only read. Their writes are checked, and then made.

local TYPE_FOR = {
  INCR = 'string', HSET = 'hash', HDEL = 'hash', HINCRBY = 'hash', RPUSH = 'list', LPOP = 'list', LTRIM = 'list',
  SADD = 'set', SREM = 'set', ZADD = 'zset', ZREM = 'zset', ZREMRANGEBYSCORE = 'zset',
}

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

function steps.below(limit, command, ...)
  return tonumber(redis.call(command, next_key(), ...) or 0) < tonumber(limit)
end

function steps.write(command, ...)
  write(command, next_key(), ...)
end

-- Appends to an inbox or a feed, whose owner's hash has the last number, and announces that.
local last_item = {}
local function append(owner, list, item, stored_last, kept, seconds)
  last_item[list] = (last_item[list] or tonumber(stored_last) or 0) + 1
  write('HSET', owner, 'inbox', last_item[list])
  write('RPUSH', list, item)
  if last_item[list] > tonumber(kept) then write('LTRIM', list, -kept, -1) end
  write('EXPIRE', list, seconds)
  write('PUBLISH', list, last_item[list])
end

local function append_to_feed(site, feed, webhooks, item, site_id, now, kept, seconds)
  local is_live, last, has_webhook = unpack(redis.call('HMGET', site, 'live', 'inbox', 'hooked'))
  if is_live ~= '1' then return end
  -- Up to two old items go for each new one, so that a feed shrinks after a busy day.
  local second_at = not last_item[feed] and string.match(redis.call('LINDEX', feed, 1) or '', '"at":(%d+)')
  if second_at and now - second_at > seconds * 1000 then write('LPOP', feed, 2) end
  append(site, feed, item, last, kept, seconds)
  if has_webhook == '1' then write('ZADD', webhooks, 'NX', 0, site_id) end
end

function steps.report(...)
  append_to_feed(next_key(), next_key(), next_key(), ...)
end

-- An item for a player, unless they are deleted or the sender has used up their allowance. With a
-- `feed_item`, the player's site hears of it too.
function steps.deliver(item, kept, seconds, allowance, feed_item, ...)
  local player, inbox = next_key(), next_key()
  local sent = allowance ~= '0' and next_key()
  local site_keys = feed_item and {next_key(), next_key(), next_key()}
  local exists, last, external_id = unpack(redis.call('HMGET', player, 'format', 'inbox', 'external'))
  if not exists or (sent and blocked_for(sent, tonumber(allowance)) > 0) then return end
  if sent then
    write('INCR', sent)
    write('EXPIRE', sent, 3600, 'NX')
  end
  append(player, inbox, item, last, kept, seconds)
  if site_keys then
    local whole = '{"external_id":' .. external_id .. ',' .. string.sub(feed_item, 2)
    append_to_feed(site_keys[1], site_keys[2], site_keys[3], whole, ...)
  end
end

-- Appends to a list of at most `limit` items. Returns the oldest ones, which had to make room.
local function push_bounded(list, item, limit, seconds)
  -- Just a few at a time, if the limit has been lowered.
  local excess = math.min(10, redis.call('LLEN', list) + 1 - limit)
  write('RPUSH', list, item)
  write('EXPIRE', list, seconds)
  if excess <= 0 then return {} end
  write('LPOP', list, excess)
  return redis.call('LRANGE', list, 0, excess - 1)
end

function steps.keep_game(...)
  local list, released = next_key(), next_key()
  for _, game in ipairs(push_bounded(list, ...)) do write('ZADD', released, 0, game) end
end

function steps.keep_key(...)
  for _, key in ipairs(push_bounded(next_key(), ...)) do write('DEL', key) end
end

-- Fair queueing. A game's place in a lane is one after the last that its player was given, or the
-- head of the lane if they have nothing waiting. Of several players, the best placed counts.
local bell, job_queue
function steps.make_ready(game, now, ...)
  local lane, shares = next_key(), next_key()
  bell, job_queue = next_key(), next_key()
  local head = tonumber(redis.call('ZRANGE', lane, 0, 0, 'WITHSCORES')[2] or now)
  local players, owner, best = {...}, nil, math.huge
  for index, last in ipairs(redis.call('ZMSCORE', shares, ...)) do
    local place = math.max(head, (tonumber(last) or 0) + 1)
    if place < best then owner, best = players[index], place end
  end
  write('ZADD', lane, 'NX', best, game)
  write('ZADD', shares, best, owner)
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
  local found = TYPE_FOR[name] and redis.call('TYPE', key).ok
  if found and found ~= 'none' and found ~= TYPE_FOR[name] then return {'wrong type', name} end
end
for _, command in ipairs(writes) do redis.call(unpack(command)) end
return {0, bell and ring(bell, job_queue) or 0}
