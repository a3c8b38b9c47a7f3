-- The game's pictures, fonts and colours. All but glow.png are Kenney's, and come with Arcade.

local art = {}

local SHOOTER = ":resources:images/space_shooter/"

art.ship = SHOOTER .. "playerShip1_blue.png"
art.life = SHOOTER .. "playerLife1_blue.png"
art.laser = SHOOTER .. "laserBlue01.png"
art.gem = ":resources:images/items/gemYellow.png"
art.font = ":resources:fonts/ttf/Kenney/Kenney_Future.ttf"

art.white = cc.c3b(235, 240, 255)
art.dim = cc.c3b(140, 150, 190)
art.blue = cc.c3b(90, 200, 255)
art.gold = cc.c3b(255, 205, 70)
art.fire = cc.c3b(255, 130, 50)

local METEORS = {
  tiny = { "tiny1", "tiny2" },
  small = { "small1", "small2" },
  medium = { "med1", "med2" },
  big = { "big1", "big2", "big3", "big4" },
}

---Pick one of the meteors of a size.
---@param size "tiny"|"small"|"medium"|"big"
---@return string
function art.meteor(size)
  local choices = METEORS[size]
  return SHOOTER .. "meteorGrey_" .. choices[math.random(#choices)] .. ".png"
end

---Make a soft patch of light.
---@param color Color
---@param diameter number
---@param opacity number?
---@return cc.Sprite
function art.glow(color, diameter, opacity)
  local glow = cc.Sprite:create("glow.png")
  glow:setBlendFunc(cc.blendFunc(gl.SRC_ALPHA, gl.ONE))
  glow:setContentSize(diameter, diameter)
  glow:setColor(color)
  glow:setOpacity(opacity or 255)
  return glow
end

return art
