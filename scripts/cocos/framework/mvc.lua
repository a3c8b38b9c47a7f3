-- The "mvc" package.

return { AppBase = require("packages.mvc.AppBase"), ViewBase = require("packages.mvc.ViewBase") }
