"""The Lua API, a file per topic. Importing one declares it. cocos2d-x's quirks stay in here."""

import importlib
import pkgutil

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
