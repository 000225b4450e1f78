"""Showing a run of `play` or `replay` in the terminal."""

import logging

from autordle.bot.analysis.tally import tallies
from autordle.bot.core.errors import sentence
from autordle.bot.core.outcome import Outcome
from autordle.bot.events import Event, Failed, Finished, Planned, Turn
from autordle.bot.views.boards import boards
from autordle.bot.views.layout import room
from autordle.bot.views.lines import event_json, failure_json, turn_line
from autordle.bot.views.live import LiveView
from autordle.bot.views.logs import LOG
from autordle.bot.views.output import Output
from autordle.bot.views.tally import report_command, tally_lines


class RunView:
    """Listens to a run of `Bot`, and shows each game as it is played and when it ends.

    Args:
        is_replay: a run of several games shows one line for each.
        flags: the flags of `play` that have no effect on a game which is finished already.
    """

    def __init__(self, output: Output, *, is_replay: bool = False, flags: list[str] | None = None) -> None:
        self.output, self._is_replay, self._flags = output, is_replay, flags
        self.planned = Planned(0, 0)
        self.errors: list[Exception] = []
        """The failures that have been shown."""
        self._outcomes: list[Outcome] = []
        # The log would be lost behind a screen that is drawn over.
        drawn = (
            output.console.is_terminal and not output.console.is_dumb_terminal and not LOG.isEnabledFor(logging.DEBUG)
        )
        self._view = LiveView(output, shows_games=drawn and not output.is_reserved)
        self._turn_lines = not drawn and not output.is_reserved

    def hear(self, event: Event) -> None:
        self._view.hear(event)
        if self.output.events and (line := event_json(event)):
            with self._view.paused():
                self.output.write_json(line)
        match event:
            case Planned():
                self.planned = event
            case Turn() if self._turn_lines and not self._brief:
                with self._view.paused():
                    self.output.show(turn_line(event))
            case Finished(outcome):
                with self._view.paused():
                    self._show_outcome(outcome)
                    self._notify_if_already_finished(outcome)
            case Failed():
                with self._view.paused():
                    self._show_failure(event)

    def summarise(self, *, is_stored: bool) -> None:
        """Show each mode's figures, how many games were won, lost, failed and skipped, and where to see a replay."""
        outcomes, failed = self._outcomes, len(self.errors)
        won, skipped = (
            sum(one.won for one in outcomes),
            self.planned.skipped + self.planned.games - len(outcomes) - failed,
        )
        lines = [line for tally in tallies(outcomes) for line in ["", *tally_lines(tally)]]
        lines += [""] if outcomes else []
        lines.append(f"{won:,} won, {len(outcomes) - won:,} lost, {failed:,} failed, {skipped:,} skipped.")
        if self._is_replay and outcomes and is_stored:
            lines.append(f"To step through them, run `{report_command(outcomes)}`.")
        with self._view.paused():
            (self.output.notify if self.output.is_reserved else self.output.show)("\n".join(lines))

    def note_interruption(self) -> None:
        if self._brief:
            done = f"{len(self._outcomes):,} of {self.planned.games:,}"
            with self._view.paused():
                self.output.notify(f"Stopped after {done}; the same command resumes.")

    @property
    def _brief(self) -> bool:
        """Whether each game gets one line, in place of its boards and share text."""
        return self._is_replay and self.planned.games > 1

    def _show_outcome(self, outcome: Outcome) -> None:
        game, output = outcome.game, self.output
        self._outcomes.append(outcome)
        output.data(outcome.as_json())
        output.share(outcome.share)
        if self._brief:
            output.show(f"{outcome.headline()}  {' '.join(filter(None, game.answers)).upper()}")
            return
        drawn = boards(game, output.console.width, plain=output.plain, height=room(output, 1))
        output.show(outcome.headline(), drawn, "")
        output.show(outcome.share_text(emoji=output.emoji), "")

    def _notify_if_already_finished(self, outcome: Outcome) -> None:
        is_a_daily, flags = outcome.streak is not None, self._flags
        if outcome.already_finished and is_a_daily and flags is not None and (flags or not self.output.is_reserved):
            self.output.notify(_already_finished_text(outcome, flags))

    def _show_failure(self, event: Failed) -> None:
        rules, day, message = event.rules, event.day, sentence(event.error)
        # When no browser starts, every game fails with the same message, which is shown only once.
        said = message in map(sentence, self.errors)
        self.errors.append(event.error)
        self.output.data(failure_json(event))
        name = f"{rules.title} of {day}" if self._brief and day else rules.title
        self.output.fail(f"{name}: {'the same failure.' if said else message}")

    def close(self) -> None:
        self._view.close()


def _already_finished_text(outcome: Outcome, flags: list[str]) -> str:
    """Say that today's game was finished before this run, which `flags` had no effect, and how to see it again."""
    rules = outcome.game.rules
    said = f"{rules.title} was finished already" + (f", so {', '.join(flags)} had no effect" if flags else "")
    command = f"autordle replay {rules.arguments} today"
    if not outcome.won:  # A lost game's answers are not all known, so only the site can deal it again.
        return f"{said}; `{command}` plays it again." if rules.boards > 1 else f"{said}; it can be replayed tomorrow."
    return f"{said}; `{command}` shows it again{', and takes such options' if flags else ''}."
