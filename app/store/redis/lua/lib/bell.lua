-- The bell saves queueing a job for each turn. While it is set, a worker is about to look for work.
local BELL_MS, RUNG = 100, 'rung'

-- Returns 1 if the caller must queue a job. It never fails, since a commit has been made by then.
local function ring(bell, job_queue)
  do_not_persist()
  local is_first = redis.pcall('SET', bell, RUNG, 'NX', 'PX', BELL_MS)
  return is_first and redis.pcall('LLEN', job_queue) == 0 and 1 or 0
end
