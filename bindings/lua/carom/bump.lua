--- A drop-in for bump.lua, with its calls, its results and their order, on carom's broad phase.
local here = (...):gsub("[^.]+$", "")
local bit = require("bit")
local arguments, native, rect =
  require(here .. "arguments"), require(here .. "native"), require(here .. "bump_rect")
local C, check, number, abs, min, max = native.C, native.check, arguments.number, math.abs, math.min, math.max

---@alias carom.bump.Filter fun(item: any, other: any): string|false|nil

---@class carom.bump.World
---@field cellSize number Only `toCell`, `toWorld` and `countCells` use it.
---@field rects table<any, { x: number, y: number, w: number, h: number }>
local World = arguments.class("bump world")

local function slides()
  return "slide"
end

local function size(value, name)
  return number(value, name) > 0 and value or arguments.refuse(value, name, "a positive number")
end

local function check_rect(x, y, w, h)
  return number(x, "x"), number(y, "y"), size(w, "w"), size(h, "h")
end

local function record_of(world, item)
  return world.rects[item]
    or native.fail("the item %s is not in the world: add it with world:add(item, x, y, w, h)", tostring(item))
end

-- The broad phase

local MARGIN, LIMIT = 1e-3, 4e14
local shape, body_options = C.carom_rect(0, 0, 0, 0), C.carom_default_body_options()
local read_ids = native.list_reader("CaromBody")
local spare_lists = {}

local function slot_of(id)
  return tonumber(bit.band(id, 0xffffff))
end

--- The records of the items that touch a box, and perhaps some beside it. Filters may search too, so
--- each search has a list of its own. Give it back to `spare_lists`.
local function search(world, left, top, right, bottom)
  left, top = max(min(left, LIMIT), -LIMIT) - MARGIN, max(min(top, LIMIT), -LIMIT) - MARGIN
  shape.a.x, shape.a.y = left, top
  shape.b.x, shape.b.y = max(min(right, LIMIT) - left, 0) + MARGIN, max(min(bottom, LIMIT) - top, 0) + MARGIN
  local list, ids, count =
    table.remove(spare_lists) or {}, read_ids(C.carom_overlapping, world._owner[0], shape, nil)
  for at = 1, count do
    list[at] = world._records[slot_of(ids[at - 1])]
  end
  return list, count
end

local function search_move(world, x, y, w, h, goalX, goalY)
  return search(world, min(x, goalX), min(y, goalY), max(x, goalX) + w, max(y, goalY) + h)
end

local function release(list, count)
  for at = 1, count do
    list[at] = false
  end
  spare_lists[#spare_lists + 1] = list
end

local function box(w, h)
  shape.a.x, shape.a.y, shape.b.x, shape.b.y = 0, 0, w, h
  return shape
end

-- Items

---@generic Item
---@param item Item
---@param x number
---@param y number
---@param w number
---@param h number
---@return Item
function World:add(item, x, y, w, h)
  if item == nil or self.rects[item] then
    native.fail("the item %s is %s", tostring(item), item == nil and "missing" or "in the world already")
  end
  body_options.position.x, body_options.position.y = check_rect(x, y, w, h)
  check(C.carom_add(self._owner[0], box(w, h), body_options, native.out.integer))
  local record = { x = x, y = y, w = w, h = h, item = item, body = native.out.integer[0] }
  self.rects[item], self._records[slot_of(record.body)] = record, record
  return item
end

function World:remove(item)
  local record = record_of(self, item)
  check(C.carom_remove(self._owner[0], record.body))
  self.rects[item], self._records[slot_of(record.body)], record.body = nil, false, nil
end

--- Teleports an item, and perhaps resizes it.
---@param x number
---@param y number
---@param w? number
---@param h? number
function World:update(item, x, y, w, h)
  local record = record_of(self, item)
  x, y, w, h = check_rect(x, y, w or record.w, h or record.h)
  check(C.carom_set_position(self._owner[0], record.body, x, y))
  record.x, record.y = x, y
  if w ~= record.w or h ~= record.h then
    check(C.carom_set_shape(self._owner[0], record.body, box(w, h)))
    record.w, record.h = w, h
  end
end

---@return boolean
function World:hasItem(item)
  return self.rects[item] ~= nil
end

---@return number x, number y, number w, number h
function World:getRect(item)
  local record = record_of(self, item)
  return record.x, record.y, record.w, record.h
end

---@return any[] items, integer count
function World:getItems()
  local items = {}
  for item in pairs(self.rects) do
    items[#items + 1] = item
  end
  return items, #items
end

---@return integer
function World:countItems()
  return (select(2, self:getItems()))
end

---@return integer column, integer row
function World:toCell(x, y)
  return math.floor(x / self.cellSize) + 1, math.floor(y / self.cellSize) + 1
end

---@return number x, number y
function World:toWorld(column, row)
  return (column - 1) * self.cellSize, (row - 1) * self.cellSize
end

--- How many cells the items cover.
---@return integer
function World:countCells()
  local seen, count = {}, 0
  for _, it in pairs(self.rects) do
    local left, top = self:toCell(it.x, it.y)
    for row = top, math.ceil((it.y + it.h) / self.cellSize) do
      for column = left, math.ceil((it.x + it.w) / self.cellSize) do
        local key = column .. " " .. row
        count, seen[key] = count + (seen[key] and 0 or 1), true
      end
    end
  end
  return count
end

-- Queries

local function query(world, left, top, right, bottom, filter, match)
  local results, records, count = {}, search(world, left, top, right, bottom)
  for at = 1, count do
    local record = records[at]
    local result = record.body and match(record)
    if result and (not filter or filter(record.item)) then
      results[#results + 1] = result == true and record.item or result
    end
  end
  release(records, count)
  return results, #results
end

---@param filter? fun(item: any): any
---@return any[] items, integer count
function World:queryRect(x, y, w, h, filter)
  check_rect(x, y, w, h)
  return query(self, x, y, x + w, y + h, filter, function(it)
    return rect.isIntersecting(x, y, w, h, it.x, it.y, it.w, it.h)
  end)
end

---@param filter? fun(item: any): any
---@return any[] items, integer count
function World:queryPoint(x, y, filter)
  return query(self, number(x, "x"), number(y, "y"), x, y, filter, function(it)
    return rect.containsPoint(it.x, it.y, it.w, it.h, x, y)
  end)
end

--- The items whose edges a segment crosses, from near to far, with where it enters and leaves each.
---@param filter? fun(item: any): any
---@return { item: any, ti1: number, ti2: number, x1: number, y1: number, x2: number, y2: number }[], integer
function World:querySegmentWithCoords(x1, y1, x2, y2, filter)
  local dx, dy, order = number(x2, "x2") - number(x1, "x1"), number(y2, "y2") - number(y1, "y1"), {}
  local found, count = query(self, min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2), filter, function(it)
    local a, b = rect.getSegmentIntersectionIndices(it.x, it.y, it.w, it.h, x1, y1, x2, y2)
    if a and (0 < a and a < 1 or 0 < b and b < 1) then
      local info =
        { item = it.item, ti1 = a, ti2 = b, x1 = x1 + dx * a, y1 = y1 + dy * a, x2 = x1 + dx * b, y2 = y1 + dy * b }
      order[info] =
        rect.getSegmentIntersectionIndices(it.x, it.y, it.w, it.h, x1, y1, x2, y2, -math.huge, math.huge)
      return info
    end
  end)
  table.sort(found, function(a, b)
    return order[a] < order[b]
  end)
  return found, count
end

---@param filter? fun(item: any): any
---@return any[] items, integer count
function World:querySegment(x1, y1, x2, y2, filter)
  local found, count = self:querySegmentWithCoords(x1, y1, x2, y2, filter)
  for at, info in ipairs(found) do
    found[at] = info.item
  end
  return found, count
end

-- Moves

local function distance(a, b)
  return rect.getSquareDistance(a.x, a.y, a.w, a.h, b.x, b.y, b.w, b.h)
end

local function is_earlier(a, b)
  if a.ti == b.ti then
    return distance(a.itemRect, a.otherRect) < distance(b.itemRect, b.otherRect)
  end
  return a.ti < b.ti
end

--- Every collision of a box on its way to a goal, earliest first. Nothing responds to them.
---@param filter? carom.bump.Filter
---@return carom.bump.Collision[], integer
function World:project(item, x, y, w, h, goalX, goalY, filter)
  check_rect(x, y, w, h)
  goalX, goalY = number(goalX, "goalX", x), number(goalY, "goalY", y)
  local collisions, records, count = {}, search_move(self, x, y, w, h, goalX, goalY)
  for at = 1, count do
    local other = records[at]
    local kind = other.body and other.item ~= item and (filter or slides)(item, other.item)
    collisions[#collisions + 1] = kind and rect.collision(x, y, w, h, other, goalX - x, goalY - y, item, kind)
      or nil
  end
  release(records, count)
  table.sort(collisions, is_earlier)
  return collisions, #collisions
end

local function was_hit(collisions, other)
  for at = #collisions, 1, -1 do
    if collisions[at].other == other then
      return true
    end
  end
  return false
end

--- The first of what `project` would give, leaving out the items of the `earlier` collisions.
local function first_collision(world, item, x, y, w, h, goalX, goalY, filter, earlier)
  local dx, dy, records, count = goalX - x, goalY - y, search_move(world, x, y, w, h, goalX, goalY)
  local first, first_kind, first_ti, first_distance
  for at = 1, count do
    local other = records[at]
    local kind = other.body and other.item ~= item and not was_hit(earlier, other.item) and filter(item, other.item)
    local ti = kind and rect.impact(x, y, w, h, other, dx, dy)
    if ti then
      local apart = rect.getSquareDistance(x, y, w, h, other.x, other.y, other.w, other.h)
      if not first or ti < first_ti or ti == first_ti and apart < first_distance then
        first, first_kind, first_ti, first_distance = other, kind, ti, apart
      end
    end
  end
  release(records, count)
  return first and rect.collision(x, y, w, h, first, dx, dy, item, first_kind)
end

--- For each built-in response: the new goal, and where the rest of the move begins, if there is any.
local redirections = {
  touch = function(col)
    return col.touch.x, col.touch.y
  end,
  cross = function(_, x, y, goalX, goalY)
    return goalX, goalY, x, y
  end,
  slide = function(col, _, _, goalX, goalY)
    if col.move.x ~= 0 or col.move.y ~= 0 then
      goalX, goalY = col.normal.x ~= 0 and col.touch.x or goalX, col.normal.x == 0 and col.touch.y or goalY
    end
    col.slide = { x = goalX, y = goalY }
    return goalX, goalY, col.touch.x, col.touch.y
  end,
  bounce = function(col, _, _, goalX, goalY)
    local x, y, along = col.touch.x, col.touch.y, 1 - 2 * abs(col.normal.x)
    local moves = (col.move.x ~= 0 or col.move.y ~= 0) and 1 or 0
    col.bounce = { x = x + (goalX - x) * along * moves, y = y - (goalY - y) * along * moves }
    return col.bounce.x, col.bounce.y, x, y
  end,
}

local responses, redirection_of = {}, {}
for name, redirect in pairs(redirections) do
  responses[name] = function(world, col, x, y, w, h, goalX, goalY, filter)
    goalX, goalY, x, y = redirect(col, x, y, goalX or x, goalY or y)
    if not x then
      return goalX, goalY, {}, 0
    end
    return goalX, goalY, world:project(col.item, x, y, w, h, goalX, goalY, filter)
  end
  redirection_of[responses[name]] = redirect
end

---@param name string
---@param response fun(world, col, x, y, w, h, goalX, goalY, filter): number, number, carom.bump.Collision[], integer
function World:addResponse(name, response)
  self.responses[name] = response
end

--- A response of the game's own is given a filter, and gives back the collisions that follow.
local function respond(world, response, col, x, y, w, h, goalX, goalY, filter, earlier)
  local newX, newY, following, count = response(world, col, x, y, w, h, goalX, goalY, function(item, other)
    return other ~= col.item and not was_hit(earlier, other) and filter(item, other)
  end)
  return newX, newY, count > 0 and following[1]
end

--- Where an item would end, and its collisions. Nothing moves.
---@param goalX number
---@param goalY number
---@param filter? carom.bump.Filter
---@return number x, number y, carom.bump.Collision[] collisions, integer count
function World:check(item, goalX, goalY, filter)
  local collisions, x, y, w, h = {}, self:getRect(item)
  goalX, goalY, filter = number(goalX, "goalX", x), number(goalY, "goalY", y), filter or slides
  local col = first_collision(self, item, x, y, w, h, goalX, goalY, filter, collisions)
  while col do
    collisions[#collisions + 1] = col
    local response = self.responses[col.type] or native.fail("there is no response named %s", tostring(col.type))
    if redirection_of[response] then
      local fromX, fromY
      goalX, goalY, fromX, fromY = redirection_of[response](col, x, y, goalX, goalY)
      col = fromX and first_collision(self, item, fromX, fromY, w, h, goalX, goalY, filter, collisions)
    else
      goalX, goalY, col = respond(self, response, col, x, y, w, h, goalX, goalY, filter, collisions)
    end
  end
  return goalX, goalY, collisions, #collisions
end

--- Moves an item toward a goal, and responds to what it meets.
---@param goalX number
---@param goalY number
---@param filter? carom.bump.Filter
---@return number x, number y, carom.bump.Collision[] collisions, integer count
function World:move(item, goalX, goalY, filter)
  local x, y, collisions, count = self:check(item, goalX, goalY, filter)
  self:update(item, x, y)
  return x, y, collisions, count
end

local bump = { rect = rect, responses = responses }

---@param cellSize? number
---@return carom.bump.World
function bump.newWorld(cellSize)
  local world = { cellSize = size(cellSize or 64, "cellSize"), rects = {}, responses = {}, _records = {} }
  for name, response in pairs(responses) do
    world.responses[name] = response
  end
  world._owner = native.owner()
  check(C.carom_world(world._owner))
  return setmetatable(world, World)
end

return bump
