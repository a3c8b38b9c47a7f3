-- `audio`: cc.SimpleAudioEngine, with "sound" for "effect".

require("lunarcade.cocos.basics")

local engine = require("lunarcade.cocos.old.audio_engine")

local audio = { stopAllEffects = engine.stopAllEffects }

for name in string.gmatch([[getMusicVolume preloadMusic stopMusic pauseMusic resumeMusic rewindMusic isMusicPlaying
  getSoundsVolume pauseAllSounds resumeAllSounds stopAllSounds]], "%S+") do
  audio[name] = engine[string.gsub(name, "Sound", "Effect")]
end

-- Games pass these the handle of a sound that never started, so nil is reported and no more.
for name in string.gmatch("playSound pauseSound resumeSound stopSound preloadSound unloadSound", "%S+") do
  local call = engine[string.gsub(name, "Sound", "Effect")]
  audio[name] = function(sound, loop)
    if sound then return call(sound, loop == true) end
    _G.printLog("ERR", "audio.%s was given no sound", name)
  end
end

---@param file string
---@param loop boolean? true if left out
function audio.playMusic(file, loop) engine.playMusic(file, loop ~= false) end

---@param volume number from 0 to 1
function audio.setMusicVolume(volume) engine.setMusicVolume(tonumber(volume) or 0) end

---@param volume number from 0 to 1
function audio.setSoundsVolume(volume) engine.setEffectsVolume(tonumber(volume) or 0) end

return audio
