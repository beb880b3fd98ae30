--- Watches, and the events of a frame.
local here = (...):gsub("[^.]+$", "")
local arguments, native = require(here .. "arguments"), require(here .. "native")
local combat, state = require(here .. "combat"), require(here .. "state")
local C, check, text, flag, world_id = native.C, native.check, arguments.text, arguments.flag, state.world_id

---@class carom.World
local World = state.World
---@class carom.Body
local Body = state.Body

local watch_options = arguments.options("priority hits once")

--- Asks for events between two layers, or within one.
---@param a string
---@param b string
---@param options? { priority?: integer, hits?: boolean, once?: boolean }
function World:watch(a, b, options)
  local watch, given = C.carom_default_watch(), watch_options(options)
  watch.priority = arguments.integer(given.priority, "priority", watch.priority)
  watch.hits, watch.once = flag(given.hits, "hits", watch.hits), flag(given.once, "once", watch.once)
  check(C.carom_watch(world_id(self), text(a, "a"), text(b, "b"), watch))
end

---@param a string
---@param b string
---@return boolean was_watched
function World:unwatch(a, b)
  check(C.carom_unwatch(world_id(self), text(a, "a"), text(b, "b"), native.out.flag))
  return native.out.flag[0]
end

---@class carom.Event
---@field kind "enter"|"exit"|"hit"|"strike"|"clash"
---@field a carom.Body The one on the watch's first layer, or the attacker.
---@field b carom.Body
---@field fraction number
---@field priority integer
---@field normal? carom.Vec2
---@field point? carom.Vec2
---@field cell? carom.Cell
---@field attacker? carom.Body In a strike, as are the next three.
---@field victim? carom.Body
---@field hitbox? carom.Box
---@field hurtbox? carom.Box
---@field hitbox_a? carom.Box In a clash, as is the next.
---@field hitbox_b? carom.Box
local KINDS = { [0] = "enter", "exit", "hit", "strike", "clash" }
local read_events = native.list_reader("CaromEvent")

--- Ends the frame, and gives its events: by priority, and then in the order of time.
---@return carom.Event[]
function World:end_frame()
  local id = world_id(self)
  check(C.carom_end_frame(id, nil))
  local events, structs, count = {}, read_events(C.carom_get_events, id)
  for at = 0, count - 1 do
    local it = structs[at]
    local kind, a, b = KINDS[tonumber(it.kind)], state.body(self, it.a), state.body(self, it.b)
    local event = { kind = kind, a = a, b = b, fraction = it.fraction, priority = it.priority }
    if it.has_point then
      event.normal, event.point = native.to_vector(it.normal), native.to_vector(it.point)
      event.cell = it.has_cell and native.to_cell(it.cell) or nil
    end
    if kind == "strike" or kind == "clash" then
      local of_a, of_b = native.owner(), native.owner()
      check(C.carom_get_event_boxes(id, at, of_a, of_b))
      if kind == "strike" then
        event.attacker, event.victim, event.hitbox, event.hurtbox = a, b, combat.to_box(of_a), combat.to_box(of_b)
      else
        event.hitbox_a, event.hitbox_b = combat.to_box(of_a), combat.to_box(of_b)
      end
    end
    events[at + 1] = event
  end
  self._removed = next(self._removed) and {} or self._removed
  return events
end

--- The bodies that overlap it now, on the layers that are watched together with its own.
---@return carom.Body[]
function Body:inside()
  return state.bodies(self._world, C.carom_inside, state.ids(self))
end

--- Lets a zone that is watched `once` be entered again.
function Body:rearm()
  check(C.carom_rearm(state.ids(self)))
end

return {}
