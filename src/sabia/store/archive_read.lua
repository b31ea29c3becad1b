#!lua flags=allow-oom
-- Starts a pass: numbers it, and reads all that the database lacks of one room, as of one moment.
--
-- KEYS: see `_keys` in archiving.py. ARGV: the room, the time before which it counts as idle, the block's size, and the
-- most events and pictures to read.
local room, ids, log, patches, attachments, contents, unsent, marks, people, hooks, away, archive, rooms, due, waiting =
  unpack(KEYS)
local name, block = ARGV[1], tonumber(ARGV[3])
local clock = redis.call('TIME')
local number = clock[1] * 1000000 + clock[2]
local own = redis.call('HMGET', room, 'version', 'pass', 'base', 'copied', 'rewrites', 'kept', 'touches', 'used', 'pictured')
if not own[1] then
  return {redis.call('HEXISTS', away, name) == 1 and 'away' or 'gone', number}
end
number = math.max(number, tonumber(own[2] or 0) + 1)
redis.call('HSET', room, 'pass', string.format('%d', number))

local base, copied, rewrites = tonumber(own[3] or 0), tonumber(own[4] or 0), own[5] or '0'
local head, start = base + redis.call('LLEN', log), copied - copied % block
local events = head > copied and redis.call('LRANGE', log, start - base, start - base + ARGV[4] - 1) or {}

local pictures = {}
for _, id in ipairs(redis.call('HKEYS', contents)) do
  if #pictures < 2 * ARGV[5] and redis.call('HEXISTS', unsent, id) == 0 then
    pictures[#pictures + 1] = id
    pictures[#pictures + 1] = redis.call('HGET', contents, id)
  end
end
-- What the database may get is noted now, since this pass may write it and never finish.
if #pictures > 0 then redis.call('HSET', room, 'pictured', 1) end

local used = math.max(tonumber(redis.call('ZSCORE', rooms, name) or 0), tonumber(own[8] or 0))
local is_idle = used <= tonumber(ARGV[2]) and redis.call('EXISTS', unsent, hooks) == 0
  and not redis.call('ZSCORE', due, name) and not redis.call('ZSCORE', waiting, name)
-- The snapshot from when the room last left is kept, for restoring a backup. It must not outlive a deletion.
local is_stale = own[6] and own[6] ~= rewrites
local snapshot = {}
if (is_idle or is_stale) and (head <= copied or start + #events == head) then
  redis.call('HSETNX', room, 'kept', rewrites)
  snapshot = {
    redis.call('HGETALL', room), redis.call('ZRANGE', marks, 0, -1, 'WITHSCORES'),
    redis.call('HGETALL', attachments), redis.call('HGETALL', ids),
  }
end
return {
  'here', number, own[1], own[7] or '0', rewrites, own[4] and copied or -1, start, events, redis.call('HGETALL', patches),
  pictures, own[9] and {redis.call('HKEYS', attachments)} or {}, snapshot,
  (#events > 0 or redis.call('EXISTS', patches) == 1) and redis.call('HGET', room, 'state') or '',
}
