--- Checks of arguments, with errors that name them. The library checks their ranges.
local here = (...):gsub("[^.]+$", "")
local ffi = require("ffi")
local fail = require(here .. "native").fail

local arguments = {}

---@param name string
---@param wanted string
function arguments.refuse(value, name, wanted)
  local shown = type(value) == "string" and ("%q"):format(value) or tostring(value)
  fail("%s must be %s, but is %s", name, wanted, shown)
end

local refuse = arguments.refuse

local function checker(kind, wanted)
  return function(value, name, default)
    if type(value) == kind then
      return value
    elseif value ~= nil or default == nil then
      refuse(value, name, wanted)
    end
    return default
  end
end

--- Each of these takes a value, its name, and perhaps a default for nil.
arguments.number = checker("number", "a number")
arguments.flag = checker("boolean", "true or false")
arguments.table = checker("table", "a table")
arguments.bytes = checker("string", "a string")

---@return string
function arguments.text(value, name, default)
  value = arguments.bytes(value, name, default)
  return value:find("\0", 1, true) and refuse(value, name, "text without a NUL") or value
end

local function whole(low, high)
  return function(value, name, default)
    value = arguments.number(value, name, default)
    if value % 1 ~= 0 or value < low or value > high then
      refuse(value, name, ("a whole number from %.0f to %.0f"):format(low, high))
    end
    return value
  end
end

arguments.integer = whole(-2 ^ 31, 2 ^ 31 - 1)
arguments.count = whole(0, 2 ^ 32 - 1)
arguments.ordinal = whole(1, 2 ^ 32)
arguments.byte = whole(0, 255)

--- Reads `{x = 1, y = 2}` or `{1, 2}`.
---@return number, number
function arguments.vector(value, name)
  local is_table = type(value) == "table"
  local x, y = is_table and (value.x or value[1]), is_table and (value.y or value[2])
  if type(x) ~= "number" or type(y) ~= "number" then
    refuse(value, name, "a vector such as {0, -1}")
  end
  return x, y
end

--- Reads a number or a vector.
---@return number, number
function arguments.size(value, name)
  if type(value) == "number" then
    return value, value
  end
  return arguments.vector(value, name)
end

--- Reads a list of vectors, or a flat list of numbers as LÖVE has them.
---@return ffi.cdata*, integer
function arguments.vectors(list, name)
  local is_flat = type(arguments.table(list, name)[1]) == "number"
  local count = is_flat and math.ceil(#list / 2) or #list
  local array = ffi.new("CaromVec2[?]", count)
  for at = 1, count do
    local item = array[at - 1]
    if is_flat then
      item.x, item.y = arguments.number(list[2 * at - 1], name), arguments.number(list[2 * at], name)
    else
      item.x, item.y = arguments.vector(list[at], name)
    end
  end
  return array, count
end

--- Reads a string or a list of them. The array points into them, so the caller must keep them alive.
---@return ffi.cdata*, integer
function arguments.texts(list, name)
  list = type(list) == "table" and list or { arguments.text(list, name) }
  local array = ffi.new("const char *[?]", #list + 1)
  for at, text in ipairs(list) do
    array[at - 1] = arguments.text(text, name)
  end
  return array, #list
end

--- Gives what `choices` has for a string.
function arguments.choice(value, name, choices)
  if choices[value] == nil then
    local names = {}
    for choice in pairs(choices) do
      names[#names + 1] = ("%q"):format(choice)
    end
    table.sort(names)
    refuse(value, name, "one of " .. table.concat(names, ", "))
  end
  return choices[value]
end

--- Makes a check of a table of options, which refuses any name but these.
---@param names string Separated by spaces.
---@return fun(options: table?): table
function arguments.options(names)
  local known, none = {}, {}
  for name in names:gmatch("%S+") do
    known[name] = true
  end
  --- The name after `previous`, if there is one.
  local function next_known(options, previous)
    local name = next(options, previous)
    if name ~= nil and not known[name] then
      fail("there is no option %s; there are %s", tostring(name), (names:gsub(" ", ", ")))
    end
    return name
  end
  return function(options)
    if options == nil then
      return none
    end
    -- A loop here would keep the JIT from compiling the game's own, so the first few names have none.
    local name = next_known(arguments.table(options, "options"), nil)
    name = name and next_known(options, name)
    name = name and next_known(options, name)
    name = name and next_known(options, name)
    name = name and next_known(options, name)
    while name do
      name = next_known(options, name)
    end
    return options
  end
end

-- A handle is a bare number, so the latest objects are held here until their call is over.
local latest = 0
arguments._held = {}

--- The handle of an object of this class.
---@return ffi.cdata*
function arguments.handle(value, name, class)
  if getmetatable(value) ~= class then
    refuse(value, name, "a " .. class.__name)
  end
  latest = latest % 4 + 1
  arguments._held[latest] = value
  return value._owner[0]
end

--- A table for methods, which is also the metatable of its objects.
---@param name string
function arguments.class(name)
  local class = { __name = name }
  class.__index = class
  return class
end

return arguments
