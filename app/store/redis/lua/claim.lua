-- Claims tasks for a worker. A claimed task gets a timer, its lease, which makes it due again if the
-- worker dies. ARGV[1] is JSON; `Tasks.claim` in app/store/tasks.py lists its fields.
-- Returns the time, what the worker should do next, and each claimed task's name and record.
local request, now = cjson.decode(ARGV[1]), now_ms()
local lease_ends, claimed, is_behind = now + request.lease_ms, {}, false

local function load_task(name)
  local record = redis.call('HGET', TASKS, name)
  return record and cjson.decode(record)
end

local function claim(name, task)
  task.attempts, task.claim = (task.attempts or 0) + 1, request.claim
  local record = cjson.encode(task)
  redis.call('HSET', TASKS, name, record)
  claimed[#claimed + 1] = {name, record}
end

-- Tasks whose time has come join their lanes, so that they too wait for their fair share.
local due = redis.call('ZRANGE', TIMERS, 0, now, 'BYSCORE', 'LIMIT', 0, request.timers)
for _, name in ipairs(due) do
  local task = load_task(name)
  redis.call('ZREM', TIMERS, name)
  if task then enqueue(redis.call, name, task, now) end
end

for lane, limit in pairs(request.lanes) do
  local names, has_more = dequeue(lane, limit, now)
  is_behind = is_behind or has_more or #due == request.timers
  for _, name in ipairs(names) do
    -- A name stays in its lane when the task is cancelled, moved to another lane or given a timer.
    local task = load_task(name)
    if task and task.lane == lane and redis.call('ZADD', TIMERS, 'NX', lease_ends, name) == 1 then
      claim(name, task)
    end
  end
end

-- Stored games far outnumber tasks, so a game gets its task to expire only when that is due.
for _, index in ipairs(request.indexes) do
  local ids = redis.call('ZRANGE', index.key, '-inf', now - index.age_ms, 'BYSCORE', 'LIMIT', 0, index.limit)
  if #ids > 0 then redis.call('ZREM', index.key, unpack(ids)) end
  is_behind = is_behind or #ids == index.limit
  for _, id in ipairs(ids) do
    redis.call('ZADD', TIMERS, lease_ends, index.prefix .. id)
    index.task.attempts = 0
    claim(index.prefix .. id, index.task)
  end
end

-- A worker that is behind gives up the wake flag, so that the next commit wakes another worker.
local has_flag = request.worker and update_wake_flag(request.worker, not is_behind)
return {now, is_behind and 'go_on' or has_flag and 'poll' or 'stop', claimed}
