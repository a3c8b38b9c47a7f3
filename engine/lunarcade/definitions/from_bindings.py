"""Read a signature from a binding's declaration."""

import inspect
import re
import types
import typing
from typing import Any

from lunarcade.definitions.signature import KEYWORDS, Form, Parameter, Signature
from lunarcade.lua.convert import converter_for
from lunarcade.lua.declare import CLASS_NAMES, Binding, Overload
from lunarcade.lua.wire import Reference

#: Python holds these as references, so a call's name has to say which it returns.
_TWINS = {
    "Body": "cc.PhysicsBody", "Bodies": "cc.PhysicsBody", "Ground": "cc.PhysicsBody",
    "Shape": "cc.PhysicsShape", "World": "cc.PhysicsWorld", "Joint": "cc.PhysicsJoint",
    "Action": "cc.Action",
}  # fmt: skip
#: A node that is looked up may be of any class, and only the game knows which.
_SOME_NODE = "cc.Node|table"


def signature_of(binding: Binding) -> Signature:
    docs = (inspect.getdoc(overload.function) for overload in binding.overloads)
    doc = "\n".join(dict.fromkeys(filter(None, docs)))
    forms = dict.fromkeys(_form(binding, overload) for overload in binding.overloads)
    return Signature(doc, tuple(forms), binding.style != "function")


def _form(binding: Binding, overload: Overload) -> Form:
    fixed, rest = overload.shape
    parameters = []
    for name, converter, default in fixed[binding.style == "method" :]:
        name = name.strip("_") or "ignored"
        kind = converter.lua_type
        if name in ("text", "value"):  # any string may be given as a number, and these often are
            kind = re.sub(r"^string(?=\??$)", "string|number", kind)
        if default is not inspect.Parameter.empty and not kind.endswith("?"):
            kind += "?"
        parameters.append(Parameter(name + "_" * (name in KEYWORDS), kind))
    if rest:
        parameters.append(Parameter("...", rest.converter.lua_type))
    return Form(tuple(parameters), _returns(binding, overload.hints.get("return")))


def _returns(binding: Binding, hint: Any) -> tuple[str, ...]:
    if hint is None:
        return ("self",) if binding.chains else ()
    if typing.get_origin(hint) is tuple:
        return tuple(map(_result, typing.get_args(hint)))
    kind = _result(hint)
    if twin := next((_TWINS[word] for word in _TWINS if word in binding.name), None):
        kind = {Reference | None: f"{twin}?", list[Reference]: f"{twin}[]"}.get(hint, kind)
    return (kind,)


def _result(hint: Any) -> str:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin in (types.UnionType, typing.Union):
        kinds = dict.fromkeys(_result(part) for part in parts if part is not types.NoneType)
        return "any" if "any" in kinds else "|".join(kinds) + "?" * (types.NoneType in parts)
    if origin is list:
        item = _result(parts[0])
        return f"({item})[]" if "|" in item else f"{item}[]"
    if origin is dict:
        return f"table<{_result(parts[0])}, {_result(parts[1])}>"
    if origin is tuple:
        return f"[{', '.join(map(_result, parts))}]"
    if hint in (Any, object, Reference):
        return "any"
    if hint is bytes:
        return "string"
    if CLASS_NAMES.get(hint) == "cc.Node":
        return _SOME_NODE
    try:
        return converter_for(hint, CLASS_NAMES).lua_type
    except KeyError:  # a type that Lua is only ever given
        fields = (f"{key}: {_result(kind)}" for key, kind in typing.get_type_hints(hint).items())
        return f"{{ {', '.join(fields)} }}"
