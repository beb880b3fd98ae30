--- carom: 2D collision for games. What touches what, and what happens next.
local here = (...):gsub("%.init$", "") .. "."
local ffi = require("ffi")

local shapes, narrow = require(here .. "shapes").api, require(here .. "narrow").api
local tiles, combat = require(here .. "tiles").api, require(here .. "combat").api
local world, sprites = require(here .. "world").api, require(here .. "sprites").api
require(here .. "moves")
require(here .. "queries")
require(here .. "events")

---@class carom
return {
  version = ffi.string(require(here .. "native").C.carom_version()),

  Rect = shapes.Rect,
  Circle = shapes.Circle,
  Capsule = shapes.Capsule,
  Segment = shapes.Segment,
  Polygon = shapes.Polygon,
  Boundary = shapes.Boundary,
  Mask = require(here .. "masks").api.Mask,
  Tile = tiles.Tile,
  TileMap = tiles.TileMap,
  shape_from_bytes = shapes.shape_from_bytes,

  overlaps = narrow.overlaps,
  contact = narrow.contact,
  distance = narrow.distance,
  sweep = narrow.sweep,
  sweep_both = narrow.sweep_both,
  raycast = narrow.raycast,
  push_apart = narrow.push_apart,
  rebound = narrow.rebound,

  World = world.World,
  SOLIDS = world.SOLIDS,
  snapshot_from_bytes = world.snapshot_from_bytes,

  Hitbox = combat.Hitbox,
  Hurtbox = combat.Hurtbox,
  BoxSet = combat.BoxSet,

  load_level = require(here .. "levels").api.load_level,
  load_sprite = sprites.load_sprite,
  load_image = sprites.load_image,
  Drawing = require(here .. "draw").api.Drawing,
}
