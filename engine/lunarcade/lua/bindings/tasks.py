"""Lua coroutines as tasks. A Lua coroutine yields what it waits for, and a Python one awaits it."""

from typing import Any

from lunarcade.core import tasks
from lunarcade.core.errors import LunarcadeError
from lunarcade.core.node import Node
from lunarcade.core.scene import Scene
from lunarcade.core.tasks import Outcome, Task, Wait
from lunarcade.lua.bindings.director import arrival
from lunarcade.lua.bindings.events import event_details
from lunarcade.lua.bindings.transitions import Switch
from lunarcade.lua.declare import LuaClass, cooked, private_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference

LuaClass("private.Wait", None, Wait)


async def _drive(host: LuaHost, resume: Reference) -> None:
    request = resume.ask(True)
    while request is not None:
        try:
            reply = True, await cooked(host, request)
        except (LunarcadeError, TypeError) as refusal:
            reply = False, str(refusal)
        request = resume.ask(*reply)


@private_api.function("startTask")
def start_task(host: LuaHost, node: Node, resume: Reference) -> int:
    task = Task(node, _drive(host, resume))
    task._from_script = True
    host.timers[id_ := host.next_id()] = task
    task._wake(None, at_once=True)
    return id_


@private_api.function("seconds", value=True)
def seconds(duration: float) -> Wait[None]:
    return tasks.wait(duration)


@private_api.function("event", value=True)
def event(host: LuaHost, name: str) -> Wait[Any]:
    return tasks._Event(host.event_name(name, listening=True), event_details)


@private_api.function("actionEnd", value=True)
def action_end(host: LuaHost, serial: int) -> Wait[bool]:
    if run := host.runs.latest(serial):
        return run
    over: Outcome[bool] = Outcome()
    over._settle(not host.runs.was_stopped(serial))
    return over


@private_api.function("question", value=True, shows_scenes=True)
def question(host: LuaHost, scene: Scene | Switch) -> Wait[Any]:
    return tasks.ask(*arrival(host, scene))
