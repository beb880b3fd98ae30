--- Questions to a world, sight and free space.
local here = (...):gsub("[^.]+$", "")
local ffi = require("ffi")
local arguments, native = require(here .. "arguments"), require(here .. "native")
local shapes, state = require(here .. "shapes"), require(here .. "state")
local C, check, out, number, world_id = native.C, native.check, native.out, arguments.number, state.world_id

---@class carom.World
local World = state.World
---@class carom.Body
local Body = state.Body

---@class carom.Filter
---@field layers? carom.Layers
---@field ignore? carom.Body|carom.Body[]
---@field one_way? "solid"|"facing"|"skip" For rays, sweeps and visibility.
---@field within? number For nearest and free_spot.

local ONE_WAY = { solid = C.CAROM_ONE_WAY_SOLID, facing = C.CAROM_ONE_WAY_FACING, skip = C.CAROM_ONE_WAY_SKIP }
local EVERY_BODY, SOLIDS = C.carom_default_filter(), C.carom_default_solids_filter()
local filter, kept = C.carom_default_filter(), {}

--- Makes a reader of a query's options, which gives the world's handle, the filter and the options.
local function filter_reader(defaults, more_names)
  local read_options = arguments.options("layers ignore" .. more_names)
  return function(world, options)
    local id = world_id(world)
    options = read_options(options)
    ffi.copy(filter, defaults, ffi.sizeof(filter))
    if options.layers ~= nil then
      filter.layers.bits, filter.layers.solids = state.read_layers(world, options.layers, "layers")
    end
    if options.ignore ~= nil then
      kept.ignored, filter.ignore_count = state.read_bodies(options.ignore, "ignore", true)
      filter.ignore = kept.ignored
    end
    if options.one_way ~= nil then
      filter.one_way = arguments.choice(options.one_way, "one_way", ONE_WAY)
    end
    return id, options
  end
end

local plain, with_distance = filter_reader(EVERY_BODY, ""), filter_reader(EVERY_BODY, " within")
local for_rays, for_sweeps = filter_reader(EVERY_BODY, " one_way"), filter_reader(EVERY_BODY, " one_way turn pivot")

---@param shape carom.ShapeLike
---@param options? carom.Filter
---@return carom.Body[]
function World:overlapping(shape, options)
  return state.bodies(self, C.carom_overlapping, plain(self, options), shapes.read(shape, "shape"), filter)
end

--- The other bodies that it overlaps.
---@param options? carom.Filter
---@return carom.Body[]
function Body:overlapping(options)
  local bodies = state.ids(self) and self._world:overlapping(self, options)
  for at = #bodies, 1, -1 do
    if bodies[at] == self then
      table.remove(bodies, at)
    end
  end
  return bodies
end

---@param x number
---@param y number
---@param options? carom.Filter
---@return carom.Body[]
function World:at_point(x, y, options)
  return state.bodies(self, C.carom_at_point, plain(self, options), number(x, "x"), number(y, "y"), filter)
end

---@param x number
---@param y number
---@param options? carom.Filter
---@return carom.Body?
function World:nearest(x, y, options)
  local id, given = with_distance(self, options)
  local within = number(given.within, "within", math.huge)
  check(C.carom_nearest(id, number(x, "x"), number(y, "y"), within, filter, out.integer, out.flag))
  return state.body(self, out.integer[0])
end

--- From near to far.
---@param x number
---@param y number
---@param options? carom.Filter
---@return carom.Body[]
function World:nearest_all(x, y, options)
  local id, given = with_distance(self, options)
  local within = number(given.within, "within", math.huge)
  return state.bodies(self, C.carom_nearest_all, id, number(x, "x"), number(y, "y"), within, filter)
end

--- The first hit of the ray from (x, y) to (x + dx, y + dy).
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param options? carom.Filter
---@return carom.Hit?
function World:raycast(x, y, dx, dy, options)
  x, y, dx, dy = number(x, "x"), number(y, "y"), number(dx, "dx"), number(dy, "dy")
  return state.found_hit(self, C.carom_raycast(for_rays(self, options), x, y, dx, dy, filter, out.hit, out.flag))
end

--- The ray's first hit on each body, from near to far.
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param options? carom.Filter
---@return carom.Hit[]
function World:raycast_all(x, y, dx, dy, options)
  x, y, dx, dy = number(x, "x"), number(y, "y"), number(dx, "dx"), number(dy, "dy")
  return state.hits(self, C.carom_raycast_all, for_rays(self, options), x, y, dx, dy, filter)
end

--- The fraction of each ray's first hit, or `math.huge`.
---@param origins carom.Vec2[]|number[]
---@param deltas carom.Vec2[]|number[]
---@param options? carom.Filter
---@return number[]
function World:raycast_many(origins, deltas, options)
  local starts, count = arguments.vectors(origins, "origins")
  local moves, length = arguments.vectors(deltas, "deltas")
  if length ~= count then
    native.fail("there are %d origins, but %d deltas", count, length)
  end
  local array, fractions = ffi.new("double[?]", count + 1), {}
  check(C.carom_raycast_many(for_rays(self, options), starts, moves, count, filter, array))
  for at = 1, count do
    fractions[at] = array[at - 1]
  end
  return fractions
end

---@class carom.SweepOptions: carom.Filter
---@field turn? number
---@field pivot? carom.Vec2
local motion = ffi.new("CaromMotion")

local function read_sweep(world, dx, dy, options)
  local id, given = for_sweeps(world, options)
  motion.delta.x, motion.delta.y, motion.turn = number(dx, "dx"), number(dy, "dy"), number(given.turn, "turn", 0)
  motion.pivot.x, motion.pivot.y = arguments.vector(given.pivot or { 0, 0 }, "pivot")
  return id
end

--- The first hit if a shape moved, and perhaps turned.
---@param shape carom.ShapeLike
---@param dx number
---@param dy number
---@param options? carom.SweepOptions
---@return carom.Hit?
function World:sweep(shape, dx, dy, options)
  local id = read_sweep(self, dx, dy, options)
  return state.found_hit(self, C.carom_sweep(id, shapes.read(shape, "shape"), motion, filter, out.hit, out.flag))
end

--- The moving shape's first hit on each body, from near to far.
---@param shape carom.ShapeLike
---@param dx number
---@param dy number
---@param options? carom.SweepOptions
---@return carom.Hit[]
function World:sweep_all(shape, dx, dy, options)
  local id = read_sweep(self, dx, dy, options)
  return state.hits(self, C.carom_sweep_all, id, shapes.read(shape, "shape"), motion, filter)
end

local read_pairs = native.list_reader("CaromPair")

--- Each pair of overlapping bodies, once: all, those within `a`, or those between `a` and `b`.
---@param a? carom.Layers
---@param b? carom.Layers
---@return [carom.Body, carom.Body][]
function World:pairs(a, b)
  local id, first = world_id(self), ffi.new("CaromLayers", state.read_layers(self, a, "a"))
  local second = b ~= nil and ffi.new("CaromLayers", state.read_layers(self, b, "b")) or nil
  local pairs, structs, count = {}, read_pairs(C.carom_pairs, id, first, second)
  for at = 1, count do
    pairs[at] = { state.body(self, structs[at - 1].a), state.body(self, structs[at - 1].b) }
  end
  return pairs
end

--- Builds the broad phase's index now, such as at load time, and not at the first ray.
---@param layers? carom.Layers
function World:build_index(layers)
  check(C.carom_build_index(world_id(self), state.read_layers(self, layers, "layers")))
end

local for_sight = filter_reader(SOLIDS, " one_way direction fov")
local for_spots, for_grids = filter_reader(SOLIDS, " within"), filter_reader(SOLIDS, " shape")

--- The outline of all that an eye sees. Solids block it, unless `layers` says otherwise.
---@param x number
---@param y number
---@param radius number
---@param options? carom.Filter|{ direction?: number, fov?: number }
---@return carom.Vec2[]
function World:visibility(x, y, radius, options)
  local id, given = for_sight(self, options)
  local direction, fov = number(given.direction, "direction", 0), number(given.fov, "fov", 2 * math.pi)
  x, y, radius = number(x, "x"), number(y, "y"), number(radius, "radius")
  return native.vectors(C.carom_visibility, id, x, y, radius, direction, fov, filter)
end

--- The position nearest to (x, y) at which a shape overlaps no solid.
---@param shape carom.ShapeLike
---@param x number
---@param y number
---@param options? carom.Filter
---@return number? x, number? y
function World:free_spot(shape, x, y, options)
  local id, given = for_spots(self, options)
  local within = number(given.within, "within", math.huge)
  shape, x, y = shapes.read(shape, "shape"), number(x, "x"), number(y, "y")
  check(C.carom_free_spot(id, shape, x, y, within, filter, out.vector, out.flag))
  if out.flag[0] then
    return out.vector.x, out.vector.y
  end
end

--- A pixel for each cell of a grid, set where the cell, or a `shape` at its middle, overlaps a solid.
---@param area carom.ShapeLike
---@param cell_size number|carom.Vec2
---@param options? carom.Filter|{ shape?: carom.ShapeLike }
---@return carom.Mask
function World:occupancy(area, cell_size, options)
  local id, given = for_grids(self, options)
  local shape, width, height =
    given.shape and shapes.read(given.shape, "shape"), arguments.size(cell_size, "cell_size")
  return shapes.made(
    C.carom_occupancy(id, shapes.read_rect(area, "area"), width, height, shape, filter, shapes.result)
  )
end

return {}
