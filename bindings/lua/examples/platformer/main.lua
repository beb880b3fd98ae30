-- A platformer on a Tiled level. Arrows run, Space jumps, and Down drops through a plank.
-- Copy the folder `carom` beside this file, and run `love` on the folder.
local carom = require("carom")

local STEP, SPEED, JUMP, GRAVITY = 1 / 60, 3, 9.5, 0.5

local world = carom.World()
local level = carom.load_level("cave.tmx", { solid = { "Ground", "Lifts" }, layers = { ["Things/Coin"] = "coin" } })
local room = world:add_level(level)
world:add_boundary(level.bounds)
local start, lift = room:find("start")[1], room:find("lift")[1]
local hero = world:add_actor(carom.Rect(-8, -24, 16, 24), { x = start.x, y = start.y, layer = "hero" })
world:watch("hero", "coin")

local lift_bottom, lift_top, lift_speed = lift.y, lift.y - lift.data.properties.rise, -1
local walk, fall, on_floor = { snap_distance = 4, corner_nudge = 4 }, 0, false
local coins, time_left = #room:find("Coin"), 0

local function held(key)
  return love.keyboard.isDown(key) and 1 or 0
end

local function tick()
  if lift.y + lift_speed < lift_top or lift.y + lift_speed > lift_bottom then
    lift_speed = -lift_speed
  end
  if #lift:move_and_carry(0, lift_speed).crushed > 0 then
    hero:set_position(start.x, start.y)
  end

  local run = SPEED * (held("right") - held("left"))
  fall = on_floor and love.keyboard.isDown("space") and -JUMP or fall + GRAVITY
  walk.drop_through = love.keyboard.isDown("down")
  local move = hero:move_and_walk(run, fall, walk)
  on_floor, fall = move.on_floor, select(2, move:adjust(run, fall))

  for _, event in ipairs(world:end_frame()) do
    if event.kind == "enter" then
      event.b:remove()
      coins = coins - 1
    end
  end
end

-- A fixed timestep, so that the game is the same on every display.
function love.update(dt)
  time_left = math.min(time_left + dt, 0.25)
  while time_left >= STEP do
    time_left = time_left - STEP
    tick()
  end
end

function love.draw()
  world:draw()
  local box = hero.bounds
  love.graphics.rectangle("fill", box.x, box.y, box.width, box.height)
  love.graphics.print(coins > 0 and "coins left: " .. coins or "You win!", 8, 8)
end
