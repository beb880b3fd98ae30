--- Loads the shared library that lies beside this file, and turns its statuses into Lua errors.
local here = (...):gsub("[^.]+$", "")
local ffi = require("ffi")

local source = debug.getinfo(1, "S").source:gsub("native%.lua$", "")
local file = ({ Windows = "carom.dll", OSX = "libcarom.dylib" })[ffi.os] or "libcarom.so"

local function library_path()
  local path, files = source:sub(2) .. file, love and love.filesystem
  if not (files and files.getInfo(path)) then
    return path
  end
  local on_disk = files.getRealDirectory(path) .. "/" .. path
  local handle = io.open(on_disk)
  if handle then
    handle:close()
    return on_disk
  end
  -- The system cannot load a library from inside a .love archive.
  local bytes = assert(files.read(path))
  if files.read(file) ~= bytes then
    assert(files.write(file, bytes))
  end
  return files.getSaveDirectory() .. "/" .. file
end

ffi.cdef(require(here .. "declarations"))
local C = ffi.load(library_path())
local native = { C = C }

--- Raises an error at the game's own line.
---@param format string
function native.fail(format, ...)
  local level = 2
  while debug.getinfo(level + 1, "S") and debug.getinfo(level, "S").source:find(source, 1, true) == 1 do
    level = level + 1
  end
  error("carom: " .. format:format(...), level)
end

---@param status ffi.cdata*
function native.check(status)
  if status ~= C.CAROM_OK then
    native.fail("%s", ffi.string(C.carom_last_error()))
  end
end

local check = native.check
local count = ffi.new("size_t[1]")

--- Makes a reader of lists of one C type. It calls a function with some arguments and then its own
--- buffer, which grows as needed, and gives that buffer and the count. The next call reuses the buffer.
---@param type string
---@return fun(call: ffi.cdata*, ...): ffi.cdata*, integer
function native.list_reader(type)
  local array, capacity = ffi.typeof(type .. "[?]"), 64
  local buffer = array(capacity)
  local calls = {
    function(call, a)
      return call(a, buffer, capacity, count)
    end,
    function(call, a, b)
      return call(a, b, buffer, capacity, count)
    end,
    function(call, a, b, c)
      return call(a, b, c, buffer, capacity, count)
    end,
  }
  local function with_many(call, ...)
    local arguments, last = { ... }, select("#", ...)
    arguments[last + 1], arguments[last + 2], arguments[last + 3] = buffer, capacity, count
    return call(unpack(arguments, 1, last + 3))
  end
  return function(call, ...)
    local invoke = calls[select("#", ...)] or with_many
    local status = invoke(call, ...)
    if status == C.CAROM_SHORT_BUFFER then
      capacity = 2 * tonumber(count[0])
      buffer = array(capacity)
      status = invoke(call, ...)
    end
    check(status)
    return buffer, tonumber(count[0])
  end
end

--- As `list_reader`, but the result is a Lua list of what `convert` makes of each item.
---@param type string
---@param convert fun(item: ffi.cdata*): any
---@return fun(call: ffi.cdata*, ...): any[]
function native.list_of(type, convert)
  local read = native.list_reader(type)
  return function(...)
    local list, items, length = {}, read(...)
    for at = 1, length do
      list[at] = convert(items[at - 1])
    end
    return list
  end
end

local read_text, read_bytes = native.list_reader("char"), native.list_reader("uint8_t")

---@return string
function native.text(...)
  local text, length = read_text(...)
  return ffi.string(text, length - 1)
end

---@return string
function native.bytes(...)
  return ffi.string(read_bytes(...))
end

local handle_box = ffi.typeof("uint64_t[1]")

local function destroy(box)
  C.carom_destroy(box[0])
end

--- Room for an object's handle. The object is destroyed when that is collected.
---@param handle? ffi.cdata*
---@return ffi.cdata*
function native.owner(handle)
  return ffi.gc(handle_box(handle or 0), destroy)
end

--- Room for results, which is read at once after each call.
native.out = {
  flag = ffi.new("bool[1]"),
  number = ffi.new("double[1]"),
  integer = ffi.new("uint64_t[1]"),
  size = ffi.new("size_t[1]"),
  vector = ffi.new("CaromVec2"),
  rect = ffi.new("CaromRect"),
  cell = ffi.new("CaromCell"),
  hit = ffi.new("CaromHit"),
}

---@class carom.Vec2
---@field x number
---@field y number

---@class carom.Bounds
---@field x number
---@field y number
---@field width number
---@field height number

--- Columns and rows count from 0.
---@class carom.Cell
---@field column integer
---@field row integer

---@return carom.Vec2
function native.to_vector(vector)
  return { x = vector.x, y = vector.y }
end

--- A one-way direction, or nil for (0, 0).
---@return carom.Vec2?
function native.to_facing(vector)
  return (vector.x ~= 0 or vector.y ~= 0) and native.to_vector(vector) or nil
end

---@return carom.Bounds
function native.to_bounds(rect)
  return { x = rect.x, y = rect.y, width = rect.width, height = rect.height }
end

---@return carom.Cell
function native.to_cell(cell)
  return { column = cell.column, row = cell.row }
end

native.vectors = native.list_of("CaromVec2", native.to_vector)
native.cells = native.list_of("CaromCell", native.to_cell)

return native
