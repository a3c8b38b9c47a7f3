local kit = require("kit")

local program, tiles, tweens = {}, {}, {}

---@type fun(part: number): number
local function linear(part) return part end

---@type fun(part: number): number
local function sine_out(part) return math.sin(part * math.pi / 2) end

---@type fun(tile: table, key: string, to: number, seconds: number, ease: function, done: function)
local function tween(tile, key, to, seconds, ease, done)
  tweens[#tweens + 1] =
    { tile = tile, key = key, from = tile[key], to = to, seconds = seconds, age = 0, ease = ease, done = done }
end

---@param tile table
local function pop(tile)
  tile.busy = true
  tween(tile, "scale", 0, 0.2, linear, function()
    tile.frame, tile.scale, tile.y = math.random(0, 3), 2, tile.home - 60
    tween(tile, "y", tile.home, 0.4, sine_out, function() tile.busy = false end)
  end)
end

for index = 0, 899 do
  local x, y = 110 + index % 30 * 20, 70 + math.floor(index / 30) * 17
  tiles[index + 1] = { x = x, y = y, home = y, scale = 2, frame = math.random(0, 3) }
end

---@param dt number
function program.update(dt)
  for _ = 1, 15 do
    local tile = tiles[math.random(#tiles)]
    if not tile.busy then pop(tile) end
  end
  local running = tweens
  tweens = {}
  for _, each in ipairs(running) do
    each.age = each.age + dt
    each.tile[each.key] = each.from + (each.to - each.from) * each.ease(math.min(each.age / each.seconds, 1))
    if each.age >= each.seconds then
      each.done()
    else
      tweens[#tweens + 1] = each
    end
  end
end

function program.draw()
  for _, tile in ipairs(tiles) do
    love.graphics.draw(kit.image, kit.quads[tile.frame], tile.x, tile.y, 0, tile.scale, tile.scale, 2, 2)
  end
end

return program
