--- The classes of worlds and bodies, and the tables that give each body one Lua object.
local here = (...):gsub("[^.]+$", "")
local bit, ffi = require("bit"), require("ffi")
local arguments, native = require(here .. "arguments"), require(here .. "native")
local narrow, tiles = require(here .. "narrow"), require(here .. "tiles")
local C, check, out = native.C, native.check, native.out

---@class carom.World
local World = arguments.class("world")

--- A body's fields can be set, but for `alive`, `bounds`, `kind`, `parent`, `riding`, `ignored`,
--- `pixel_position`, `state`, `finished`, `hitboxes` and `hurtboxes`.
---@class carom.Body
---@field data any The game's own.
local Body = {}

--- Stands for every solid, wherever layers are asked for.
---@class carom.Solids
local SOLIDS = setmetatable({}, {
  __tostring = function()
    return "carom.SOLIDS"
  end,
})

---@alias carom.Layers string|carom.Solids|(string|carom.Solids)[]

local state = { World = World, Body = Body, SOLIDS = SOLIDS, getters = {}, setters = {} }
local getters, setters = state.getters, state.setters

local body_class = {
  __index = function(body, key)
    local getter = getters[key]
    if getter then
      return getter(body)
    end
    return Body[key]
  end,
  __newindex = function(body, key, value)
    if not setters[key] then
      native.fail("a body's %s cannot be set; keep the game's own fields in body.data", tostring(key))
    end
    setters[key](body, value)
  end,
}

function setters.data(body, data)
  rawset(body, "data", data)
end

--- A handle without its world's tag, as a number that can be a table's key.
local function key_of(id)
  return tonumber(bit.band(id, 0xffffffffffffULL))
end

--- The one object of a body that a call has named. A restore from bytes brings bodies that have none yet.
---@return carom.Body?
function state.body(world, id)
  if id == 0 then
    return nil
  end
  local key = key_of(id)
  local body = world._bodies[key] or world._removed[key]
  if not body then
    body = { _world = world, _id = id, _key = key, _is_alive = C.carom_is_alive(world._id, id), _layer = "" }
    setmetatable(body, body_class);
    (body._is_alive and world._bodies or world._removed)[key] = body
  end
  return body
end

--- The handles of a world and of a living body.
---@return ffi.cdata*, ffi.cdata*
function state.ids(body, name)
  if getmetatable(body) ~= body_class then
    arguments.refuse(body, name or "self", name and "a body" or "a body (call with a colon)")
  elseif not body._is_alive then
    native.fail("%s is dead: it has been removed", name or "the body")
  end
  return body._world._id, body._id
end

--- The handle of a world.
---@return ffi.cdata*
function state.world_id(world)
  return arguments.handle(world, "self", World)
end

--- The handle of a living body.
---@return ffi.cdata*
function state.id(body, name)
  return (select(2, state.ids(body, name)))
end

--- The handles of a body or a list of them.
---@param skips_dead? boolean
---@return ffi.cdata*, integer
function state.read_bodies(bodies, name, skips_dead)
  bodies = getmetatable(bodies) == body_class and { bodies } or arguments.table(bodies, name)
  local array, count = ffi.new("CaromBody[?]", #bodies + 1), 0
  for _, body in ipairs(bodies) do
    if not (skips_dead and getmetatable(body) == body_class and not body._is_alive) then
      array[count], count = state.id(body, name), count + 1
    end
  end
  return array, count
end

--- The handles of some bodies, their count, and a vector for each.
---@return ffi.cdata*, integer, ffi.cdata*
function state.read_bodies_with(bodies, vectors, name)
  local ids, count = state.read_bodies(bodies, "bodies")
  local array, length = arguments.vectors(vectors, name)
  if length ~= count then
    native.fail("there are %d bodies, but %d %s", count, length, name)
  end
  return ids, count, array
end

local read_ids = native.list_reader("CaromBody")

--- The bodies that a call lists.
---@return carom.Body[]
function state.bodies(world, ...)
  local bodies, ids, count = {}, read_ids(...)
  for at = 1, count do
    bodies[at] = state.body(world, ids[at - 1])
  end
  return bodies
end

--- A hit's tile is looked up when it is first asked for.
local hit_in_map = {
  __index = function(hit, key)
    if key == "tile" and hit.body.alive then
      hit.tile = tiles.api.TileMap.tile(hit.body, hit.cell.column, hit.cell.row)
    end
    return rawget(hit, key)
  end,
}

---@return carom.Hit
function state.hit(world, struct)
  local hit = narrow.to_hit(struct)
  hit.body = state.body(world, struct.body)
  return hit.cell and setmetatable(hit, hit_in_map) or hit
end

--- The hit that a call with this status wrote to `native.out`, if it found one.
---@return carom.Hit?
function state.found_hit(world, status)
  check(status)
  return out.flag[0] and state.hit(world, out.hit) or nil
end

local read_hits = native.list_reader("CaromHit")

--- The hits that a call lists.
---@return carom.Hit[]
function state.hits(world, ...)
  local structs, count = read_hits(...)
  -- The usual case has no loop, which would end the trace of the game's own.
  if count <= 1 then
    return count == 1 and { (state.hit(world, structs[0])) } or {}
  end
  local hits = {}
  for at = 1, count do
    hits[at] = state.hit(world, structs[at - 1])
  end
  return hits
end

--- The names among some layers, and whether the solids are among them.
---@return string[], boolean
function state.split_layers(layers, name)
  local names, solids = {}, false
  for _, layer in ipairs(type(layers) == "table" and layers ~= SOLIDS and layers or { layers }) do
    solids = solids or layer == SOLIDS
    names[#names + 1] = layer ~= SOLIDS and arguments.text(layer, name) or nil
  end
  return names, solids
end

--- The names of the layers that a body pushes.
---@return string[]
function state.pushed_layers(layers)
  local names, solids = state.split_layers(layers or {}, "pushes")
  return solids and arguments.refuse(SOLIDS, "pushes", "layers of actors") or names
end

--- The bits of some layers, and whether the solids are among them. nil is every layer.
---@param creates? boolean Whether missing layers are created.
---@return ffi.cdata*, boolean
function state.read_layers(world, layers, name, creates)
  if layers == nil then
    return -1ULL, true
  end
  local names, solids = state.split_layers(layers, name)
  check(C.carom_layers(world._id, arguments.texts(names, name), #names, creates or false, out.integer))
  return out.integer[0], solids
end

---@return string
function state.layer_name(world, layer_bit)
  return native.text(C.carom_layer_name, world._id, layer_bit)
end

--- The names of the layers with these bits.
---@return string[]
function state.layer_names(world, bits)
  local names = {}
  for at = 0, 63 do
    local layer_bit = bit.lshift(1ULL, at)
    if
      bit.band(bits, layer_bit) ~= 0
      and C.carom_layer_name(world._id, layer_bit, nil, 0, out.size) == C.CAROM_SHORT_BUFFER
    then
      names[#names + 1] = state.layer_name(world, layer_bit)
    end
  end
  return names
end

return state
