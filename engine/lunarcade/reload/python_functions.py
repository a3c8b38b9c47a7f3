"""Give a module's live functions their new code, so that all who hold them have it too."""

import difflib
import gc
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache
from types import CellType, CodeType, FunctionType, ModuleType

_ABSENT = object()


def assign(target: object, name: str, value: object, undo: ExitStack) -> None:
    """Set an attribute, and tell `undo` how to take that back."""
    if isinstance(target, type) and name not in (
        "__bases__",
        "__doc__",
        "__name__",
        "__qualname__",
    ):
        before = vars(target).get(name, _ABSENT)
    else:
        before = getattr(target, name, _ABSENT)
    setattr(target, name, value)
    if before is _ABSENT:
        undo.callback(delattr, target, name)
    else:
        undo.callback(setattr, target, name, before)


def live_functions(module: ModuleType) -> list[FunctionType]:
    """Return every function of a module, with its methods, closures and lambdas."""
    names = vars(module)
    found = gc.get_referrers(names)
    return [each for each in found if type(each) is FunctionType and each.__globals__ is names]


def swap_code(
    module: ModuleType, old: CodeType, new: CodeType, renamed: dict[str, str], undo: ExitStack
) -> set[int]:
    """`old` and `new` are the module's whole text, compiled, before and after the save.

    Return the lines of the edited closures that cannot take their new code.
    """
    missed = set()
    before, after = _by_name(old, renamed), _by_name(new, {})
    successors = {name: _pair(before[name], codes) for name, codes in after.items()}
    for function in live_functions(module):
        running = function.__code__
        name, line = _name(running, renamed), running.co_firstlineno
        found = [pair for pair in successors.get(name, ()) if pair[0].co_firstlineno == line]
        codes = [later for earlier, later in found if len(found) == 1 or earlier == running]
        if not codes and len(before[name]) < 2 and running.co_name != "<lambda>":
            codes = after[name][-1:]
        if codes and ("<locals>" not in name or _parameters(codes[0]) == _parameters(running)):
            _give(function, codes[0], module, undo)
        is_left = function.__code__ is running and "<locals>" in name and running in before[name]
        if is_left and after[name] and _gist(running) not in map(_gist, after[name]):
            missed.add((codes or after[name])[0].co_firstlineno)
    return missed


def _name(code: CodeType, renamed: dict[str, str]) -> str:
    top, dot, rest = code.co_qualname.partition(".")
    return renamed.get(top, top) + dot + rest


def _by_name(module: CodeType, renamed: dict[str, str]) -> defaultdict[str, list[CodeType]]:
    found = defaultdict(list)
    for code in _within(module):
        found[_name(code, renamed)].append(code)
    return found


def _within(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _within(constant)


def _pair(old: list[CodeType], new: list[CodeType]) -> list[tuple[CodeType, CodeType]]:
    """Pair code of one name, such as a method's lambdas, by what is unchanged around it."""
    pairs: list[tuple[CodeType, CodeType]] = []
    edits = difflib.SequenceMatcher(None, [*map(_gist, old)], [*map(_gist, new)], autojunk=False)
    for _, start, end, new_start, new_end in edits.get_opcodes():
        if end - start == new_end - new_start or new[0].co_name != "<lambda>":
            pairs += zip(old[start:end], new[new_start:new_end], strict=False)
    return pairs


def _gist(code: CodeType) -> object:
    constants = (_gist(each) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.co_code, code.co_names, code.co_freevars, tuple(constants)


def _parameters(code: CodeType) -> tuple[int, int]:
    return code.co_argcount, code.co_kwonlyargcount


def _give(function: FunctionType, code: CodeType, module: ModuleType, undo: ExitStack) -> None:
    captured = function.__code__.co_freevars
    if code.co_freevars == captured:
        assign(function, "__code__", code, undo)
        return
    # A function's cells are fixed, so one that now uses others, as for super(), passes calls on.
    cells = dict(zip(captured, function.__closure__ or (), strict=True))
    path = code.co_qualname.partition(".<locals>")[0].split(".")[:-1]
    owner: object = module
    for name in path:
        owner = getattr(owner, name, None)
    if isinstance(owner, type):
        cells.setdefault("__class__", CellType(owner))
    if cells.keys() >= set(code.co_freevars):
        closure = tuple(cells[name] for name in code.co_freevars)
        heir = FunctionType(code, vars(module), None, function.__defaults__, closure)
        heir.__kwdefaults__ = function.__kwdefaults__
        assign(function, "__code__", _forwarder(len(captured)), undo)
        assign(function, "__kwdefaults__", {"_heir": heir}, undo)
        assign(function, "__wrapped__", heir, undo)


@cache
def _forwarder(cells: int) -> CodeType:
    names = "".join(f"cell{number}," for number in range(cells))
    source = f"""lambda {names}: lambda *args, _heir, **keywords: (
        _heir(*args, **keywords) if _heir else ({names}))"""
    return list(_within(compile(source, "<reloaded>", "eval")))[-1]
