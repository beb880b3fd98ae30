--- Levels from Tiled, LDtk and grids.
local here = (...):gsub("[^.]+$", "")
local ffi = require("ffi")
local arguments, native = require(here .. "arguments"), require(here .. "native")
local load_files, shapes, state = require(here .. "files"), require(here .. "shapes"), require(here .. "state")
local tiles, values = require(here .. "tiles"), require(here .. "values")
local C, check, text = native.C, native.check, arguments.text

---@class carom.LevelObject
---@field name string
---@field class string
---@field id string
---@field tags string[]
---@field layer string
---@field level string
---@field solid boolean
---@field one_way? carom.Vec2
---@field points carom.Vec2[]
---@field properties table<string, any>
---@field shape carom.Shape In its own coordinates.
---@field x number
---@field y number
---@field angle number

---@class carom.Level
---@field objects carom.LevelObject[]
---@field bounds carom.Bounds
---@field properties table<string, any>
---@field solid string[]
---@field areas { name: string, bounds: carom.Bounds, properties: table }[]
---@field level_names string[]
---@field decisions { name: string, outcome: string, reason: string, count: integer }[]
---@field warnings { kind: string, message: string, position?: carom.Vec2 }[]
local Level = arguments.class("level")

--- The bodies of one level in a world. Each has its `carom.LevelObject` as its data.
---@class carom.Room
---@field bodies carom.Body[]
local Room = arguments.class("room")

---@class carom.LevelOptions
---@field solid? string|string[] The layers and parts that are solid.
---@field level? string|string[]
---@field layers? table<string, string> Puts parts on layers of their own.
---@field shapes? table<string, string|carom.Tile> Gives parts a tile, or one of `#`, `/`, `\` and `-`.
---@field depth? integer
---@field cell_size? number|carom.Vec2
local level_options = arguments.options("solid level layers shapes depth cell_size")

--- An array of the entries of a table, in the order of their keys.
local function read_entries(map, name, type, fill)
  local parts = {}
  for part in pairs(arguments.table(map, name, {})) do
    parts[#parts + 1] = text(part, "a key of " .. name)
  end
  table.sort(parts)
  local array = ffi.new(type .. "[?]", #parts + 1)
  for at, part in ipairs(parts) do
    array[at - 1].part = part
    fill(array[at - 1], map[part])
  end
  return array, #parts
end

--- The struct of the options, and a table of the arrays that it points to.
local function read_options(options, path)
  local struct, arrays = C.carom_default_level_options(), {}
  if options.solid ~= nil then
    arrays.solid, struct.solid_count = arguments.texts(options.solid, "solid")
  end
  arrays.levels, struct.level_count = arguments.texts(options.level or {}, "level")
  arrays.layers, struct.layer_count = read_entries(
    options.layers,
    "layers",
    "CaromPartLayer",
    function(entry, layer)
      entry.layer = text(layer, "layers")
    end
  )
  arrays.shapes, struct.shape_count = read_entries(
    options.shapes,
    "shapes",
    "CaromPartShape",
    function(entry, shape)
      if type(shape) == "string" and #shape == 1 then
        entry.symbol = shape:byte()
      else
        entry.tile = tiles.read(shape, "shapes")
      end
    end
  )
  struct.has_depth, struct.depth = options.depth ~= nil, arguments.integer(options.depth, "depth", 0)
  struct.cell_size.x, struct.cell_size.y = arguments.size(options.cell_size or 0, "cell_size")
  local names = love and love.filesystem and love.filesystem.getDirectoryItems(path:match("^(.*)/") or "")
  if names then
    arrays.folder, struct.folder_count = arguments.texts(names, "folder")
  end
  for field, array in pairs(arrays) do
    struct[field] = array
  end
  return struct, { arrays, names }
end

local api = {}

--- Reads a level. Without `solid` the loader decides, and prints the list to write if it had to guess.
---@param path string
---@param options? carom.LevelOptions
---@return carom.Level
function api.load_level(path, options)
  local struct, kept = read_options(level_options(options), text(path, "path"))
  local level = values.object(
    load_files(function(files, count, owner)
      struct.files, struct.file_count, kept.files = files, count, files
      return C.carom_load_level(path, struct, owner)
    end),
    Level
  )
  for at, object in ipairs(level.objects) do
    local placed = shapes.result
    check(C.carom_level_object(level._owner[0], at - 1, placed, nil))
    object.x, object.y, object.angle = placed.position.x, placed.position.y, placed.angle
    placed.position.x, placed.position.y, placed.angle = 0, 0, 0
    object.shape = shapes.wrap(placed)
  end
  return level
end

---@class carom.World
local World = state.World

--- Adds a level's objects as bodies, shifted by (x, y).
---@param level carom.Level
---@param x? number
---@param y? number
---@return carom.Room
function World:add_level(level, x, y)
  local id, handle = state.world_id(self), arguments.handle(level, "level", Level)
  local bodies =
    state.bodies(self, C.carom_add_level, id, handle, arguments.number(x, "x", 0), arguments.number(y, "y", 0))
  for at, body in ipairs(bodies) do
    body.data = level.objects[at]
  end
  return setmetatable({ bodies = bodies, _level = level }, Room)
end

local indexes = native.list_of("size_t", tonumber)

--- The bodies whose objects have this name, class or tag.
---@param name string
---@return carom.Body[]
function Room:find(name)
  local found = indexes(C.carom_level_find, self._level._owner[0], text(name, "name"))
  for at, index in ipairs(found) do
    found[at] = self.bodies[index + 1]
  end
  return found
end

function Room:remove()
  for _, body in ipairs(self.bodies) do
    body:remove()
  end
end

return { api = api }
