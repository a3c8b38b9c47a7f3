"""Call a binding without a tape, when it gets a few numbers, booleans, strings and nodes.

Lua then sends the bare scalars, and adds their shape to the binding's id: a digit in base 5 for
each argument's kind, the last argument first. All that depends on the shape is worked out once.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from lunarcade.core.node import Node
from lunarcade.lua.convert import Converter, MismatchError
from lunarcade.lua.declare import BINDINGS
from lunarcade.lua.wire import FREED, to_text

#: An operation is a binding's id plus this many times one more than the shape.
SHAPES = 65536

Shortcut = Callable[[Any, Any], Any]

_NUMBER, _BOOLEAN, _STRING, _NODE = range(1, 5)
_UNCHECKED = Converter("", "", lambda value: value)


def shortcut_for(operation: int, nodes: Mapping[int, Node]) -> Shortcut:
    """Return what does the same as `Binding.run`, given the host and the scalars."""
    binding, shape, kinds = BINDINGS[operation % SHAPES], operation // SHAPES - 1, []
    while shape:
        shape, kind = divmod(shape, 5)
        kinds.append(kind)

    def through(
        function: Callable[..., Any], takes_host: bool, converters: list[Converter]
    ) -> Shortcut:
        # A boolean would pass for an int.
        plan = [
            (at, kind, () if kind == _BOOLEAN else each.as_is, each.convert)
            for at, (kind, each) in enumerate(zip(kinds, converters, strict=True))
        ]

        def shortcut(host: Any, scalars: Sequence[Any]) -> Any:
            args = [host] if takes_host else []
            try:
                for at, kind, as_is, convert in plan:
                    value = scalars[at]
                    if kind == _NODE:
                        value = nodes.get(value, FREED)
                    elif kind == _STRING:
                        value = to_text(value)
                    args.append(value if isinstance(value, as_is) else convert(value))
            except MismatchError:
                pass
            else:
                return function(*args)
            return in_full(host, scalars)  # another overload may fit, or there is an error to word

        return shortcut

    in_full = through(
        lambda host, *args: binding.run(host, list(args)), True, [_UNCHECKED] * len(kinds)
    )
    for overload in binding.overloads:
        if (converters := overload.converters_for(len(kinds))) is not None:
            return through(overload.function, overload.takes_host, converters)
    return in_full
