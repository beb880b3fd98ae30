--- Tiles and tile maps.
local here = (...):gsub("[^.]+$", "")
local ffi = require("ffi")
local arguments, native = require(here .. "arguments"), require(here .. "native")
local shapes, values = require(here .. "shapes"), require(here .. "values")
local C, check, out, integer, read = native.C, native.check, native.out, arguments.integer, shapes.read

---@class carom.Tile
---@field name string
---@field id? integer The id that its editor shows.
---@field properties table<string, any>
---@field is_full boolean
local Tile = arguments.class("tile")

---@class carom.TileMap: carom.Shape
---@field cell_size carom.Vec2
local TileMap = setmetatable(arguments.class("tile map"), shapes.Shape)
shapes.classes.tile_map = TileMap

local tiles = { api = { TileMap = TileMap } }
local tile_options = arguments.options("name id properties one_way")

--- A tile of some shapes in its cell's own pixels, or with nil one that fills its cell.
---@param parts? carom.ShapeLike[]
---@param options? { name?: string, id?: integer, properties?: table, one_way?: carom.Vec2 }
---@return carom.Tile
function tiles.api.Tile(parts, options)
  options = tile_options(options)
  local struct, owner, array = C.carom_default_tile_options(), native.owner(), nil
  if parts ~= nil then
    parts = arguments.table(parts, "parts").kind and { parts } or parts
    array = ffi.new("CaromShape[?]", #parts + 1)
    for at, part in ipairs(parts) do
      array[at - 1] = read(part, "parts")
    end
  end
  if options.one_way ~= nil then
    struct.one_way.x, struct.one_way.y = arguments.vector(options.one_way, "one_way")
  end
  local properties = values.write(arguments.table(options.properties, "properties", {}), "properties")
  struct.name, struct.properties = arguments.text(options.name, "name", ""), properties[0]
  struct.id = options.id == nil and -1 or arguments.count(options.id, "id")
  check(C.carom_tile(array, parts and #parts or 0, struct, owner))
  return values.object(owner, Tile)
end

--- The handle of a tile, or 0 for nil.
---@return ffi.cdata*|integer
function tiles.read(tile, name)
  return tile == nil and 0 or arguments.handle(tile, name, Tile)
end

--- A tile with the shapes of both.
---@param other carom.Tile
---@return carom.Tile
function Tile:with(other)
  local owner = native.owner()
  check(C.carom_tile_with(arguments.handle(self, "self", Tile), arguments.handle(other, "other", Tile), owner))
  return values.object(owner, Tile)
end

local parts_of = native.list_of("CaromTilePart", function(part)
  return { shape = shapes.wrap(part.shape), one_way = native.to_facing(part.one_way) }
end)

--- Its shapes, as they lie in a cell of this size.
---@param cell_size number|carom.Vec2
---@return { shape: carom.Shape, one_way?: carom.Vec2 }[]
function Tile:shapes(cell_size)
  return parts_of(C.carom_tile_shapes, arguments.handle(self, "self", Tile), arguments.size(cell_size, "cell_size"))
end

function TileMap._add_fields(map)
  check(C.carom_tile_map_cell_size(map._struct, out.vector))
  map.cell_size = native.to_vector(out.vector)
end

--- A map from text: full `#`, slopes `/` and `\`, one-way `-`. `legend` gives other characters a tile.
---@param rows string[]
---@param size? number|carom.Vec2 Of a cell; 16 by default.
---@param legend? table<string, carom.Tile>
---@return carom.TileMap
function TileMap.from_rows(rows, size, legend)
  local plain, extra = {}, {}
  legend = arguments.table(legend, "legend", {})
  for row, text in ipairs(arguments.table(rows, "rows")) do
    plain[row] = arguments.text(text, "rows"):gsub("()(.)", function(column, symbol)
      extra[#extra + 1] = legend[symbol] and { column - 1, row - 1, tiles.read(legend[symbol], "legend") }
      return legend[symbol] and "."
    end)
  end
  local array, width, height = arguments.texts(plain, "rows"), arguments.size(size or 16, "size")
  local map = shapes.made(C.carom_tile_map(array, #plain, width, height, shapes.result))
  for _, entry in ipairs(extra) do
    check(C.carom_tile_map_set(map._struct, unpack(entry)))
  end
  return map
end

--- A copy with a tile in one cell, or with nil none.
---@param column integer
---@param row integer
---@param tile? carom.Tile
---@return carom.TileMap
function TileMap:with_tile(column, row, tile)
  local copy = shapes.Shape.translated(self, 0, 0)
  check(
    C.carom_tile_map_set(copy._struct, integer(column, "column"), integer(row, "row"), tiles.read(tile, "tile"))
  )
  return copy
end

--- The tile in a cell. A body has this method too, and the next three.
---@param column integer
---@param row integer
---@return carom.Tile?
function TileMap:tile(column, row)
  check(C.carom_get_tile(read(self, "self"), integer(column, "column"), integer(row, "row"), out.integer))
  return out.integer[0] ~= 0 and values.object(native.owner(out.integer[0]), Tile) or nil
end

---@param x number
---@param y number
---@return carom.Cell?
function TileMap:cell_at(x, y)
  check(C.carom_cell_at(read(self, "self"), arguments.number(x, "x"), arguments.number(y, "y"), out.cell, out.flag))
  return out.flag[0] and native.to_cell(out.cell) or nil
end

local function with_tiles(map, cells)
  for _, cell in ipairs(cells) do
    cell.tile = TileMap.tile(map, cell.column, cell.row)
  end
  return cells
end

--- Every cell that holds a tile, row by row.
---@return { column: integer, row: integer, tile: carom.Tile }[]
function TileMap:cells()
  return with_tiles(self, native.cells(C.carom_cells, read(self, "self")))
end

--- The cells whose tiles a shape overlaps, row by row.
---@param shape carom.ShapeLike
---@return { column: integer, row: integer, tile: carom.Tile }[]
function TileMap:tiles_in(shape)
  return with_tiles(self, native.cells(C.carom_tiles_in, read(self, "self"), read(shape, "shape")))
end

return tiles
