-- luaj and luaoc, which games require on every platform and call only on phones.

local fail = require("lunarcade.bridge.trace").fail

return {
  callStaticMethod = function() fail("callStaticMethod: calls into Java and Objective-C are not supported") end,
}
