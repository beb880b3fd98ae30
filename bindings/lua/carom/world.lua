--- Making worlds, adding bodies, and snapshots.
local here = (...):gsub("[^.]+$", "")
local bit, ffi = require("bit"), require("ffi")
local arguments, native = require(here .. "arguments"), require(here .. "native")
local shapes, state = require(here .. "shapes"), require(here .. "state")
local C, check, out, number, flag = native.C, native.check, native.out, arguments.number, arguments.flag
local world_id = state.world_id

---@class carom.World
local World = state.World
local api = { SOLIDS = state.SOLIDS }

--- A world. With a list of `layers` it refuses every other name, which catches typing errors.
---@param layers? string[]
---@return carom.World
function api.World(layers)
  local owner = native.owner()
  if layers == nil then
    check(C.carom_world(owner))
  else
    local names, count = arguments.texts(layers, "layers")
    check(C.carom_world_with_layers(names, count, owner))
  end
  -- `_removed` keeps the bodies that the frame's events may still name.
  return setmetatable({ _owner = owner, _id = owner[0], _bodies = {}, _removed = {} }, World)
end

---@class carom.BodyOptions
---@field x? number Added to the shape's own x.
---@field y? number
---@field angle? number
---@field layer? string
---@field data? any
---@field blocked_by? carom.Layers
---@field one_way? carom.Vec2 `{0, -1}` for a platform.
---@field enabled? boolean
---@field pushes? string|string[]
---@field carries? boolean
---@field mass? number
local body_options = arguments.options("x y angle layer data blocked_by one_way enabled pushes carries mass")

local kept = {}

local function add(call, world, shape, options)
  local id, struct = world_id(world), C.carom_default_body_options()
  shape, options = shapes.read(shape, "shape"), body_options(options)
  struct.position.x, struct.position.y = number(options.x, "x", 0), number(options.y, "y", 0)
  struct.angle, struct.mass = number(options.angle, "angle", 0), number(options.mass, "mass", struct.mass)
  struct.enabled = flag(options.enabled, "enabled", struct.enabled)
  struct.carries = flag(options.carries, "carries", struct.carries)
  struct.layer = options.layer ~= nil and arguments.text(options.layer, "layer") or nil
  if options.one_way ~= nil then
    struct.one_way.x, struct.one_way.y = arguments.vector(options.one_way, "one_way")
  end
  local blockers, solids = state.split_layers(options.blocked_by or state.SOLIDS, "blocked_by")
  local pushed = state.pushed_layers(options.pushes)
  -- The arrays are in a table that outlives the call, since the struct does not keep them alive.
  kept.blockers, struct.blocked_by_count = arguments.texts(blockers, "blocked_by")
  kept.pushed, struct.pushes_count = arguments.texts(pushed, "pushes")
  struct.blocked_by_names, struct.blocked_by.solids, struct.pushes_names = kept.blockers, solids, kept.pushed
  check(call(id, shape, struct, out.integer))
  local body = state.body(world, out.integer[0])
  body.data = options.data
  return body
end

--- Adds a plain body, which queries and events find.
---@param shape carom.ShapeLike
---@param options? carom.BodyOptions
---@return carom.Body
function World:add(shape, options)
  return add(C.carom_add, self, shape, options)
end

--- Adds a solid, which also blocks moves.
---@param shape carom.ShapeLike
---@param options? carom.BodyOptions
---@return carom.Body
function World:add_solid(shape, options)
  return add(C.carom_add_solid, self, shape, options)
end

--- Adds an actor, which solids also carry and push.
---@param shape carom.ShapeLike
---@param options? carom.BodyOptions
---@return carom.Body
function World:add_actor(shape, options)
  return add(C.carom_add_actor, self, shape, options)
end

--- Adds a solid that keeps bodies inside `area`.
---@param area carom.ShapeLike
---@param options? carom.BodyOptions
---@return carom.Body
function World:add_boundary(area, options)
  return add(C.carom_add_solid, self, shapes.api.Boundary(area), options)
end

---@return carom.Body[]
function World:bodies()
  return state.bodies(self, C.carom_bodies, world_id(self))
end

---@return integer
function World:count()
  check(C.carom_body_count(world_id(self), out.size))
  return tonumber(out.size[0])
end

---@return string[]
function World:layers()
  return world_id(self) and state.layer_names(self, -1ULL)
end

--- The bodies' positions, as x and y in turn.
---@param bodies carom.Body[]
---@return number[]
function World:positions(bodies)
  local ids, count = state.read_bodies(bodies, "bodies")
  local array, positions = ffi.new("CaromVec2[?]", count + 1), {}
  check(C.carom_get_positions(world_id(self), ids, count, array))
  for at = 1, count do
    positions[2 * at - 1], positions[2 * at] = array[at - 1].x, array[at - 1].y
  end
  return positions
end

--- Teleports many bodies.
---@param bodies carom.Body[]
---@param positions carom.Vec2[]|number[]
function World:set_positions(bodies, positions)
  check(C.carom_set_positions(world_id(self), state.read_bodies_with(bodies, positions, "positions")))
end

---@class carom.Snapshot
local Snapshot = arguments.class("snapshot")

local function checksum(handle)
  check(C.carom_checksum(handle, out.integer))
  return bit.tohex(out.integer[0])
end

local function copy(map)
  local same = {}
  for key, value in pairs(map) do
    same[key] = value
  end
  return same
end

--- Stands for all state but the bodies' data. It is the same on every machine and in every language.
---@return string hex
function World:checksum()
  return checksum(world_id(self))
end

--- Saves all state, at any moment of a frame.
---@return carom.Snapshot
function World:snapshot()
  local owner, data = native.owner(), {}
  check(C.carom_snapshot(world_id(self), owner))
  for key, body in pairs(self._bodies) do
    data[key] = body.data
  end
  local bodies, removed = copy(self._bodies), copy(self._removed)
  return setmetatable(
    { _owner = owner, _world = self, _bodies = bodies, _removed = removed, _data = data },
    Snapshot
  )
end

--- Goes back to a snapshot. Bodies added since are dead, and removed ones are alive again.
---@param snapshot carom.Snapshot
function World:restore(snapshot)
  local id, handle, before = world_id(self), arguments.handle(snapshot, "snapshot", Snapshot), self._bodies
  local is_own = snapshot._world == self
  for key, body in pairs(before) do
    if not is_own or snapshot._bodies[key] ~= body then
      body._layer = body.layer
    end
  end
  check(C.carom_restore(id, handle))
  for _, body in pairs(before) do
    body._is_alive = false
  end
  self._bodies, self._removed = {}, is_own and copy(snapshot._removed) or {}
  for key, body in pairs(is_own and snapshot._bodies or before) do
    body._is_alive = C.carom_is_alive(id, body._id)
    self._bodies[key] = body._is_alive and body or nil
  end
  for _, body in ipairs(snapshot._data and self:bodies() or {}) do
    body.data = snapshot._data[body._key]
  end
end

---@return string hex
function Snapshot:checksum()
  return checksum(arguments.handle(self, "self", Snapshot))
end

--- All state but the bodies' data, for any language and any later release.
---@return string
function Snapshot:to_bytes()
  return native.bytes(C.carom_snapshot_to_bytes, arguments.handle(self, "self", Snapshot))
end

---@param bytes string From `snapshot:to_bytes()`.
---@return carom.Snapshot
function api.snapshot_from_bytes(bytes)
  local owner = native.owner()
  check(C.carom_snapshot_from_bytes(arguments.bytes(bytes, "bytes"), #bytes, owner))
  return setmetatable({ _owner = owner }, Snapshot)
end

return { api = api }
