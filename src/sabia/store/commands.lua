-- Runs the commands in ARGV from `index` on, each given as: argument count, name, index in KEYS, arguments.
-- REWRITE, with the key of the room's patches, puts a stored event's new form wherever that event now is.
local function run(index)
  while index <= #ARGV do
    local count, name, key = tonumber(ARGV[index]), ARGV[index + 1], KEYS[tonumber(ARGV[index + 2])]
    if name == 'REWRITE' then
      local seq, room = tonumber(ARGV[index + 3]), redis.call('HMGET', KEYS[1], 'base', 'copied')
      local base = tonumber(room[1] or 0)
      if seq <= base then
        redis.call('HSET', key, seq, ARGV[index + 4])
      else
        redis.call('LSET', KEYS[3], seq - 1 - base, ARGV[index + 4])
        if room[2] and tonumber(room[2]) >= seq then redis.call('HSET', KEYS[1], 'copied', seq - 1) end
      end
      redis.call('HINCRBY', KEYS[1], 'rewrites', 1)
    else
      redis.call(name, key, unpack(ARGV, index + 3, index + 2 + count))
    end
    index = index + 3 + count
  end
end

