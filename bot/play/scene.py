"""The state of the current game as text, which both the terminal and the panel show."""

from dataclasses import dataclass, replace
from textwrap import shorten

from autordle.bot.core.text import harmless, on_one_line
from autordle.bot.events import Begun, Busy, Chose, Event, Failed, Finished, Opened, Turn
from autordle.solvers.loop import Game
from autordle.solvers.reason import Detail

_LONGEST_REASON = 240
"""A reason is cut to this many characters, so that a user's strategy cannot push the boards off the screen."""


@dataclass(frozen=True)
class Thought:
    """A choice and its reason, as text that is safe to show."""

    choice: str = ""
    word: str = ""
    why: str = ""
    detail: Detail | None = None


def thought_of(event: Chose) -> Thought:
    verb = "suggests" if event.is_advice else "plays"
    choice = on_one_line(f"{display_name(event.strategy)} {verb} {event.guess.upper()}")
    why = shorten(on_one_line(event.why), _LONGEST_REASON, placeholder="...")
    detail = event.detail and replace(event.detail, unit=on_one_line(str(event.detail.unit)))
    return Thought(choice, event.guess, why, detail)


class Scene:
    """Listens to a run, and keeps what there is to show about its current game."""

    def __init__(self) -> None:
        self.doing = self.title = ""
        self.thought = Thought()
        """The latest choice. It is empty until `explain` is called, and again once the boards have changed."""
        self._unexplained: Chose | None = None
        self.game: Game | None = None
        self._seen: Opened | Turn | None = None

    def hear(self, event: Event) -> None:
        if isinstance(event, Opened | Turn | Finished | Failed | Begun):
            self.thought, self._unexplained = Thought(), None
        match event:
            case Busy(text):
                self.doing = harmless(text)
            case Opened():
                self.game, self._seen = event.game, event
                self.title = event.game.rules.title + ("" if event.number is None else f" #{event.number}")
            case Chose():
                self._unexplained = event
            case Turn():
                self.game, self._seen = event.game, event
            case Finished() | Failed() | Begun():
                self.game = self._seen = None
                self.doing = self.title = ""

    def explain(self) -> None:
        """Work out the reason for the latest choice. That takes time, so only a view that shows it asks."""
        if self._unexplained:
            self.thought, self._unexplained = thought_of(self._unexplained), None

    @property
    def stage(self) -> str:
        """How far the game has come, such as "Guess 3 of 6" or "Lost"."""
        if self.game is None:
            return ""
        played, limit = len(self.game.history), self.game.rules.guesses
        if self.game.over:
            return f"Won in {played} of {limit}" if self.game.won else "Lost"
        return f"Guess {played + 1} of {limit}"

    @property
    def boards(self) -> list[tuple[str, list[str]]]:
        """Each board's state, such as "12 left" or "solved", and its likeliest words."""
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


def display_name(strategy: str) -> str:
    """Return a strategy's name for display: a built-in one with a capital, and a user's own without its path."""
    return strategy.rpartition(":")[2] if ":" in strategy else strategy.capitalize()


def _with_chance(word: str, chance: float) -> str:
    """Return a word and its chance in at most nine characters, so that eight boards fit a terminal."""
    return word.upper() + ("" if chance >= 0.995 else f" {chance:.0%}" if chance >= 0.01 else " <1%")
