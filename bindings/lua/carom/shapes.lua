--- Shapes, and the tests between two of them.
local here = (...):gsub("[^.]+$", "")
local ffi = require("ffi")
local arguments, native = require(here .. "arguments"), require(here .. "native")
local C, check, out, number = native.C, native.check, native.out, arguments.number

--- A shape never changes. Besides its `kind`, it has the numbers that it was made from.
---@class carom.Shape
---@field kind "rect"|"circle"|"capsule"|"segment"|"boundary"|"polygon"|"mask"|"tile_map"
local Shape = arguments.class("shape")

--- A shape, a body as it is placed, or a table with x, y, width and height.
---@alias carom.ShapeLike carom.Shape|carom.Body|carom.Bounds

local shapes = { Shape = Shape, api = {} }
local api = shapes.api
local KINDS = { "rect", "circle", "capsule", "segment", "boundary", "polygon", "mask", "tile_map" }

--- The metatable of each kind that has methods of its own, and a function that adds its fields.
shapes.classes = {}

local READ_ONLY = {
  __index = function(shape, key)
    return shape._fields[key]
  end,
  __newindex = function(_, key)
    native.fail("a shape's %s cannot be set: make a new shape, or move its body", tostring(key))
  end,
}

--- The shape that owns a struct from the library.
---@return carom.Shape?
function shapes.wrap(struct)
  local kind, a, b = KINDS[struct.kind], struct.a, struct.b
  local shape = { kind = kind, _struct = ffi.new("CaromShape", struct) }
  if struct.handle ~= 0 then
    ffi.gc(shape._struct, C.carom_destroy_shape)
  end
  if kind == "rect" or kind == "boundary" then
    shape.x, shape.y, shape.width, shape.height = a.x, a.y, b.x, b.y
  elseif kind == "circle" then
    shape.x, shape.y, shape.radius = a.x, a.y, struct.radius
  elseif kind == "capsule" or kind == "segment" then
    shape.a, shape.b, shape.radius = native.to_vector(a), native.to_vector(b), struct.radius
  elseif kind == "polygon" then
    shape.points, shape.radius = native.vectors(C.carom_polygon_points, shape._struct), struct.radius
  end
  local class = shapes.classes[kind]
  if class then
    class._add_fields(shape)
  end
  return kind and setmetatable({ _fields = setmetatable(shape, class or Shape) }, READ_ONLY)
end

shapes.result = ffi.new("CaromShape")
shapes.list = native.list_of("CaromShape", shapes.wrap)
local result = shapes.result

--- The shape that a call with this status wrote to `shapes.result`.
---@return carom.Shape
function shapes.made(status)
  check(status)
  return shapes.wrap(result)
end

--- The struct of a `carom.ShapeLike`.
---@return ffi.cdata*
function shapes.read(value, name)
  if type(value) == "table" and value._struct then
    return value._struct
  elseif type(value) ~= "table" or value.width == nil then
    arguments.refuse(value, name, "a shape, a body or a table with x, y, width and height")
  end
  return api.Rect(value.x, value.y, value.width, value.height)._struct
end

local read, made = shapes.read, shapes.made

local function checked(struct)
  check(C.carom_shape_bounds(struct, out.rect))
  return shapes.wrap(struct)
end

---@param x number
---@param y number
---@param width number
---@param height number
---@return carom.Shape
function api.Rect(x, y, width, height)
  return checked(C.carom_rect(number(x, "x"), number(y, "y"), number(width, "width"), number(height, "height")))
end

--- Four walls around a rect.
---@param area carom.ShapeLike
---@return carom.Shape
function api.Boundary(area)
  local rect = shapes.read_rect(area, "area")
  return checked(C.carom_boundary(rect.x, rect.y, rect.width, rect.height))
end

---@param x number
---@param y number
---@param radius number
---@return carom.Shape
function api.Circle(x, y, radius)
  return checked(C.carom_circle(number(x, "x"), number(y, "y"), number(radius, "radius")))
end

---@param ax number
---@param ay number
---@param bx number
---@param by number
---@param radius number
---@return carom.Shape
function api.Capsule(ax, ay, bx, by, radius)
  ax, ay, bx, by = number(ax, "ax"), number(ay, "ay"), number(bx, "bx"), number(by, "by")
  return checked(C.carom_capsule(ax, ay, bx, by, number(radius, "radius")))
end

---@param ax number
---@param ay number
---@param bx number
---@param by number
---@return carom.Shape
function api.Segment(ax, ay, bx, by)
  return checked(C.carom_segment(number(ax, "ax"), number(ay, "ay"), number(bx, "bx"), number(by, "by")))
end

---@param points carom.Vec2[]|number[] Vectors, or x and y in turn.
---@return carom.Shape
function api.Polygon(points)
  local array, count = arguments.vectors(points, "points")
  return made(C.carom_polygon(array, count, result))
end

---@param bytes string From `shape:to_bytes()`.
---@return carom.Shape
function api.shape_from_bytes(bytes)
  return made(C.carom_shape_from_bytes(arguments.bytes(bytes, "bytes"), #bytes, result))
end

--- The bounds of a `carom.ShapeLike`, as a new struct.
---@return ffi.cdata*
function shapes.read_rect(value, name)
  local rect = ffi.new("CaromRect")
  check(C.carom_shape_bounds(read(value, name), rect))
  return rect
end

--- The axis-aligned bounding box.
---@return carom.Bounds
function Shape:bounds()
  return native.to_bounds(shapes.read_rect(self, "self"))
end

---@param x number
---@param y number
---@return boolean
function Shape:contains(x, y)
  check(C.carom_shape_contains(read(self, "self"), number(x, "x"), number(y, "y"), out.flag))
  return out.flag[0]
end

---@param dx number
---@param dy number
---@return carom.Shape
function Shape:translated(dx, dy)
  return made(C.carom_shape_translated(read(self, "self"), number(dx, "dx"), number(dy, "dy"), result))
end

--- Turned about (0, 0).
---@param angle number
---@return carom.Shape
function Shape:rotated(angle)
  return made(C.carom_shape_rotated(read(self, "self"), number(angle, "angle"), result))
end

--- Mirrored about (0, 0): left for right if `x`, top for bottom if `y`.
---@param x? boolean
---@param y? boolean
---@return carom.Shape
function Shape:flipped(x, y)
  x, y = arguments.flag(x, "x", false), arguments.flag(y, "y", false)
  return made(C.carom_shape_flipped(read(self, "self"), x, y, result))
end

---@param margin number
---@return carom.Shape
function Shape:inflated(margin)
  return made(C.carom_shape_inflated(read(self, "self"), number(margin, "margin"), result))
end

--- Its bounds, shifted as little as keeps them inside `within`.
---@param within carom.ShapeLike
---@return carom.Shape
function Shape:clamped(within)
  local rect = shapes.read_rect(self, "self")
  check(C.carom_rect_clamped(rect, shapes.read_rect(within, "within"), rect))
  return api.Rect(rect.x, rect.y, rect.width, rect.height)
end

---@return string
function Shape:to_bytes()
  return native.bytes(C.carom_shape_to_bytes, read(self, "self"))
end

return shapes
