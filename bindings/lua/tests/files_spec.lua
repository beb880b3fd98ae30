local carom = require("carom")
local root = os.getenv("CAROM_ROOT") .. "/"

describe("levels", function()
  local cave = root .. "bindings/lua/examples/platformer/cave.tmx"

  it("become bodies that keep their objects", function()
    local options =
      { solid = { "Ground", "Lifts" }, layers = { ["Things/Coin"] = "coin" }, shapes = { ["Ground/3"] = "#" } }
    local level, world = carom.load_level(cave, options), carom.World()
    local room = world:add_level(level, 100, 0)
    local lift = room:find("lift")[1]
    assert.same({ 640, {} }, { level.bounds.width, level.warnings })
    assert.same({ 660, 560, 160, "solid" }, { lift.x, lift.data.x, lift.data.properties.rise, lift.kind })
    assert.equal("coin", room:find("Coin")[5].layer)
    assert.equal(3, world:raycast(212, 280, 0, -20, { layers = carom.SOLIDS }).tile.id)
    room:remove()
    assert.equal(0, world:count())
  end)

  it("name what is missing", function()
    assert.error_matches(function()
      carom.load_level("nowhere.tmx")
    end, "nowhere.tmx")
    assert.error_matches(function()
      carom.load_level(cave, { solid = "Grund" })
    end, "Ground")
  end)
end)

describe("sprites and images", function()
  it("give masks of a picture", function()
    local image = carom.load_image(root .. "docs/pictures/stealth.png")
    assert.equal(image.width * image.height, image:mask().count)
    assert.equal(image:mask().count, image:mask_without(0xff00ff).count)
    assert.equal(2, #image:frames(image.width / 2, image.height))
  end)

  it("give the boxes of an Aseprite export", function()
    local path = os.tmpname()
    local file = assert(io.open(path, "w"))
    file:write(
      [[{"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "sourceSize": {"w": 8, "h": 8}, "duration": 100,
      "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 8}}], "meta": {"image": "none.png",
      "frameTags": [{"name": "jab", "from": 0, "to": 0, "direction": "forward"}],
      "slices": [{"name": "fist", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 2, "w": 3, "h": 4}}]}]}}]]
    )
    file:close()
    local sprite = carom.load_sprite(path, { fist = "hitbox" })
    os.remove(path)
    local box = sprite:boxes(1)[1]
    assert.same(
      { "fist", "hitbox", 3, 1 },
      { box.name, box.role, box.shape.width, sprite.animations[1].frames[1].frame }
    )
    assert.equal(6, sprite:box_set(60).states[1].frames[1].ticks)
    assert.matches("none.png", sprite.warnings[1].message)
    assert.equal(8, sprite:mask().width)
  end)
end)

describe("the manual", function()
  it("has Lua examples that run", function()
    local count = 0
    for code in assert(io.open(root .. "docs/lua.md")):read("*a"):gmatch("\n```lua\n(.-)\n```") do
      count = count + 1
      assert(loadstring(code, "example " .. count))()
    end
    assert.is_true(count >= 2)
  end)
end)
