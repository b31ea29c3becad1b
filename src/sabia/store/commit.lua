-- The one write to a room: all of it, or nothing.
--
-- KEYS: the room, its message ids, its log, any other key that the commands use, and last the rooms that are away.
-- ARGV: the expected version, the new version, the roster version that the caller holds, the log's expected length,
--       a count and that many message ids, then commands for `run`.
--
-- Lua does not roll back, so every check comes before the first write.
local expected, new, roster_held, length, id_count = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), tonumber(ARGV[5])
local room = redis.call('HMGET', KEYS[1], 'version', 'base')
local version = room[1] or ''
if version == new and new ~= expected then
  return {'committed'}
end

if version == '' and redis.call('HEXISTS', KEYS[#KEYS], string.match(KEYS[1], '[^:]*$')) == 1 then
  return {'away'}
end

local duplicates = {'duplicates'}
for index = 6, 5 + id_count do
  local seq = redis.call('HGET', KEYS[2], ARGV[index])
  if seq then
    duplicates[#duplicates + 1] = ARGV[index]
    duplicates[#duplicates + 1] = seq
  end
end
if #duplicates > 1 then
  return duplicates
end

if version ~= expected then
  local stored = redis.call('HMGET', KEYS[1], 'format', 'version', 'state', 'roster_version', 'newcomers')
  local roster = stored[4] ~= roster_held and redis.call('HGET', KEYS[1], 'roster')
  return {'conflict', stored[1], stored[2], stored[3], stored[4], roster, stored[5]}
end

if redis.call('LLEN', KEYS[3]) + tonumber(room[2] or 0) ~= length then
  return {'damaged'}
end

run(6 + id_count)
return {'committed'}
