local carom = require("carom")
local Circle, Rect, SOLIDS = carom.Circle, carom.Rect, carom.SOLIDS

describe("a world", function()
  local world, floor, hero

  before_each(function()
    world = carom.World()
    floor = world:add_solid(Rect(-100, 100, 300, 10), { layer = "ground" })
    hero = world:add_actor(Rect(0, 0, 10, 10), { y = 90, layer = "hero", data = "hero" })
  end)

  it("finds an unknown option among many, and in a table that it has seen", function()
    local options = { up = { 0, -1 }, max_slope_degrees = 40, snap_distance = 1, step_height = 1, corner_nudge = 1 }
    options.drop_through, options.constant_speed = true, true
    assert.is_true(hero:move_and_walk(1, 1, options).on_floor)
    for name in ("abcdefghijklmnop"):gmatch(".") do
      options[name] = 1
      assert.error_matches(function()
        hero:move_and_walk(1, 1, options)
      end, "no option " .. name)
      options[name] = nil
    end
  end)

  it("sets and reads a body's fields", function()
    local fields = {
      x = 3,
      y = 4,
      angle = 0.5,
      layer = "ghost",
      enabled = false,
      carries = true,
      mass = 6,
      data = false,
      one_way = { x = 0, y = -1 },
      pushes = { "crate" },
      team = "good",
      grace = 3,
      mirrored = true,
      mirror_axis = 2,
    }
    hero.layer = "ghost" -- first, because `pairs` has no fixed order and `pushes` makes a layer too
    for name, value in pairs(fields) do
      hero[name] = value
    end
    for name, value in pairs(fields) do
      assert.same(value, hero[name], name)
    end
    hero.blocked_by, hero.shape, hero.position = { SOLIDS, "crate" }, Circle(0, 0, 2), { 7.4, 8 }
    assert.same({ "crate", SOLIDS }, hero.blocked_by)
    assert.same(
      { "circle", "actor", 4, 7 },
      { hero.shape.kind, hero.kind, hero.bounds.width, hero.pixel_position.x }
    )
    world:set_positions({ hero, floor }, { 1, 2, 3, 4 })
    assert.same({ 3, 4, 1, 2 }, world:positions({ floor, hero }))
    assert.same({ "ground", "hero", "ghost" }, { unpack(world:layers(), 1, 3) })
  end)

  it("names the bad argument and changes nothing", function()
    local before, stranger = world:checksum(), carom.World():add(Rect(0, 0, 1, 1))
    assert.error_matches(function()
      hero:move_and_walk(1)
    end, "dy must be a number, but is nil")
    assert.error_matches(function()
      hero:move_and_walk(0 / 0, 1)
    end, "delta must be finite")
    assert.error_matches(function()
      hero:move_and_walk(1, 1, { snap = 4 })
    end, "no option snap; there are up, ")
    assert.error_matches(function()
      hero.move_and_stop(1, 1)
    end, "call with a colon")
    assert.error_matches(function()
      hero.speed = 3
    end, "speed cannot be set")
    assert.error_matches(function()
      hero:attach(stranger)
    end, "another world")
    assert.error_matches(function()
      world:add(hero, { one_way = true })
    end, "one_way must be a vector such as {0, %-1}")
    assert.error_matches(function()
      world:move_many({ hero }, {})
    end, "1 bodies, but 0 deltas")
    assert.error_matches(function()
      carom.World({ "a" }):add(hero, { layer = "b" })
    end, '"b"')
    assert.error_matches(function()
      world:add(hero, { blocked_by = "new", mass = -1 })
    end, "mass")
    assert.equal(before, world:checksum())
  end)

  it("moves, and a move can adjust a velocity later", function()
    local wall = world:add_solid(Rect(30, 0, 5, 100))
    local walk = hero:move_and_walk(50, 5)
    assert.same({ 20, 90, true, true, false }, { walk.x, walk.y, walk.on_floor, walk.on_wall, walk.on_ceiling })
    assert.is_true(walk.floor.body == floor and walk.wall.body == wall)
    local bounce = hero:move_and_bounce(4, 0, { restitution = 0.5 })
    assert.same({ 0, 0 }, { walk:adjust(50, 5) })
    assert.same({ 18, -2, 0 }, { bounce.x, bounce:adjust(4, 0) })
    assert.same({ x = 8, y = 0 }, hero:move_and_stop(10, 0).remainder)
    assert.same({ 0, -3 }, { hero:move_and_slide(5, -3):adjust(5, -3) })
    assert.same({}, hero:move_and_slide(-1, 0).hits)
    assert.is_true(hero:probe(0, 50).body == floor and not hero:fits(Rect(0, 0, 10, 50)))
  end)

  it("carries, pushes, crushes and turns", function()
    local crate = world:add_actor(Rect(20, 90, 10, 10), { layer = "crate" })
    hero.pushes = "crate"
    assert.equal(crate, hero:move_and_walk(15, 1).pushed[1])
    assert.equal(floor, hero.riding)
    assert.equal(3, floor:move_and_carry(3, 0).x)
    assert.same({ x = 3, y = 0 }, hero:move_and_walk(0, -1).carried)
    local press = world:add_solid(Rect(0, 0, 26, 10))
    local carry = world:move_and_carry({ press }, 0, 85)
    assert.is_true(carry.crushed[1].actor == hero and carry.pushed[1].actor == hero)
    assert.near(5, carry.crushed[1].depth, 1e-9)
    local blade = world:add_actor(Rect(0, -1, 40, 2), { x = 100, y = 80 })
    assert.equal(floor, blade:turn_and_stop(2).hits[1].body)
    assert.near(0, blade:turn_and_slide(0.2).remainder, 1e-9)
  end)

  it("links bodies and moves many", function()
    local hat, rival = world:add(Circle(0, 0, 1)), world:add_actor(Rect(30, 90, 10, 10), { layer = "hero" })
    hat:attach(hero)
    world:move_many({ hero }, { { 5, 0 } })
    assert.is_true(hat.x == 5 and hat.parent == hero)
    hat:detach()
    hero:ride(floor)
    assert.equal(0.5, world:first_impact({ hero, rival }, { 30, 0, 0, 0 }).fraction)
    assert.is_true(world:move_to_impact({ hero, rival }, { 30, 0, 0, 0 }) and hero.x == 20 and hat.x == 5)
    hero.x = 22
    hero:ignore(rival)
    assert.is_true(hero.ignored[1] == rival and world:separate("hero") == 0)
    hero:unignore(rival)
    assert.is_true(#world:pairs("hero") == 1 and world:separate("hero") == 1 and #world:pairs() == 0)
  end)

  it("answers queries", function()
    world:build_index()
    assert.equal(hero, world:overlapping(Circle(5, 100, 3), { layers = "hero" })[1])
    assert.same({ 0, 1 }, { #hero:overlapping(), #world:at_point(5, 95) })
    assert.equal(floor, world:nearest(5, 0, { ignore = hero }))
    assert.same({ 2, nil }, { #world:nearest_all(5, 0), world:nearest(5, 0, { within = 10 }) })
    assert.equal(floor, world:raycast(5, 0, 0, 200, { layers = SOLIDS }).body)
    assert.same({ 2, 2 }, { #world:raycast_all(5, 0, 0, 200), #world:sweep_all(Circle(5, 0, 1), 0, 200) })
    assert.equal(floor, world:sweep(Rect(50, 79, 40, 2), 0, 0, { turn = 2, pivot = { 50, 80 } }).body)
    assert.same({ 0.45, math.huge }, world:raycast_many({ 5, 0, 5, 0 }, { 0, 200, 0, -9 }))
    assert.same(
      { { x = 5, y = 0 }, { x = 5, y = 100 } },
      world:visibility(5, 0, 500, { direction = math.pi / 2, fov = 0 })
    )
    assert.same({ 50, 98 }, { world:free_spot(Circle(0, 0, 2), 50, 101) })
    assert.equal(2, world:occupancy(Rect(0, 90, 20, 20), 10).count)
    for at = 1, 200 do
      world:add(Circle(at, 0, 1))
    end
    assert.same({ 202, 202 }, { #world:bodies(), world:count() })
  end)

  it("edits a body's tiles and pixels", function()
    local map = world:add_solid(carom.TileMap.from_rows({ "#" }), { y = 40 })
    map:set_tile(0, 0, carom.Tile(nil, { name = "roof" }))
    assert.equal("roof", hero:move_and_stop(0, -99).hits[1].tile.name)
    local hill = world:add_solid(carom.Mask.full(4, 4), { x = 500 })
    assert.same({ 4, 2 }, { hill:erase(Rect(500, 0, 2, 2)), hill:fill(Rect(500, 0, 1, 2)) })
  end)

  it("gives events, also for a body that is removed and collected", function()
    world:watch("hero", "coin", { priority = 2, once = true })
    local coin = world:add(Circle(5, 95, 2), { layer = "coin", data = "gold" })
    assert.same({ "enter", hero }, { world:end_frame()[1].kind, coin:inside()[1] })
    coin:rearm()
    coin:remove()
    coin:remove()
    assert.error_matches(function()
      return coin.x
    end, "dead")
    coin = nil
    collectgarbage()
    local exit = world:end_frame()[1]
    assert.same(
      { "exit", 2, "gold", "coin", false },
      { exit.kind, exit.priority, exit.b.data, exit.b.layer, exit.b.alive }
    )
    assert.is_true(world:unwatch("hero", "coin") and coin == nil)
  end)

  it("takes a bare shape for a box", function()
    local foe = world:add(Rect(20, 90, 10, 10))
    foe:set_hurtbox(foe.shape)
    hero:attack(Rect(10, 0, 15, 5), { ticks = 2 })
    local strike = world:end_frame()[1]
    assert.same({ "hit", "hurt" }, { strike.hitbox.name, strike.hurtbox.name })
    world:end_frame()
    assert.equal(1, #hero.hitboxes)
    world:end_frame()
    assert.equal(0, #hero.hitboxes)
    foe:set_hitbox(foe.shape)
    assert.is_true(foe:remove_hitbox() and foe:remove_hurtbox())
  end)

  it("takes the options of turns and exceptions in a table", function()
    local wheel = world:add_solid(Rect(-5, -5, 10, 10))
    local spoke = world:add(Circle(0, 0, 1), { x = 20 })
    spoke:attach(wheel, { turns = true })
    wheel:move_and_carry(0, 0, { turn = math.pi / 2 })
    assert.near(20, spoke.y, 1e-9)
    spoke:ignore(hero, { until_clear = true })
    spoke:move_and_stop(1, 0)
    assert.equal(0, #spoke.ignored)
  end)

  it("has fighters", function()
    local foe = world:add(Rect(20, 90, 10, 10))
    foe:set_hurtbox(carom.Hurtbox(foe.shape, { name = "body" }))
    hero:attack(carom.Hitbox(Rect(10, 0, 15, 5), { data = { damage = 3 }, ["repeat"] = 4 }))
    local strike = world:end_frame()[1]
    assert.same(
      { "strike", 3, 4, "body" },
      { strike.kind, strike.hitbox.data.damage, strike.hitbox["repeat"], strike.hurtbox.name }
    )
    hero:set_hitbox(carom.Hitbox(Rect(0, 0, 1, 1), { name = "fist" }))
    hero:new_attack()
    assert.equal(90, hero.hitboxes[1].shape.y)
    assert.is_true(hero:remove_hitbox("fist") and foe:remove_hurtbox("body") and #foe.hurtboxes == 0)

    local states = { { name = "idle", frames = { { ticks = 1 }, { ticks = 5 } } } }
    local set = carom.BoxSet.from_table({ format = "carom box set", version = 1, states = states })
    hero.box_set = carom.BoxSet.from_json(set:to_json())
    hero:replay("idle")
    hero.frame, hero.paused, hero.invulnerable = 2, true, 9
    assert.same(
      { "idle", 2, true, 9, false },
      { hero.state, hero.frame, hero.paused, hero.invulnerable, hero.finished }
    )
    assert.equal("idle", hero.box_set.states[1].name)
  end)

  it("restores the same objects with their data", function()
    local saved = world:snapshot()
    local added = world:add(Circle(0, 0, 1), { layer = "late" })
    hero.data = "changed"
    hero:remove()
    world:restore(saved)
    assert.same({ true, "hero", false, "late" }, { hero.alive, hero.data, added.alive, added.layer })
    assert.is_true(world:add(Circle(0, 0, 1)) ~= added and not added.alive)

    local other = carom.World()
    other:restore(carom.snapshot_from_bytes(saved:to_bytes()))
    assert.equal(saved:checksum(), other:checksum())
    assert.equal("hero", other:at_point(5, 95)[1].layer)
  end)

  it("draws", function()
    local drawing = carom.Drawing():mark_size(2):world(world):overlaps(world):body(hero):shape(Circle(0, 0, 1))
    drawing:path({ 0, 0, 500, 0 }):mark(hero:probe(0, 9)):label(0, 0, "<hero>")
    assert.matches("&#60;hero&#62;", drawing:to_svg())
    assert.equal(600, drawing:bounds().width)
  end)

  it("frees what is collected", function()
    local C, id = require("carom.native").C, carom.World()._id
    collectgarbage()
    collectgarbage()
    assert.is_true(C.carom_end_frame(id, nil) == C.CAROM_DEAD_HANDLE)
  end)
end)
