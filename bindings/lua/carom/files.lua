--- Reads the files of levels and sprites: through love.filesystem in LÖVE, and else from the disk.
local here = (...):gsub("[^.]+$", "")
local ffi = require("ffi")
local native = require(here .. "native")
local C = native.C

--- Calls `load(files, count, owner)`, with more files each time that the library misses one.
---@param load fun(files: ffi.cdata*?, count: integer, owner: ffi.cdata*): ffi.cdata*
---@return ffi.cdata* owner
return function(load)
  local owner, filesystem, names, contents = native.owner(), love and love.filesystem, {}, {}
  while true do
    local files = filesystem and ffi.new("CaromFile[?]", #names + 1) or nil
    for at, name in ipairs(names) do
      files[at - 1].name, files[at - 1].bytes, files[at - 1].size = name, contents[name], #contents[name]
    end
    local status = load(files, #names, owner)
    local name = files and status == C.CAROM_MISSING_FILE and ffi.string(C.carom_missing_file())
    local content = name and not contents[name] and filesystem.read(name)
    if not content then
      native.check(status)
      return owner
    end
    names[#names + 1], contents[name] = name, content
  end
end
