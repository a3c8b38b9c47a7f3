"""Running actions on nodes. Lua knows an action's runs by the serial number that it gave it."""

from typing import Any

from lunarcade.actions import Action
from lunarcade.core import lifecycle
from lunarcade.core.node import Node
from lunarcade.core.run_groups import tagged
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.declare import LuaClass, private_api, ref_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference

manager_api = LuaClass("cc.ActionManager", ref_api, mods=True)


@private_api.function("runAction")
def run_action(
    host: LuaHost,
    node: Node,
    action: Action,
    tag: int,
    serial: int,
    original: Reference | None = None,
    place: str = "",
) -> None:
    run = node.run_action(action, tag)
    run._script_value = original
    if run._bill is not None:
        run._bill.place = place
    host.runs.add(run, serial)


@private_api.function("stopAction")
def stop_action(host: LuaHost, serial: int, node: Node | None = None) -> None:
    runs = host.runs.of(serial)
    if node is not None and len(own := node._own_runs or ()) < len(runs):
        runs = [run for run in own if run._starter is host.runs and run._serial == serial]
    for run in tuple(runs):
        if node is None or run.node is node:
            run.stop()


@private_api.function("retagAction")
def retag_action(host: LuaHost, serial: int, tag: int, original: Reference | None = None) -> None:
    for run in host.runs.of(serial):
        run.tag, run._script_value = tag, original or run._script_value


@private_api.function("setActionSpeed")
def set_action_speed(host: LuaHost, serial: int, speed: float) -> None:
    for run in host.runs.of(serial):
        run.speed = speed


@private_api.function("actionState")
def action_state(host: LuaHost, serial: int) -> tuple[Node | None, float]:
    """Return the node and the elapsed time of the latest run that has not ended."""
    run = host.runs.latest(serial)
    return (run.node, run.elapsed) if run else (None, 0)


@node_api.method("stopAllActions")
@manager_api.static("removeAllActionsFromTarget")
def stop_all(node: Node) -> None:
    """Stop all of a node's actions."""
    node.stop_actions()


@node_api.method("stopActionByTag")
def stop_by_tag(node: Node, tag: int) -> None:
    """Stop the oldest action with a tag."""
    if run := next(iter(tagged(node._own_runs, tag)), None):
        run.stop()


@node_api.method("stopAllActionsByTag")
def stop_all_by_tag(node: Node, tag: int) -> None:
    """Stop every action with a tag."""
    node.stop_actions(tag)


@node_api.method("getActionByTag")
def get_by_tag(host: LuaHost, node: Node, tag: int) -> Any:
    """Return the oldest running action with a tag, of those that Lua started."""
    values = (run._script_value for run in tagged(node._own_runs, tag))
    return next((v for v in values if isinstance(v, Reference) and v._bridge is host.bridge), None)


@node_api.method("getNumberOfRunningActions")
@manager_api.static("getNumberOfRunningActionsInTarget")
def count(node: Node) -> int:
    """Return how many of a node's actions have not ended."""
    return len(node._own_runs or ())


@node_api.method("getNumberOfRunningActionsByTag")
@manager_api.static("getNumberOfRunningActionsInTargetByTag")
def count_by_tag(node: Node, tag: int) -> int:
    """Return how many of a node's actions with a tag have not ended."""
    return len(tagged(node._own_runs, tag))


@manager_api.static("pauseTarget")
def pause_target(node: Node) -> None:
    """Hold a node's actions, and not its timers, until they are resumed or it next enters."""
    for run in node.running_actions:
        run._sync(None)


@manager_api.static("resumeTarget")
def resume_target(node: Node) -> None:
    """Undo pauseTarget."""
    for run in node.running_actions:
        run._sync(node._stage_director)


def _busy_nodes(host: LuaHost) -> list[Node]:
    roots = host.director._running_roots()
    return [node for root in roots for node in lifecycle.parents_first(root) if node._own_runs]


@manager_api.static("pauseAllRunningActions", mods=False)
def pause_all(host: LuaHost) -> list[Node]:
    """Hold every action that is running, and return their nodes for resumeTargets."""
    nodes = [n for n in _busy_nodes(host) if any(run._ticking for run in n.running_actions)]
    for node in nodes:
        pause_target(node)
    return nodes


@manager_api.static("resumeTargets")
def resume_targets(nodes: list[Node]) -> None:
    """Undo pauseAllRunningActions."""
    for node in nodes:
        resume_target(node)


@manager_api.static("removeAllActions", mods=False)
def remove_all(host: LuaHost) -> None:
    """Stop the actions of every running node."""
    for node in _busy_nodes(host):
        node.stop_actions()


@manager_api.static("getNumberOfRunningActions", mods=False)
def count_all(host: LuaHost) -> int:
    """Return how many actions the running nodes have."""
    return sum(map(count, _busy_nodes(host)))
