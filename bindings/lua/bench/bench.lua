-- 200 actors slide among 2,000 blocks: carom and its drop-in against the bump.lua at the given path.
local BLOCKS, ACTORS, FRAMES, ROUNDS, SIDE = 2000, 200, 300, 7, 128
local carom = require("carom")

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
local function with_bump(bump)
  return function(blocks, actors)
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
end

local function with_carom(blocks, actors)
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

local function round(contender)
  local blocks, actors = scene()
  local move, hits = contender(blocks, actors), 0
  collectgarbage()
  local start = os.clock()
  for frame = 1, FRAMES do
    local way = frame % 120 < 60 and 1 or -1
    for _, actor in ipairs(actors) do
      hits = hits + move(actor, way * actor.vx, way * actor.vy)
    end
  end
  return (os.clock() - start) * 1e9 / (FRAMES * ACTORS), hits
end

local names = { "bump.lua", "carom.bump", "carom" }
local contenders =
  { with_bump(dofile(assert(arg[1], "give the path of bump.lua"))), with_bump(require("carom.bump")), with_carom }
local times, hits = { {}, {}, {} }, {}
for number = 1, ROUNDS do
  for at, contender in ipairs(contenders) do
    times[at][number], hits[at] = round(contender)
  end
end
for at, name in ipairs(names) do
  table.sort(times[at])
  local median, peer = times[at][(ROUNDS + 1) / 2], times[1][(ROUNDS + 1) / 2]
  print(("%-12s %7.0f ns a move %6.1fx %8d hits"):format(name, median, peer / median, hits[at]))
end
