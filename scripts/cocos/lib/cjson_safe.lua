-- The `cjson.safe` module, whose functions return nil and a message where cjson's raise.

local cjson = require("lunarcade.cocos.lib.cjson")

local safe = { null = cjson.null }

for _, name in ipairs({ "encode", "decode" }) do
  safe[name] = function(value)
    local ok, result = pcall(cjson[name], value)
    if ok then return result end
    return nil, result
  end
end

function safe.new() return safe end

return safe
