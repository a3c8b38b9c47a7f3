-- LuaSocket, of which only the clock is here.

local fail = require("lunarcade.bridge.trace").fail
local provide = require("lunarcade.cocos.provide")

local socket = { gettime = require("lunarcade.cocos.lib.clock") }

---@param name string
---@return function
local function refusal(name)
  return function() fail("socket." .. name .. ": networking is not supported; only socket.gettime is") end
end

for name in string.gmatch("bind connect newtry protect select sink skip sleep source tcp tcp6 try udp udp6", "%S+") do
  socket[name] = refusal(name)
end

socket.dns = {}
for name in string.gmatch("getaddrinfo gethostname tohostname toip", "%S+") do
  socket.dns[name] = refusal("dns." .. name)
end

provide(_G, { socket = socket })

return socket
