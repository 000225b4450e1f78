"""A run as the terminal shows it, and the exit code that its games add up to."""

import logging
from collections import deque
from collections.abc import Iterable
from types import TracebackType
from typing import Self

from autordle.bot.core.errors import Exit, exit_code, sentence
from autordle.bot.core.outcome import Outcome
from autordle.bot.events import Event, Failed, Finished, Notice, Planned, Turn
from autordle.bot.views.boards import boards
from autordle.bot.views.lines import event_json, failure_json, turn_line
from autordle.bot.views.live import LiveView
from autordle.bot.views.logs import LOG
from autordle.bot.views.output import Output
from autordle.solvers.loop import Game


class Results:
    """Listens for the length of a `with` block.

    Args:
        turns: games are shown as they go.
        ranges: several games take one line each.
        flags: those of `play` that have no effect on a game that is stored already.
    """

    def __init__(
        self, output: Output, *, turns: bool = False, ranges: bool = False, flags: list[str] | None = None
    ) -> None:
        self.output, self._ranges, self._flags = output, ranges, flags
        self.planned = Planned(0, 0)
        self.errors: list[Exception] = []
        self.exit = Exit.OK
        """The highest code of any game."""
        self._games: list[Game] = []
        # The log would be lost behind a screen that is drawn over.
        drawn = (
            output.console.is_terminal and not output.console.is_dumb_terminal and not LOG.isEnabledFor(logging.DEBUG)
        )
        self._view = LiveView(output, shows_games=turns and drawn and not output.is_reserved)
        self._turn_lines = turns and not drawn and not output.is_reserved

    def hear(self, event: Event) -> None:
        self._view.hear(event)
        if self.output.events and (line := event_json(event)):
            with self._view.paused():
                self.output.write_json(line)
        match event:
            case Planned():
                self.planned = event
            case Notice(text):
                self._view.notify(text)
            case Turn() if self._turn_lines and not self._brief:
                with self._view.paused():
                    self.output.show(turn_line(event))
            case Finished(outcome):
                with self._view.paused():
                    self._played(outcome)
                    self._say_if_stored(outcome)
            case Failed():
                with self._view.paused():
                    self._failed(event)

    def follow(self, run: Iterable[Outcome]) -> None:
        """Let a run go to its end. The failure that it raises there has been reported already."""
        with self:
            try:
                deque(run, maxlen=0)
            except Exception as error:
                if error not in self.errors:
                    raise

    def summarise(self) -> None:
        won = [len(game.history) for game in self._games if game.won]
        mean = f", {sum(won) / len(won):.2f} guesses per win" if won else ""
        counts = f"{len(won)} won, {len(self._games) - len(won)} lost, {len(self.errors)} failed"
        line = f"{counts}, {self.planned.skipped} skipped{mean}."
        (self.output.notify if self.output.is_reserved else self.output.show)(line)

    @property
    def _brief(self) -> bool:
        return self._ranges and self.planned.games > 1

    def _played(self, outcome: Outcome) -> None:
        game, output = outcome.game, self.output
        self.exit = max(self.exit, Exit.OK if game.won else Exit.LOST)
        self._games.append(game)
        output.data(outcome.as_json())
        output.share(outcome.share)
        if self._brief:
            output.show(f"{outcome.headline()}  {' '.join(filter(None, game.answers)).upper()}")
            return
        output.show(outcome.headline(), boards(game, output.console.width, plain=output.plain), "")
        output.show(outcome.share_text(emoji=output.emoji), "")

    def _say_if_stored(self, outcome: Outcome) -> None:
        is_a_daily, flags = outcome.streak is not None, self._flags
        if outcome.already_finished and is_a_daily and flags is not None and (flags or not self.output.is_reserved):
            self.output.notify(_was_stored(outcome, flags))

    def _failed(self, event: Failed) -> None:
        rules, day, message = event.rules, event.day, sentence(event.error)
        # When no browser starts, every game fails alike, and once is enough to say why.
        said = message in map(sentence, self.errors)
        self.exit = max(self.exit, exit_code(event.error))
        self.errors.append(event.error)
        self.output.data(failure_json(event))
        name = f"{rules.title} of {day}" if self._brief and day else rules.title
        self.output.fail(f"{name}: {'the same failure.' if said else message}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._view.close()


def _was_stored(outcome: Outcome, flags: list[str]) -> str:
    rules = outcome.game.rules
    said = f"{rules.title} was finished already" + (f", so {', '.join(flags)} had no effect" if flags else "")
    command = f"autordle replay {rules.game} today" + ("" if rules.mode == "daily" else f" --mode {rules.mode}")
    if not outcome.won:  # Its answers are not all known, so only the site can deal it again.
        return f"{said}; `{command}` plays it again." if rules.boards > 1 else f"{said}; it can be replayed tomorrow."
    command += " --local" if rules.boards > 1 else ""
    return f"{said}; `{command}` shows it again{', and takes such options' if flags else ''}."
