"""The scene stack as a plain data structure: what is on it, and what has left but not yet gone."""

from collections.abc import Iterator

from lunarcade.core.scene import Scene


class SceneStack:
    """Scenes are told apart by identity, whatever a game's subclass makes of `==`."""

    def __init__(self) -> None:
        self._scenes: dict[int, Scene] = {}
        self._departed: dict[int, Scene] = {}

    def __len__(self) -> int:
        return len(self._scenes)

    def __iter__(self) -> Iterator[Scene]:
        return iter(self._scenes.values())

    def __reversed__(self) -> Iterator[Scene]:
        return reversed(self._scenes.values())

    def __contains__(self, scene: object) -> bool:
        return id(scene) in self._scenes

    @property
    def top(self) -> Scene | None:
        return next(reversed(self), None)

    @property
    def departed(self) -> tuple[Scene, ...]:
        """The scenes that await their cleanup, in the order they left."""
        return tuple(self._departed.values())

    def showing(self) -> tuple[Scene, ...]:
        """Return the top scene and all that show through overlays, bottom first."""
        scenes = []
        for scene in reversed(self):
            scenes.append(scene)
            if scene.overlay is not True:  # a game may keep a node of its own under that name
                break
        return tuple(reversed(scenes))

    def with_departed(self) -> tuple[Scene, ...]:
        """Return every scene whose stay is not over."""
        return (*self, *self.departed)

    def has_departed(self, scene: Scene) -> bool:
        return id(scene) in self._departed

    def push(self, scene: Scene) -> None:
        self._departed.pop(id(scene), None)
        self._scenes[id(scene)] = scene

    def remove(self, scene: Scene) -> None:
        self._departed[id(scene)] = self._scenes.pop(id(scene))

    def keep(self, count: int) -> None:
        """Remove scenes from the top down until `count` are left."""
        while len(self._scenes) > count:
            key, scene = self._scenes.popitem()
            self._departed[key] = scene

    def forget(self, scene: Scene) -> None:
        del self._departed[id(scene)]
