-- Straight-line code that waits: a coroutine owned by a node, on that node's time.

local calls = require("lunarcade.bridge.calls")
local trace = require("lunarcade.bridge.trace")

local private, fail = calls.private, calls.fail
local create, resume, running = coroutine.create, coroutine.resume, coroutine.running
local status, yield = coroutine.status, coroutine.yield

local current ---@type thread? the task that is running
local WAITING = {} -- tells one of the waits below from a plain coroutine.yield()

---Run a function as a task of a node: at once if the node is running, or else when it is.
---The task pauses with the node's scene, and ends at the node's cleanup.
---@param node cc.Node
---@param body fun(node: cc.Node)
---@return integer # an id for lunarcade.cancel
function lunarcade.startTask(node, body)
  if not tolua.iskindof(node, "cc.Node") or type(body) ~= "function" then
    fail("lunarcade.startTask wants a node and a function, got " .. tolua.type(node) .. " and " .. type(body))
  end
  local thread
  return private.startTask(node, function(...)
    -- One that has failed is begun again once its file is mended.
    if not thread or status(thread) == "dead" then thread = create(function() body(node) end) end
    local outer = current
    current, trace.latest = thread, body
    local ok, first, request = resume(thread, ...)
    current = outer
    if not ok then trace.rethrow(thread, first) end
    if status(thread) == "dead" then return nil end
    return first == WAITING and request or private.seconds(0)
  end)
end

---@param call string
---@param request table
---@return any
local function await(call, request)
  if not current or running() ~= current then
    fail("lunarcade." .. call .. " can only wait inside a function given to lunarcade.startTask")
  end
  local ok, value = yield(WAITING, request)
  if not ok then fail("lunarcade." .. call .. ": " .. value) end
  return value
end

---Let the node's time pass.
---@param seconds number? until the next frame if left out
function lunarcade.wait(seconds)
  await("wait", private.seconds(seconds or 0))
end

---Wait until an action ends, as in `lunarcade.waitForAction(node:runAction(action))`.
---@param action cc.Action
---@return boolean # false if it was stopped
function lunarcade.waitForAction(action)
  if not tolua.iskindof(action, "cc.Action") or not action._serial then
    fail("lunarcade.waitForAction wants what runAction returns, got "
      .. (tolua.iskindof(action, "cc.Action") and "an action that has not been run" or tolua.type(action)))
  end
  return (await("waitForAction", private.actionEnd(action._serial)))
end

---Wait until a sound ends, as in `lunarcade.waitForSound(lunarcade.audio.play("line.ogg"))`.
---@param playback lunarcade.Playback
---@return boolean # false if it was stopped
function lunarcade.waitForSound(playback)
  if getmetatable(playback) ~= lunarcade.Playback then
    fail("lunarcade.waitForSound wants what lunarcade.audio.play returns, got " .. tolua.type(playback))
  end
  return (await("waitForSound", playback))
end

---Wait for the next custom event of a name.
---@param name string
---@return any # the event's data
function lunarcade.waitForEvent(name)
  local details = await("waitForEvent", private.event(name))
  if details[1] then return calls.entries.event_data(details[1]) end
  return details[2]
end

---Push a scene, and wait until it has left and this task's scene has resumed.
---@param scene cc.Scene|cc.TransitionScene
---@return any # what it gave to lunarcade.close, or nil if it was just popped
function lunarcade.ask(scene)
  return (await("ask", private.question(scene)))
end
