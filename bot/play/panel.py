"""The panel that tells the game's story beside the page, in the browser's window."""

import re
import time
from contextlib import suppress
from itertools import chain, repeat

from autordle.bot.core.errors import BotError
from autordle.bot.events import Begun, Ended, Event, Finished, Looked
from autordle.bot.play.breakdown import bars_of, summary, weight_of
from autordle.bot.play.scene import Scene, Thought
from autordle.solvers.history import clues_of
from autordle.solvers.loop import Game
from autordle.solvers.reason import Detail, figure

_REDRAW_SECONDS = 0.5
"""A page that has been loaded again gets its panel back within this time."""


class Panel:
    """Listens to a run, and redraws the panel when its contents change."""

    def __init__(self) -> None:
        self._scene = Scene()
        self._page: Looked | None = None
        self._drawn: tuple[object, float] = (None, 0.0)

    def hear(self, event: Event) -> None:
        if not isinstance(event, Finished):  # The panel keeps showing a finished game, whose window may stay open.
            self._scene.hear(event)
        match event:
            case Begun():
                self._page = None
            case Looked():
                self._page = event
                self._draw(event)
            case Ended() if self._page:  # The bot may not look at the page again.
                with suppress(BotError):  # The game is stored, so a window that has closed is no failure.
                    self._draw(self._page)

    def _draw(self, page: Looked) -> None:
        self._scene.explain()
        facts = _facts(self._scene)
        if facts != self._drawn[0] or time.monotonic() - self._drawn[1] > _REDRAW_SECONDS:
            page.draw_panel(facts)
            self._drawn = facts, time.monotonic()


def _facts(scene: Scene) -> dict[str, object]:
    """Return everything that `panel.js` draws. A game that is over has a `score`."""
    game = scene.game
    # With one board, the turns are drawn as its rows.
    colours = game.grids[0] if game and game.rules.boards == 1 else ()
    turns = zip(scene.turns, chain(colours, repeat("")), strict=False)
    return {
        **{name: getattr(scene, name) for name in ("title", "stage", "strategy", "doing", "score")},
        **_drawn_thought(scene.thought),
        "won": bool(game and game.won),
        "guesses": game.rules.guesses if game else 0,
        "turns": [{"word": word, "colours": colour, "outcome": outcome} for (word, outcome), colour in turns],
        "boards": _drawn_boards(scene, game) if game else [],
    }


def _drawn_thought(thought: Thought) -> dict[str, object]:
    """Return what the panel draws for a choice. `why` is the reason's first sentence, and `more` is the rest.

    A strategy that scores letters gets a tile for each, whose `size` is a fraction of the largest score.
    """
    detail = thought.detail or Detail("")
    most = max([1e-9, *detail.letters])
    tiles = [
        {"letter": letter, "label": figure(part), "size": max(part, 0) / most}
        for letter, part in zip(thought.word.upper(), detail.letters, strict=False)
    ]
    why, *more = re.split(r"(?<=\.) (?=[A-Z])", thought.why, maxsplit=1)
    return {"choice": thought.choice, "why": why, "more": "".join(more), "tiles": tiles, "summary": summary(detail)}


def _drawn_boards(scene: Scene, game: Game) -> list[dict[str, object]]:
    """Return each board's rows, its answer or else what is known of it, and any bar for its part of the choice."""
    bars = {
        part.board: {"label": figure(part.part), "weight": weight_of(part), "size": size}
        for part, size in bars_of(scene.thought.detail)
    }
    return [
        {
            "rows": clues_of(game.history, board),
            "answer": (answer or "").upper(),
            "state": state,
            "words": words,
            "bar": bars.get(board + 1),
        }
        for board, (answer, (state, words)) in enumerate(zip(game.answers, scene.boards, strict=True))
    ]
