-- Plays the golden scene as golden/src does.
local carom, ffi, json = require("carom"), require("ffi"), require("dkjson")

local function read(name)
  return assert(io.open(os.getenv("CAROM_ROOT") .. "/golden/" .. name)):read("*a")
end

ffi.cdef("unsigned long crc32(unsigned long crc, const void *bytes, unsigned count);")
local zlib = ffi.load("libz.so.1")
local scene = json.decode(read("scene.json"))
local world, box_set = carom.World(scene.layers), carom.BoxSet.from_table(scene.box_set)
local groups, added, transcript, saved = {}, 0, 0, nil

local function note(...)
  for _, item in ipairs({ ... }) do
    if type(item) == "number" then
      transcript = tonumber(zlib.crc32(transcript, ffi.new("double[1]", item), 8))
    elseif item.data then
      note(item.data.number)
    elseif item.fraction then
      note(item.fraction, item.normal, item.point, item.body)
    else
      note(item.x, item.y)
    end
  end
end

local function shape(form)
  local kind, numbers = next(form)
  if kind == "tiles" then
    return carom.TileMap.from_rows(numbers)
  elseif kind == "mask" then
    return carom.Mask.from_alpha(#numbers[1], #numbers, (table.concat(numbers):gsub("#", "\255")))
  end
  local new = carom[kind:gsub("^.", string.upper)]
  return kind == "polygon" and new(numbers) or new(unpack(numbers))
end

local function living(group)
  local bodies = {}
  for _, body in ipairs(groups[group]) do
    bodies[#bodies + 1] = body.alive and body or nil
  end
  return bodies
end

local function add(name, group, with)
  local columns, rows, dx, dy = unpack(with.grid or { 1, 1, 0, 0 })
  local start, velocity = with.position or { 0, 0 }, with.velocity or { 0, 0 }
  groups[group] = groups[group] or {}
  for at = 0, columns * rows - 1 do
    local data = { number = added, vx = velocity[1], vy = velocity[2] }
    if with.grid then
      data.vx, data.vy = data.vx * (at % 7 - 3), data.vy * (at % 5 - 2)
    end
    added = added + 1
    table.insert(
      groups[group],
      world[name](world, shape(with.shape), {
        x = start[1] + at % columns * dx,
        y = start[2] + math.floor(at / columns) * dy,
        angle = with.angle,
        layer = with.layer,
        one_way = with.one_way,
        blocked_by = { carom.SOLIDS, unpack(with.blocked_by or {}) },
        pushes = with.pushes,
        carries = with.carries,
        mass = with.mass,
        data = data,
      })
    )
  end
end

local on_world = {
  watch = function(with)
    world:watch(with.a, with.b, { priority = with.priority, hits = with.hits, once = with.once })
  end,
  separate = function(with)
    world:separate(with.layer, { strength = with.strength })
  end,
  snapshot = function()
    saved = world:snapshot()
  end,
  restore = function()
    world:restore(saved)
  end,
  occupancy = function(with)
    note(world:occupancy(carom.Rect(unpack(with.area)), with.cell_size, { shape = shape(with.shape) }).count)
  end,
  pairs = function()
    for _, pair in ipairs(world:pairs()) do
      note(unpack(pair))
    end
  end,
}

local on_body = {
  turn = function(body)
    body.data.vx, body.data.vy = -body.data.vx, -body.data.vy
  end,
  kick = function(body, with)
    body.data.vx, body.data.vy = body.data.vx + with.velocity[1], body.data.vy + with.velocity[2]
  end,
  set_position = function(body)
    body:set_position(body.x + body.data.vx, body.y + body.data.vy)
  end,
  set_angle = function(body, with)
    body.angle = body.angle + with.turn
  end,
  set_shape = function(body, with)
    body.shape = shape(with.shape)
  end,
  set_layer = function(body, with)
    body.layer = with.layer
  end,
  set_enabled = function(body, with)
    body.enabled = with.enabled
  end,
  set_tile = function(body, with)
    body:set_tile(with.cell[1], with.cell[2], with.full and carom.Tile(nil, { name = with.name }) or nil)
  end,
  erase = function(body, with)
    body:erase(shape(with.shape))
  end,
  attach = function(body, with)
    body:attach(groups[with.parent][1], { turns = with.turns })
  end,
  ignore = function(body, with)
    body:ignore(groups[with.other][1], { until_clear = with.until_clear })
  end,
  remove = function(body)
    body:remove()
  end,
  set_box_set = function(body, with)
    body.box_set, body.team, body.grace = box_set, with.team, with.grace
  end,
  play = function(body, with)
    body:play(with.state)
    body.mirrored = with.mirrored
  end,
  raycast = function(body, with)
    note(
      world:raycast(
        body.x,
        body.y,
        with.delta[1],
        with.delta[2],
        { ignore = body, one_way = with.facing and "facing" }
      )
    )
  end,
  sweep = function(body, with)
    note(world:sweep(body, with.delta[1], with.delta[2], { ignore = body, turn = with.turn }))
  end,
  overlapping = function(body)
    note(unpack(body:overlapping()))
  end,
  nearest = function(body, with)
    note(world:nearest(body.x, body.y, { layers = with.layer }))
  end,
  visibility = function(body, with)
    note(unpack(world:visibility(body.x, body.y, with.radius, { direction = with.direction, fov = with.fov })))
  end,
  free_spot = function(body, with)
    note(world:free_spot(body, unpack(with.near)))
  end,
}

function on_body.tiles_in(body, with)
  for _, cell in ipairs(body:tiles_in(shape(with.shape))) do
    note(cell.column, cell.row)
  end
end

function on_body.contact(body, with)
  for _, other in ipairs(living(with.other)) do
    local contact = carom.contact(body, other) or {}
    note(carom.distance(body, other), contact.depth, contact.normal, contact.point)
  end
end

function on_body.move_and_carry(body, with)
  local carry = body:move_and_carry(body.data.vx, body.data.vy, { turn = with.turn })
  for _, crush in ipairs(carry.crushed) do
    note(crush.depth)
  end
  for _, push in ipairs(carry.pushed) do
    note(push.velocity)
  end
end

for _, name in ipairs({ "turn_and_stop", "turn_and_slide" }) do
  on_body[name] = function(body, with)
    local turn = body[name](body, with.turn)
    note(turn.angle, turn.x, turn.y, unpack(turn.hits))
  end
end

for _, name in ipairs({ "move_and_stop", "move_and_slide", "move_and_bounce", "move_and_walk" }) do
  on_body[name] = function(body, with)
    local options, vx, vy = {}, body.data.vx + 0, body.data.vy + (with.gravity or 0)
    for option, value in pairs(with) do
      options[option] = option ~= "gravity" and value or nil
    end
    local move = body[name](body, vx, vy, options)
    note(move.x, move.y, move.on_floor and 1 or 0, unpack(move.hits))
    body.data.vx, body.data.vy = move:adjust(vx, vy)
  end
end

local function call(name, group, with)
  if name:find("^add") then
    return add(name, group, with)
  elseif group == "" then
    return on_world[name](with)
  end
  for _, body in ipairs(living(group)) do
    on_body[name](body, with)
  end
end

it("the golden scene gives the same bits as in every other language", function()
  local kinds, counts = { enter = 1, exit = 2, hit = 3, strike = 4, clash = 5 }, { 0, 0, 0, 0, 0 }
  for frame = 0, scene.frames - 1 do
    for _, entry in ipairs(scene.calls) do
      local since, period = frame - entry[1], entry[2]
      if since == 0 or since > 0 and period > 0 and since % period == 0 then
        call(unpack(entry, 3))
      end
    end
    for _, event in ipairs(world:end_frame()) do
      counts[kinds[event.kind]] = counts[kinds[event.kind]] + 1
      note(kinds[event.kind] - 1, event.fraction, event.a, event.b, event.normal, event.point)
    end
  end
  local bytes = saved:to_bytes()
  local snapshot = tonumber(zlib.crc32(0, bytes, #bytes))
  assert.same(
    json.decode(read("expected.json")),
    { checksum = world:checksum(), events = counts, snapshot = snapshot, transcript = transcript }
  )
end)
