"""Python's side of the two dispatchers. scripts/bridge/calls.lua is the other.

No exception crosses. Each side catches its own, returns it as text, and the other raises anew.
"""

import re
import struct
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from lunarcade.assets.images import images_by_id
from lunarcade.core import table
from lunarcade.core.accounts import Account, current_account
from lunarcade.core.context import current_director
from lunarcade.core.director import Director
from lunarcade.core.errors import LunarcadeError, ScriptError
from lunarcade.core.geometry import Rect, Size, Vec2
from lunarcade.core.node import Node
from lunarcade.core.scripts import ScriptEngine, ScriptLink
from lunarcade.lua import columns, generate, protocol, vm, wire
from lunarcade.lua.declare import BINDINGS, ArgumentError, Binding, class_name_of
from lunarcade.lua.generate import NO_FIT, Form
from lunarcade.lua.protocol import FIRST_FORM, MAX_SCALARS, ONE_NODE, ONE_SCALAR, SPILL
from lunarcade.lua.updates import Updates

#: How often Lua and Python may call each other in turn, well within Python's recursion limit.
MAX_NESTING = 40
#: The most scalars that follow a reply's status.
_REPLY = 4

_ENGINE_PLACE = re.compile(r"\[lunarcade\]/[\w.]+:\d+: ")
_PLACE = re.compile(r"[^\n]+?:\d+: ")
#: By its type, the reply for a result that needs no tape. Lua cannot take every NumPy number.
_REPLIES: dict[type, Callable[[Any], Any]] = {
    bool: lambda flag: (ONE_SCALAR, flag),
    float: lambda number: (ONE_SCALAR, number),
    str: lambda text: (ONE_SCALAR, wire.to_bytes(text)),
    int: lambda number: (ONE_SCALAR, number) if number.bit_length() < 54 else None,
    Vec2: lambda point: (protocol.ONE_POINT, float(point[0]), float(point[1])),
    Size: lambda size: (protocol.ONE_SIZE, float(size[0]), float(size[1])),
    Rect: lambda rect: (protocol.ONE_RECT, *map(float, rect)),
}


class _Forms(dict[int, Form]):
    """A runtime's generated calls, each made when it is first wanted."""

    def __init__(self, make: Callable[[int], Form]) -> None:
        self._make = make

    def __missing__(self, form: int) -> Form:
        return self.setdefault(form, self._make(form))


class Bridge:
    """One Lua runtime, and the handles by which it knows nodes. A handle is never used twice."""

    account: Account | None = None
    largest_integer = 2**53  # that the runtime holds as one
    _nesting_in_all = 0  # over every runtime, since they share Python's stack

    def __init__(self, vm_name: str, director: Director, scripts: ScriptEngine, host: Any) -> None:
        self.nodes: dict[int, Node] = {}
        self.dead_references: list[int] = []
        self._director, self._scripts, self._host = director, scripts, host
        self._last_handle = 0
        self.updates = Updates(self)
        self._dead_handles: defaultdict[str, list[int]] = defaultdict(list)  # by what freed them
        self._forms = _Forms(self._make_form)
        self._spilled: list[Any] = []
        self._nesting = 0
        self._raised: tuple[str, Exception] | None = None
        self._interruption: BaseException | None = None
        self._handles: dict[ScriptLink, int] = {}
        self._when_freed = (self._forget,)  # one tuple for all nodes
        self._entries: vm.Entries | None = None
        self._entries = self._start(vm_name)

    def _start(self, vm_name: str) -> vm.Entries:
        return vm.start(vm_name, self._dispatch, self._director._witness is not None)

    def close(self) -> None:
        self._entries = None
        self._forms.clear()

    def expose(self, node: Node, tag: int) -> tuple[int, int, int, int, bytes]:
        """Return a tag, then what Lua needs in order to find or make its object for a node."""
        link = node._script_link
        if link is None or link._engine is not self._scripts:
            link = self._scripts._link(node)
        if (handle := self._handles.get(link)) is None:
            handle = self._handles[link] = self._last_handle = self._last_handle + 1
            link.on_free += self._when_freed
            self.nodes[handle] = node
        row = node._table_row
        return tag, handle, row, table.trait_cells[row], class_name_of(type(node))

    def _forget(self, link: ScriptLink, reason: str) -> None:
        del self.nodes[handle := self._handles.pop(link)]
        self._dead_handles[reason].append(handle)

    def sweep(self) -> None:
        """Have Lua drop the nodes that were freed, and the values that Python has let go."""
        if self._dead_handles or self.dead_references:
            handles = {reason: _packed(dead) for reason, dead in self._dead_handles.items()}
            references, self.dead_references = self.dead_references, []
            self._dead_handles.clear()
            self.invoke(b"sweep", (_packed(references), handles))

    def invoke(
        self, target: int | bytes, args: Sequence[object], wants_result: bool = False
    ) -> Any:
        """Call a Lua function, by the id of a reference or the name of an entry."""
        if self._entries is None:
            return None
        if Bridge._nesting_in_all >= MAX_NESTING:
            raise RecursionError(
                f"stack overflow: callbacks are nested more than {MAX_NESTING} deep"
            )
        tail = self._send(wire.encode(args, self))
        token, payer = current_director.set(self._director), current_account.set(self.account)
        self._nesting += 1
        Bridge._nesting_in_all += 1
        try:
            reply = self._entries.invoke(target, wants_result, len(args), *tail)
        finally:
            self._nesting -= 1
            Bridge._nesting_in_all -= 1
            current_account.reset(payer)
            current_director.reset(token)
        raised, interruption = self._raised, self._interruption
        if not self._nesting:
            self._raised = self._interruption = None
        result = None if reply is True else self._receive(reply[1:])[0]
        if interruption is not None:
            raise interruption  # SystemExit or Ctrl-C, even if a pcall has swallowed it
        if reply is True or reply[0]:
            return result
        assert result is not None
        message, frames, called = result
        raise _script_error(message, frames, called, raised)

    def error_from(self, message: str, frames: Any, called: str) -> ScriptError:
        """Return the exception for an error that Lua has described."""
        return _script_error(message, frames, called, self._raised)

    def _send(self, tape: list[object]) -> list[object]:
        """Send all but the last part of a tape ahead, and return that part."""
        if len(tape) <= MAX_SCALARS:
            return tape
        assert self._entries is not None
        *ahead, last = (tape[at : at + MAX_SCALARS] for at in range(0, len(tape), MAX_SCALARS))
        for chunk in ahead:
            self._entries.feed(*chunk)
        return last

    def _send_all(self, tape: list[object]) -> list[object]:
        assert self._entries is not None
        self._entries.feed(*self._send(tape))
        return []

    def _receive(self, tail: Sequence[Any]) -> list[Any]:
        if self._spilled:
            self._spilled, tail = [], [*self._spilled, *tail]
        return wire.decode(tail, self)

    def _dispatch(self, operation: int, *scalars: Any) -> Any:
        """Answer a call from Lua. This never raises."""
        try:
            if operation >= FIRST_FORM:
                if (result := self._forms[operation](iter(scalars).__next__)) is None:
                    return None
            elif operation > SPILL:
                result = self._call_with_tape(BINDINGS[operation], scalars)
            else:
                return self._transfer(operation, scalars)
            if (reply_for := _REPLIES.get(type(result))) and (reply := reply_for(result)):
                return reply
            if isinstance(result, Node):
                return self.expose(result, ONE_NODE)
            if result is None or result is NO_FIT:
                return None if result is None else protocol.MISFIT
            if _binding_of(operation).makes_value:
                return ONE_SCALAR, class_name_of(type(result))
            results = result if type(result) is tuple else (result,)
            tape = wire.encode(results, self)
            return len(results), *(tape if len(tape) <= _REPLY else self._send_all(tape))
        except Exception as error:
            status, message = _report(_binding_of(operation).title, error)
            self._raised = message, error
            return status, wire.to_bytes(message)
        except BaseException as error:
            self._interruption = error
            return protocol.PASSED_ON, b"the game is ending"

    def _call_with_tape(self, binding: Binding, tail: Sequence[Any]) -> Any:
        run = self._wrapped(binding, binding.run)
        return self._host.censor(run(self._host, self._receive(tail)))

    def _wrapped(self, binding: Binding, run: Callable[..., Any]) -> Callable[..., Any]:
        """Return what runs a binding in this runtime."""
        return run

    def _make_form(self, form: int) -> Form:
        assert self.account is None  # it would pass a mod's checks by
        binding, overload = generate.overload_of(form)
        run, reference = self._wrapped(binding, overload.function), partial(wire.Reference, self)
        return generate.form_maker(form)(self._host, self.nodes, self._forms, reference, run)

    def _transfer(self, operation: int, scalars: Sequence[Any]) -> Any:
        if operation == protocol.READ:
            return columns.read(scalars[0])
        if operation == protocol.WRITE:
            columns.write_few(scalars, self._show)
        elif operation in (protocol.PULL, protocol.PACK):
            assert self._entries is not None
            pulled = struct.pack(f"{scalars[0]}d", *self._entries.pull(scalars[0]))
            if operation == protocol.PACK:
                return pulled
            columns.write_many(np.frombuffer(pulled).reshape(-1, 3), self._show)
        elif operation == protocol.GENERATE:
            return generate.encoder_source(scalars[0])
        else:
            self._spilled.extend(scalars)
        return None

    def _show(self, row: int, image: int) -> None:
        sprite: Any = next(node for node in self.nodes.values() if node._table_row == row)
        sprite.image = images_by_id[image]


def _binding_of(operation: int) -> Binding:
    if operation >= FIRST_FORM:
        return generate.overload_of(operation)[0]
    return BINDINGS[max(operation, 0)]


def _packed(numbers: list[int]) -> bytes:
    """One string crosses many times as fast as a list."""
    return struct.pack(f"<{len(numbers)}q", *numbers)


def _report(title: str, error: Exception) -> tuple[int, str]:
    """Put an exception into the words that Lua raises."""
    if isinstance(error, ScriptError):
        return protocol.PASSED_ON, str(error)
    if isinstance(error, ArgumentError):
        return protocol.FAILED, str(error)
    plain = isinstance(error, LunarcadeError | ValueError | TypeError | RecursionError)
    text = str(error) if plain else f"{type(error).__name__}: {error}"
    return protocol.FAILED, f"{title}: {text}" if title else text


def _script_error(
    message: str, frames: Any, called: str, raised: tuple[str, Exception] | None
) -> ScriptError:
    cause = raised[1] if raised and message.endswith(raised[0]) else None
    if found := _ENGINE_PLACE.match(message):
        message = message[found.end() :]
        if called and "overflow" not in message:
            message = f"wrong argument for {called}(): {message}"
    if frames and not _PLACE.match(message):
        message = f"{frames[0][0]}:{frames[0][1]}: {message}"
    error = ScriptError(message, [tuple(frame) for frame in reversed(frames or [])])
    error.__cause__ = cause
    return error
