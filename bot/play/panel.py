"""The panel beside the game, in the browser's window."""

import time

from autordle.bot.events import Event, Finished, Looked
from autordle.bot.play.scene import Scene

_REDRAW_SECONDS = 0.5
"""A page that has been loaded again gets its panel back within this time."""


class Panel:
    def __init__(self) -> None:
        self._scene = Scene()
        self._drawn: tuple[object, float] = (None, 0.0)

    def hear(self, event: Event) -> None:
        scene = self._scene
        if not isinstance(event, Finished):  # A finished game may be left open.
            scene.hear(event)
        if isinstance(event, Looked):
            facts = {name: getattr(scene, name) for name in ("title", "stage", "doing", "choice", "why", "boards")}
            if facts != self._drawn[0] or time.monotonic() - self._drawn[1] > _REDRAW_SECONDS:
                event.draw_panel(facts)
                self._drawn = facts, time.monotonic()
