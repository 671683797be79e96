-- Looks up a token and counts the request: for the token if it is known, else for the address.
-- Notes now and then when the player was last seen.
-- Returns the seconds to wait, the time, and the player's id and name.
local function authenticate()
  local token, token_counter, address_counter = KEYS[1], KEYS[2], KEYS[3]
  local limit, window, seen_step = tonumber(ARGV[1]), ARGV[2], tonumber(ARGV[3])
  local player = redis.call('GET', token)
  local counter = player and token_counter or address_counter
  local blocked = blocked_for(counter, limit)
  if blocked > 0 then return {blocked, 0, false, false} end
  local now = now_ms()
  local record = player and redis.call('HMGET', PLAYER .. player, 'name', 'seen') or {false}
  if record[1] and now - (tonumber(record[2]) or 0) > seen_step then
    redis.call('HSET', PLAYER .. player, 'seen', now)
  end
  do_not_persist()
  count(counter, limit, window)
  return {0, now, player, record[1]}
end
