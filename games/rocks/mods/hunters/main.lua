-- A new enemy, and a warning on the screen while any is about.

mod.add("enemies", "hunter", {
  image = ":resources:images/space_shooter/playerShip3_orange.png",
  scale = 0.5, radius = 20, speed = 115, agility = 70, hits = 3, points = 300, firstWave = 2,
})

mod.onLayer("hud", function(layer)
  local warning = cc.Label:createWithTTF("", ":resources:fonts/ttf/Kenney/Kenney_Future.ttf", 18)
  warning:setColor(cc.c3b(255, 110, 70))
  warning:setPosition(cc.Director:getInstance():getWinSize().width / 2, 28)
  local dim = cc.FadeTo:create(0.4, 90)
  warning:runAction(cc.RepeatForever:create(cc.Sequence:create(dim, cc.FadeIn:create(0.4))))
  layer:addChild(warning)

  lunarcade.every(layer, 0.25, function()
    local count = mod.game.countEnemies("hunter")
    warning:setString(count == 0 and "" or count == 1 and "HUNTER NEAR" or count .. " HUNTERS NEAR")
  end)
end)

-- A hunter is worth double at the end of a long combo.
mod.on("score", function(score)
  if score.kind == "hunter" and score.combo >= 4 then
    score.points = score.points * 2
    return score
  end
end)
