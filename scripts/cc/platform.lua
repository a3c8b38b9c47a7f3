-- The one cc.FileUtils and the one cc.Application.

local files = setmetatable({}, cc.FileUtils)
local application = setmetatable({}, cc.Application)
local notifies = true

---@return cc.FileUtils
function cc.FileUtils.getInstance() return files end

---Does nothing: there is always one.
function cc.FileUtils.destroyInstance() end

---Only stores the choice. A missing file is never shown in a pop-up.
---@param notify boolean
function cc.FileUtils:setPopupNotify(notify) notifies = notify and true or false end

---@return boolean
function cc.FileUtils:isPopupNotify() return notifies end

---@return cc.Application
function cc.Application.getInstance() return application end
