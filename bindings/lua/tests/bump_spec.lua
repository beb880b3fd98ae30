local bump = require("carom.bump")

local function others(collisions)
  local names = {}
  for at, collision in ipairs(collisions) do
    names[at] = collision.other
  end
  return table.concat(names, " ")
end

describe("the drop-in for bump.lua", function()
  local world

  before_each(function()
    world = bump.newWorld(32)
    world:add("hero", 0, 0, 10, 10)
    world:add("coin", 20, 18, 4, 4)
    world:add("floor", -100, 30, 300, 10)
    world:add("wall", 60, -100, 10, 130)
  end)

  it("has the four responses", function()
    for response, expected in pairs({
      touch = { 20, 20, "coin floor" },
      cross = { 70, 70, "coin floor" },
      slide = { 50, 20, "coin floor wall" },
      bounce = { 30, -30, "coin floor wall" },
    }) do
      local x, y, collisions = world:check("hero", 70, 70, function(_, other)
        return other == "coin" and "cross" or response
      end)
      assert.same(expected, { x, y, others(collisions) }, response)
    end
  end)

  it("describes a collision, and moves the item", function()
    local _, _, collisions, count = world:move("hero", -8, 40)
    assert.equal(1, count)
    assert.same({
      item = "hero",
      other = "floor",
      type = "slide",
      overlaps = false,
      ti = 0.5,
      move = { x = -8, y = 40 },
      normal = { x = 0, y = -1 },
      touch = { x = -4, y = 20 },
      slide = { x = -8, y = 20 },
      itemRect = { x = 0, y = 0, w = 10, h = 10 },
      otherRect = { x = -100, y = 30, w = 300, h = 10 },
    }, collisions[1])
    assert.same({ -8, 20, 10, 10 }, { world:getRect("hero") })
  end)

  it("puts overlaps first, the largest one before the others", function()
    local collisions = world:project("ghost", 15, 20, 20, 15, 100, 20)
    assert.equal("floor coin wall", others(collisions))
    assert.is_true(collisions[1].overlaps and collisions[1].ti == -100)
  end)

  it("takes a response of the game's own, and filters that search and remove", function()
    world:addResponse("take", function(_, collision, ...)
      world:remove(collision.other)
      return bump.responses.cross(world, collision, ...)
    end)
    local x, y, collisions = world:move("hero", 70, 70, function(_, other)
      assert.same({ "floor" }, (world:queryPoint(0, 35)))
      return other == "coin" and "take" or "slide"
    end)
    assert.same({ 50, 20, "coin floor wall", false }, { x, y, others(collisions), world:hasItem("coin") })
  end)

  it("answers queries", function()
    world:update("coin", 20, 2, 6, 6)
    assert.same({ { "wall", "coin" }, 2 }, { world:querySegment(99, 5, 15, 5) })
    assert.same(
      { item = "coin", ti1 = 0.5, ti2 = 0.875, x1 = 20, y1 = 5, x2 = 26, y2 = 5 },
      world:querySegmentWithCoords(12, 5, 28, 5)[1]
    )
    assert.same({ { "coin" }, 1 }, { world:queryRect(10, 0, 50, 30) })
    assert.same({ {}, 0 }, { world:queryRect(10, 0, 50, 30, function()
      return false
    end) })
    assert.equal(4, select(2, world:queryRect(-1e300, -1e300, math.huge, math.huge)))
    assert.same(
      { 4, 2, 0, 32, -32 },
      { world:countItems(), (world:toCell(40, -1)), select(2, world:toCell(40, -1)), world:toWorld(2, 0) }
    )
  end)

  it("names its errors", function()
    assert.error_matches(function()
      world:add("hero", 0, 0, 1, 1)
    end, "hero is in the world already")
    assert.error_matches(function()
      world:add("dot", 0, 0, 0, 1)
    end, "w must be a positive number")
    assert.error_matches(function()
      world:move("ghost", 0, 0)
    end, "ghost is not in the world")
    assert.error_matches(function()
      world:move("hero", 0, 99, function()
        return "stick"
      end)
    end, "stick")
  end)
end)
