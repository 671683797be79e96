-- KEYS: the presence key of each player. ARGV: for how many milliseconds they count as present.
do_not_persist()
for _, key in ipairs(KEYS) do redis.call('SET', key, 1, 'PX', ARGV[1]) end
