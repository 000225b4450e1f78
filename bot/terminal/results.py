"""Reporting each game of a run, and the exit code that they add up to."""

from autordle.bot.errors import Exit, exit_code, sentence
from autordle.bot.outcome import Outcome
from autordle.bot.terminal.boards import boards
from autordle.bot.terminal.output import Output
from autordle.bot.terminal.share import share_text
from autordle.configs.rules import Rules


class Results:
    def __init__(self, output: Output) -> None:
        self.output = output
        self.exit = Exit.OK
        """The highest code of any game."""
        self._said: set[str] = set()

    def played(self, outcome: Outcome) -> None:
        game, output = outcome.game, self.output
        self.exit = max(self.exit, Exit.OK if game.won else Exit.LOST)
        output.data(outcome.as_json())
        output.show(outcome.headline(), boards(game, output.console.width, plain=output.plain), "")
        output.show(share_text(game, outcome.number, hard=outcome.hard, emoji=output.emoji), "")

    def failed(self, rules: Rules, error: Exception) -> None:
        message = sentence(error)
        self.exit = max(self.exit, exit_code(error))
        self.output.data({"game": rules.game, "mode": rules.mode, "error": message, "exit": exit_code(error)})
        # When no browser starts, every game fails alike, and once is enough to say why.
        self.output.fail(f"{rules.title}: {'the same failure.' if message in self._said else message}")
        self._said.add(message)
