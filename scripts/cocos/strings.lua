-- The helpers that join `string`.

local provide = require("lunarcade.cocos.provide")

local find, gsub, sub = string.find, string.gsub, string.sub

local strings = {}

---Cut at each separator, which is plain text and no pattern. Empty pieces are kept.
---@param text any
---@param separator any
---@return string[]|false # false if the separator is empty
function strings.split(text, separator)
  text, separator = tostring(text), tostring(separator)
  if separator == "" then return false end
  local pieces, from = {}, 1
  repeat
    local at = find(text, separator, from, true)
    pieces[#pieces + 1] = sub(text, from, at and at - 1)
    from = at and at + #separator
  until not at
  return pieces
end

---@type fun(text: string): string
function strings.ltrim(text) return (gsub(text, "^[ \t\r\n]+", "")) end

---@type fun(text: string): string
function strings.rtrim(text) return string.reverse(strings.ltrim(string.reverse(text))) end

---@type fun(text: string): string
function strings.trim(text) return strings.rtrim(strings.ltrim(text)) end

---@type fun(text: string): string
function strings.ucfirst(text) return (gsub(text, "^%l", string.upper)) end

---Count the characters of UTF-8 text.
---@type fun(text: string): integer
function strings.utf8len(text) return (select(2, gsub(text, "[^\128-\191]", ""))) end

---Write a number with a comma between each three digits.
---@type fun(number: any): string
function strings.formatnumberthousands(number)
  local sign, digits, rest = string.match(tostring(tonumber(number) or 0), "^(-?)(%d*)(.*)$")
  local grouped = gsub(gsub(string.reverse(digits), "%d%d%d", "%0,"), ",$", "")
  return sign .. string.reverse(grouped) .. rest
end

local ENTITIES = { ["&"] = "&amp;", ['"'] = "&quot;", ["'"] = "&#039;", ["<"] = "&lt;", [">"] = "&gt;" }
local CHARACTERS = {}
for character, entity in pairs(ENTITIES) do
  CHARACTERS[entity] = character
end

---@type fun(text: string): string
function strings.htmlspecialchars(text) return (gsub(text, ".", ENTITIES)) end

---@type fun(html: string): string
function strings.restorehtmlspecialchars(html) return (gsub(html, "&#?%w+;", CHARACTERS)) end

---@type fun(text: string): string
function strings.nl2br(text) return (gsub(text, "\n", "<br />")) end

---Escape text so that HTML shows its spaces and lines as they are.
---@type fun(text: string): string
function strings.text2html(text)
  local spaces = { [" "] = "&nbsp;", ["\t"] = string.rep("&nbsp;", 4) }
  return strings.nl2br((gsub(strings.htmlspecialchars(text), "[ \t]", spaces)))
end

---Encode text as an HTML form does.
---@type fun(text: any): string
function strings.urlencode(text)
  local special = { [" "] = "+", ["\n"] = "%0D%0A" }
  return (gsub(tostring(text), "[^%w.-]", function(byte)
    return special[byte] or string.format("%%%02X", string.byte(byte))
  end))
end

---@type fun(text: string): string
function strings.urldecode(text)
  local bytes = gsub(gsub(text, "%+", " "), "%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end)
  return (gsub(bytes, "\r\n", "\n"))
end

provide(string, strings)
