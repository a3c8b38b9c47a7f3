"""Act just before and just after a module's first import, whoever imports it."""

import copy
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class ImportWatch:
    """A finder that only wraps what the others find. It removes itself when it has acted."""

    def __init__(
        self, name: str, before: Callable[[], object], after: Callable[[], object]
    ) -> None:
        self._name, self._before, self._after = name, before, after

    def start(self) -> None:
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)

    def stop(self) -> None:
        if self in sys.meta_path:
            sys.meta_path.remove(self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name != self._name:
            return None
        specs = (other.find_spec(name, path) for other in sys.meta_path if other is not self)
        spec = next(filter(None, specs), None)
        if spec is None or (real := spec.loader) is None:
            return spec

        def execute(module: ModuleType) -> None:
            self.stop()
            self._before()
            real.exec_module(module)
            self._after()

        spec.loader = copy.copy(real)
        vars(spec.loader)["exec_module"] = execute
        return spec
