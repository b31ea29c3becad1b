#!lua flags=allow-oom
-- Ends a pass whose copy the database has committed: drops from Redis what is safe there, and says when to come again.
--
-- KEYS: see `_keys` in archiving.py. ARGV: the room, the pass, and the version, touches and rewrites that it read; the
-- last `seq` copied; whether it wrote a snapshot; the time now, the idle time, the block's size, the events to keep;
-- then the ids of the pictures that it copied.
local room, ids, log, patches, attachments, contents, unsent, marks, people, hooks, away, archive, rooms, due, waiting =
  unpack(KEYS)
local name, copied, has_snapshot, now = ARGV[1], tonumber(ARGV[6]), ARGV[7] == '1', tonumber(ARGV[8])
local own = redis.call('HMGET', room, 'version', 'pass', 'base', 'rewrites', 'touches', 'used', 'kept')
if not own[1] then
  if ARGV[3] == 'gone' or redis.call('HEXISTS', away, name) == 1 then
    redis.call('ZREM', archive, name)
  else
    -- The room was deleted during this pass, which may have written it after another had cleared it from the database.
    redis.call('ZADD', archive, now, name)
  end
  return 'absent'
end
if own[2] ~= ARGV[2] or (own[4] or '0') ~= ARGV[5] then
  redis.call('ZADD', archive, now, name)
  return 'overtaken'
end

redis.call('HSET', room, 'copied', copied)
redis.call('DEL', patches)
if has_snapshot then redis.call('HSET', room, 'kept', ARGV[5]) end
for index = 12, #ARGV do redis.call('HDEL', contents, ARGV[index]) end

local base = tonumber(own[3] or 0)
local head = base + redis.call('LLEN', log)
local is_unchanged = own[1] == ARGV[3] and (own[5] or '0') == ARGV[4]
local has_more = head > copied or redis.call('HLEN', contents) > redis.call('HLEN', unsent)
local idle_at = math.max(tonumber(redis.call('ZSCORE', rooms, name) or 0), tonumber(own[6] or 0)) + ARGV[9]
local is_held = redis.call('EXISTS', contents, unsent, hooks) > 0
  or redis.call('ZSCORE', due, name) or redis.call('ZSCORE', waiting, name)
if has_snapshot and is_unchanged and idle_at <= now and not (has_more or is_held) then
  redis.call('HSET', away, name, head .. ' ' .. ARGV[2])
  redis.call('UNLINK', room, ids, log, attachments, marks, people)
  redis.call('ZREM', archive, name)
  return 'left'
end

local cut = math.min(copied, head - ARGV[11])
cut = cut - cut % ARGV[10]
if cut > base then
  redis.call('LTRIM', log, cut - base, -1)
  redis.call('HSET', room, 'base', cut)
end
if not is_unchanged then
  redis.call('ZADD', archive, now + 1000, name)
elseif has_more then
  redis.call('ZADD', archive, now, name)
else
  redis.call('ZADD', archive, idle_at > now and idle_at or now + math.min(tonumber(ARGV[9]), 60000), name)
end
return has_more and is_unchanged and 'partly' or 'copied'
