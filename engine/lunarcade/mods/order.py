"""Decide which mods load, and in what order, before any of their code runs.

Dependencies come first, and otherwise names go in natural order, so every machine agrees.
"""

import graphlib
import heapq
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from packaging.version import Version

from lunarcade.mods.manifest import ModManifest


class Plan(NamedTuple):
    order: list[str]
    left_out: dict[str, str]  # with the root cause
    notes: list[str]


def natural(name: str) -> tuple[list[int | str], str]:
    """Return a key by which mod2 comes before mod10."""
    parts = re.split(r"([0-9]+)", name)
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def plan(
    manifests: Iterable[ModManifest], absent: Mapping[str, str], game_version: Version | None
) -> Plan:
    """`absent` says why an installed mod is not among `manifests`, as "is disabled"."""
    return _Planner(manifests, absent).run(game_version)


class _Planner:
    def __init__(self, manifests: Iterable[ModManifest], absent: Mapping[str, str]) -> None:
        self._mods = {mod.id: mod for mod in sorted(manifests, key=lambda mod: natural(mod.id))}
        self._absent = absent
        self._left_out: dict[str, str] = {}
        self._dependants: defaultdict[str, list[str]] = defaultdict(list)
        for mod in self._mods.values():
            for needed in mod.depends:
                self._dependants[needed].append(mod.id)

    def run(self, game_version: Version | None) -> Plan:
        problems = {name: self._unmet(mod, game_version) for name, mod in self._mods.items()}
        self._leave_out({name: problem for name, problem in problems.items() if problem})
        self._refuse_cycles()
        # From the end, so that of two mods which name each other the earlier one stays.
        for mod in reversed(list(self._mods.values())):
            for name, versions in mod.conflicts.items():
                other = self._mods.get(name)
                if (
                    mod.id in self._mods
                    and other
                    and other is not mod
                    and other.version in versions
                ):
                    self._leave_out({mod.id: f"conflicts with '{name}' {other.version}"})
        return self._sorted()

    def _unmet(self, mod: ModManifest, game_version: Version | None) -> str | None:
        if mod.game and (game_version is None or game_version not in mod.game):
            found = f"this is {game_version}" if game_version else "game.toml gives none"
            return f"needs a game version {mod.game}, and {found}"
        for name, versions in {**mod.optional, **mod.depends}.items():
            other = self._mods.get(name)
            if other is None and name in mod.depends:
                return f"needs '{name}', which {self._absent.get(name, 'is not installed')}"
            if other is not None and other.version not in versions:
                return f"needs '{name}' {versions}, and {other.version} is installed"
        return None

    def _leave_out(self, causes: dict[str, str]) -> None:
        """Leave mods out, then all that depend on them."""
        self._left_out.update(causes)
        for root, cause in causes.items():
            waiting = [root]
            while waiting:
                self._mods.pop(name := waiting.pop(), None)
                through = "" if name == root else f", which needs '{root}'"
                for dependant in self._dependants[name]:
                    if dependant not in self._left_out:
                        self._left_out[dependant] = f"needs '{name}'{through}, which {cause}"
                        waiting.append(dependant)

    def _needs(self) -> dict[str, list[str]]:
        return {name: sorted(mod.depends, key=natural) for name, mod in self._mods.items()}

    def _refuse_cycles(self) -> None:
        while cycle := _cycle_in(self._needs()):
            cause = f"is in a cycle of dependencies: {' -> '.join(cycle)}"
            self._leave_out(dict.fromkeys(cycle, cause))

    def _sorted(self) -> Plan:
        needs, notes = self._needs(), []
        optional = {
            (name, other)
            for name, mod in self._mods.items()
            for other in mod.optional
            if other in self._mods and other not in mod.depends
        }
        for name, other in sorted(optional):
            needs[name].append(other)
        while cycle := _cycle_in(needs):
            weak = optional.intersection(itertools.pairwise(cycle))
            name, other = min(weak, key=lambda edge: natural(edge[0]))
            needs[name].remove(other)
            notes.append(
                f"optional dependencies form the cycle {' -> '.join(cycle)}, "
                f"so '{name}' does not wait for '{other}'"
            )
        sorter, order = graphlib.TopologicalSorter(needs), []
        ready: list[tuple[object, str]] = []
        sorter.prepare()
        while sorter.is_active():
            for name in sorter.get_ready():
                heapq.heappush(ready, natural(name))
            order.append(heapq.heappop(ready)[1])
            sorter.done(order[-1])
        return Plan(order, self._left_out, notes)


def _cycle_in(needs: dict[str, list[str]]) -> list[str]:
    """Return a cycle, in which each needs the next and the last is the first again."""
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as error:
        return list(reversed(error.args[1]))
    return []
