"""Bring a live Python module into line with its saved text.

Functions get their new code in place. Of the other statements only those run that are new or
edited, or that use a name which has got a new value. So state stays, and nothing registers twice.
"""

import __future__

import ast
import copy
import logging
import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import is_dataclass
from importlib.util import resolve_name
from itertools import chain
from types import ModuleType
from typing import Any

from lunarcade.core.typed_data import field_names
from lunarcade.reload.python_classes import (
    can_become,
    copy_class,
    is_built_from_fields,
    keep_members,
)
from lunarcade.reload.python_functions import assign, live_functions, swap_code
from lunarcade.reload.python_statements import (
    Function,
    added_to,
    added_to_by_functions,
    assigned_by,
    bound_names,
    evaluated,
    head_of,
    heading,
    names_in,
    one_name_each,
    outline,
    split_main,
)

log = logging.getLogger("lunarcade")

_NOT_ATTRIBUTES = {"__classcell__", "__classdictcell__", "__qualname__", "__reopen__", "__module__"}
_FIELDS = "<fields>"  # among renewed names, stands for all the fields of a class
_ABSENT = object()
_DATA = dict, list, tuple, set, frozenset, str, int, float


class ModuleEdit:
    """`renewed` holds, for each module by name, the names that have got new values so far.

    Among them `Ship.SPEED` is a class's attribute, and `make()` what an edited function returns.
    """

    def __init__(self, module: ModuleType, renewed: dict[str, set[str]], undo: ExitStack) -> None:
        self._module, self._names, self._undo = module, vars(module), undo
        self._renewed, self._own = renewed, renewed.setdefault(module.__name__, set())
        self._file, self._flags = str(module.__file__), 0
        self._growing: set[str] = set()  # the names that hold the game's progress
        #: The lines of the callbacks that keep their old code.
        self.missed: set[int] = set()
        #: Whether the save reaches statements of a main file that cannot run again.
        self.needs_restart = False

    def apply(self, old_source: bytes, new_source: bytes) -> None:
        old, new = (ast.parse(source, self._file) for source in (old_source, new_source))
        code = self._compile(new)
        self._flags = code.co_flags & __future__.annotations.compiler_flag
        self._undo.callback(self._restore, dict(self._names))
        if old_source != new_source:
            renamed = self._follow_renaming(old.body, new.body)
            self.missed = swap_code(self._module, self._compile(old), code, renamed, self._undo)
        self._growing = added_to_by_functions(new)
        if self._module.__name__ == "__main__":
            (old.body, earlier), (new.body, later) = split_main(old), split_main(new)
            self._update(old.body, new.body, [])
            self.needs_restart = outline(earlier) != outline(later) or self._is_stale(later)
        else:
            self._update(old.body, new.body, [])

    def _follow_renaming(self, old: list[ast.stmt], new: list[ast.stmt]) -> dict[str, str]:
        """If one class has gone and a like one has come, give the live class the new name."""
        before, after = (
            {each.name: outline(each.bases) for each in body if isinstance(each, ast.ClassDef)}
            for body in (old, new)
        )
        gone, come = before.keys() - bound_names(new), after.keys() - self._names.keys()
        if len(gone) == len(come) == 1:
            kind, name = self._names.get(earlier := gone.pop()), come.pop()
            if isinstance(kind, type) and before[earlier] == after[name]:
                self._names[name] = kind
                for attribute in "__name__", "__qualname__":
                    assign(kind, attribute, name, self._undo)
                return {earlier: name}
        return {}

    def _restore(self, names: dict[str, Any]) -> None:
        self._names.clear()
        self._names.update(names)

    def _compile(self, tree: ast.Module | ast.Expression) -> Any:
        mode = "exec" if isinstance(tree, ast.Module) else "eval"
        return compile(tree, self._file, mode, self._flags, dont_inherit=True)

    def _update(self, old: list[ast.stmt], new: list[ast.stmt], classes: list[type]) -> None:
        """Update the module's body or, inside `classes`, that of the last of them."""
        scope = vars(classes[-1]) if classes else self._names
        old, new = [*one_name_each(old)], [*one_name_each(new)]
        unmatched: dict[object, list[ast.stmt]] = {}
        for statement in old:
            unmatched.setdefault(heading(statement), []).append(statement)
        for at, statement in enumerate(new):
            alike = unmatched.get(heading(statement))
            earlier = alike.pop(0) if alike else None
            if earlier is not None and self._must_run_again(statement, classes, scope):
                earlier = None
            if isinstance(statement, ast.ImportFrom):
                self._import_news(statement)
            if isinstance(statement, ast.ClassDef):
                self._update_class(earlier, statement, classes, scope)
            elif earlier is None:
                if not classes:
                    self._start_afresh(added_to(statement), new[:at])
                self._run(statement, classes)
            elif isinstance(statement, Function) and isinstance(earlier, Function):
                self._update_defaults(earlier, statement, classes, scope)
                if ast.dump(earlier) != ast.dump(statement):
                    self._forget_results(statement.name, classes, scope)
        for statement in () if classes else chain(*unmatched.values()):
            self._start_afresh(added_to(statement), new)
        for name in (bound_names(old) - bound_names(new)) & scope.keys():
            if classes:
                self._undo.callback(setattr, classes[-1], name, scope[name])
            delattr(classes[-1] if classes else self._module, name)

    def _start_afresh(self, names: set[str], earlier: list[ast.stmt]) -> None:
        """Build again, from its assignment on, each value that would be added to twice."""
        names, started = names - self._own - self._growing, set[str]()
        for statement in earlier if names else ():
            started |= assigned_by(statement) & names
            if started & names_in([statement]) and not isinstance(
                statement, Function | ast.ClassDef
            ):
                self._run(statement, [])

    def _forget_results(self, name: str, classes: list[type], scope: Mapping[str, Any]) -> None:
        self._own.add(f"{_prefix(classes)}{name}()")
        function = getattr(scope.get(name), "__func__", scope.get(name))
        if hasattr(type(function), "cache_clear"):
            function.cache_clear()  # type: ignore[union-attr]

    def _must_run_again(
        self, statement: ast.stmt, classes: list[type], scope: Mapping[str, Any]
    ) -> bool:
        # Any other result may stand for something that the call has started, as a timer does.
        values = (scope.get(name) for name in assigned_by(statement))
        takes_results = any(isinstance(value, _DATA) or is_dataclass(value) for value in values)
        return self._is_stale(head_of(statement), _prefix(classes), takes_results)

    def _is_stale(self, nodes: Sequence[ast.AST], prefix: str = "", calls: bool = False) -> bool:
        """`prefix` names the class that `nodes` are in. `calls` counts edited functions too."""
        for node in evaluated(nodes) if any(self._renewed.values()) else ():
            match node:
                case ast.Name(name) if {name, prefix + name} & self._own:
                    return True
                case ast.Attribute() if self._is_renewed(ast.unparse(node)):
                    return True
                case ast.Call(callee) if calls and self._is_renewed(f"{ast.unparse(callee)}()"):
                    return True
                case ast.ImportFrom(names=aliases):
                    news, names = self._news_for(node), {alias.name for alias in aliases}
                    if news & names or (news and "*" in names):
                        return True
        return False

    def _is_renewed(self, dotted: str) -> bool:
        owner, (first, _, rest) = self._module, dotted.partition(".")
        while rest and isinstance(vars(owner).get(first), ModuleType):
            owner, dotted, (first, _, rest) = vars(owner)[first], rest, rest.partition(".")
        return dotted in self._renewed.get(owner.__name__, ())

    def _news_for(self, statement: ast.ImportFrom) -> set[str]:
        source = "." * statement.level + (statement.module or "")
        return self._renewed.get(resolve_name(source, self._module.__package__), set())

    def _import_news(self, statement: ast.ImportFrom) -> None:
        """Note what is new about the classes and functions that a statement imports."""
        for news in [*self._news_for(statement)]:
            name, *rest = re.split(r"([.(])", news, maxsplit=1)
            for alias in statement.names if rest else ():
                if alias.name in (name, "*"):
                    self._own.add("".join([alias.asname or name, *rest]))

    def _run(self, statement: ast.stmt, classes: list[type]) -> None:
        """Run a statement where it stands: in the module, or in the bodies of live classes."""
        scope, before = self._names, dict(self._names)
        if classes:
            self._own.update(_prefix(classes) + name for name in assigned_by(statement))
        for kind in reversed(classes):
            reopened: Any = ast.parse("class _(metaclass=__reopen__): pass").body[0]
            for part in ast.walk(reopened):
                ast.copy_location(part, statement)
            reopened.name, reopened.body = kind.__name__, [statement]
            statement, scope = reopened, {"__reopen__": _Reopener(classes, self._undo)}
        exec(self._compile(ast.Module([statement], [])), self._names, scope)
        self._own.update(
            name for name, value in self._names.items() if before.get(name, _ABSENT) is not value
        )

    def _update_defaults(
        self, old: Function, new: Function, classes: list[type], scope: Mapping[str, Any]
    ) -> None:
        is_stale = self._is_stale([new.args], _prefix(classes), calls=True)
        if outline(old.args) == outline(new.args) and not is_stale:
            return
        parameters = copy.deepcopy(new.args)
        for node in ast.walk(parameters):
            if isinstance(node, ast.arg):
                node.annotation = None
        blank = ast.Expression(ast.copy_location(ast.Lambda(parameters, ast.Constant(0)), new))
        model = eval(self._compile(ast.fix_missing_locations(blank)), self._names, dict(scope))
        place = self._file, new.name, min(node.lineno for node in (new, *new.decorator_list))
        for function in live_functions(self._module):
            code = function.__code__
            if (code.co_filename, code.co_name, code.co_firstlineno) == place:
                for name in "__defaults__", "__kwdefaults__":
                    assign(function, name, getattr(model, name), self._undo)

    def _update_class(
        self, old: ast.stmt | None, new: ast.ClassDef, classes: list[type], scope: Mapping[str, Any]
    ) -> None:
        kind = scope.get(new.name)
        place = self._module.__name__, ".".join([*(each.__name__ for each in classes), new.name])
        if not isinstance(kind, type) or (kind.__module__, kind.__qualname__) != place:
            if old is None:
                self._run(new, classes)
        elif isinstance(old, ast.ClassDef) and not self._has_new_fields(kind, old, new, classes):
            self._update(old.body, new.body, [*classes, kind])
        else:
            unedited = self._unedited(old, new, [*classes, kind])
            self._run(new, classes)
            name, made = _prefix(classes) + new.name, scope[new.name]
            if isinstance(made, type) and can_become(kind, made):
                copy_class(made, kind, unedited - {*field_names(made)}, self._undo)
                assign(classes[-1] if classes else self._module, new.name, kind, self._undo)
                self._own.discard(new.name)
                if fields := field_names(kind):
                    self._own.update([f"{name}()", f"{name}.{_FIELDS}"])
                    self._own.update(f"{name}.{field}" for field in fields)
            elif not keep_members(kind, made, self._undo):
                log.warning("lunarcade: live objects keep the old class %s, until F5", new.name)

    def _unedited(self, old: ast.stmt | None, new: ast.ClassDef, classes: list[type]) -> set[str]:
        """Return the attributes that a class starts as it did, which keep their live values."""
        before = {outline(line) for line in old.body} if isinstance(old, ast.ClassDef) else set()
        same = [line for line in new.body if outline(line) in before]
        kept = [line for line in same if not self._is_stale([line], _prefix(classes), calls=True)]
        edited = bound_names(line for line in new.body if line not in kept)
        stale = [line for line in kept if (names_in([line]) - assigned_by(line)) & edited]
        return {name for line in kept if line not in stale for name in assigned_by(line)} - edited

    def _has_new_fields(
        self, kind: type, old: ast.ClassDef, new: ast.ClassDef, classes: list[type]
    ) -> bool:
        """Whether a class that is built from its body's assignments must be built again."""
        if not is_built_from_fields(kind):
            return False
        before, after = (
            [line for line in body if isinstance(line, ast.Assign | ast.AnnAssign)]
            for body in (old.body, new.body)
        )
        # A dataclass writes its methods from its bases' fields too, and around those that it has.
        inherits = any(self._is_renewed(f"{ast.unparse(base)}.{_FIELDS}") for base in new.bases)
        special = any(name.endswith("__") for name in bound_names(old.body) ^ bound_names(new.body))
        return (
            outline(before) != outline(after)
            or self._is_stale(after, _prefix([*classes, kind]), calls=True)
            or (is_dataclass(kind) and (inherits or special))
        )


class _Reopener:
    """A metaclass under which a class statement adds to a live class, and makes none."""

    def __init__(self, classes: list[type], undo: ExitStack) -> None:
        (self._kind, *self._inner), self._undo = classes, undo

    def __prepare__(self, name: str, bases: object) -> dict[str, Any]:
        inner = _Reopener(self._inner, self._undo) if self._inner else None
        return {**vars(self._kind), "__reopen__": inner}

    def __call__(self, name: str, bases: object, body: dict[str, Any]) -> type:
        if "__classcell__" in body:
            body["__classcell__"].cell_contents = self._kind
        for key, value in body.items():
            if key not in _NOT_ATTRIBUTES and vars(self._kind).get(key, _ABSENT) is not value:
                assign(self._kind, key, value, self._undo)
                if hasattr(type(value), "__set_name__"):
                    value.__set_name__(self._kind, key)
        return self._kind


def _prefix(classes: list[type]) -> str:
    return "".join(f"{kind.__name__}." for kind in classes)
