-- The test appends this to the platformer's main.lua. It plays the game by its keys, a tick a frame.
local script = {
  { 26, "right" },
  { 1, "space" },
  { 45 },
  { 30, "down" },
  { 145, "right" },
  { 60 },
  { 25, "right" },
  { 150 },
  { 1, "space" },
  { 52, "left" },
  { 30, "right" },
}
local update, print_text, key, shown = love.update, love.graphics.print, nil, nil

function love.keyboard.isDown(name)
  return name == key
end

function love.graphics.print(text, ...)
  shown = text
  print_text(text, ...)
end

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

love.update = coroutine.wrap(function()
  for _, step in ipairs(script) do
    key = step[2]
    for _ = 1, step[1] do
      update(1 / 60)
    end
    coroutine.yield()
  end
  love.graphics.captureScreenshot(function(image)
    local red, green, blue = image:getPixel(100, 320)
    assert(red + green + blue > 0, "the floor's outline is drawn")
    assert(require("carom").Mask.from_image_data(image).count == 640 * 384)
    assert(shown == "You win!", shown)
    print("1 passed, 0 failed")
    love.event.quit(0)
  end)
  while true do
    coroutine.yield()
  end
end)
