--- Tests between two shapes, with no world.
local here = (...):gsub("[^.]+$", "")
local ffi = require("ffi")
local arguments, native = require(here .. "arguments"), require(here .. "native")
local read = require(here .. "shapes").read
local C, check, out, number, to_vector = native.C, native.check, native.out, arguments.number, native.to_vector

local narrow = { api = {} }
local api = narrow.api

---@class carom.Hit
---@field fraction number How much of the move is made before the hit.
---@field normal carom.Vec2
---@field point carom.Vec2
---@field started_inside boolean
---@field cell? carom.Cell In a tile map.
---@field body? carom.Body In a world.
---@field tile? carom.Tile In a world's tile map.

---@return carom.Hit
function narrow.to_hit(hit)
  return {
    fraction = hit.fraction,
    normal = to_vector(hit.normal),
    point = to_vector(hit.point),
    started_inside = hit.started_inside,
    cell = hit.has_cell and native.to_cell(hit.cell) or nil,
    body = nil,
    tile = nil,
  }
end

local function found_hit(status)
  check(status)
  return out.flag[0] and narrow.to_hit(out.hit) or nil
end

--- Touching is not overlapping.
---@param a carom.ShapeLike
---@param b carom.ShapeLike
---@return boolean
function api.overlaps(a, b)
  check(C.carom_overlaps(read(a, "a"), read(b, "b"), out.flag))
  return out.flag[0]
end

local contact = ffi.new("CaromContact")

--- Moving `a` by `normal * depth` parts the two.
---@param a carom.ShapeLike
---@param b carom.ShapeLike
---@return { normal: carom.Vec2, depth: number, point: carom.Vec2 }?
function api.contact(a, b)
  check(C.carom_contact(read(a, "a"), read(b, "b"), contact, out.flag))
  if out.flag[0] then
    return { normal = to_vector(contact.normal), depth = contact.depth, point = to_vector(contact.point) }
  end
end

---@param a carom.ShapeLike
---@param b carom.ShapeLike
---@return number
function api.distance(a, b)
  check(C.carom_distance(read(a, "a"), read(b, "b"), out.number))
  return out.number[0]
end

--- The first hit on `b` as `a` moves.
---@param a carom.ShapeLike
---@param dx number
---@param dy number
---@param b carom.ShapeLike
---@return carom.Hit?
function api.sweep(a, dx, dy, b)
  a, dx, dy, b = read(a, "a"), number(dx, "dx"), number(dy, "dy"), read(b, "b")
  return found_hit(C.carom_shape_sweep(a, dx, dy, b, out.hit, out.flag))
end

--- `sweep` with both shapes moving.
---@param a carom.ShapeLike
---@param a_dx number
---@param a_dy number
---@param b carom.ShapeLike
---@param b_dx number
---@param b_dy number
---@return carom.Hit?
function api.sweep_both(a, a_dx, a_dy, b, b_dx, b_dy)
  a, a_dx, a_dy = read(a, "a"), number(a_dx, "a_dx"), number(a_dy, "a_dy")
  b, b_dx, b_dy = read(b, "b"), number(b_dx, "b_dx"), number(b_dy, "b_dy")
  return found_hit(C.carom_shape_sweep_both(a, a_dx, a_dy, b, b_dx, b_dy, out.hit, out.flag))
end

---@param x number
---@param y number
---@param dx number
---@param dy number
---@param shape carom.ShapeLike
---@return carom.Hit?
function api.raycast(x, y, dx, dy, shape)
  x, y, dx, dy = number(x, "x"), number(y, "y"), number(dx, "dx"), number(dy, "dy")
  return found_hit(C.carom_shape_raycast(x, y, dx, dy, read(shape, "shape"), out.hit, out.flag))
end

local first, second = ffi.new("CaromVec2"), ffi.new("CaromVec2")

--- The shifts that part two shapes, split by inverse mass.
---@param a carom.ShapeLike
---@param b carom.ShapeLike
---@param mass_a? number
---@param mass_b? number
---@return carom.Vec2, carom.Vec2
function api.push_apart(a, b, mass_a, mass_b)
  mass_a, mass_b = number(mass_a, "mass_a", 1), number(mass_b, "mass_b", 1)
  check(C.carom_push_apart(read(a, "a"), read(b, "b"), mass_a, mass_b, first, second))
  return to_vector(first), to_vector(second)
end

--- Two velocities after a collision. The normal points from `b` toward `a`.
---@param velocity_a carom.Vec2
---@param velocity_b carom.Vec2
---@param normal carom.Vec2
---@param mass_a? number
---@param mass_b? number
---@param restitution? number
---@return carom.Vec2, carom.Vec2
function api.rebound(velocity_a, velocity_b, normal, mass_a, mass_b, restitution)
  first.x, first.y = arguments.vector(velocity_a, "velocity_a")
  second.x, second.y = arguments.vector(velocity_b, "velocity_b")
  mass_a, mass_b = number(mass_a, "mass_a", 1), number(mass_b, "mass_b", 1)
  local x, y = arguments.vector(normal, "normal")
  check(C.carom_rebound(first, second, x, y, mass_a, mass_b, number(restitution, "restitution", 1)))
  return to_vector(first), to_vector(second)
end

return narrow
