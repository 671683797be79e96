-- Looks up a token and counts the request: for the token if it is known, else for the address.
-- Returns the seconds to wait, the time, and the player's id and name.
local function authenticate()
  local token, token_counter, address_counter = KEYS[1], KEYS[2], KEYS[3]
  local limit, window = tonumber(ARGV[1]), ARGV[2]
  local player = redis.call('GET', token)
  local counter = player and token_counter or address_counter
  local blocked = blocked_for(counter, limit)
  if blocked > 0 then return {blocked, 0, false, false} end
  do_not_persist()
  count(counter, limit, window)
  return {0, now_ms(), player, player and redis.call('HGET', PLAYER .. player, 'name')}
end
