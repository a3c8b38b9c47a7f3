-- Contacts and their listeners, and the objects that stand for Python's worlds, bodies and so on.

local calls = require("lunarcade.bridge.calls")
local listeners = require("lunarcade.cc.listeners")
local wire = require("lunarcade.bridge.wire")

local private, fail, Handler, point = calls.private, calls.fail, cc.Handler, cc.p

---@alias PhysicsMaterial { density: number, restitution: number, friction: number }

---@param density number
---@param restitution number
---@param friction number
---@return PhysicsMaterial
function cc.PhysicsMaterial(density, restitution, friction)
  return { density = density, restitution = restitution, friction = friction }
end

cc.PHYSICSSHAPE_MATERIAL_DEFAULT = cc.PhysicsMaterial(0, 0.5, 0.5)
cc.PHYSICSBODY_MATERIAL_DEFAULT = cc.PhysicsMaterial(0.1, 0.5, 0.5)

-- lua/twins.py describes how long these live.
local twins = setmetatable({}, { __mode = "v" }) ---@type table<integer, table>
local collected = {} ---@type integer[]
local WATCHER = {}

---Tell Python of the twins that have been collected, and not made again since.
local function report_collected()
  local numbers, gone = collected, {}
  collected = {}
  for _, number in ipairs(numbers) do
    if not twins[number] then gone[#gone + 1] = number end
  end
  private.dropPhysicsObjects(gone)
end

---@param number integer
---@return table
calls.entries.physics_twin = function(number)
  local twin = twins[number]
  if not twin then
    twin = private.physicsObject(number)
    -- Before Lua 5.2 only a userdata can have a finalizer.
    twin[WATCHER] = newproxy(true)
    getmetatable(twin[WATCHER]).__gc = function() collected[#collected + 1] = number end
    twins[number] = twin
  end
  if collected[1] then report_collected() end
  return wire.pin(twin)
end

local Contact = cc.PhysicsContact ---@class cc.PhysicsContact

---@return cc.PhysicsShape
function Contact:getShapeA() return self._a end

---@return cc.PhysicsShape
function Contact:getShapeB() return self._b end

---@return integer # 1 to 4, for begin, pre-solve, post-solve and separate
function Contact:getEventCode() return self._code end

---@return string
function Contact:getEventName() return "PhysicsContactEvent" end

---@alias ContactData { normal: Point, points: Point[], count: integer, POINT_MAX: integer }

---@param numbers number[] the normal, and then the points
---@return ContactData
local function contact_data(numbers)
  local points = {}
  for index = 3, #numbers, 2 do
    points[#points + 1] = point(numbers[index], numbers[index + 1])
  end
  return { normal = point(numbers[1], numbers[2]), points = points, count = #points, POINT_MAX = 4 }
end

---Return where the shapes touch. The normal points from the first to the second.
---@return ContactData
function Contact:getContactData() return contact_data(self._data) end

---Return the data that this contact had before, if it has had any.
---@return ContactData?
function Contact:getPreContactData() return self._previous and contact_data(self._previous) end

local PreSolve = cc.PhysicsContactPreSolve ---@class cc.PhysicsContactPreSolve

for _, Solve in ipairs({ PreSolve, cc.PhysicsContactPostSolve }) do
  ---@return number
  function Solve:getFriction() return self._friction end

  ---@return number
  function Solve:getRestitution() return self._restitution end

  ---@return Point
  function Solve:getSurfaceVelocity() return point(self._surface.x, self._surface.y) end
end

---@param friction number for this step
function PreSolve:setFriction(friction)
  private.adjustContact(friction, self._restitution, self._surface, false)
  self._friction = friction
end

---@param restitution number for this step
function PreSolve:setRestitution(restitution)
  private.adjustContact(self._friction, restitution, self._surface, false)
  self._restitution = restitution
end

---@param velocity Point for this step
function PreSolve:setSurfaceVelocity(velocity)
  private.adjustContact(self._friction, self._restitution, velocity, false)
  self._surface = point(velocity.x, velocity.y)
end

---Let the shapes pass through each other until they have parted.
function PreSolve:ignore() private.adjustContact(self._friction, self._restitution, self._surface, true) end

local PHYSICS_CONTACT = 9 -- as Kind in lua/bindings/events.py
local PHASES = {
  contact = Handler.EVENT_PHYSICS_CONTACT_BEGIN, pre_solve = Handler.EVENT_PHYSICS_CONTACT_PRESOLVE,
  post_solve = Handler.EVENT_PHYSICS_CONTACT_POSTSOLVE, separate = Handler.EVENT_PHYSICS_CONTACT_SEPARATE,
}
local CODES = { contact = 1, pre_solve = 2, post_solve = 3, separate = 4 }
local SOLVES = { pre_solve = PreSolve, post_solve = cc.PhysicsContactPostSolve }

listeners.define(PHYSICS_CONTACT, PHASES, function(listener, phase, target, a, b, friction, restitution, x, y, ...)
  local contact = setmetatable({ _target = target, _code = CODES[phase], _a = a, _b = b }, Contact)
  contact._data, contact._previous = ...
  if not listener:hitTest(a, b) then return true, contact end
  local solve = SOLVES[phase]
    and setmetatable({ _friction = friction, _restitution = restitution, _surface = point(x, y) }, SOLVES[phase])
  local result = listeners.run(listener, phase, contact, solve)
  return result and result ~= 0, contact
end)

local Listener = cc.EventListenerPhysicsContact ---@class cc.EventListenerPhysicsContact

---@param class table
---@param test? fun(a: cc.PhysicsShape, b: cc.PhysicsShape): boolean
---@return cc.EventListenerPhysicsContact
local function make(class, test)
  local listener = listeners.make(class, PHYSICS_CONTACT)
  listener._test = test
  return listener
end

---@param class string
---@param wanted string
---@param a any
---@param b any
local function check_pair(class, wanted, a, b)
  if not (tolua.iskindof(a, wanted) and tolua.iskindof(b, wanted)) then
    fail(class .. ":create wants a " .. wanted .. " twice, got " .. tolua.type(a) .. " and " .. tolua.type(b))
  end
end

---@return cc.EventListenerPhysicsContact
function Listener.create() return make(Listener) end

---@param first cc.PhysicsBody
---@param second cc.PhysicsBody
---@return cc.EventListenerPhysicsContactWithBodies
function cc.EventListenerPhysicsContactWithBodies:create(first, second)
  check_pair("cc.EventListenerPhysicsContactWithBodies", "cc.PhysicsBody", first, second)
  return make(cc.EventListenerPhysicsContactWithBodies, function(a, b)
    a, b = a:getBody(), b:getBody()
    return a == first and b == second or a == second and b == first
  end)
end

---@param first cc.PhysicsShape
---@param second cc.PhysicsShape
---@return cc.EventListenerPhysicsContactWithShapes
function cc.EventListenerPhysicsContactWithShapes:create(first, second)
  check_pair("cc.EventListenerPhysicsContactWithShapes", "cc.PhysicsShape", first, second)
  return make(cc.EventListenerPhysicsContactWithShapes, function(a, b)
    return a == first and b == second or a == second and b == first
  end)
end

---@param group integer
---@return cc.EventListenerPhysicsContactWithGroup
function cc.EventListenerPhysicsContactWithGroup:create(group)
  if type(group) ~= "number" then
    fail("cc.EventListenerPhysicsContactWithGroup:create: argument 1 (group) must be a number, got " .. type(group))
  end
  return make(cc.EventListenerPhysicsContactWithGroup, function(a, b)
    return a:getGroup() == group or b:getGroup() == group
  end)
end

---Whether this listener would hear of a contact between two shapes.
---@param a cc.PhysicsShape
---@param b cc.PhysicsShape
---@return boolean
function Listener:hitTest(a, b) return not self._test or self._test(a, b) end

---Set the function for one phase. That for begin or pre-solve returns whether the shapes collide.
---@param callback fun(contact: cc.PhysicsContact, solve: cc.PhysicsContactPreSolve?): boolean?
---@param which integer one of cc.Handler.EVENT_PHYSICS_CONTACT_*
function Listener:registerScriptHandler(callback, which)
  cc.EventListener.registerScriptHandler(self, callback, which)
  self._name = "" -- which, for this kind of listener, tells Python the phases to send
  for phase, key in pairs(PHASES) do
    if self._handlers[key] then self._name = self._name .. " " .. phase end
  end
  if self._id then private.hearContacts(self._id, self._name) end
end

---@return cc.EventListenerPhysicsContact
function Listener:clone()
  local copy = cc.EventListener.clone(self)
  copy._test = self._test
  return copy
end
