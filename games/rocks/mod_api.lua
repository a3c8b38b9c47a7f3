-- What mods can do in Rocks. The engine runs this before it loads them.
--
-- The play scene also offers the layer "hud", and emits "wave" with { number } as each begins.

local enemies = require("parts.enemies")

local mods = lunarcade.mods

-- Something that flies in from wave `firstWave` on. It turns towards the ship by `agility`
-- degrees a second, and takes `hits` shots.
mods.declareRegistry("enemies", {
  image = "image", scale = "number", radius = "number", speed = "number", agility = "number",
  hits = "number", points = "number", firstWave = "number",
})

-- An entry in the title menu, and the scene that it pushes.
mods.declareRegistry("modes", { title = "string", scene = "scene" })

-- Emitted for whatever is destroyed. A handler may return other points.
mods.declareEvent("score", { points = "number", combo = "number", kind = "string" })

-- Returns how many enemies of a kind are in play.
mods.expose("countEnemies", enemies.count, { "string" })
