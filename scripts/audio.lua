-- The parts of `lunarcade.audio` and of cocos2d-x's two sound engines that are written in Lua.

local calls = require("lunarcade.bridge.calls")

local audio, playback, Engine = lunarcade.audio, calls.private.playback, ccexp.AudioEngine

---@param title string
---@param play fun(file: string, options: table?): integer
---@param known string the names of its options
---@return fun(file: string, options: table?): lunarcade.Playback
local function player(title, play, known)
  local is_known = {}
  for name in string.gmatch(known, "%a+") do
    is_known[name] = true
  end
  ---@return lunarcade.Playback
  return function(file, options)
    for name in pairs(type(options) == "table" and options or {}) do
      if not is_known[name] then
        calls.fail(title .. ": there is no option '" .. tostring(name) .. "'; there are " .. known)
      end
    end
    return playback(play(file, options))
  end
end

audio.play = player("lunarcade.audio.play", audio.play, "volume, loop, pitch, pan, fade, owner, keep, onFinish")
audio.playMusic = player("lunarcade.audio.playMusic", audio.playMusic, "volume, loop, fade, keep, onFinish")

local music_id, playing_ids = audio.music, audio.playing

---Return the track that is playing or paused.
---@return lunarcade.Playback?
function audio.music()
  local id = music_id()
  return id and playback(id)
end

---Return the sounds that are playing or paused, oldest first.
---@return lunarcade.Playback[]
function audio.playing()
  local found = playing_ids()
  for index, id in ipairs(found) do
    found[index] = playback(id)
  end
  return found
end

local simple = setmetatable({}, cc.SimpleAudioEngine)

---@return cc.SimpleAudioEngine
function cc.SimpleAudioEngine.getInstance() return simple end

cc.SimpleAudioEngine.sharedEngine = cc.SimpleAudioEngine.getInstance

---@class ccexp.AudioProfile limits on the sounds that are played with it
---@field name string
---@field maxInstances integer how many at once, or 0 for any number
---@field minDelay number the least seconds between two starts
ccexp.AudioProfile = {}

---@return ccexp.AudioProfile
function ccexp.AudioProfile.new() return { name = "", maxInstances = 0, minDelay = 0 } end

local default, profiles, play2d = ccexp.AudioProfile.new(), {}, Engine.play2d

---Play a sound and return its id, or -1 if the engine is off or a limit is reached.
---@param file string
---@param loop boolean?
---@param volume number?
---@param profile ccexp.AudioProfile?
---@return integer
function Engine:play2d(file, loop, volume, profile)
  profile = profile or default
  local id = play2d(self, file, loop, volume, profile)
  profiles[profile.name] = profile
  return id
end

---@return ccexp.AudioProfile
function Engine.getDefaultProfile() return default end

---@param which integer|string a sound's id, or a profile's name
---@return ccexp.AudioProfile?
function Engine:getProfile(which)
  return profiles[type(which) == "number" and calls.private.audioProfileOf(which) or which]
end
