"""The panel that shows the bot's reasons beside the game, in the browser's window."""

import time
from itertools import zip_longest

from autordle.bot.events import Event, Finished, Looked
from autordle.bot.play.breakdown import share_of_largest, summary, weight_of
from autordle.bot.play.scene import Scene, Thought
from autordle.solvers.reason import Detail, figure

_REDRAW_SECONDS = 0.5
"""A page that has been loaded again gets its panel back within this time."""


class Panel:
    """Listens to a run, and redraws the panel when its contents change."""

    def __init__(self) -> None:
        self._scene = Scene()
        self._drawn: tuple[object, float] = (None, 0.0)

    def hear(self, event: Event) -> None:
        scene = self._scene
        if not isinstance(event, Finished):  # The panel keeps showing a finished game, whose window may stay open.
            scene.hear(event)
        if isinstance(event, Looked):
            scene.explain()
            facts = {name: getattr(scene, name) for name in ("title", "stage", "doing", "boards")}
            facts |= _drawn_thought(scene.thought)
            if facts != self._drawn[0] or time.monotonic() - self._drawn[1] > _REDRAW_SECONDS:
                event.draw_panel(facts)
                self._drawn = facts, time.monotonic()


def _drawn_thought(thought: Thought) -> dict[str, object]:
    """Return what the panel draws for a choice: a tile for each letter and a bar for each board.

    Each `size` is a fraction of the largest tile or bar.
    """
    detail = thought.detail or Detail("")
    most = max([1e-9, *detail.letters])
    tiles = [
        {"letter": letter, "label": "" if part is None else figure(part), "size": max(part or 0, 0) / most}
        for letter, part in zip_longest(thought.word.upper(), detail.letters)
    ]
    bars = [
        {"board": one.board, "label": figure(one.part), "weight": weight_of(one), "size": share_of_largest(one, detail)}
        for one in detail.boards
    ]
    return {"choice": thought.choice, "why": thought.why, "tiles": tiles, "bars": bars, "summary": summary(detail)}
