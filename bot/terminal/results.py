"""Reporting each game of a run, and the exit code that they add up to."""

from datetime import date
from pathlib import Path

from autordle.bot.errors import Exit, exit_code, sentence
from autordle.bot.outcome import Outcome
from autordle.bot.terminal.boards import boards
from autordle.bot.terminal.output import Output
from autordle.bot.terminal.share import share_text
from autordle.configs.rules import Rules
from autordle.solvers.loop import Game


class Results:
    """With `brief`, each game takes one line."""

    def __init__(self, output: Output, *, brief: bool = False) -> None:
        self.output, self.brief = output, brief
        self.games: list[Game] = []
        self.failures = 0
        self.exit = Exit.OK
        """The highest code of any game."""
        self._said: set[str] = set()

    def played(self, outcome: Outcome) -> None:
        game, output = outcome.game, self.output
        self.exit = max(self.exit, Exit.OK if game.won else Exit.LOST)
        self.games.append(game)
        output.data(outcome.as_json())
        if self.brief:
            output.show(f"{outcome.headline()}  {' '.join(filter(None, game.answers)).upper()}")
            return
        output.show(outcome.headline(), boards(game, output.console.width, plain=output.plain), "")
        output.show(share_text(game, outcome.number, hard=outcome.hard, emoji=output.emoji), "")

    def failed(self, rules: Rules, day: date | None, error: Exception, evidence: Path | None) -> None:
        message, code = sentence(error), exit_code(error)
        self.exit, self.failures = max(self.exit, code), self.failures + 1
        self.output.data(
            {"game": rules.game, "mode": rules.mode, "date": day and day.isoformat(), "error": message, "exit": code}
            | ({"evidence": str(evidence)} if evidence else {})
        )
        # When no browser starts, every game fails alike, and once is enough to say why.
        name = f"{rules.title} of {day}" if self.brief and day else rules.title
        self.output.fail(f"{name}: {'the same failure.' if message in self._said else message}")
        self._said.add(message)

    def summarise(self, skipped: int = 0) -> None:
        won = [len(game.history) for game in self.games if game.won]
        mean = f", {sum(won) / len(won):.2f} guesses a win" if won else ""
        counts = f"{len(won)} won, {len(self.games) - len(won)} lost, {self.failures} failed, {skipped} skipped"
        (self.output.notify if self.output.as_json else self.output.show)(f"{counts}{mean}.")
