-- What the ordinary programs share: the images f0.png to f3.png as quads of one sheet, and lists.

local kit = { quads = {} }

local pixels = love.image.newImageData(16, 4)
pixels:mapPixel(function(x)
  local shift = 40 * math.floor(x / 4)
  return 1, (255 - shift) / 255, (135 + shift) / 255, 0.8
end)
kit.image = love.graphics.newImage(pixels)
for frame = 0, 3 do
  kit.quads[frame] = love.graphics.newQuad(4 * frame, 0, 4, 4, 16, 4)
end

---Add `dt` to the age of everything in a list, and drop what has reached the end of its life.
---@param list { age: number }[]
---@param dt number
---@param life number
function kit.age(list, dt, life)
  local kept = 0
  for index = 1, #list do
    local item = list[index]
    list[index], item.age = nil, item.age + dt
    if item.age < life then
      kept = kept + 1
      list[kept] = item
    end
  end
end

---@return table walker at a random place, with a random velocity
function kit.walker()
  local random = math.random
  return { x = random() * 800, y = random() * 600, vx = random() * 200 - 100, vy = random() * 200 - 100, age = 0 }
end

---@param walker table
---@param dt number
function kit.walk(walker, dt)
  walker.x, walker.y, walker.age = walker.x + walker.vx * dt, walker.y + walker.vy * dt, walker.age + dt
  if walker.x < 0 or walker.x > 800 then walker.vx = -walker.vx end
  if walker.y < 0 or walker.y > 600 then walker.vy = -walker.vy end
end

return kit
