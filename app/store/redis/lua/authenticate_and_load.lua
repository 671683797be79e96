-- KEYS and ARGV: those of authenticate(), then a game, its events, and `since`.
local caller = authenticate()
local blocked, player = caller[1], caller[3]
return {caller, blocked == 0 and load_game(KEYS[4], KEYS[5], ARGV[#ARGV], player)}
