"""Python's side of the two dispatchers. scripts/bridge/calls.lua is the other.

No exception crosses. Each side catches its own, returns it as text, and the other raises anew.
"""

import re
import struct
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from lunarcade.actions import Action
from lunarcade.core import table
from lunarcade.core.accounts import Account, current_account
from lunarcade.core.context import current_director
from lunarcade.core.director import Director
from lunarcade.core.errors import LunarcadeError, ScriptError
from lunarcade.core.node import Node
from lunarcade.core.scripts import ScriptEngine, ScriptLink
from lunarcade.lua import vm, wire
from lunarcade.lua.declare import BINDINGS, ArgumentError, Binding, class_name_of
from lunarcade.lua.shortcuts import SHAPES, Shortcut, shortcut_for

SPILL, _READ, _WRITE, _PULL = 0, -1, -2, -3
_FAILED, _PASSED_ON, _ONE_NODE = -1, -2, -3
_CHUNK = 200  # lupa takes time that grows with the square of a call's arguments
#: How often Lua and Python may call each other in turn, well within Python's recursion limit.
MAX_NESTING = 40

#: How many actions Python keeps for Lua to name by number, in place of repeating their recipes.
_MAX_KEPT = 256

_ENGINE_PLACE = re.compile(r"\[lunarcade\]/[\w.]+:\d+: ")
_PLACE = re.compile(r"[^\n]+?:\d+: ")
_numbers: Any = table.numbers.data
_all_pairs = table.numbers.reshape(-1, 2)


class Bridge:
    """One Lua runtime, and the handles by which it knows nodes. A handle is never used twice."""

    account: Account | None = None
    _nesting_in_all = 0  # over every runtime, since they share Python's stack

    def __init__(self, vm_name: str, director: Director, scripts: ScriptEngine, host: Any) -> None:
        self.nodes: dict[int, Node] = {}
        self.dead_references: list[int] = []
        self._director, self._scripts, self._host = director, scripts, host
        self._last_handle = 0
        #: The latest actions that Lua has made in this frame.
        self.kept: list[object] = []
        self._dead_handles: defaultdict[str, list[int]] = defaultdict(list)  # by what freed them
        self._shortcuts: dict[int, tuple[Binding, Shortcut]] = {}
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
        self.kept.clear()

    def expose(self, node: Node, tag: int) -> tuple[int, int, int, bytes]:
        """Return a tag, then what Lua needs in order to find or make its object for a node."""
        link = node._script_link
        if link is None or link._engine is not self._scripts:
            link = self._scripts._link(node)
        if (handle := self._handles.get(link)) is None:
            handle = self._handles[link] = self._last_handle = self._last_handle + 1
            link.on_free += self._when_freed
            self.nodes[handle] = node
        return tag, handle, node._table_row, class_name_of(type(node))

    def _forget(self, link: ScriptLink, reason: str) -> None:
        del self.nodes[handle := self._handles.pop(link)]
        self._dead_handles[reason].append(handle)

    def sweep(self) -> None:
        """Have Lua drop the nodes that were freed, and the values that Python has let go."""
        if self._dead_handles or self.dead_references or self.kept:
            self.kept.clear()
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
        if len(tape) <= _CHUNK:
            return tape
        assert self._entries is not None
        *ahead, last = (tape[start : start + _CHUNK] for start in range(0, len(tape), _CHUNK))
        for chunk in ahead:
            self._entries.feed(*chunk)
        return last

    def _receive(self, tail: Sequence[Any]) -> list[Any]:
        if self._spilled:
            self._spilled, tail = [], [*self._spilled, *tail]
        return wire.decode(tail, self)

    def _dispatch(self, operation: int, *scalars: Any) -> Any:
        """Answer a call from Lua. This never raises."""
        try:
            if operation >= SHAPES:
                binding, shortcut = self._shortcuts.get(operation) or self._learn(operation)
                result = shortcut(self._host, scalars)
            elif operation > SPILL:
                binding = BINDINGS[operation]
                result = self._host.censor(
                    self._wrapped(binding, binding.run)(self._host, self._receive(scalars))
                )
            elif operation == _READ:
                return _numbers[2 * scalars[0]], _numbers[2 * scalars[0] + 1]
            else:
                return self._transfer(operation, scalars)
            if result is None:
                return binding.no_result
            if binding.makes_value:
                result = self._keep(result)
            elif isinstance(result, Node):
                return self.expose(result, _ONE_NODE)
            results = result if type(result) is tuple else (result,)
            return len(results), *self._send(wire.encode(results, self))
        except Exception as error:
            status, message = _report(BINDINGS[max(operation, 0) % SHAPES].title, error)
            self._raised = message, error
            return status, wire.to_bytes(message)
        except BaseException as error:
            self._interruption = error
            return _PASSED_ON, b"the game is ending"

    def _wrapped(self, binding: Binding, run: Shortcut) -> Shortcut:
        """Return what runs a binding in this runtime."""
        return run

    def _learn(self, operation: int) -> tuple[Binding, Shortcut]:
        assert self.account is None  # a shortcut would pass a mod's checks by
        binding = BINDINGS[operation % SHAPES]
        self._shortcuts[operation] = (
            binding,
            self._wrapped(binding, shortcut_for(operation, self.nodes)),
        )
        return self._shortcuts[operation]

    def _keep(self, value: object) -> tuple[bytes, int]:
        """Return a plain value's class, and its number among those kept, or 0."""
        # What a mod makes is checked and charged at every use.
        if self.account is not None or not isinstance(value, Action):
            return class_name_of(type(value)), 0
        if len(self.kept) == _MAX_KEPT:
            self.kept.clear()
        self.kept.append(value)
        return class_name_of(type(value)), len(self.kept)

    def _transfer(self, operation: int, scalars: Sequence[Any]) -> None:
        if operation == SPILL:
            self._spilled.extend(scalars)
        elif operation == _WRITE:
            for at in range(0, len(scalars), 3):
                index = scalars[at]
                _numbers[2 * index], _numbers[2 * index + 1] = scalars[at + 1], scalars[at + 2]
                table.touched[index // table.MAX_NODES] = 1
        else:
            assert self._entries is not None
            pulled = struct.pack(f"{scalars[0]}d", *self._entries.pull(scalars[0]))
            log = np.frombuffer(pulled).reshape(-1, 3)
            indices = log[:, 0].astype(np.intp)
            _all_pairs[indices] = log[:, 1:]  # of repeated indices, NumPy keeps the last
            np.frombuffer(table.touched, np.uint8)[indices // table.MAX_NODES] = 1


def _packed(numbers: list[int]) -> bytes:
    """One string crosses many times as fast as a list."""
    return struct.pack(f"<{len(numbers)}q", *numbers)


def _report(title: str, error: Exception) -> tuple[int, str]:
    """Put an exception into the words that Lua raises."""
    if isinstance(error, ScriptError):
        return _PASSED_ON, str(error)
    if isinstance(error, ArgumentError):
        return _FAILED, str(error)
    plain = isinstance(error, LunarcadeError | ValueError | TypeError | RecursionError)
    text = str(error) if plain else f"{type(error).__name__}: {error}"
    return _FAILED, f"{title}: {text}" if title else text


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
