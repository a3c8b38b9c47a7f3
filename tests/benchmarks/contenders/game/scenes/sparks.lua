-- A new emitter in every frame, whose 60 particles fly out at once and fade for half a second.

local Sparks = class("Sparks", cc.Scene)

function Sparks:update()
  local sparks = cc.ParticleSystemQuad:createWithTotalParticles(60)
  sparks:setTexture(cc.Director:getInstance():getTextureCache():addImage("f0.png"))
  sparks:setBlendAdditive(false)
  sparks:setDuration(0.02)
  sparks:setEmissionRate(6000)
  sparks:setLife(0.5)
  sparks:setSpeed(100)
  sparks:setSpeedVar(40)
  sparks:setAngleVar(180)
  sparks:setGravity(cc.p(0, -100))
  sparks:setStartSize(4)
  sparks:setEndSize(4)
  sparks:setStartColor(cc.c4f(1, 1, 1, 1))
  sparks:setEndColor(cc.c4f(1, 1, 1, 0))
  sparks:setAutoRemoveOnFinish(true)
  sparks:setPosition(80 + math.random() * 640, 80 + math.random() * 440)
  self:addChild(sparks)
end

return Sparks
