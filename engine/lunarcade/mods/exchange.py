"""All that passes between a game and its mods: events, registries, functions and layers."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from lunarcade.assets.library import ARCADE_PREFIX
from lunarcade.core.accounts import as_the_game
from lunarcade.core.data import plain_copy
from lunarcade.core.errors import AssetError, LunarcadeError, ScriptError, suggestion
from lunarcade.core.node import Node
from lunarcade.core.scripts import ScriptLink
from lunarcade.mods import shapes
from lunarcade.mods.catalog import ModError
from lunarcade.mods.mod import Mod
from lunarcade.mods.package import is_confined
from lunarcade.mods.registries import Patch, Registry

if TYPE_CHECKING:
    from lunarcade.lua.wire import Reference
    from lunarcade.mods.running import RunningMods


class Exchange:
    def __init__(self, mods: "RunningMods") -> None:
        self.registries: dict[str, Registry] = {}
        self.event_shapes: dict[str, Any] = {}
        #: Each function, and the shapes of its arguments if the game gave them.
        self.exposed: dict[str, tuple[Callable[..., Any], Any]] = {}
        self._mods = mods
        self._layers: dict[ScriptLink, str] = {}

    def check(self, mod: Mod, value: Any, shape: Any, name: str) -> Any:
        """Return a mod's data in the shape that the game declared, or raise."""

        def check_image(image: str) -> None:
            if not is_confined(image.removeprefix(ARCADE_PREFIX)):
                raise AssetError(f"the path '{image}' leads outside the game")
            with as_the_game(), mod.budget.excused():  # it is the game that will load it
                self._mods.assets.image(image)

        lookups = {"image": check_image, "scene": self._mods.scenes.check_exists}
        return shapes.check(value, shape, name, lookups)

    def emit(self, name: str, data: Any) -> Any:
        listening = [mod for mod in self._mods.loaded() if name in mod.handlers]
        current = plain_copy(data, f"the data of the event '{name}'")
        for mod in listening:
            # A mod that fails leaves no trace on the data, even from an earlier handler.
            result = mod.call(f"the event '{name}'", self._handle, mod, name, current)
            current = current if result is None else result
        return current

    def _handle(self, mod: Mod, name: str, data: Any) -> Any:
        for handler, _ in list(mod.handlers[name]) if mod.active else ():
            if (result := handler.ask(data)) is not None:
                try:
                    data = shapes.as_sent(plain_copy(result, "the result"), data)
                    data = self.check(mod, data, self.event_shapes.get(name, "any"), "the result")
                except (LunarcadeError, TypeError) as error:
                    place = mod.runtime().ask(b"place_of", handler)
                    raise ScriptError(f"{place}: {error}") from None
        return data

    def declare_registry(self, name: str, shape: Any, entries: dict[str, Any]) -> Registry:
        registry = self.registries.setdefault(name, Registry(name, self._mods.loaded))
        registry._shape, registry._own, registry._merged = shape, entries, None
        # What mods did before the game got to declaring this is checked now.
        for mod in self._mods.loaded():
            patches = mod.patches.pop(name, [])
            registry._merged = None
            for patch in patches:
                mod.call(f"the registry '{name}'", self._check_late, mod, name, patch)
        return registry

    def _check_late(self, mod: Mod, name: str, patch: Patch) -> None:
        try:
            self.patch(mod, name, patch)
        except LunarcadeError as error:
            raise ScriptError(f"{patch.place}: {error}") from None

    def patch(self, mod: Mod, name: str, patch: Patch) -> None:
        if (registry := self.registries.get(name)) is not None:
            entry = self.check(mod, registry._outcome(patch), registry._shape, f"{name}.{patch.id}")
            patch = replace(patch, fields={key: entry[key] for key in patch.fields})
            if self._mods.loaded()[-1:] == [mod]:
                registry._lay_over(patch, mod.id)
            else:
                registry._merged = None
        mod.patches.setdefault(name, []).append(patch)

    def undeclared(self, mod: Mod) -> list[str]:
        """Describe a mod's changes to registries whose names are near misses of declared ones."""
        return [
            f"{patches[0].place}: the game has no registry '{name}'{hint}"
            for name, patches in mod.patches.items()
            if name not in self.registries and (hint := suggestion(name, self.registries))
        ]

    def call_game(self, mod: Mod, name: str, args: list[Any]) -> Any:
        if name not in self.exposed:
            hint = suggestion(name, self.exposed) or f"; it has {', '.join(self.exposed) or 'none'}"
            raise ModError(f"the game exposes no function '{name}'{hint}")
        function, parameters = self.exposed[name]
        if parameters is not None:
            padded = args + [None] * (len(parameters) - len(args))
            args = [
                self.check(mod, value, shape, f"argument {number} of {name}")
                for number, (value, shape) in enumerate(zip(padded, parameters, strict=False), 1)
            ]
        with as_the_game():
            return plain_copy(function(*args), f"the result of '{name}'")

    def offer_layer(self, name: str, node: Node) -> None:
        link = self._mods.scripts._link(node)
        if link not in self._layers:
            self._layers[link] = name
            link.on_free += (lambda link, reason: self._layers.pop(link),)
            for mod in self._mods.loaded():
                for handler, _ in list(mod.layer_handlers.get(name, ())):
                    self._give_layer(mod, name, node, handler)

    def give_layers(self, mod: Mod, name: str, handler: "Reference") -> None:
        """Call a new handler for the layers that are on offer already."""
        for link, offered in list(self._layers.items()):
            if offered == name:
                self._give_layer(mod, name, link.node, handler)

    def _give_layer(self, mod: Mod, name: str, node: Node, handler: "Reference") -> None:
        def give() -> None:
            # The mod gets a node of its own inside the game's, which it never sees.
            layer = mod.runtime().own(Node(name=mod.id))
            layer.content_size, key = node.content_size, id(layer)
            layer.cascade_color = layer.cascade_opacity = True
            mod.layers[key] = node.add_child(layer)
            self._mods.scripts._link(layer).on_free += (
                lambda link, reason: mod.layers.pop(key, None),
            )
            handler(layer)

        mod.call(f"the layer '{name}'", give)
