-- ARGV: the length of a lease, then the sites whose leases to renew. Returns newly claimed sites.
local webhooks, lease_ends = KEYS[1], now_ms() + ARGV[1]
do_not_persist()
for index = 2, #ARGV do redis.call('ZADD', webhooks, 'XX', 'GT', lease_ends, ARGV[index]) end
local due = redis.call('ZRANGE', webhooks, 0, lease_ends - ARGV[1], 'BYSCORE', 'LIMIT', 0, 20)
for _, site in ipairs(due) do redis.call('ZADD', webhooks, lease_ends, site) end
return due
