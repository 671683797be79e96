local DAMAGED = {'', '', '', '', {}, {}}

-- A game with its players' names, or false. Its events after `since` are added unless that is
-- negative, or `viewer` is given and has no seat in a game that is not public.
local function load_game(key, events_key, since, viewer)
  local record = redis.pcall(
    'HMGET', key, 'format', 'state', 'recorded', 'players', 'public', 'version')
  if record.err then return DAMAGED end
  if not record[1] then return false end
  local names, visible = {}, viewer == nil or record[5]
  for player in string.gmatch(record[4] or '', '%x+') do
    names[#names + 1] = player
    names[#names + 1] = redis.call('HGET', PLAYER .. player, 'name')
    visible = visible or player == viewer
  end
  local events = {}
  if visible and tonumber(since) >= 0 then events = redis.pcall('LRANGE', events_key, since, -1) end
  if events.err then return DAMAGED end
  return {record[1], record[6] or '', record[2] or '', record[3] or '', names, events}
end
