--- Pixel masks.
local here = (...):gsub("[^.]+$", "")
local ffi = require("ffi")
local arguments, native, shapes = require(here .. "arguments"), require(here .. "native"), require(here .. "shapes")
local C, check, out, count, integer = native.C, native.check, native.out, arguments.count, arguments.integer
local read, made, result = shapes.read, shapes.made, shapes.result

--- Pixels count from 0.
---@class carom.Mask: carom.Shape
---@field width integer
---@field height integer
---@field count integer How many pixels are set.
---@field smoothing integer
---@field origin carom.Vec2
local Mask = setmetatable(arguments.class("mask"), shapes.Shape)
shapes.classes.mask = Mask

local info = ffi.new("CaromMaskInfo")

function Mask._add_fields(mask)
  check(C.carom_mask_info(mask._struct, info))
  mask.width, mask.height, mask.smoothing = info.width, info.height, info.smoothing
  mask.count, mask.origin = tonumber(info.count), native.to_vector(info.origin)
end

--- Pixels with more alpha than this are set, unless a threshold is given.
Mask.DEFAULT_THRESHOLD = 127

---@param width integer
---@param height integer
---@return carom.Mask
function Mask.empty(width, height)
  return made(C.carom_mask(count(width, "width"), count(height, "height"), false, result))
end

---@param width integer
---@param height integer
---@return carom.Mask
function Mask.full(width, height)
  return made(C.carom_mask(count(width, "width"), count(height, "height"), true, result))
end

local function from_pixels(call, width, height, bytes, last)
  width, height, bytes = count(width, "width"), count(height, "height"), arguments.bytes(bytes, "bytes")
  return made(call(width, height, bytes, #bytes, last, result))
end

local function read_threshold(threshold)
  return arguments.byte(threshold, "threshold", Mask.DEFAULT_THRESHOLD)
end

---@param width integer
---@param height integer
---@param bytes string One for each pixel, row by row.
---@param threshold? integer
---@return carom.Mask
function Mask.from_alpha(width, height, bytes, threshold)
  return from_pixels(C.carom_mask_from_alpha, width, height, bytes, read_threshold(threshold))
end

---@param width integer
---@param height integer
---@param bytes string Red, green, blue and alpha for each pixel.
---@param threshold? integer
---@return carom.Mask
function Mask.from_rgba(width, height, bytes, threshold)
  return from_pixels(C.carom_mask_from_rgba, width, height, bytes, read_threshold(threshold))
end

---@param width integer
---@param height integer
---@param bytes string Red, green, blue and alpha for each pixel.
---@param key integer The colour of the background, as 0xRRGGBB.
---@return carom.Mask
function Mask.from_color_key(width, height, bytes, key)
  return from_pixels(C.carom_mask_from_color_key, width, height, bytes, count(key, "key"))
end

---@param image love.ImageData
---@param threshold? integer
---@return carom.Mask
function Mask.from_image_data(image, threshold)
  if type(image) ~= "userdata" or not image:typeOf("ImageData") or image:getFormat() ~= "rgba8" then
    arguments.refuse(image, "image", "an ImageData in the format rgba8")
  end
  return Mask.from_rgba(image:getWidth(), image:getHeight(), image:getString(), threshold)
end

---@param shape carom.ShapeLike
---@return carom.Mask
function Mask.from_shape(shape)
  return made(C.carom_mask_from_shape(read(shape, "shape"), result))
end

---@param x integer
---@param y integer
---@return boolean
function Mask:get(x, y)
  check(C.carom_mask_get(read(self, "self"), integer(x, "x"), integer(y, "y"), out.flag))
  return out.flag[0]
end

local function changed_copy(mask, call, ...)
  local copy = shapes.Shape.translated(mask, 0, 0)
  check(call(copy._struct, ...))
  Mask._add_fields(copy._fields)
  return copy
end

--- A copy with one pixel set or cleared.
---@param x integer
---@param y integer
---@param value boolean
---@return carom.Mask
function Mask:with_pixel(x, y, value)
  return changed_copy(self, C.carom_mask_set, integer(x, "x"), integer(y, "y"), arguments.flag(value, "value"))
end

--- A copy without the pixels in a shape.
---@param shape carom.ShapeLike
---@return carom.Mask
function Mask:erased(shape)
  return changed_copy(self, C.carom_mask_paint, read(shape, "shape"), false, nil)
end

--- A copy with the pixels in a shape.
---@param shape carom.ShapeLike
---@return carom.Mask
function Mask:filled(shape)
  return changed_copy(self, C.carom_mask_paint, read(shape, "shape"), true, nil)
end

---@param radius integer
---@return carom.Mask
function Mask:with_smoothing(radius)
  return made(C.carom_mask_with_smoothing(read(self, "self"), count(radius, "radius"), result))
end

--- Mirrored within its own frame, as a sprite is.
---@param x? boolean
---@param y? boolean
---@return carom.Mask
function Mask:mirrored(x, y)
  x, y = arguments.flag(x, "x", false), arguments.flag(y, "y", false)
  return made(C.carom_mask_mirrored(read(self, "self"), x, y, result))
end

---@param x number
---@param y? number
---@return carom.Mask
function Mask:scaled(x, y)
  return made(
    C.carom_mask_scaled(read(self, "self"), arguments.number(x, "x"), arguments.number(y, "y", x), result)
  )
end

---@param left integer
---@param top integer
---@param width integer
---@param height integer
---@return carom.Mask
function Mask:cropped(left, top, width, height)
  left, top, width, height =
    integer(left, "left"), integer(top, "top"), count(width, "width"), count(height, "height")
  return made(C.carom_mask_cropped(read(self, "self"), left, top, width, height, result))
end

--- The frames of a sprite sheet, row by row.
---@param width integer
---@param height integer
---@return carom.Mask[]
function Mask:frames(width, height)
  return shapes.list(C.carom_mask_frames, read(self, "self"), count(width, "width"), count(height, "height"))
end

--- Each connected group of pixels.
---@return carom.Mask[]
function Mask:parts()
  return shapes.list(C.carom_mask_parts, read(self, "self"))
end

---@return carom.Vec2?
function Mask:centroid()
  check(C.carom_mask_centroid(read(self, "self"), out.vector, out.flag))
  return out.flag[0] and native.to_vector(out.vector) or nil
end

---@return carom.Shape?
function Mask:convex_hull()
  return made(C.carom_mask_convex_hull(read(self, "self"), result))
end

---@param tolerance number
---@return carom.Shape?
function Mask:outline(tolerance)
  return made(C.carom_mask_outline(read(self, "self"), arguments.number(tolerance, "tolerance"), result))
end

--- The first of its pixels that `other` overlaps.
---@param other carom.ShapeLike
---@return carom.Vec2?
function Mask:overlap_point(other)
  check(C.carom_mask_overlap_point(read(self, "self"), read(other, "other"), out.cell, out.flag))
  return out.flag[0] and { x = out.cell.column, y = out.cell.row } or nil
end

---@param other carom.ShapeLike
---@return integer
function Mask:overlap_area(other)
  check(C.carom_mask_overlap_area(read(self, "self"), read(other, "other"), out.integer))
  return tonumber(out.integer[0])
end

---@param other carom.ShapeLike
---@return carom.Bounds?
function Mask:overlap_bounds(other)
  check(C.carom_mask_overlap_bounds(read(self, "self"), read(other, "other"), out.rect, out.flag))
  return out.flag[0] and native.to_bounds(out.rect) or nil
end

---@param other carom.ShapeLike
---@return carom.Mask
function Mask:overlap_mask(other)
  return made(C.carom_mask_overlap_mask(read(self, "self"), read(other, "other"), result))
end

return { api = { Mask = Mask }, read_threshold = read_threshold }
