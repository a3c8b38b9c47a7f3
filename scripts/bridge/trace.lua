-- Say where in the game's own code something happened. The engine's frames are left out.

local getinfo, type, tostring, pcall, error = debug.getinfo, type, tostring, pcall, error
local sub, match = string.sub, string.match

local trace = {}

local MAX_LEVELS, MAX_TEXT = 60, 10000

---@alias Frame [string, integer, string] the file, the line and the function's name

---@param info table from debug.getinfo
---@return boolean
local function is_engine(info)
  return sub(info.source, 1, 12) == "@[lunarcade]"
end

---@param info table
---@return boolean
local function is_game(info)
  return info.currentline > 0 and not is_engine(info)
end

---@param info table
---@return string
local function file_of(info)
  return match(info.source, "^@(.*)") or info.short_src
end

---Return the file and line at which the game has called the engine.
---@return string?
function trace.place()
  for level = 2, MAX_LEVELS do
    local info = getinfo(level, "Slf")
    if not info or info.func == trace.boundary then return nil end
    if is_game(info) then return file_of(info) .. ":" .. info.currentline end
  end
end

---Raise an error at the line of the game that called the engine.
---@param message string
function trace.fail(message)
  local place = trace.place()
  error(place and place .. ": " .. message or message, 0)
end

---Return the frame at which a function of the game starts.
---@param callee function
---@return Frame?
function trace.start_of(callee)
  local info = getinfo(callee, "S")
  if info.linedefined > 0 and not is_engine(info) then return { file_of(info), info.linedefined, "" } end
end

---The game's function that the engine's Lua called last, to blame if an error leaves no frames.
---@type function?
trace.latest = nil

---Called with an error that nothing has caught, while its stack still stands.
---@type function?
trace.on_error = nil

-- The frames of a coroutine that died, kept while its error passes to the one that resumed it.
local passing_error, passing_frames

---Collect the game's frames, innermost first, as far as the nearest call from Python.
---@param err any the error that is being raised
---@param thread thread? a dead coroutine; the running one if nil
---@return Frame[] frames
---@return string? called the engine function in which the error was raised, if any
function trace.frames(err, thread)
  local frames = rawequal(passing_error, err) and passing_frames or {}
  passing_error, passing_frames = nil, nil
  local called, callee
  for level = thread and 0 or 2, MAX_LEVELS do
    local info
    if thread then info = getinfo(thread, level, "Slnf") else info = getinfo(level, "Slnf") end
    if not info or info.func == trace.boundary then break end
    -- A function is named after the variable that its caller used, and ours mean nothing to a game.
    if callee and not is_game(info) then callee[3] = "" end
    callee = nil
    if is_game(info) then
      callee = { file_of(info), info.currentline, sub(info.name or "", 1, 100) }
      frames[#frames + 1] = callee
    elseif #frames == 0 and is_engine(info) then
      called = info.name
    end
  end
  return frames, called
end

---Raise a dead coroutine's error in the running one, keeping its frames for the traceback.
---@param thread thread
---@param err any
function trace.rethrow(thread, err)
  local frames = trace.frames(err, thread)
  passing_error, passing_frames = err, frames
  error(err, 0)
end

---Put any error value into words.
---@param err any
---@return string
function trace.text(err)
  if type(err) == "string" then return sub(err, 1, MAX_TEXT) end
  local ok, text = pcall(function()
    local plain = type(err) == "table" and not getmetatable(err)
    return tostring(plain and (err.message or err.msg) or err)
  end)
  return ok and type(text) == "string" and sub(text, 1, MAX_TEXT) or "an error that cannot be shown"
end

return trace
