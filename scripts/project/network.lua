-- Libraries that projects require at start-up and may never use. Using one names what is missing.

local fail = require("lunarcade.bridge.trace").fail

local NETWORKING = {
  ["socket.ftp"] = true, ["socket.headers"] = true, ["socket.http"] = true, ["socket.smtp"] = true,
  ["socket.tp"] = true, ["socket.url"] = true, ltn12 = true, mime = true, ["mime.core"] = true,
}

table.insert(package.loaders, function(name)
  if not NETWORKING[name] then return nil end
  local function refuse(_, key)
    fail(name .. "." .. tostring(key) .. " is not implemented: Lunarcade has no support for networking")
  end
  return function() return setmetatable({}, { __index = refuse }) end
end)
