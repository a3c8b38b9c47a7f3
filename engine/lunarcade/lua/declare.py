"""Declare a binding once, as a typed Python function.

The Lua function, its argument checks and its entry in the reference all come from that. Declaring
one name again adds an overload, and the first that fits is called. A first parameter named
`host` is not Lua's to give: it receives the game's `LuaHost`.
"""

import inspect
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cache, cached_property, partial
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar, Unpack, cast

from lunarcade.lua.convert import (
    Converter,
    Data,
    MismatchError,
    converter_for,
    describe,
    with_zeros,
)
from lunarcade.lua.wire import Recipe

F = TypeVar("F", bound=Callable[..., Any])
Style = Literal["method", "static", "function"]

REQUIRED = inspect.Parameter.empty
#: The private bindings that check a game's arguments, and the calls in scripts/ that use them.
_PUBLIC_FACES = {
    "animate": "cc.Animate:create",
    "call": "mod.game",
    "callExport": "mod.import",
    "exportsOf": "mod.import",
    "findModule": "require",
    "patch": "mod.add or mod.change",
    "event": "lunarcade.waitForEvent",
    "preload": "lunarcade.preload",
    "question": "lunarcade.ask",
    "reverse": "cc.Action:reverse",
    "runAction": "cc.Node:runAction",
    "seconds": "lunarcade.wait",
}


class ArgumentError(TypeError):
    """A call from Lua fits none of a binding's forms. The message names the call."""


class Parameter(NamedTuple):
    name: str
    converter: Converter
    default: Any


class _NoFitError(Exception):
    def __init__(self, index: int) -> None:
        self.index = index


class Overload:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.hints: dict[str, Any] = dict(function.__annotations__)
        self.takes_host = "host" in self.hints

    @cached_property
    def shape(self) -> tuple[list[Parameter], Parameter | None]:
        """Return the fixed parameters, and the one that takes all further arguments."""
        fixed, rest = [], None
        for name, declared in inspect.signature(self.function).parameters.items():
            if name != "host":
                converter = converter_for(self.hints[name], CLASS_NAMES)
                if declared.kind is declared.VAR_POSITIONAL:
                    rest = Parameter(name, converter, None)
                else:
                    fixed.append(Parameter(name, converter, declared.default))
        return fixed, rest

    def call(self, host: Any, fitted: list[Any]) -> Any:
        return self.function(host, *fitted) if self.takes_host else self.function(*fitted)

    def fit(self, args: list[Any]) -> list[Any]:
        fixed, rest = self.shape
        fitted: list[Any] = []
        try:
            for (_, converter, default), value in zip(fixed, args, strict=False):
                use_default = value is None and default is not REQUIRED
                fitted.append(default if use_default else converter.convert(value))
            if len(args) < len(fixed) and fixed[len(args)].default is REQUIRED:
                raise MismatchError
            for value in args[len(fixed) : _count_given(args)]:
                if rest is None:
                    raise MismatchError
                fitted.append(rest.converter.convert(value))
        except MismatchError:
            raise _NoFitError(len(fitted)) from None
        return fitted


def _count_given(args: list[Any]) -> int:
    count = len(args)
    while count and args[count - 1] is None:
        count -= 1
    return count


@dataclass(eq=False)
class Binding:
    owner: str
    name: str
    style: Style
    makes_value: bool
    for_mods: bool = False
    only_mods: bool = False
    shows_scenes: bool = False  # whether a mod may give it a scene that is not its own
    overloads: list[Overload] = field(default_factory=list)

    @property
    def title(self) -> str:
        """The call as a game writes it. Most of the engine's private calls have none."""
        if self.owner == "private" or (self.owner == "mod" and self.name in _PUBLIC_FACES):
            return _PUBLIC_FACES.get(self.name, "")
        return f"{self.owner}{'.' if self.style == 'function' else ':'}{self.name}"

    @cached_property
    def takes_data(self) -> bool:
        return any(Data in overload.hints.values() for overload in self.overloads)

    @cached_property
    def chains(self) -> bool:
        """Whether Lua gets the object back, as from any cocos2d-x method that has no result."""
        return self.style != "function" and not self.returns

    @cached_property
    def returns(self) -> bool:
        """Whether Lua gets one nil, and not nothing, when the function returns None."""
        return any(overload.hints.get("return") is not None for overload in self.overloads)

    def run(self, host: Any, args: list[Any]) -> Any:
        args = [cooked(host, arg) if type(arg) in (Recipe, list) else arg for arg in args]
        host.admit(self, args)
        misfits = []
        for overload in self.overloads:
            try:
                fitted = overload.fit(args)
            except _NoFitError as misfit:
                misfits.append((misfit.index, overload))
                continue
            return overload.call(host, fitted)
        error, completed = ArgumentError(self._complaint(args, misfits)), with_zeros(args)
        for overload in self.overloads:
            try:
                fitted = overload.fit(completed)
            except _NoFitError:
                continue
            host.tolerate(error)
            return overload.call(host, fitted)
        raise error

    def _complaint(self, args: list[Any], misfits: list[tuple[int, Overload]]) -> str:
        """Explain the argument at which the forms that got furthest gave up."""
        index = max(reached for reached, _ in misfits)
        got = describe(args[index], class_name_of) if index < len(args) else "nothing"
        wanted: dict[str, str] = {}
        for reached, overload in misfits:
            fixed, rest = overload.shape
            parameter = fixed[index] if index < len(fixed) else rest
            if reached == index and parameter is not None:
                wanted.setdefault(parameter.converter.wanted, parameter.name)
        number = index if self.style == "method" else index + 1
        if number == 0:
            hint = "" if "freed" in got else "; call it with a colon, not a dot"
            return f"{self.title} must be called on {' or '.join(wanted)}, got {got}{hint}"
        if not wanted:
            return f"{self.title}: too many arguments; argument {number} is {got}"
        names = " or ".join(dict.fromkeys(wanted.values()))
        return f"{self.title}: argument {number} ({names}) must be {' or '.join(wanted)}, got {got}"


def cooked(host: Any, value: Any) -> Any:
    """Turn recipes, alone or in a list, into the values that they describe."""
    if type(value) is Recipe:
        if not (binding := BINDINGS[value.binding]).makes_value:
            raise ArgumentError("that is not a value which the engine has made")
        return binding.run(host, value.args)
    if type(value) is list:
        return [cooked(host, item) if type(item) is Recipe else item for item in value]
    return value


#: By id. The ids at and below 0 belong to the bridge itself.
BINDINGS: list[Binding] = [Binding("private", "", "function", makes_value=False)]
#: Each Lua class and its parent, parents first.
CLASSES: dict[str, str | None] = {}
CLASS_NAMES: dict[type, str] = {}
_NAMES_IN_LUA: dict[type, bytes] = {}
CELLS: list[dict[str, Any]] = []
CONSTANTS: dict[str, dict[str, Any]] = {}
#: The modules in scripts/ that belong to one topic, in order, and whether a mod loads each.
SCRIPTS: dict[str, bool] = {}


def class_name_of(kind: type) -> bytes:
    """Return the Lua class of a Python type's instances: that of its nearest declared base."""
    return _NAMES_IN_LUA.get(kind) or next(filter(None, map(_NAMES_IN_LUA.get, kind.__mro__)))


def constants(owner: str, values: Mapping[str, Any] | type[Enum], prefix: str = "") -> None:
    pairs = values.items() if isinstance(values, Mapping) else values.__members__.items()
    CONSTANTS.setdefault(owner, {}).update((prefix + name, value) for name, value in pairs)


def script(name: str, *, mods: bool = False) -> None:
    """Have a module in scripts/ loaded after the bindings. Each one slows every mod's loading."""
    SCRIPTS[name] = mods


def bound_to(form: Callable[..., Any], first: object, doc: str | None) -> Callable[..., Any]:
    """Fix the first argument of a function that serves several bindings."""
    bound: Any = partial(form, first)
    bound.__doc__, bound.__annotations__ = doc, form.__annotations__
    return cast(Callable[..., Any], bound)


class Options(TypedDict, total=False):
    value: bool  # the result is a plain value: Lua keeps the call, not the object
    mods: bool
    shows_scenes: bool


def listing(for_mod: bool) -> bytes:
    """Return every declaration, in the form that scripts/api.lua installs."""
    return _listing(for_mod, len(BINDINGS))


@cache
def _listing(for_mod: bool, count: int) -> bytes:
    # A line is a table's name, its parent class or "-", and three words per member. The first of
    # those is -1 for a constant, or else a binding's flags.
    members: defaultdict[str, str] = defaultdict(str, dict.fromkeys(CLASSES, ""))
    for id_, binding in enumerate(BINDINGS):
        if id_ and (for_mod or not binding.only_mods):
            flags = (binding.style == "static") + 2 * binding.makes_value + 4 * binding.takes_data
            flags += 8 * binding.chains + 16 * binding.returns
            members[binding.owner] += f"{flags} {binding.name} {id_} "
    for owner, values in CONSTANTS.items():
        members[owner] += "".join(f"-1 {name} {int(value)} " for name, value in values.items())
    lines = (f"{name} {CLASSES.get(name, '-')} {words}\n" for name, words in members.items())
    return "".join(lines).encode()


class Cell(NamedTuple):
    """Where in the node table an attribute is. scripts/cc/node_state.lua makes its methods."""

    column: int
    #: Which half of a pair, from 1; the names of both, as in "x y"; or in FLAGS a bit.
    part: int | str
    #: A trait that says whether Lua may do so, and that trait again if a node must have it.
    traits: int = 0
    needed: int = 0


class LuaTable:
    """A Lua table of functions, such as `lunarcade`.

    Mods may call a binding only if it, or failing that its table, is declared with `mods=True`.
    """

    def __init__(self, name: str, *, mods: bool = False, only_mods: bool = False) -> None:
        self.name, self._mods, self._only_mods = name, mods, only_mods
        self._bindings: dict[str, Binding] = {}

    def function(self, *names: str, **options: Unpack[Options]) -> Callable[[F], F]:
        """Declare a function that is called with a dot."""
        return self._declare(names, "function", options)

    def _declare(self, names: tuple[str, ...], style: Style, options: Options) -> Callable[[F], F]:
        def register(function: F) -> F:
            for name in names:
                if name not in self._bindings:
                    self._bindings[name] = Binding(
                        self.name,
                        name,
                        style,
                        options.get("value", False),
                        options.get("mods", self._mods),
                        self._only_mods,
                        options.get("shows_scenes", False),
                    )
                    BINDINGS.append(self._bindings[name])
                self._bindings[name].overloads.append(Overload(function))
            return function

        return register


class LuaClass(LuaTable):
    """A Lua class. `kind` is the Python type of its instances, if they cross the boundary."""

    def __init__(
        self,
        name: str,
        parent: "LuaClass | None",
        kind: type | None = None,
        *,
        mods: bool | None = None,
    ) -> None:
        """Unless `mods` is given, the class is as open to mods as its parent."""
        super().__init__(name, mods=bool(parent and parent._mods) if mods is None else mods)
        self.kind = kind
        CLASSES[name] = parent.name if parent else None
        if kind is not None:
            CLASS_NAMES[kind], _NAMES_IN_LUA[kind] = name, name.encode()

    def method(self, *names: str, **options: Unpack[Options]) -> Callable[[F], F]:
        """Declare a method. The function's first argument from Lua is the object."""
        return self._declare(names, "method", options)

    def static(self, *names: str, **options: Unpack[Options]) -> Callable[[F], F]:
        """Declare a call on the class, or on its only instance. The function gets neither."""
        return self._declare(names, "static", options)

    def cell(self, getter: str, setter: str | None, cell: Cell) -> None:
        """Declare two methods to be a cell of the node table, which a game's Lua then uses."""
        CELLS.append({"class": self.name, "get": getter, "set": setter, **cell._asdict()})

    def attribute(
        self, getter: str, setter: str | None, attribute: str, kind: Any, about: str,
        cell: "Cell | None" = None,
    ) -> None:  # fmt: skip
        """Declare methods that only read and write a Python attribute. `about` names the thing.

        `cell` is where it is in the node table.
        """
        if cell is not None:
            self.cell(getter, setter, cell)
        get = attrgetter(attribute)

        def read(self: Any) -> Any:
            return get(self)

        def write(self: Any, value: Any) -> None:
            setattr(self, attribute, value)

        read.__doc__, write.__doc__ = f"Return {about}.", f"Set {about}."
        read.__annotations__ = {"self": self.kind, "return": kind}
        write.__annotations__ = {"self": self.kind, "value": kind, "return": None}
        self.method(getter)(read)
        if setter is not None:
            self.method(setter)(write)


ref_api = LuaClass("cc.Ref", None)
lunarcade_api = LuaTable("lunarcade")
#: What only the engine's own Lua calls.
private_api = LuaTable("private", mods=True)
