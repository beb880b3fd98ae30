--- The geometry of `carom.bump`: swept axis-aligned boxes, by bump.lua's rules and not by carom's.
local abs, min, huge = math.abs, math.min, math.huge

local rect = {}
local TOLERANCE = 1e-10

--- Clips the interval of a line to one slab. The entry's normal is -1, 1, or 0 if this slab is not it.
local function clip(low, high, start, step, enter, exit)
  if step == 0 then
    return start - low > 0 and high - start > 0 and enter or nil, exit, 0, 0
  end
  local near, far, side = (start - low) / -step, (high - start) / step, -1
  if step < 0 then
    near, far, side = far, near, 1
  end
  if near > exit or far < enter then
    return nil
  end
  return near > enter and near or enter,
    far < exit and far or exit,
    near > enter and side or 0,
    far < exit and -side or 0
end

--- Where the line through two points enters and leaves a box, within `enter` to `exit`, and the normals there.
---@return number? enter, number exit, number nx1, number ny1, number nx2, number ny2
function rect.getSegmentIntersectionIndices(x, y, w, h, x1, y1, x2, y2, enter, exit)
  local nx1, ny1, nx2, ny2
  enter, exit, nx1, nx2 = clip(x, x + w, x1, x2 - x1, enter or 0, exit or 1)
  if enter then
    enter, exit, ny1, ny2 = clip(y, y + h, y1, y2 - y1, enter, exit)
  end
  if enter then
    return enter, exit, ny1 == 0 and nx1 or 0, ny1, ny2 == 0 and nx2 or 0, ny2
  end
end

local function nearer(point, low, size)
  return abs(low - point) < abs(low + size - point) and low or low + size
end

---@return number x, number y
function rect.getNearestCorner(x, y, w, h, px, py)
  return nearer(px, x, w), nearer(py, y, h)
end

--- The Minkowski difference of two boxes.
---@return number x, number y, number w, number h
function rect.getDiff(x1, y1, w1, h1, x2, y2, w2, h2)
  return x2 - x1 - w1, y2 - y1 - h1, w1 + w2, h1 + h2
end

---@return boolean
function rect.containsPoint(x, y, w, h, px, py)
  return min(px - x, py - y, x + w - px, y + h - py) > TOLERANCE
end

---@return boolean
function rect.isIntersecting(x1, y1, w1, h1, x2, y2, w2, h2)
  return x1 < x2 + w2 and x2 < x1 + w1 and y1 < y2 + h2 and y2 < y1 + h1
end

--- The square of the distance between the centres.
---@return number
function rect.getSquareDistance(x1, y1, w1, h1, x2, y2, w2, h2)
  return (x1 - x2 + (w1 - w2) / 2) ^ 2 + (y1 - y2 + (h1 - h2) / 2) ^ 2
end

local function sign(number)
  return number > 0 and 1 or number < 0 and -1 or 0
end

--- The time of impact of a box that moves by (dx, dy), or minus the area of an overlap; the shift
--- after which the two touch; the normal; and whether they overlapped.
---@return number? ti, number sx, number sy, number nx, number ny, boolean overlaps
function rect.impact(x1, y1, w1, h1, other, dx, dy)
  local x, y, w, h = rect.getDiff(x1, y1, w1, h1, other.x, other.y, other.w, other.h)
  if not rect.containsPoint(x, y, w, h, 0, 0) then
    local enter, exit, nx, ny = rect.getSegmentIntersectionIndices(x, y, w, h, 0, 0, dx, dy, -huge, huge)
    -- A line that only meets a corner leaves as it enters.
    if enter and enter < 1 and enter + TOLERANCE > 0 and exit - enter >= TOLERANCE then
      return enter, dx * enter, dy * enter, nx, ny, false
    end
    return nil
  end
  local px, py = rect.getNearestCorner(x, y, w, h, 0, 0)
  local ti = -min(w1, abs(px)) * min(h1, abs(py))
  if dx ~= 0 or dy ~= 0 then
    local back, _, nx, ny = rect.getSegmentIntersectionIndices(x, y, w, h, 0, 0, dx, dy, -huge, 1)
    return ti, dx * back, dy * back, nx, ny, true
  elseif abs(px) < abs(py) then
    return ti, px, 0, sign(px), 0, true
  end
  return ti, 0, py, 0, sign(py), true
end

---@class carom.bump.Collision
---@field item any
---@field other any
---@field type string
---@field overlaps boolean
---@field ti number
---@field move carom.Vec2
---@field normal carom.Vec2
---@field touch carom.Vec2
---@field itemRect { x: number, y: number, w: number, h: number }
---@field otherRect { x: number, y: number, w: number, h: number }
---@field slide? carom.Vec2
---@field bounce? carom.Vec2

--- The collision of a moving box with `other`, a table with x, y, w and h.
---@return carom.bump.Collision?
function rect.collision(x, y, w, h, other, dx, dy, item, kind)
  local ti, sx, sy, nx, ny, overlaps = rect.impact(x, y, w, h, other, dx, dy)
  return ti
    and {
      item = item,
      other = other.item,
      type = kind,
      overlaps = overlaps,
      ti = ti,
      move = { x = dx, y = dy },
      normal = { x = nx, y = ny },
      touch = { x = x + sx, y = y + sy },
      itemRect = { x = x, y = y, w = w, h = h },
      otherRect = { x = other.x, y = other.y, w = other.w, h = other.h },
    }
end

---@return carom.bump.Collision?
function rect.detectCollision(x1, y1, w1, h1, x2, y2, w2, h2, goalX, goalY)
  return rect.collision(x1, y1, w1, h1, { x = x2, y = y2, w = w2, h = h2 }, (goalX or x1) - x1, (goalY or y1) - y1)
end

return rect
