-- Keep a file's locals shared between its new functions and the old closures that live on.

local changes = require("lunarcade.reload.changes")

local getupvalue, setupvalue, join = debug.getupvalue, debug.setupvalue, debug.upvaluejoin
local next, rawequal = next, rawequal

local variables = {}

---The variables that old closures cannot be joined to, since Lua 5.1 has no upvaluejoin.
---@type table<Variable, boolean>
local mirrored = setmetatable({}, { __mode = "k" })

---@param variable Variable
---@return any
function variables.read(variable)
  return (select(2, getupvalue(variable.places[1][1], variable.places[1][2])))
end

---@param variable Variable
---@param value any
function variables.write(variable, value)
  for _, place in ipairs(variable.places) do
    setupvalue(place[1], place[2], value)
  end
end

---Pass on what has been assigned to one of a variable's places to its others.
local function mirror()
  local idle = true
  for variable in next, mirrored do
    idle = false
    for index = 1, #variable.places do
      local _, value = getupvalue(variable.places[index][1], variable.places[index][2])
      if not rawequal(value, variable.last) and not changes.same(value, variable.last) then
        variable.last = value
        variables.write(variable, value)
        break
      end
    end
  end
  if idle then debug.sethook() end
end

---While it is on, the mirroring is done at every call and return.
---@param on boolean
function variables.set_mirroring(on)
  if on and next(mirrored) then
    debug.sethook(mirror, "cr")
  elseif debug.gethook() == mirror then
    debug.sethook()
  end
end

---Leave a mark in each place of some variables, by which a walk of the heap finds their users.
---@param heirs table<Variable, Variable> the old variable for each new one
---@return table<Place, Place[]>
function variables.mark(heirs)
  local marks = {}
  for _, earlier in next, heirs do
    for _, place in ipairs(earlier.places) do
      marks[place] = {}
      setupvalue(place[1], place[2], place)
    end
  end
  return marks
end

---Take the marks out again, and have the users that were found share the new variables.
---@param heirs table<Variable, Variable>
---@param marks table<Place, Place[]>
function variables.share(heirs, marks)
  for later, earlier in next, heirs do
    local home = later.places[1]
    variables.write(earlier, variables.read(later))
    for _, place in ipairs(earlier.places) do
      for _, user in ipairs(join and marks[place] or {}) do
        join(user[1], user[2], home[1], home[2])
      end
      if not join then later.places[#later.places + 1] = marks[place][1] end
    end
    mirrored[later], mirrored[earlier] = mirrored[earlier], nil
  end
end

---@param variable Variable
---@param is_assigned boolean whether the file's functions ever change it
function variables.keep_equal(variable, is_assigned)
  variable.last = variables.read(variable)
  mirrored[variable] = variable.places[2] and (is_assigned or mirrored[variable]) or nil
end

return variables
