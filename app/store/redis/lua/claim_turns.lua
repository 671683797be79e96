-- Takes what is due from the timers and the lanes. Each game goes back into the timers, as a lease.
-- Returns the time, whether this worker now answers the bell, and each game with its id.
local timers, quick, quick_shares, slow, slow_shares, bell = unpack(KEYS)
local worker, lease_ms, batch, is_last = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4] == '1'
local now, claimed, leases = now_ms(), {}, {}

local function take(id, is_slow)
  if leases[id] then return end
  leases[id] = true
  local game_id = string.match(id, '^[^:]*') -- a task of the coach has a suffix
  local game = load_game(GAME .. game_id, EVENTS .. game_id, is_slow and 0 or -1)
  if game then
    redis.call('ZADD', timers, now + lease_ms, id)
    claimed[#claimed + 1] = {id, is_slow and 1 or 0, game}
  else
    redis.call('ZREM', timers, id)
  end
end

local function take_from(lane, shares, count, is_slow)
  local popped = redis.call('ZPOPMIN', lane, count)
  for index = 1, #popped, 2 do take(popped[index], is_slow) end
  if #popped == 0 then return 0 end
  local head = redis.call('ZRANGE', lane, 0, 0, 'WITHSCORES')[2]
  redis.call('ZREMRANGEBYSCORE', shares, 0, head and '(' .. head or '+inf')
  return #popped / 2
end

local keeps_up = false
if not is_last then
  local slow_turns = take_from(slow, slow_shares, 1, true)
  local due = redis.call('ZRANGE', timers, 0, now, 'BYSCORE', 'LIMIT', 0, batch)
  for _, id in ipairs(due) do take(id, false) end
  local quick_turns = take_from(quick, quick_shares, batch, false)
  keeps_up = slow_turns == 0 and #due < batch and quick_turns < batch
end

-- A worker that will be busy for a while lets the bell go, so that the next commit rings another.
do_not_persist()
local holder = redis.call('GET', bell)
local may_hold = not holder or holder == RUNG or holder == worker
if may_hold and keeps_up then
  redis.call('SET', bell, worker, 'PX', BELL_MS)
elseif may_hold then
  redis.call('DEL', bell)
end
local state = keeps_up and (may_hold and 'on_call' or 'spare') or 'busy'
return {now, state, claimed}
