"""The game in hand, as the terminal and the panel both tell it."""

from autordle.bot.core.text import harmless
from autordle.bot.events import Begun, Busy, Chose, Event, Failed, Finished, Opened, Turn
from autordle.solvers.loop import Game


class Scene:
    def __init__(self) -> None:
        self.doing = self.title = self.choice = self.why = ""
        self.game: Game | None = None
        self._seen: Opened | Turn | None = None

    def hear(self, event: Event) -> None:
        match event:
            case Busy(text):
                self.doing = harmless(text)
            case Opened():
                self.game, self._seen = event.game, event
                self.title = event.game.rules.title + ("" if event.number is None else f" #{event.number}")
                self.choice = self.why = ""
            case Chose():
                verb = "suggests" if event.is_advice else "plays"
                self.choice, self.why = harmless(f"{called(event.strategy)} {verb} {event.guess.upper()}"), event.why
            case Turn():
                self.game, self._seen = event.game, event
            case Finished() | Failed() | Begun():
                self.game = self._seen = None
                self.doing = self.title = self.choice = self.why = ""

    @property
    def stage(self) -> str:
        if self.game is None:
            return ""
        played, limit = len(self.game.history), self.game.rules.guesses
        if self.game.over:
            return f"Won in {played} of {limit}" if self.game.won else "Lost"
        return f"Guess {played + 1} of {limit}"

    @property
    def boards(self) -> list[tuple[str, list[str]]]:
        """For each board, how it stands and its likeliest words."""
        if not (self.game and self._seen):
            return []
        facts = zip(self.game.answers, self._seen.words_left, self._seen.likeliest, strict=True)
        return [
            (
                "solved" if answer else "hidden" if count is None else f"{count} left",
                [_with_chance(word, chance) for word, chance in likeliest],
            )
            for answer, count, likeliest in facts
        ]


def called(strategy: str) -> str:
    """A built-in strategy's name gets a capital; the path of a user's own is left out."""
    return strategy.rpartition(":")[2] if ":" in strategy else strategy.capitalize()


def _with_chance(word: str, chance: float) -> str:
    """In nine characters at most, so that eight boards fit a terminal."""
    return word.upper() + ("" if chance >= 0.995 else f" {chance:.0%}" if chance >= 0.01 else " <1%")
