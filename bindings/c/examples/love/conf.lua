---@param settings table
function love.conf(settings)
    settings.window.title = "Watchkeep in LÖVE"
    settings.window.width, settings.window.height = 800, 480
    settings.modules.audio = false
end
