--- A body's fields, links and edits.
local here = (...):gsub("[^.]+$", "")
local ffi = require("ffi")
local arguments, native = require(here .. "arguments"), require(here .. "native")
local shapes, state, tiles = require(here .. "shapes"), require(here .. "state"), require(here .. "tiles")
local C, check, out, number, flag = native.C, native.check, native.out, arguments.number, arguments.flag
local ids, getters, setters = state.ids, state.getters, state.setters

---@class carom.Body
---@field x number Setting it is a teleport.
---@field y number
---@field position carom.Vec2 A copy.
---@field pixel_position carom.Vec2 In whole pixels, for drawing.
---@field angle number
---@field shape carom.Shape In its own coordinates.
---@field bounds carom.Bounds
---@field layer string
---@field kind "plain"|"solid"|"actor"
---@field blocked_by carom.Layers
---@field pushes string|string[]
---@field carries boolean
---@field mass number
---@field one_way? carom.Vec2
---@field enabled boolean
---@field alive boolean
---@field parent? carom.Body
---@field riding? carom.Body
---@field ignored carom.Body[]
local Body = state.Body

--- Adds a field that one call of the library sets, given a reader of its value.
function state.add_setter(name, call, read)
  setters[name] = function(body, value)
    local world, id = ids(body)
    check(call(world, id, read(value, name, nil, body)))
  end
end

local function position_of(body)
  local world, id = ids(body)
  check(C.carom_get_position(world, id, out.vector))
  return out.vector
end

local info = ffi.new("CaromBodyInfo")

local function info_of(body)
  local world, id = ids(body)
  check(C.carom_get_body(world, id, info))
  return info
end

--- Teleports it. Nothing blocks that.
---@param x number
---@param y number
function Body:set_position(x, y)
  local world, id = ids(self)
  check(C.carom_set_position(world, id, number(x, "x"), number(y, "y")))
end

function getters.x(body)
  return position_of(body).x
end
function getters.y(body)
  return position_of(body).y
end
function getters.position(body)
  return native.to_vector(position_of(body))
end
function getters.pixel_position(body)
  return native.to_vector(info_of(body).pixel_position)
end
function getters.alive(body)
  return body._is_alive
end
function getters.kind(body)
  return ({ "plain", "solid", "actor" })[tonumber(info_of(body).kind) + 1]
end
function getters.one_way(body)
  return native.to_facing(info_of(body).one_way)
end
function getters.pushes(body)
  return state.layer_names(body._world, info_of(body).pushes)
end
function getters.ignored(body)
  return state.bodies(body._world, C.carom_get_ignored, ids(body))
end
function getters._struct(body)
  return C.carom_body_as_shape(ids(body))
end
function setters.x(body, x)
  body:set_position(x, body.y)
end
function setters.y(body, y)
  body:set_position(body.x, y)
end

for _, name in ipairs({ "angle", "mass", "enabled", "carries" }) do
  getters[name] = function(body)
    return info_of(body)[name]
  end
end
for _, name in ipairs({ "parent", "riding" }) do
  getters[name] = function(body)
    return state.body(body._world, info_of(body)[name])
  end
end

function getters.layer(body)
  return body._is_alive and state.layer_name(body._world, info_of(body).layer) or body._layer
end

function getters.blocked_by(body)
  local layers = state.layer_names(body._world, info_of(body).blocked_by.bits)
  layers[#layers + 1] = info.blocked_by.solids and state.SOLIDS or nil
  return layers
end

function getters.bounds(body)
  local world, id = ids(body)
  check(C.carom_get_bounds(world, id, out.rect))
  return native.to_bounds(out.rect)
end

function getters.shape(body)
  local world, id = ids(body)
  return shapes.made(C.carom_get_shape(world, id, shapes.result))
end

state.add_setter("position", C.carom_set_position, arguments.vector)
state.add_setter("angle", C.carom_set_angle, number)
state.add_setter("mass", C.carom_set_mass, number)
state.add_setter("enabled", C.carom_set_enabled, flag)
state.add_setter("carries", C.carom_set_carries, flag)
state.add_setter("layer", C.carom_set_layer, arguments.text)
state.add_setter("shape", C.carom_set_shape, shapes.read)
state.add_setter("one_way", C.carom_set_one_way, function(facing, name)
  return arguments.vector(facing or { 0, 0 }, name)
end)
state.add_setter("blocked_by", C.carom_set_blocked_by, function(layers, name, _, body)
  return state.read_layers(body._world, layers or {}, name, true)
end)
state.add_setter("pushes", C.carom_set_pushes, function(layers, name, _, body)
  return (state.read_layers(body._world, state.pushed_layers(layers), name, true))
end)

--- Removes it. A dead body still gives its `data` and `layer`, and removing it again does nothing.
function Body:remove()
  if self == nil or self.alive ~= false then
    local world, id = ids(self)
    check(C.carom_is_watching(world, out.flag))
    self._world._removed[self._key] = out.flag[0] and self or nil
    self._layer = self.layer
    check(C.carom_remove(world, id))
    self._is_alive, self._world._bodies[self._key] = false, nil
  end
end

local attach_options, ignore_options = arguments.options("turns"), arguments.options("until_clear")

--- Makes it follow `parent`. If it `turns`, it swings with it too.
---@param parent carom.Body
---@param options? { turns?: boolean }
function Body:attach(parent, options)
  local world, id = ids(self)
  check(C.carom_attach(world, id, state.id(parent, "parent"), flag(attach_options(options).turns, "turns", false)))
end

function Body:detach()
  check(C.carom_detach(ids(self)))
end

--- Rides a body that it touches, or with nil lets go.
---@param carrier? carom.Body
function Body:ride(carrier)
  local world, id = ids(self)
  check(C.carom_ride(world, id, carrier == nil and 0 or state.id(carrier, "carrier")))
end

--- Makes the two pass through each other, with no events.
---@param other carom.Body
---@param options? { until_clear?: boolean } Whether that ends as soon as they do not overlap.
function Body:ignore(other, options)
  local until_clear = ignore_options(options).until_clear
  local world, id = ids(self)
  check(C.carom_ignore(world, id, state.id(other, "other"), flag(until_clear, "until_clear", false)))
end

---@param other carom.Body
function Body:unignore(other)
  local world, id = ids(self)
  check(C.carom_unignore(world, id, state.id(other, "other")))
end

--- Puts a tile in a cell of its map, or with nil empties the cell.
---@param column integer
---@param row integer
---@param tile? carom.Tile
function Body:set_tile(column, row, tile)
  local world, id = ids(self)
  column, row = arguments.integer(column, "column"), arguments.integer(row, "row")
  check(C.carom_set_tile(world, id, column, row, tiles.read(tile, "tile")))
end

local TileMap = tiles.api.TileMap
Body.tile, Body.tiles_in, Body.cell_at, Body.cells = TileMap.tile, TileMap.tiles_in, TileMap.cell_at, TileMap.cells
Body.contains = shapes.Shape.contains

local function paint(body, shape, value)
  local world, id = ids(body)
  check(C.carom_paint(world, id, shapes.read(shape, "shape"), value, out.integer))
  return tonumber(out.integer[0])
end

--- Clears the pixels of its mask that are in a shape, and counts them.
---@param shape carom.ShapeLike
---@return integer
function Body:erase(shape)
  return paint(self, shape, false)
end

--- Sets the pixels of its mask that are in a shape, and counts them.
---@param shape carom.ShapeLike
---@return integer
function Body:fill(shape)
  return paint(self, shape, true)
end

return {}
