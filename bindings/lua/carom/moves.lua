--- Swept moves, turns and carries.
local here = (...):gsub("[^.]+$", "")
local ffi = require("ffi")
local arguments, native = require(here .. "arguments"), require(here .. "native")
local shapes, state = require(here .. "shapes"), require(here .. "state")
local C, check, out, number, flag = native.C, native.check, native.out, arguments.number, arguments.flag
local ids, to_vector, world_id = state.ids, native.to_vector, state.world_id

---@class carom.Body
local Body = state.Body
---@class carom.World
local World = state.World

---@class carom.Move
---@field x number Where the body is now.
---@field y number
---@field hits carom.Hit[]
---@field on_floor boolean
---@field on_wall boolean
---@field on_ceiling boolean
---@field floor? carom.Hit
---@field wall? carom.Hit
---@field ceiling? carom.Hit
---@field remainder carom.Vec2
---@field carried carom.Vec2 How far the body was carried since its move before this.
---@field pushed carom.Body[]
---@field started_inside boolean
---@field stuck boolean
local Move = { on_floor = false, on_wall = false, on_ceiling = false, started_inside = false, stuck = false }

-- Most moves meet nothing, so a result holds only what differs from that.
local function default_field(move, key)
  if key == "hits" or key == "pushed" then
    move[key] = {}
  elseif key == "remainder" or key == "carried" then
    move[key] = { x = 0, y = 0 }
  else
    return Move[key]
  end
  return move[key]
end

--- The metatable of one kind of move.
local function move_class(adjust)
  return { __index = default_field, adjust = adjust }
end

local result, floor, wall, ceiling =
  ffi.new("CaromMove"), ffi.new("CaromHit"), ffi.new("CaromHit"), ffi.new("CaromHit")

--- A floor, wall or ceiling is usually one of the hits.
local function surface(world, struct, hits)
  local last = hits[#hits]
  if struct.body == 0 then
    return nil
  elseif
    last
    and last.body._id == struct.body
    and last.point.x == struct.point.x
    and last.point.y == struct.point.y
    and last.normal.x == struct.normal.x
    and last.normal.y == struct.normal.y
  then
    return last
  end
  return state.hit(world, struct)
end

--- A move that met something. One constructor has all its fields, so that the table never grows.
local function with_contacts(world, options)
  local hits = state.hits(world, C.carom_get_hits, world._id)
  check(C.carom_get_surfaces(world._id, floor, wall, ceiling))
  return {
    x = result.position.x,
    y = result.position.y,
    hits = hits,
    remainder = to_vector(result.remainder),
    on_floor = result.on_floor,
    on_wall = result.on_wall,
    on_ceiling = result.on_ceiling,
    floor = surface(world, floor, hits),
    wall = surface(world, wall, hits),
    ceiling = surface(world, ceiling, hits),
    _options = options,
  }
end

local function moved(body, status, class, options)
  check(status)
  local world = body._world
  local move = (result.hit_count > 0 or result.on_floor) and with_contacts(world, options)
    or { x = result.position.x, y = result.position.y, _options = options }
  if result.started_inside then
    move.started_inside, move.stuck, move.remainder = true, result.stuck, to_vector(result.remainder)
  end
  if result.carried.x ~= 0 or result.carried.y ~= 0 then
    move.carried = to_vector(result.carried)
  end
  if result.pushed_count > 0 then
    move.pushed = state.bodies(world, C.carom_get_pushed, world._id)
  end
  return setmetatable(move, class)
end

local normals, capacity = ffi.new("CaromVec2[?]", 16), 16

--- What the surfaces leave of a velocity: clipped, or after a bounce reflected.
---@param vx number
---@param vy number
---@return number vx, number vy
function Move:adjust(vx, vy)
  local hits, velocity = self.hits, out.vector
  if #hits > capacity then
    normals, capacity = ffi.new("CaromVec2[?]", #hits), #hits
  end
  for at = 1, #hits do
    normals[at - 1].x, normals[at - 1].y = hits[at].normal.x, hits[at].normal.y
  end
  velocity.x, velocity.y = number(vx, "vx"), number(vy, "vy")
  check(getmetatable(self).adjust(self, #hits, velocity))
  return velocity.x, velocity.y
end

local Slide = move_class(function(_, count, velocity)
  return C.carom_adjust_slide(normals, count, velocity)
end)

--- Moves until it hits a blocker.
---@param dx number
---@param dy number
---@return carom.Move
function Body:move_and_stop(dx, dy)
  local world, id = ids(self)
  return moved(self, C.carom_move_and_stop(world, id, number(dx, "dx"), number(dy, "dy"), result), Slide)
end

local slide, slide_options = C.carom_default_slide(), arguments.options("corner_nudge")

--- Moves, and goes on along the surfaces that it meets.
---@param dx number
---@param dy number
---@param options? { corner_nudge?: number }
---@return carom.Move
function Body:move_and_slide(dx, dy, options)
  local world, id = ids(self)
  slide.corner_nudge = number(slide_options(options).corner_nudge, "corner_nudge", 0)
  return moved(self, C.carom_move_and_slide(world, id, number(dx, "dx"), number(dy, "dy"), slide, result), Slide)
end

---@class carom.Walk
---@field up? carom.Vec2
---@field max_slope_degrees? number
---@field snap_distance? number
---@field step_height? number
---@field corner_nudge? number
---@field drop_through? boolean
---@field constant_speed? boolean
local walk_options =
  arguments.options("up max_slope_degrees snap_distance step_height corner_nudge drop_through constant_speed")
local walk, default_walk = C.carom_default_walk(), C.carom_default_walk()

local function read_walk(options)
  walk.up.x, walk.up.y = default_walk.up.x, default_walk.up.y
  if options.up ~= nil then
    walk.up.x, walk.up.y = arguments.vector(options.up, "up")
  end
  walk.max_slope_degrees = number(options.max_slope_degrees, "max_slope_degrees", default_walk.max_slope_degrees)
  walk.snap_distance = number(options.snap_distance, "snap_distance", 0)
  walk.step_height = number(options.step_height, "step_height", 0)
  walk.corner_nudge = number(options.corner_nudge, "corner_nudge", 0)
  walk.drop_through = flag(options.drop_through, "drop_through", false)
  walk.constant_speed = flag(options.constant_speed, "constant_speed", false)
  return walk
end

local Walk = move_class(function(move, count, velocity)
  return C.carom_adjust_walk(read_walk(move._options), normals, count, move.on_floor, velocity)
end)

--- The platformer's move, with floors, slopes, steps and one-way platforms.
---@param dx number
---@param dy number
---@param options? carom.Walk
---@return carom.Move
function Body:move_and_walk(dx, dy, options)
  local world, id = ids(self)
  options = walk_options(options)
  local status = C.carom_move_and_walk(world, id, number(dx, "dx"), number(dy, "dy"), read_walk(options), result)
  return moved(self, status, Walk, options)
end

local bounce, default_bounce = C.carom_default_bounce(), C.carom_default_bounce()
local bounce_options = arguments.options("restitution rest_speed")

local Bounce = move_class(function(move, count, velocity)
  local dx, dy
  bounce.restitution, bounce.rest_speed, dx, dy = unpack(move._options, 1, 4)
  return C.carom_adjust_bounce(bounce, normals, count, dx, dy, velocity)
end)

--- Moves, and reflects what is left of the move at each surface.
---@param dx number
---@param dy number
---@param options? { restitution?: number, rest_speed?: number }
---@return carom.Move
function Body:move_and_bounce(dx, dy, options)
  local world, id = ids(self)
  options = bounce_options(options)
  bounce.restitution = number(options.restitution, "restitution", default_bounce.restitution)
  bounce.rest_speed = number(options.rest_speed, "rest_speed", default_bounce.rest_speed)
  local status = C.carom_move_and_bounce(world, id, number(dx, "dx"), number(dy, "dy"), bounce, result)
  return moved(self, status, Bounce, { bounce.restitution, bounce.rest_speed, dx, dy })
end

---@class carom.Turn
---@field x number
---@field y number
---@field angle number
---@field remainder number
---@field hits carom.Hit[]
---@field started_inside boolean
---@field stuck boolean
local turn = ffi.new("CaromTurn")

local function turned(body, call, angle)
  local world, id = ids(body)
  check(call(world, id, number(angle, "angle"), turn))
  return {
    x = turn.position.x,
    y = turn.position.y,
    angle = turn.angle,
    remainder = turn.remainder,
    hits = state.hits(body._world, C.carom_get_hits, world),
    started_inside = turn.started_inside,
    stuck = turn.stuck,
  }
end

--- Turns by `angle` until it hits a blocker.
---@param angle number
---@return carom.Turn
function Body:turn_and_stop(angle)
  return turned(self, C.carom_turn_and_stop, angle)
end

--- Turns by `angle`, and shifts away from what it meets.
---@param angle number
---@return carom.Turn
function Body:turn_and_slide(angle)
  return turned(self, C.carom_turn_and_slide, angle)
end

--- Whether it would be clear of its blockers with another shape: may it stand up?
---@param shape carom.ShapeLike
---@return boolean
function Body:fits(shape)
  local world, id = ids(self)
  check(C.carom_fits(world, id, shapes.read(shape, "shape"), out.flag))
  return out.flag[0]
end

--- What it would hit first. Nothing moves.
---@param dx number
---@param dy number
---@return carom.Hit?
function Body:probe(dx, dy)
  local world, id = ids(self)
  return state.found_hit(
    self._world,
    C.carom_probe(world, id, number(dx, "dx"), number(dy, "dy"), out.hit, out.flag)
  )
end

---@class carom.Carry
---@field x number
---@field y number
---@field crushed { actor: carom.Body, against: carom.Body, depth: number }[]
---@field pushed { actor: carom.Body, normal: carom.Vec2, velocity: carom.Vec2 }[]
local carry = ffi.new("CaromCarry")
local read_crushes, read_pushes = native.list_reader("CaromCrush"), native.list_reader("CaromPush")

local carry_options, separate_options = arguments.options("turn"), arguments.options("strength")

--- Moves solids as one, and turns them about the first one's position. They carry and push actors.
---@param solids carom.Body|carom.Body[]
---@param dx number
---@param dy number
---@param options? { turn?: number }
---@return carom.Carry
function World:move_and_carry(solids, dx, dy, options)
  local angle = number(carry_options(options).turn, "turn", 0)
  local world, array, count = world_id(self), state.read_bodies(solids, "solids")
  check(C.carom_move_and_carry(world, array, count, number(dx, "dx"), number(dy, "dy"), angle, carry))
  local crushed, pushed = {}, {}
  local crushes, pushes = read_crushes(C.carom_get_crushes, world), read_pushes(C.carom_get_carry_pushes, world)
  for at = 1, carry.crush_count do
    local it = crushes[at - 1]
    crushed[at] = { actor = state.body(self, it.actor), against = state.body(self, it.against), depth = it.depth }
  end
  for at = 1, carry.push_count do
    local it = pushes[at - 1]
    pushed[at] =
      { actor = state.body(self, it.actor), normal = to_vector(it.normal), velocity = to_vector(it.velocity) }
  end
  return { x = carry.position.x, y = carry.position.y, crushed = crushed, pushed = pushed }
end

--- Moves and turns a solid, which carries its riders and pushes actors.
---@param dx number
---@param dy number
---@param options? { turn?: number }
---@return carom.Carry
function Body:move_and_carry(dx, dy, options)
  return ids(self) and self._world:move_and_carry(self, dx, dy, options)
end

--- Slides each body by its delta.
---@param bodies carom.Body[]
---@param deltas carom.Vec2[]|number[]
function World:move_many(bodies, deltas)
  check(C.carom_move_many(world_id(self), state.read_bodies_with(bodies, deltas, "deltas")))
end

--- Pushes a crowd apart, never into its blockers. Gives how many pairs overlapped.
---@param layers? string|string[]
---@param options? { strength?: number }
---@return integer
function World:separate(layers, options)
  local world, bits = world_id(self), state.read_layers(self, layers, "layers")
  check(C.carom_separate(world, bits, number(separate_options(options).strength, "strength", 1), out.size))
  return tonumber(out.size[0])
end

---@class carom.Impact
---@field a carom.Body
---@field b carom.Body
---@field fraction number
---@field normal carom.Vec2
---@field point carom.Vec2
local impact = ffi.new("CaromImpact")

local function find_impact(world, bodies, deltas, advances)
  local id, array, count, vectors = world_id(world), state.read_bodies_with(bodies, deltas, "deltas")
  check(C.carom_first_impact(id, array, count, vectors, advances, impact, out.flag))
  return out.flag[0]
      and {
        a = state.body(world, impact.a),
        b = state.body(world, impact.b),
        fraction = impact.fraction,
        normal = to_vector(impact.normal),
        point = to_vector(impact.point),
      }
    or nil
end

--- The first impact if the bodies all moved at once.
---@param bodies carom.Body[]
---@param deltas carom.Vec2[]|number[]
---@return carom.Impact?
function World:first_impact(bodies, deltas)
  return find_impact(self, bodies, deltas, false)
end

--- Moves the bodies at once, up to their first impact.
---@param bodies carom.Body[]
---@param deltas carom.Vec2[]|number[]
---@return carom.Impact?
function World:move_to_impact(bodies, deltas)
  return find_impact(self, bodies, deltas, true)
end

return {}
