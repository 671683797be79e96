-- ARGV is a run of steps: a kind, a count, and that many words. Conditions come first.
-- Returns the number of the condition that failed, or 0.

local function deliver(player, item, kept, seconds)
  local record, inbox = 'palace:player:' .. player, 'palace:inbox:' .. player
  if redis.call('EXISTS', record) == 0 then return end
  local n = redis.call('HINCRBY', record, 'inbox', 1)
  if redis.call('RPUSH', inbox, item) > tonumber(kept) then redis.call('LPOP', inbox) end
  redis.call('EXPIRE', inbox, seconds)
  redis.call('PUBLISH', inbox, n)
end

local at, step = 1, 1
while at <= #ARGV do
  local kind, first, last = ARGV[at], at + 2, at + 1 + tonumber(ARGV[at + 1])
  if kind == 'do' then
    redis.call(unpack(ARGV, first, last))
  elseif kind == 'deliver' then
    deliver(unpack(ARGV, first, last))
  else
    local reply = redis.call(unpack(ARGV, first + 1, last)) or ''
    if kind == 'expect' and tostring(reply) ~= ARGV[first] then return step end
    if kind == 'cap' and reply >= tonumber(ARGV[first]) then return step end
  end
  at, step = last + 1, step + 1
end
return 0
