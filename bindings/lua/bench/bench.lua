-- 200 actors slide among 2,000 blocks: carom and its drop-in against the bump.lua at the given path.
-- Each round is a process with one contender and one world, as a game is. In a shared process the
-- contenders would share the loop's traces, and LuaJIT gives up compiling a loop for all if it fails for one.
local BLOCKS, ACTORS, FRAMES, ROUNDS, SIDE = 2000, 200, 300, 21, 128
local bump_path, only = assert(arg[1], "give the path of bump.lua"), arg[2]

local function scene()
  local seed, taken = 1, {}
  local function random()
    seed = seed * 48271 % 2147483647
    return seed / 2147483647
  end
  local function places(count)
    local list = {}
    while #list < count do
      local cell = math.floor(random() * SIDE * SIDE)
      if not taken[cell] then
        local angle = random() * 2 * math.pi
        taken[cell] = true
        list[#list + 1] = {
          x = cell % SIDE * 16,
          y = math.floor(cell / SIDE) * 16,
          vx = 3 * math.cos(angle),
          vy = 3 * math.sin(angle),
        }
      end
    end
    return list
  end
  return places(BLOCKS), places(ACTORS)
end

-- Each contender gives a function that moves an actor, and counts its hits. Actors block each other.
local function with_bump(bump, blocks, actors)
  local world = bump.newWorld(32)
  for _, block in ipairs(blocks) do
    world:add(block, block.x, block.y, 16, 16)
  end
  for _, actor in ipairs(actors) do
    world:add(actor, actor.x, actor.y, 12, 12)
  end
  return function(actor, dx, dy)
    local x, y, _, count = world:move(actor, actor.x + dx, actor.y + dy)
    actor.x, actor.y = x, y
    return count
  end
end

local function with_carom(blocks, actors)
  local carom = require("carom")
  local world = carom.World()
  for _, block in ipairs(blocks) do
    world:add_solid(carom.Rect(block.x, block.y, 16, 16))
  end
  for _, actor in ipairs(actors) do
    local options = { x = actor.x, y = actor.y, layer = "actor", blocked_by = { carom.SOLIDS, "actor" } }
    actor.body = world:add_actor(carom.Rect(0, 0, 12, 12), options)
  end
  return function(actor, dx, dy)
    local move = actor.body:move_and_slide(dx, dy)
    actor.x, actor.y = move.x, move.y
    return #move.hits
  end
end

local function play(move, actors, first_frame)
  local hits = 0
  for frame = first_frame, first_frame + FRAMES - 1 do
    local way = frame % 120 < 60 and 1 or -1
    for _, actor in ipairs(actors) do
      hits = hits + move(actor, way * actor.vx, way * actor.vy)
    end
  end
  return hits
end

--- Prints the nanoseconds a move, and the hits, once the JIT has warmed up.
local function round(name)
  local blocks, actors = scene()
  local move = name == "carom" and with_carom(blocks, actors)
    or with_bump(name == "bump.lua" and dofile(bump_path) or require(name), blocks, actors)
  play(move, actors, 1)
  collectgarbage()
  local start = os.clock()
  local hits = play(move, actors, FRAMES + 1)
  print((os.clock() - start) * 1e9 / (FRAMES * ACTORS), hits)
end

if only then
  return round(only)
end

local names, times, hits = { "bump.lua", "carom.bump", "carom" }, { {}, {}, {} }, {}
for number = 1, ROUNDS do
  for at, name in ipairs(names) do
    local child = assert(io.popen(("luajit %q %q %s"):format(arg[0], bump_path, name)))
    times[at][number], hits[at] = child:read("*n", "*n")
    child:close()
    assert(hits[at], name .. " failed")
  end
end
for at, name in ipairs(names) do
  table.sort(times[at])
  local median, peer = times[at][(ROUNDS + 1) / 2], times[1][(ROUNDS + 1) / 2]
  print(("%-12s %7.0f ns a move %6.1fx %8d hits"):format(name, median, peer / median, hits[at]))
end
