-- Three guards patrol a yard. Move with the arrow keys, and click to throw a pebble.
-- Run it from the package: love examples/love

local ffi = require("ffi")

io.stdout:setvbuf("line")

-- Your own game would keep these three files beside its main.lua.
local PACKAGE = love.filesystem.getSource() .. "/../../"
local LIBRARIES = { Windows = "bin/watchkeep.dll", OSX = "lib/libwatchkeep.dylib" }
local header = assert(io.open(PACKAGE .. "include/watchkeep.h")):read("*a")
local library = PACKAGE .. (LIBRARIES[ffi.os] or "lib/libwatchkeep.so")
local wk = dofile(PACKAGE .. "lua/watchkeep.lua")(header, library)

local LEVEL = [[
####################
#P.....#...........#
#......#..S....##..#
#..##..#.......##..#
#..##..............#
#......####..###...#
#......#.......#...#
###..###...S...#...#
#..............#.S.#
#..###..####.......#
#..................#
####################
---
guards = [
    { at = [10, 2], squad = 1, route = [{ at = [18, 1], pause = 1000 }, { at = [13, 4] }] },
    { at = [11, 7], squad = 1, route = [{ at = [2, 8], pause = 1500 }] },
    { at = [17, 8], squad = 1, route = [{ at = [7, 10], pause = 1500 }] },
]
]]
local TILE, TICK, SPEED, RADIUS = 40, 1 / 60, 170, 12

local world, grid, thief = ffi.new("WkWorldId"), ffi.new("WkGridId"), ffi.new("WkTargetId")
local size, player, count = ffi.new("WkCell"), ffi.new("WkVec2"), ffi.new("size_t[1]")
local guards, positions, intents = ffi.new("WkAgentId[8]"), ffi.new("WkVec2[8]"), ffi.new("WkIntent[8]")
local events, outline = ffi.new("WkEvent[64]"), ffi.new("WkVec2[1024]")
local guard_count, unplayed_seconds = 0, 0
---@type { x: number, y: number, age: number }?
local pebble

function love.load()
    local level, behavior, items = ffi.new("WkLevelId"), ffi.new("WkBehaviorId"), ffi.new("WkItem[16]")
    wk.level_parse(LEVEL, #LEVEL, level)
    wk.level_grid(level, 0, grid)
    wk.grid_size(grid, size)
    local def = wk.default_world_def()
    def.grid, def.cell_size = grid, TILE
    wk.world_create(def, world)
    wk.level_furnish(level, world)

    wk.behavior_stock("guard", behavior)
    wk.level_items(level, items, 16, count)
    for i = 0, tonumber(count[0]) - 1 do
        if items[i].kind == wk.ITEM_KIND_START then
            wk.world_cell_center(world, items[i].cell, player)
        elseif items[i].kind == wk.ITEM_KIND_SENTRY then
            wk.level_add_sentry(level, world, 0, items[i].cell, behavior, guards[guard_count])
            wk.world_cell_center(world, items[i].cell, positions[guard_count])
            guard_count = guard_count + 1
        end
    end
    wk.world_add_target(world, player, thief)
    wk.behavior_destroy(behavior)
    wk.level_destroy(level)
end

---@param x number
---@param y number
---@return boolean
local function is_wall(x, y)
    local terrain = ffi.new("WkTerrain[1]")
    wk.grid_terrain(grid, { math.floor(x / TILE), math.floor(y / TILE) }, terrain)
    return terrain[0] == wk.TERRAIN_WALL
end

---@param dx number
---@param dy number
local function move_player(dx, dy)
    local x, y = player.x + dx, player.y + dy
    for _, corner in ipairs({ { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } }) do
        if is_wall(x + corner[1] * RADIUS, y + corner[2] * RADIUS) then
            return
        end
    end
    player.x, player.y = x, y
end

---@param less string
---@param more string
---@return integer
local function axis(less, more)
    return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

local function tick()
    move_player(axis("left", "right") * SPEED * TICK, 0)
    move_player(0, axis("up", "down") * SPEED * TICK)
    wk.world_set_target_position(world, thief, player)
    wk.world_step(world)

    wk.world_intents(world, guards, intents, guard_count)
    for i = 0, guard_count - 1 do
        positions[i].x = positions[i].x + intents[i].velocity.x * TICK
        positions[i].y = positions[i].y + intents[i].velocity.y * TICK
    end
    wk.world_set_agent_positions(world, guards, positions, guard_count)

    wk.world_events(world, events, 64, count)
    for i = 0, tonumber(count[0]) - 1 do
        if events[i].kind == wk.EVENT_KIND_STATE_CHANGED then
            print("A guard begins to " .. ffi.string(events[i].name) .. ".")
        end
    end
end

---@param seconds number
function love.update(seconds)
    unplayed_seconds = math.min(unplayed_seconds + seconds, 0.25)
    while unplayed_seconds >= TICK do
        unplayed_seconds = unplayed_seconds - TICK
        tick()
    end
    if pebble then
        pebble.age = pebble.age + seconds
    end
end

---@param x number
---@param y number
function love.mousepressed(x, y)
    wk.world_make_noise(world, { x, y }, nil)
    pebble = { x = x, y = y, age = 0 }
end

---@param key string
function love.keypressed(key)
    if key == "escape" then
        love.event.quit()
    end
end

---@param index integer
local function draw_guard(index)
    local guard, x, y = ffi.new("WkAgent"), positions[index].x, positions[index].y
    wk.world_agent(world, guards[index], guard)
    local calm = 1 - guard.suspicion
    wk.agent_sight_outline(world, guard.id, 1, outline, 1024, count)
    love.graphics.setColor(1, 0.3 + 0.6 * calm, 0.35, 0.16)
    for i = 0, tonumber(count[0]) - 1 do
        local one, other = outline[i], outline[(i + 1) % count[0]]
        love.graphics.polygon("fill", x, y, one.x, one.y, other.x, other.y)
    end
    love.graphics.setColor(0.95, 0.3 + 0.5 * calm, 0.3)
    love.graphics.circle("fill", x, y, 15)
    love.graphics.setColor(0.1, 0.1, 0.15)
    love.graphics.circle("fill", x + guard.intent.facing.x * 8, y + guard.intent.facing.y * 8, 4)
    love.graphics.setColor(1, 1, 1)
    love.graphics.printf(ffi.string(guard.state), math.floor(x) - 50, math.floor(y) - 33, 100, "center")
end

function love.draw()
    for y = 0, (size.y - 1) * TILE, TILE do
        for x = 0, (size.x - 1) * TILE, TILE do
            local shade = is_wall(x, y) and 0.38 or (x + y) / TILE % 2 * 0.015 + 0.13
            love.graphics.setColor(shade * 0.85, shade, shade * 1.25)
            love.graphics.rectangle("fill", x, y, TILE, TILE)
        end
    end
    for index = 0, guard_count - 1 do
        draw_guard(index)
    end
    if pebble then
        love.graphics.setColor(1, 1, 1, 1 - pebble.age)
        love.graphics.circle("line", pebble.x, pebble.y, 4 + pebble.age * 120)
    end
    love.graphics.setColor(0.35, 0.8, 0.95)
    love.graphics.circle("fill", player.x, player.y, RADIUS)
    love.graphics.setColor(1, 1, 1)
    love.graphics.print("Arrow keys: move    Click: throw a pebble", TILE, 13)
end
