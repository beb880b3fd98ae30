--- Debug drawing, through love.graphics or as SVG.
local here = (...):gsub("[^.]+$", "")
local bit = require("bit")
local arguments, native = require(here .. "arguments"), require(here .. "native")
local shapes, state = require(here .. "shapes"), require(here .. "state")
local C, check, number = native.C, native.check, arguments.number

--- Coloured lines that show what collision sees. Each method that adds to it gives it back.
---@class carom.Drawing
local Drawing = arguments.class("drawing")
local api = {}

---@param view? carom.ShapeLike What is beyond it is left out.
---@return carom.Drawing
function api.Drawing(view)
  local owner = native.owner()
  check(C.carom_drawing(view and shapes.read_rect(view, "view"), owner))
  return setmetatable({ _owner = owner }, Drawing)
end

local function id_of(drawing)
  return arguments.handle(drawing, "self", Drawing)
end

local function add(drawing, call, ...)
  check(call(id_of(drawing), ...))
  return drawing
end

--- Adds every body, with its hitboxes and hurtboxes.
---@param world carom.World
---@return carom.Drawing
function Drawing:world(world)
  return add(self, C.carom_draw_world, arguments.handle(world, "world", state.World))
end

--- Adds the contact of each pair of bodies that overlap.
---@param world carom.World
---@return carom.Drawing
function Drawing:overlaps(world)
  return add(self, C.carom_draw_overlaps, arguments.handle(world, "world", state.World))
end

---@param body carom.Body
---@return carom.Drawing
function Drawing:body(body)
  return add(self, C.carom_draw_body, state.ids(body, "body"))
end

---@param shape carom.ShapeLike
---@param name? string The SVG shows it.
---@return carom.Drawing
function Drawing:shape(shape, name)
  return add(self, C.carom_draw_shape, shapes.read(shape, "shape"), arguments.text(name, "name", ""))
end

---@param points carom.Vec2[]|number[]
---@return carom.Drawing
function Drawing:path(points)
  return add(self, C.carom_draw_path, arguments.vectors(points, "points"))
end

--- Adds the point and normal of a hit, a contact or an event.
---@param hit { point: carom.Vec2, normal: carom.Vec2 }
---@return carom.Drawing
function Drawing:mark(hit)
  local x, y = arguments.vector(arguments.table(hit, "hit").point, "point")
  return add(self, C.carom_draw_mark, x, y, arguments.vector(hit.normal, "normal"))
end

---@param size number Of the marks that are added later.
---@return carom.Drawing
function Drawing:mark_size(size)
  return add(self, C.carom_drawing_set_mark_size, number(size, "size"))
end

--- Adds text, which only the SVG shows.
---@param x number
---@param y number
---@param text string
---@return carom.Drawing
function Drawing:label(x, y, text)
  return add(self, C.carom_draw_label, number(x, "x"), number(y, "y"), arguments.text(text, "text"))
end

---@return carom.Bounds
function Drawing:bounds()
  check(C.carom_drawing_bounds(id_of(self), native.out.rect))
  return native.to_bounds(native.out.rect)
end

---@return string
function Drawing:to_svg()
  return native.text(C.carom_drawing_to_svg, id_of(self))
end

local read_lines = native.list_reader("CaromLine")

--- Draws it with love.graphics, in the current transform.
function Drawing:draw()
  local graphics, lines, count = love.graphics, read_lines(C.carom_drawing_lines, id_of(self))
  graphics.push("all")
  for at = 0, count - 1 do
    local line = lines[at]
    local red, green, blue = bit.rshift(line.color, 16), bit.rshift(line.color, 8) % 256, line.color % 256
    graphics.setColor(red / 255, green / 255, blue / 255)
    graphics.line(line.a.x, line.a.y, line.b.x, line.b.y)
  end
  graphics.pop()
end

---@class carom.World
local World = state.World

--- Draws every body's outline with love.graphics.
---@param view? carom.ShapeLike
function World:draw(view)
  api.Drawing(view):world(self):draw()
end

return { api = api }
