local carom = require("carom")
local Circle, Mask, Rect, Tile, TileMap = carom.Circle, carom.Mask, carom.Rect, carom.Tile, carom.TileMap

local function bounds(shape)
  local box = shape:bounds()
  return { box.x, box.y, box.width, box.height }
end

describe("shapes", function()
  it("keep their numbers and transform into new ones", function()
    assert.equal(3, Circle(1, 2, 3).radius)
    assert.same({ x = 3, y = 4 }, carom.Capsule(1, 2, 3, 4, 5).b)
    assert.same({ x = 9, y = 0 }, carom.Polygon({ 0, 0, 9, 0, 0, 9 }).points[2])
    assert.same({ 1, 2, 4, 2 }, bounds(Rect(0, 0, 4, 2):translated(1, 2)))
    assert.same({ -2, 0, 2, 4 }, bounds(Rect(0, 0, 4, 2):rotated(math.pi / 2)))
    assert.same({ -4, 0, 4, 2 }, bounds(Rect(0, 0, 4, 2):flipped(true)))
    assert.equal("capsule", carom.Segment(0, 0, 5, 0):inflated(1).kind)
    assert.same({ 6, 0, 4, 2 }, bounds(Rect(50, -9, 4, 2):clamped(Rect(0, 0, 10, 10))))
    assert.is_true(Rect(0, 0, 4, 2):contains(0, 0) and not Rect(0, 0, 4, 2):contains(4, 0))
    local arrow = carom.Polygon({ { 0, 0 }, { 20, 10 }, { 0, 20 }, { 6, 10 } })
    assert.same(arrow.points, carom.shape_from_bytes(arrow:to_bytes()).points)
  end)

  it("refuse to be changed", function()
    assert.error_matches(function()
      Rect(0, 0, 4, 4).x = 100
    end, "x cannot be set")
  end)

  it("are tested in pairs", function()
    local box, wall = { x = 0, y = 0, width = 10, height = 10 }, Rect(20, 0, 10, 10)
    assert.is_false(carom.overlaps(box, Rect(10, 0, 5, 5)))
    local contact = carom.contact(box, Rect(8, -5, 9, 20))
    assert.same({ { x = -1, y = 0 }, 2 }, { contact.normal, contact.depth })
    assert.equal(10, carom.distance(box, wall))
    assert.equal(0.5, carom.sweep(box, 20, 0, wall).fraction)
    assert.equal(0.25, carom.sweep_both(box, 20, 0, wall, -20, 0).fraction)
    assert.same({ x = 20, y = 5 }, carom.raycast(0, 5, 40, 0, wall).point)
    assert.is_nil(carom.raycast(0, 5, -40, 0, wall))
    assert.same({ { x = -1, y = 0 }, { x = 1, y = 0 } }, { carom.push_apart(box, Rect(8, -5, 9, 20)) })
    assert.same({ { x = 0, y = 0 }, { x = 2, y = 0 } }, { carom.rebound({ 2, 0 }, { 0, 0 }, { -1, 0 }) })
  end)

  it("name the bad argument, at the caller's line", function()
    local _, message = pcall(function()
      Rect(0, "top", 1, 1)
    end)
    assert.matches('shapes_spec.lua:%d+: carom: y must be a number, but is "top"', message)
    assert.error_matches(function()
      Circle(0, 0, -1)
    end, "radius must be 0 or more")
    assert.error_matches(function()
      carom.overlaps(Circle(0, 0, 1), 7)
    end, "b must be a shape")
    assert.error_matches(function()
      carom.Polygon({ 0, 0, 9, 9, 9, 0, 0, 9 })
    end, "cross")
    assert.error_matches(function()
      Mask.full(-1, 2)
    end, "width must be a whole number")
  end)
end)

describe("masks", function()
  local full = Mask.full(8, 4)

  it("are made from pixels and shapes", function()
    assert.equal(0, Mask.empty(3, 3).count)
    assert.equal(1, Mask.from_alpha(2, 1, "\127\128").count)
    assert.equal(2, Mask.from_rgba(2, 1, "\0\0\0\9\0\0\0\255", 8).count)
    assert.is_true(Mask.from_color_key(2, 1, "\1\2\3\255\3\2\1\255", 0x010203):get(1, 0))
    assert.same({ x = 5, y = 6 }, Mask.from_shape(Rect(5, 6, 2, 2)).origin)
  end)

  it("give changed copies", function()
    local cut = full:erased(Rect(2, 0, 1, 4))
    assert.same(
      { 32, 28, 32, 31 },
      { full.count, cut.count, cut:filled(full).count, full:with_pixel(0, 0, false).count }
    )
    assert.same({ 2, 2 }, { #cut:parts(), #cut:frames(4, 4) })
    assert.is_false(cut:mirrored(true):get(5, 0))
    assert.same(
      { 16, 3, 2 },
      { full:scaled(2).width, full:cropped(0, 0, 3, 3).width, full:with_smoothing(2).smoothing }
    )
  end)

  it("measure themselves and their overlaps", function()
    local corner = Rect(6, 2, 9, 9)
    assert.same({ x = 4, y = 2 }, full:centroid())
    assert.same({ 4, 4 }, { #full:convex_hull().points, #full:outline(0).points })
    assert.is_nil(Mask.empty(3, 3):convex_hull())
    assert.same({ x = 6, y = 2 }, full:overlap_point(corner))
    assert.same(
      { 4, 4, 2 },
      { full:overlap_area(corner), full:overlap_mask(corner).count, full:overlap_bounds(corner).width }
    )
  end)
end)

describe("tile maps", function()
  it("keep their tiles' meaning", function()
    local ice = Tile(nil, { name = "ice", id = 7, properties = { friction = 0.5, tags = { "cold", true } } })
    local map = TileMap.from_rows({ "..", "#i" }, 16, { i = ice })
    assert.same({ "ice", 7, ice.properties }, { map:tile(1, 1).name, map:tile(1, 1).id, map:tile(1, 1).properties })
    assert.same({ friction = 0.5, tags = { "cold", true } }, ice.properties)
    assert.is_nil(map:tile(0, 0))
    assert.same({ column = 1, row = 0 }, map:cell_at(17, 3))
    assert.equal("ice", map:tiles_in(Rect(12, 16, 8, 4))[2].tile.name)
    assert.same(map:cells()[1].tile.name, map:tile(map:cells()[1].column, map:cells()[1].row).name)
    assert.same({ 2, 1 }, { #map:cells(), #map:with_tile(0, 1, nil):cells() })
  end)

  it("take tiles of any shapes", function()
    local parts = Tile(Rect(0, 0, 16, 2), { one_way = { 0, -1 } }):with(Tile({ Circle(8, 8, 2) })):shapes(16)
    assert.same({ { x = 0, y = -1 }, "circle" }, { parts[1].one_way, parts[2].shape.kind })
  end)
end)
