"""What is known of one Lua function. Types are in LuaLS's notation."""

from typing import NamedTuple

#: The words of Lua that Python allows as names.
KEYWORDS = {"do", "elseif", "end", "function", "goto", "local", "nil", "repeat", "then", "until"}


class Parameter(NamedTuple):
    name: str  # "..." for all further arguments
    type: str  # ends in "?" if the argument may be left out
    about: str = ""

    def __str__(self) -> str:
        if self.type.endswith("?") and self.name != "...":
            return f"{self.name}?: {self.type[:-1]}"
        return f"{self.name}: {self.type}"


class Form(NamedTuple):
    """One way to call a function. The object of a method is not among the parameters."""

    parameters: tuple[Parameter, ...] = ()
    returns: tuple[str, ...] = ()

    def __str__(self) -> str:
        returns = f": {', '.join(self.returns)}" if self.returns else ""
        return f"({', '.join(map(str, self.parameters))}){returns}"


ANYTHING = Form((Parameter("...", "any"),), ("any",))


class Signature(NamedTuple):
    doc: str
    forms: tuple[Form, ...]
    is_method: bool  # whether it is called with a colon
    generics: tuple[str, ...] = ()
    about_result: str = ""
