-- One sprite, for timing a game's start. An update comes once a frame has been shown.

local First = class("First", cc.Scene)

function First:ctor() require("dots").scatter(self) end

function First:update() print("shown") end

return First
