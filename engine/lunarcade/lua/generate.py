"""Generate both halves of a call from a binding's signature.

In Lua, an *encoder* checks the arguments' types and lays them out as bare scalars: a point as two
numbers, a node as its handle, a value such as an action as the call that makes it. In Python, a
*form* takes one overload's scalars back and calls it. Whatever either half cannot take goes as a
tape instead, which knows every lenient reading and words the errors.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from lunarcade.lua.convert import Carrier, Converter
from lunarcade.lua.declare import BINDINGS, REQUIRED, Binding, Overload, Parameter
from lunarcade.lua.protocol import FIRST_FORM

Take = Callable[[], Any]
Form = Callable[[Take], Any]

#: What a form returns if its scalars do not fit.
NO_FIT = object()

_MAX_OVERLOADS = 16


def form_id(binding: int, overload: int) -> int:
    return FIRST_FORM + binding * _MAX_OVERLOADS + overload


def overload_of(form: int) -> tuple[Binding, Overload]:
    binding, overload = divmod(form - FIRST_FORM, _MAX_OVERLOADS)
    return BINDINGS[binding], BINDINGS[binding].overloads[overload]


def _carriers(parameter: Parameter) -> tuple[Carrier, ...]:
    """Return the ways in which an argument can cross, of which the first that fits is used."""
    _, converter, default = parameter
    if default is REQUIRED:
        return converter.carriers
    others = (carrier for carrier in converter.carriers if not carrier.is_nil)
    return Carrier("{v} == nil", (), "DEFAULT", {"DEFAULT": default}), *others


@cache
def encoder_source(binding: int) -> bytes:
    """Return Lua for scripts/bridge/encoders.lua, which describes the function that it makes."""
    overloads = list(_usable(BINDINGS[binding]))
    width = max((len(overload.shape[0]) for _, overload in overloads), default=0)
    lua = _Lua()
    for index, overload in overloads:
        lua.add_overload(form_id(binding, index), overload, width + 1)
    names = ", ".join(f"a{at}" for at in range(width + 1))
    more = ", ..." if any(overload.shape[1] for _, overload in overloads) else ""
    lines = [*lua.helpers, f"return function(n, {names}{more})", *lua.lines, "end"]
    return "\n".join(lines).encode()


def _usable(binding: Binding) -> Iterator[tuple[int, Overload]]:
    for index, overload in enumerate(binding.overloads[:_MAX_OVERLOADS]):
        fixed, rest = overload.shape
        if all(map(_carriers, fixed)) and (rest is None or rest.converter.carriers):
            yield index, overload
        elif binding.takes_data:  # which anything fits, so no later overload may go first
            return


class _Lua:
    def __init__(self) -> None:
        self.helpers: list[str] = []
        self.lines: list[str] = []

    def add_overload(self, form: int, overload: Overload, width: int) -> None:
        fixed, rest = overload.shape
        arguments = [(f"a{at}", _carriers(parameter)) for at, parameter in enumerate(fixed)]
        further = [f"a{at}" for at in range(len(fixed), width)]
        if rest is None:
            tests = [f"{name} == nil" for name in further]
        else:
            tests = []
            self.lines.append(f"local rest = gather({', '.join(further)}, ...)")
            arguments.append(("rest", (_list_of(rest.converter),)))
        tests += (self._test(carriers, name) for name, carriers in arguments)
        self.lines += f"if {' and '.join(tests)} then", "if not n then return true end"
        self.lines.append(f"out[n + 1] = {form} n = n + 1")
        self.lines += (self._put(carriers, name) for name, carriers in arguments)
        self.lines += "return n", "end"

    def _test(self, carriers: tuple[Carrier, ...], name: str) -> str:
        tests = []
        for carrier in carriers:
            if carrier.item is None:
                tests.append(carrier.test.format(v=name))
            else:
                fits = self._helper("v", f"return {self._test(carrier.item.carriers, 'v')}")
                tests.append(f"is_list({name}, {fits})")
        return f"({' or '.join(tests)})"

    def _put(self, carriers: tuple[Carrier, ...], name: str) -> str:
        if len(carriers) == 1:
            return self._put_one(carriers[0], name, [])
        branches = (
            f"if {self._test((carrier,), name)} then {self._put_one(carrier, name, [str(index)])}"
            for index, carrier in enumerate(carriers)
        )
        return " else".join(branches) + " end"

    def _put_one(self, carrier: Carrier, name: str, scalars: list[str]) -> str:
        scalars += (scalar.format(v=name) for scalar in carrier.scalars)
        steps = [f"out[n + {at}] = {scalar}" for at, scalar in enumerate(scalars, 1)]
        if scalars:
            steps.append(f"n = n + {len(scalars)}")
        if carrier.item is not None:
            put = self._helper("n, v", f"{self._put(carrier.item.carriers, 'v')} return n")
            steps.append(f"n = put_list(n, {name}, {put}) if not n then return nil end")
        elif carrier.is_value:
            steps.append(f"n = put_value(n, {name}) if not n then return nil end")
        return " ".join(steps)

    def _helper(self, parameters: str, body: str) -> str:
        name = f"helper{len(self.helpers)}"
        self.helpers.append(f"local function {name}({parameters}) {body} end")
        return name


def _list_of(item: Converter) -> Carrier:
    return Carrier(item=item)


@cache
def form_maker(form: int) -> Callable[..., Form]:
    """Return what makes a form, given what it needs of one runtime."""
    overload, python = overload_of(form)[1], _Python()
    fixed, rest = overload.shape
    taken = [python.take(_carriers(parameter)) for parameter in fixed]
    given = ["host"] * overload.takes_host + [f"a{at}" for at in range(len(fixed))]
    if rest is not None:
        taken.append(python.take((_list_of(rest.converter),)))
        given.append(f"*a{len(fixed)}")
    lines = [
        "def make(host, nodes, forms, reference, function):",
        " def form(take):",
        "  try:",
        *(f"   a{at} = {expression}" for at, expression in enumerate(taken)),
        "   pass",
        "  except Exception:",
        "   return NO_FIT",
        f"  return function({', '.join(given)})",
        " return form",
    ]
    exec(compile("\n".join(lines), f"{__file__}", "exec"), python.names)
    make: Callable[..., Form] = python.names["make"]
    return make


class _Python:
    def __init__(self) -> None:
        self.names: dict[str, Any] = {"NO_FIT": NO_FIT, "__name__": __name__}

    def take(self, carriers: tuple[Carrier, ...]) -> str:
        """Return an expression that takes one argument, and raises if that does not fit."""
        *firsts, last = map(self._take_one, carriers)
        tests = ["(way := take()) == 0", *(f"way == {at}" for at in range(1, len(firsts)))]
        choices = (f"{first} if {test} else " for first, test in zip(firsts, tests, strict=False))
        return f"({''.join(choices)}{last})"

    def _take_one(self, carrier: Carrier) -> str:
        if carrier.item is not None:
            return f"[{self.take(carrier.item.carriers)} for _ in range(take())]"
        expression = carrier.take
        for placeholder, value in (carrier.values or {}).items():
            self.names[name := f"name{len(self.names)}"] = value
            expression = expression.replace(placeholder, name)
        return f"({expression})"
