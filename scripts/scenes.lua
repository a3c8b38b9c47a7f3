-- Load a file from scenes/, and make scenes from the class that it returns.

local calls = require("lunarcade.bridge.calls")
local objects = require("lunarcade.bridge.objects")
local system = require("lunarcade.std.system")
local trace = require("lunarcade.bridge.trace")
local wire = require("lunarcade.bridge.wire")

local error, setmetatable, type = error, setmetatable, type

---@param class any what a scene's file has returned
---@param file string
function system.check_scene_class(class, file)
  if type(class) ~= "table" or not (class.new or class.create) then
    error(file .. ": the file must return a class derived from cc.Scene, but it returns "
      .. (class == nil and "nothing" or "a " .. type(class))
      .. '; write local Name = class("Name", cc.Scene) and end with return Name', 0)
  end
end

---In a game's own runtime, reload/origins.lua notes more about the run.
---@param source string
---@param file string
---@param environment table
---@return Script
function system.run_scene_file(source, file, environment)
  return { exports = { (system.compile(source, file, environment)()) } }
end

---@param source string
---@param file string
---@return table # the run, by reference. Its environment lives as long as it does
function calls.entries.load_scene(source, file)
  local script = system.run_scene_file(source, file, setmetatable({}, { __index = system.globals }))
  system.check_scene_class(script.exports[1], file)
  return wire.pin(script)
end

---@param script Script
---@param args any
---@return cc.Node? # nil if the class does not make nodes
function calls.entries.make_scene(script, args)
  local class = script.exports[1]
  local scene
  if class.new then scene = class.new(args) else scene = class:create(args) end
  return objects.handles[scene] and scene or nil
end

---Call a method if the node has it. It is looked up each time, since scripts may replace it.
---@param node cc.Node
---@param name string
---@param ... any
function calls.entries.call_method(node, name, ...)
  local method = node[name]
  if type(method) ~= "function" then return end
  trace.latest = method
  method(node, ...)
end

---@param name string
function calls.entries.run_module(name) require(name) end
