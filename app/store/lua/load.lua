-- ARGV: since, then game ids.
local games = {}
for index = 2, #ARGV do games[index - 1] = load_game(ARGV[index], ARGV[1]) end
return {now_ms(), games}
