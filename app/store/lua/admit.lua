-- All that a request needs to begin: who calls, whether they may, and the game that they name.
local token, address, limit, window, game_id, since = unpack(ARGV)
forgettable()

local player = token ~= '' and redis.call('GET', 'palace:token:' .. token)
local counter = 'palace:limit:requests:' .. (player and token or address)
local blocked = blocked_for(counter, tonumber(limit))
if blocked > 0 then return {blocked, 0, false, false, false} end
count(counter, tonumber(limit), window)

local name = player and redis.call('HGET', 'palace:player:' .. player, 'name')
return {0, now_ms(), player, name, game_id ~= '' and load_game(game_id, since)}
