function love.conf(settings)
  settings.window.title, settings.window.width, settings.window.height = "carom", 640, 384
  settings.modules.audio, settings.modules.sound = false, false
end
