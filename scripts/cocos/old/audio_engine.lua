-- The global AudioEngine: cc.SimpleAudioEngine's methods, as functions that are called with a dot.

local provide = require("lunarcade.cocos.provide")

local functions = {}

-- By how many arguments each passes on. Games call those that take none with a colon too.
for count, names in pairs({
  [0] = [[getInstance destroyInstance stopMusic pauseMusic resumeMusic rewindMusic willPlayMusic isMusicPlaying
    getMusicVolume getEffectsVolume stopAllEffects pauseAllEffects resumeAllEffects]],
  "preloadMusic setMusicVolume setEffectsVolume preloadEffect unloadEffect stopEffect pauseEffect resumeEffect",
  "playMusic playEffect",
}) do
  for name in string.gmatch(names, "%S+") do
    functions[name] = function(...)
      local engine = cc.SimpleAudioEngine:getInstance()
      return engine[name](engine, unpack({ ... }, 1, count))
    end
  end
end

provide(_G, { AudioEngine = functions })

return functions
