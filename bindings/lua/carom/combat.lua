--- Hitboxes, hurtboxes, box sets, and the bodies that wear them. A tick is one `end_frame`.
local here = (...):gsub("[^.]+$", "")
local ffi = require("ffi")
local arguments, native = require(here .. "arguments"), require(here .. "native")
local shapes, state, values = require(here .. "shapes"), require(here .. "state"), require(here .. "values")
require(here .. "body")
local C, check, count, flag, text = native.C, native.check, arguments.count, arguments.flag, arguments.text
local ids, getters = state.ids, state.getters

--- A hitbox, which attacks, or a hurtbox, which can be struck. It has its options as fields.
---@class carom.Box: carom.BoxOptions
---@field kind "hitbox"|"hurtbox"
---@field shape carom.Shape In its body's own coordinates.
local Box = arguments.class("hitbox or hurtbox")

---@class carom.BoxSet
---@field states table[]
local BoxSet = arguments.class("box set")

local combat = { api = { BoxSet = BoxSet }, BoxSet = BoxSet }

---@param owner ffi.cdata*
---@return carom.Box
function combat.to_box(owner)
  local box = values.object(owner, Box)
  box.shape = shapes.made(C.carom_box_shape(owner[0], shapes.result))
  return box
end

---@class carom.BoxOptions
---@field name? string
---@field priority? integer
---@field data? any Flags, numbers, strings and tables of those.
---@field repeat? "once"|"part"|integer For a hitbox, as are the next three.
---@field group? integer
---@field clashes? boolean
---@field trail? boolean
local hitbox_options = arguments.options("name priority data repeat group clashes trail")
local hurtbox_options = arguments.options("name priority data")
local REPEATS = { once = C.CAROM_REPEAT_ONCE, part = C.CAROM_REPEAT_ONCE_PER_PART }

local function new_box(call, shape, options)
  local struct, data, owner = C.carom_default_box_options(), values.write(options.data, "data"), native.owner()
  struct.name = options.name ~= nil and text(options.name, "name") or nil
  struct.priority, struct.group =
    arguments.integer(options.priority, "priority", 0), count(options.group, "group", 0)
  struct.clashes, struct.trail =
    flag(options.clashes, "clashes", struct.clashes), flag(options.trail, "trail", struct.trail)
  if type(options["repeat"]) == "number" then
    struct["repeat"], struct.repeat_ticks = C.CAROM_REPEAT_EVERY, count(options["repeat"], "repeat")
  elseif options["repeat"] ~= nil then
    struct["repeat"] = arguments.choice(options["repeat"], "repeat", REPEATS)
  end
  shape, struct.data = shapes.read(shape, "shape"), data[0]
  check(call(shape, struct, owner))
  return combat.to_box(owner)
end

---@param shape carom.ShapeLike
---@param options? carom.BoxOptions
---@return carom.Box
function combat.api.Hitbox(shape, options)
  return new_box(C.carom_hitbox, shape, hitbox_options(options))
end

---@param shape carom.ShapeLike
---@param options? carom.BoxOptions
---@return carom.Box
function combat.api.Hurtbox(shape, options)
  return new_box(C.carom_hurtbox, shape, hurtbox_options(options))
end

---@param json string
---@return carom.BoxSet
function BoxSet.from_json(json)
  local owner = native.owner()
  check(C.carom_box_set_from_json(text(json, "json"), owner))
  return values.object(owner, BoxSet)
end

---@param document table Of the same form as the JSON.
---@return carom.BoxSet
function BoxSet.from_table(document)
  local owner, value = native.owner(), values.write(arguments.table(document, "document"), "document")
  check(C.carom_box_set_from_value(value[0], owner))
  return values.object(owner, BoxSet)
end

---@return string
function BoxSet:to_json()
  return native.text(C.carom_box_set_to_json, arguments.handle(self, "self", BoxSet))
end

---@class carom.Body
---@field box_set? carom.BoxSet
---@field state? string
---@field frame integer Counted from 1.
---@field finished boolean
---@field paused boolean
---@field mirrored boolean
---@field mirror_axis? number
---@field team? string
---@field invulnerable integer
---@field grace integer
---@field hitboxes { box: carom.Box, shape: carom.Shape }[] Each with its shape in the world.
---@field hurtboxes { box: carom.Box, shape: carom.Shape }[]
local Body = state.Body

local BOX_MAKERS = { hitbox = combat.api.Hitbox, hurtbox = combat.api.Hurtbox }

--- A box of this kind, or a new one with the default options if it is given a bare shape.
local function read_box(value, kind)
  local box = getmetatable(value) == Box and value or BOX_MAKERS[kind](value)
  return box.kind == kind and box or arguments.refuse(box.kind, kind, "a " .. kind)
end

local function wear(body, value, kind)
  local world, id = ids(body)
  local box = read_box(value, kind)
  check(C.carom_set_box(world, id, arguments.handle(box, kind, Box)))
end

local function take_off(body, call, name)
  local world, id = ids(body)
  check(call(world, id, text(name, "name"), native.out.flag))
  return native.out.flag[0]
end

---@param hitbox carom.Box|carom.ShapeLike It replaces any of its name.
function Body:set_hitbox(hitbox)
  wear(self, hitbox, "hitbox")
end

---@param hurtbox carom.Box|carom.ShapeLike It replaces any of its name.
function Body:set_hurtbox(hurtbox)
  wear(self, hurtbox, "hurtbox")
end

---@param name? string
---@return boolean removed
function Body:remove_hitbox(name)
  return take_off(self, C.carom_remove_hitbox, name or "hit")
end

---@param name? string
---@return boolean removed
function Body:remove_hurtbox(name)
  return take_off(self, C.carom_remove_hurtbox, name or "hurt")
end

local attack_options = arguments.options("ticks")

--- Begins a new attack, with a hitbox that lasts for `ticks`.
---@param hitbox carom.Box|carom.ShapeLike
---@param options? { ticks?: integer }
function Body:attack(hitbox, options)
  local world, id = ids(self)
  local ticks, box = count(attack_options(options).ticks, "ticks", 1), read_box(hitbox, "hitbox")
  check(C.carom_attack(world, id, arguments.handle(box, "hitbox", Box), ticks))
end

--- Lets its hitboxes strike again those whom they have struck.
function Body:new_attack()
  check(C.carom_new_attack(ids(self)))
end

--- Goes to a state of its box set, unless it is in that state already.
---@param name string
function Body:play(name)
  local world, id = ids(self)
  check(C.carom_play(world, id, text(name, "state"), false))
end

--- Starts a state from its first frame, as a new attack.
---@param name string
function Body:replay(name)
  local world, id = ids(self)
  check(C.carom_play(world, id, text(name, "state"), true))
end

local info = ffi.new("CaromFighterInfo")

local function info_of(body)
  local world, id = ids(body)
  check(C.carom_get_fighter(world, id, info))
  return info
end

for _, name in ipairs({ "finished", "paused", "mirrored", "invulnerable", "grace" }) do
  getters[name] = function(body)
    return info_of(body)[name]
  end
end

for name, call in pairs({ state = C.carom_get_state, team = C.carom_get_team }) do
  getters[name] = function(body)
    return native.text(call, ids(body)):match(".+")
  end
end

local placed_boxes = native.list_of("CaromPlacedBox", function(it)
  return { shape = shapes.wrap(it.shape), box = combat.to_box(native.owner(it.hitbox_or_hurtbox)) }
end)

for name, kind in pairs({ hitboxes = "hitbox", hurtboxes = "hurtbox" }) do
  getters[name] = function(body)
    local found = {}
    for _, placed in ipairs(placed_boxes(C.carom_get_boxes, ids(body))) do
      found[#found + 1] = placed.box.kind == kind and placed or nil
    end
    return found
  end
end

function getters.frame(body)
  return tonumber(info_of(body).frame) + 1
end

function getters.mirror_axis(body)
  local axis = info_of(body).mirror_axis
  return axis == axis and axis or nil
end

function getters.box_set(body)
  local owner, world, id = native.owner(), ids(body)
  check(C.carom_get_box_set(world, id, owner))
  return owner[0] ~= 0 and values.object(owner, BoxSet) or nil
end

state.add_setter("paused", C.carom_set_paused, flag)
state.add_setter("mirrored", C.carom_set_mirrored, flag)
state.add_setter("invulnerable", C.carom_set_invulnerable, count)
state.add_setter("grace", C.carom_set_grace, count)
state.add_setter("frame", C.carom_set_frame, function(frame, name)
  return arguments.ordinal(frame, name) - 1
end)
state.add_setter("team", C.carom_set_team, function(team, name)
  return team and text(team, name)
end)
state.add_setter("mirror_axis", C.carom_set_mirror_axis, function(x, name)
  return x and ffi.new("double[1]", arguments.number(x, name))
end)
state.add_setter("box_set", C.carom_set_box_set, function(set, name)
  return set == nil and 0 or arguments.handle(set, name, BoxSet)
end)

return combat
