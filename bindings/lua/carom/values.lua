--- Lua's tables, strings and numbers as the library's values, and back.
local here = (...):gsub("[^.]+$", "")
local ffi = require("ffi")
local arguments, native = require(here .. "arguments"), require(here .. "native")
local C, check = native.C, native.check

local values = {}
local MAX_DEPTH = 64

local function new(kind, number, text)
  local owner = native.owner()
  check(C.carom_value(kind, number or 0, text, owner))
  return owner
end

local function write_table(value, name, depth)
  local keys = {}
  for key in pairs(value) do
    keys[#keys + 1] = key
  end
  local is_list = #keys > 0 and #keys == #value
  if not is_list then
    -- In the order of their keys, so that checksums do not depend on Lua's hashing.
    table.sort(keys, function(a, b)
      return tostring(a) < tostring(b)
    end)
  end
  local owner = new(is_list and C.CAROM_VALUE_LIST or C.CAROM_VALUE_MAP)
  for at, key in ipairs(keys) do
    local text = not is_list and arguments.text(key, "a key of " .. name) or nil
    check(C.carom_value_push(owner[0], text, values.write(value[text or at], name, depth + 1)[0]))
  end
  return owner
end

--- The owner of a new value. An empty table is a map.
---@param name string
---@param depth? integer
---@return ffi.cdata*
function values.write(value, name, depth)
  local kind = type(value)
  if kind == "nil" then
    return new(C.CAROM_VALUE_NULL)
  elseif kind == "boolean" then
    return new(C.CAROM_VALUE_BOOL, value and 1 or 0)
  elseif kind == "number" then
    return new(value % 1 == 0 and math.abs(value) < 2 ^ 53 and C.CAROM_VALUE_INTEGER or C.CAROM_VALUE_FLOAT, value)
  elseif kind == "string" then
    return new(C.CAROM_VALUE_TEXT, 0, arguments.text(value, name))
  elseif kind ~= "table" or (depth or 0) > MAX_DEPTH then
    arguments.refuse(value, name, "flags, numbers, strings and tables without cycles")
  end
  return write_table(value, name, depth or 0)
end

local info = ffi.new("CaromValueInfo")

--- Converts a value, and destroys it.
---@param handle ffi.cdata*
function values.take(handle)
  check(C.carom_value_info(handle, nil, info))
  local kind, result = info.kind, nil
  if kind == C.CAROM_VALUE_BOOL then
    result = info.number ~= 0
  elseif kind == C.CAROM_VALUE_INTEGER or kind == C.CAROM_VALUE_FLOAT then
    result = info.number
  elseif kind == C.CAROM_VALUE_TEXT then
    result = native.text(C.carom_value_text, handle, nil)
  elseif kind ~= C.CAROM_VALUE_NULL then
    result = {}
    for at = 0, tonumber(info.count) - 1 do
      local key = kind == C.CAROM_VALUE_MAP and native.text(C.carom_value_key, handle, at) or at + 1
      check(C.carom_value_at(handle, at, native.out.integer))
      result[key] = values.take(native.out.integer[0])
    end
  end
  check(C.carom_destroy(handle))
  return result
end

--- An object of `class` that has the library's details of it as its fields.
---@param owner ffi.cdata*
---@param class table
---@return table
function values.object(owner, class)
  check(C.carom_describe(owner[0], native.out.integer))
  local object = values.take(native.out.integer[0])
  object._owner = owner
  return setmetatable(object, class)
end

return values
