"""A digest of what a clip says and shows, for comparing two requests without drawing either."""

from typing import Any

from manim import Scene

from gdclips.studio.picture.engine import Rehearsal
from gdclips.studio.picture.looks import Watcher
from gdclips.studio.request import Request


class _Outline(Rehearsal):
    def __init__(self, request: Request) -> None:
        super().__init__(request, lambda _, stage: self.seen.extend(look.digest for look in self._watcher.see(stage)))
        self._watcher = Watcher((320, 180))
        self.seen: list[object] = []

    def play(self, scene: Scene, *animations: Any, **settings: Any) -> None:
        super().play(scene, *animations, **settings)
        self.seen += [look.digest for look in self._watcher.see(scene.mobjects)]


def outline(request: Request) -> list[object]:
    """Its beats, and its picture at the end of each animation."""
    found = _Outline(request)
    found.run(request)
    return [*found.script, *found.seen]
