"""Give each function in an inventory its signature, from whichever source knows most."""

import re
from collections.abc import Iterator
from functools import cache

from lunarcade.definitions import from_scripts
from lunarcade.definitions.from_bindings import signature_of
from lunarcade.definitions.inventory import Inventory, Origin, Table, take_inventory
from lunarcade.definitions.signature import ANYTHING, Form, Signature
from lunarcade.lua.declare import BINDINGS, Binding

LIBRARIES = "io", "math", "os", "string", "table"
MOD_SCRIPT = "sandbox.mod"


@cache
def basic_api() -> Inventory:
    """Return what every game has, beyond Lua's own libraries."""
    api = take_inventory(cocos=False)
    return api._replace(tables={p: t for p, t in api.tables.items() if p not in LIBRARIES})


@cache
def cocos_api() -> Inventory:
    """Return just what `require "cocos.init"` adds."""
    whole, tables = take_inventory(), {}
    for path, table in whole.tables.items():
        if (known := take_inventory(cocos=False).tables.get(path)) is not None:
            table = table._replace(
                functions={n: f for n, f in table.functions.items() if n not in known.functions},
                values={n: value for n, value in table.values.items() if n not in known.values},
            )
        if known is None or table.functions or table.values:
            tables[path] = table
    return whole._replace(tables=tables)


def mod_table() -> Table:
    """Return the `mod` table: the bindings that its script passes on, and what that adds."""
    lines = from_scripts.lines_of(MOD_SCRIPT)
    functions = {
        binding.name: Origin("api", 0, id_)
        for id_, binding in enumerate(BINDINGS)
        if binding.owner == "mod" and any(f'"{binding.name}"' in line for line in lines)
    }
    for number, line in enumerate(lines, 1):
        if found := re.match(r"function api\.(\w+)|api\.(\w+) = patcher", line):
            functions[found[1] or found[2]] = Origin(MOD_SCRIPT, number)
    return Table(dict(sorted(functions.items())), {}, None, is_class=False, is_alias=False)


def signatures(path: str, table: Table) -> Iterator[tuple[str, Signature]]:
    for name, origin in table.functions.items():
        signature = _signature(path, name, origin, table.is_class)
        if table.is_class and name.startswith(("create", "construct")):
            forms = (_making(path, form) for form in signature.forms)
            signature = signature._replace(forms=tuple(forms))
        yield name, signature


def _making(path: str, form: Form) -> Form:
    """Narrow a constructor's result to its class. One function often serves a whole family."""
    vague = {"any", "cc.Node|table", *take_inventory().lineage(path)}
    return form._replace(returns=(path,)) if vague.issuperset(form.returns or [""]) else form


def _signature(path: str, name: str, origin: Origin, in_class: bool) -> Signature:
    if origin.binding:
        return signature_of(BINDINGS[origin.binding])
    if origin.new_name:
        renamed = _method(path, origin.new_name)
        return renamed._replace(doc=f"An old name of `{origin.new_name}`.")
    if origin.answer:
        returns = () if origin.answer == "nil" else (origin.answer,)
        doc = "Always gives the same answer." if returns else "Does nothing."
        return Signature(doc, (ANYTHING._replace(returns=returns),), in_class)
    if not origin.script:
        return Signature("", (ANYTHING,), in_class)
    written = from_scripts.signature_at(origin.script, origin.line, in_class)
    if (binding := _bindings().get((path, name))) is None:
        return written
    # Lua that stands in front of a binding speaks for itself only if it has a description.
    return written if written.doc else _with_result_of(written, signature_of(binding))


def _with_result_of(written: Signature, bound: Signature) -> Signature:
    returns = written.forms[0].returns
    if returns in ((), ("any",)):
        return bound
    return bound._replace(forms=tuple(form._replace(returns=returns) for form in bound.forms))


def _method(path: str, name: str) -> Signature:
    for api in basic_api(), take_inventory():
        for owner in api.lineage(path):
            if origin := api.tables[owner].functions.get(name):
                return _signature(owner, name, origin, in_class=True)
    return Signature("", (ANYTHING,), is_method=True)


@cache
def _bindings() -> dict[tuple[str, str], Binding]:
    return {(binding.owner, binding.name): binding for binding in BINDINGS}
