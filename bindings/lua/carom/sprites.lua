--- Aseprite sprites and PNG images. Frames count from 1.
local here = (...):gsub("[^.]+$", "")
local arguments, native = require(here .. "arguments"), require(here .. "native")
local combat, load_files, masks = require(here .. "combat"), require(here .. "files"), require(here .. "masks")
local shapes, values = require(here .. "shapes"), require(here .. "values")
local C, check, text, count, handle = native.C, native.check, arguments.text, arguments.count, arguments.handle

---@class carom.Sprite
---@field width integer
---@field height integer
---@field frame_count integer
---@field animations { name: string, loops: boolean, frames: { frame: integer, milliseconds: integer }[] }[]
---@field warnings { kind: string, message: string }[]
local Sprite = arguments.class("sprite")

---@class carom.Image
---@field width integer
---@field height integer
local Image = arguments.class("image")

local api = {}
local ROLES = { hitbox = C.CAROM_BOX_HITBOX, hurtbox = C.CAROM_BOX_HURTBOX, other = C.CAROM_BOX_OTHER }

local function load(call, path, class)
  text(path, "path")
  return values.object(
    load_files(function(...)
      return call(path, ...)
    end),
    class
  )
end

---@param path string
---@param roles? table<string, "hitbox"|"hurtbox"|"other"> For slices and layers whose names do not say.
---@return carom.Sprite
function api.load_sprite(path, roles)
  local sprite = load(C.carom_load_sprite, path, Sprite)
  for name, role in pairs(arguments.table(roles, "roles", {})) do
    check(C.carom_sprite_set_role(sprite._owner[0], text(name, "roles"), arguments.choice(role, "roles", ROLES)))
  end
  for _, animation in ipairs(sprite.animations) do
    for _, entry in ipairs(animation.frames) do
      entry.frame = entry.frame + 1
    end
  end
  return sprite
end

---@param frame? integer
---@param threshold? integer
---@param layer? string One layer, in place of all.
---@return carom.Mask
function Sprite:mask(frame, threshold, layer)
  frame, threshold = arguments.ordinal(frame, "frame", 1) - 1, masks.read_threshold(threshold)
  layer = layer and text(layer, "layer")
  return shapes.made(C.carom_sprite_mask(handle(self, "self", Sprite), layer, frame, threshold, shapes.result))
end

local boxes = native.list_of("CaromSpriteBox", function(it)
  local box = values.take(it.details)
  box.role = ({ "hitbox", "hurtbox", "other" })[tonumber(it.role) + 1]
  box.shape, box.pivot = shapes.wrap(it.shape), it.has_pivot and native.to_vector(it.pivot) or nil
  return box
end)

--- The slices and box layers of a frame.
---@param frame integer
---@return { name: string, role: string, shape: carom.Shape, pivot?: carom.Vec2, text: string }[]
function Sprite:boxes(frame)
  return boxes(C.carom_sprite_boxes, handle(self, "self", Sprite), arguments.ordinal(frame, "frame") - 1)
end

--- Its tags as a box set, with the point (x, y) of the sprite as the body's (0, 0).
---@param ticks_per_second number
---@param x? number
---@param y? number
---@return carom.BoxSet
function Sprite:box_set(ticks_per_second, x, y)
  local owner, rate = native.owner(), arguments.number(ticks_per_second, "ticks_per_second")
  x, y = arguments.number(x, "x", 0), arguments.number(y, "y", 0)
  check(C.carom_sprite_box_set(handle(self, "self", Sprite), rate, x, y, owner))
  return values.object(owner, combat.BoxSet)
end

---@param path string
---@return carom.Image
function api.load_image(path)
  return load(C.carom_load_image, path, Image)
end

---@param threshold? integer
---@return carom.Mask
function Image:mask(threshold)
  return shapes.made(
    C.carom_image_mask(handle(self, "self", Image), masks.read_threshold(threshold), shapes.result)
  )
end

---@param key integer The colour of the background, as 0xRRGGBB.
---@return carom.Mask
function Image:mask_without(key)
  return shapes.made(C.carom_image_mask_without(handle(self, "self", Image), count(key, "key"), shapes.result))
end

local sheet_options = arguments.options("margin spacing threshold")

--- The frames of a sprite sheet, row by row.
---@param width integer
---@param height integer
---@param options? { margin?: integer, spacing?: integer, threshold?: integer }
---@return carom.Mask[]
function Image:frames(width, height, options)
  options, width, height = sheet_options(options), count(width, "width"), count(height, "height")
  local margin, spacing = count(options.margin, "margin", 0), count(options.spacing, "spacing", 0)
  local threshold = masks.read_threshold(options.threshold)
  return shapes.list(C.carom_image_frames, handle(self, "self", Image), width, height, margin, spacing, threshold)
end

return { api = api }
