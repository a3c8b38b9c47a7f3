-- Stand-ins for what cocos2d-x has and the engine lacks, so that using one gives an error that names it.
--
-- A bundled framework attaches helpers to many classes as it loads, so each must be a table. This
-- file is loaded last, and never replaces anything.

local fail = require("lunarcade.bridge.trace").fail
local objects = require("lunarcade.bridge.objects")

local find, gmatch, match = string.find, string.gmatch, string.match

local lacking = {}

---The stand-ins, tables and functions alike, each with what to say about it.
---@type table<table|function, string>
lacking.reasons = {}

---Every method that is lacking, with or without a stand-in: by class, then by name, what to say.
---@type table<string, table<string, string>>
lacking.methods = {}

local METHOD_FEATURES = {
  { "GLProgram", "custom GL programs" }, { "^onDraw", "custom GL programs" }, { "Matrix", "custom GL programs" },
  { "3D", "3D" }, { "Quat$", "3D" }, { "%lZ$", "3D" }, { "NavMesh", "3D" }, { "Camera", "3D" }, { "VR$", "3D" },
  { "AmplitudeRate", "grid effects" }, { "Console", "networking" },
}

---@param feature string
---@return string
local function reason_for(feature)
  return feature == "" and "not implemented" or "not implemented: Lunarcade has no support for " .. feature
end

---@param title string
---@param reason string
---@return function
local function refusal(title, reason)
  local function refuse() fail(title .. " is " .. reason) end
  lacking.reasons[refuse] = reason
  return refuse
end

---Return an `__index` that answers any name of a function. Constants, in capitals, stay nil.
---@param prefix string
---@param reason string
---@return function
local function any_function(prefix, reason)
  return function(_, key)
    if type(key) == "string" and find(key, "^_?%l") then return refusal(prefix .. key, reason) end
  end
end

---@param path string
---@param reason string
local function add_class(path, reason)
  local space, name = match(path, "^(%w+)%.(%w+)$")
  if not rawget(_G, space) then rawset(_G, space, {}) end
  if rawget(_G[space], name) ~= nil then return end
  local class = setmetatable({ [".isclass"] = true }, { __index = any_function(path .. ":", reason) })
  _G[space][name], lacking.reasons[class] = class, reason
end

---Whether games keep state of their own under such a name, as in `if self.isDirty then`.
---@param name string
---@return boolean
local function reads_as_a_field(name)
  return (find(name, "^%l+$") or find(name, "^is%u") or find(name, "^has%u")) ~= nil
end

---@param path string
---@param name string
local function add_method(path, name)
  local class = rawget(objects.classes, path)
  if not class or class[name] ~= nil and not lacking.reasons[class[name]] then return end
  local feature = ""
  for _, entry in ipairs(METHOD_FEATURES) do
    if find(name, entry[1]) then feature = entry[2] end
  end
  lacking.methods[path] = lacking.methods[path] or {}
  lacking.methods[path][name] = reason_for(feature)
  if not (objects.derives(class, cc.Node) and reads_as_a_field(name)) then
    class[name] = refusal(path .. ":" .. name, reason_for(feature))
  end
end

for feature, paths in pairs(require("lunarcade.cc.lacking.classes")) do
  for path in gmatch(paths, "%S+") do
    add_class(path, reason_for(feature))
  end
end

local owner
for word in gmatch(require("lunarcade.cc.lacking.methods"), "%S+") do
  if find(word, ".", 1, true) then owner = word else add_method(owner, word) end
end

for name in gmatch("kmGLPushMatrix kmGLPopMatrix kmGLTranslatef kmGLLoadMatrix", "%S+") do
  rawset(_G, name, refusal(name, reason_for("custom GL programs")))
end
for name in gmatch([[getInversed transformVector decompose multiply translate createRotationZ setIdentity
  createTranslation createRotation]], "%S+") do
  rawset(_G, "mat4_" .. name, refusal("cc.mat4." .. name, reason_for("3D"))) -- what a bundled cc.mat4 calls
end

setmetatable(gl, { __index = any_function("gl.", reason_for("custom GL programs")) })

return lacking
