-- A compare-and-set on a bot's data. Answers the result of the commit with this name, or false on a conflict.
--
-- KEYS: the commit's receipt, the collections' versions, then any other key.
-- ARGV: the result, the receipt's seconds, a count and that many checks (index in KEYS, field, expected value),
--       then commands as in commit.lua. A record is compared by its SHA-1, and a version as it is.
local earlier = redis.call('GET', KEYS[1])
if earlier then
  return earlier
end

local index = 4
for _ = 1, tonumber(ARGV[3]) do
  local key = tonumber(ARGV[index])
  local stored = redis.call('HGET', KEYS[key], ARGV[index + 1])
  if (stored and (key == 2 and stored or redis.sha1hex(stored)) or '') ~= ARGV[index + 2] then
    return false
  end
  index = index + 3
end

if index <= #ARGV then
  redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[2])
end
while index <= #ARGV do
  local count = tonumber(ARGV[index])
  redis.call(ARGV[index + 1], KEYS[tonumber(ARGV[index + 2])], unpack(ARGV, index + 3, index + 2 + count))
  index = index + 3 + count
end
return ARGV[1]
