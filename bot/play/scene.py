"""The story of the current game as text, which both the terminal and the panel show."""

from dataclasses import dataclass, replace
from textwrap import shorten

from autordle.bot.core.share import site_score
from autordle.bot.core.text import harmless, on_one_line
from autordle.bot.events import Begun, Busy, Chose, Ended, Event, Failed, Finished, Opened, Turn
from autordle.solvers.loop import Game
from autordle.solvers.reason import Detail

_LONGEST_REASON = 240
"""A reason is cut to this many characters, so that a user's strategy cannot push the boards off the screen."""
_LEAST_CHANCE = 0.01
"""A less likely word is not listed, since it says nothing about the board."""


@dataclass(frozen=True)
class Thought:
    """A choice and its reason, as text that is safe to show."""

    choice: str = ""
    word: str = ""
    why: str = ""
    detail: Detail | None = None


def thought_of(event: Chose) -> Thought:
    choice = on_one_line(f"{'Try' if event.is_advice else 'Playing'} {event.guess.upper()}")
    why = shorten(on_one_line(event.why), _LONGEST_REASON, placeholder="...")
    detail = event.detail and replace(event.detail, unit=on_one_line(str(event.detail.unit)))
    return Thought(choice, event.guess, why, detail)


class Scene:
    """Listens to a run, and keeps what there is to show about its current game."""

    def __init__(self) -> None:
        self._clear()

    def _clear(self) -> None:
        self.doing = self.title = self.strategy = ""
        self.game: Game | None = None
        self.thought = Thought()
        """The latest choice. It is empty until `explain` is called, and again once the boards have changed."""
        self.turns: list[tuple[str, str]] = []
        """Each row's word and how it turned out, as of the last call of `explain`."""
        self._seen: Opened | Turn | None = None
        self._streak: int | None = None
        self._new_choice: Chose | None = None
        self._new_turns: list[Turn] = []

    def hear(self, event: Event) -> None:
        match event:
            case Busy(text):
                self.doing = harmless(text)
            case Opened(game):
                doing = self.doing
                self._clear()
                self.game, self._seen, self.doing, self.title = game, event, doing, _title(game, event.number)
                self.turns = [(word.upper(), _solved(game, row)) for row, word in enumerate(game.guesses, 1)]
            case Chose():
                self._new_choice, self.strategy = event, on_one_line(display_name(event.strategy))
            case Turn():
                self.game, self._seen, self.thought, self._new_choice = event.game, event, Thought(), None
                self._new_turns.append(event)
            case Ended(outcome):  # Some pages state the puzzle's number only at the end.
                self.title, self._streak = _title(outcome.game, outcome.number), outcome.streak
            case Finished() | Failed() | Begun():
                self._clear()

    def explain(self) -> None:
        """Work out the latest reason and how each turn went. That takes time, so only a view that shows them asks."""
        for turn in self._new_turns:
            self.turns = [*self.turns[: turn.number - 1], (turn.guess.upper(), how_it_went(turn))]
        if self._new_choice:
            self.thought = thought_of(self._new_choice)
        self._new_choice, self._new_turns = None, []

    @property
    def stage(self) -> str:
        """How far the game has come, such as "Guess 3 of 6" or "Won in 4 of 6"."""
        if self.game is None:
            return ""
        played, limit = len(self.game.history), self.game.rules.guesses
        if self.game.over:
            return f"Won in {played} of {limit}" if self.game.won else f"Lost after {played} guesses"
        return f"Guess {played + 1} of {limit}"

    @property
    def score(self) -> str:
        """A finished game's score and any streak, such as "Score 22, streak 5". It is empty until the game is over."""
        game = self.game
        if not (game and game.over):
            return ""
        guesses = f"{len(game.history) if game.won else 'X'}/{game.rules.guesses}"
        streak = "" if self._streak is None else f", streak {self._streak}"
        return f"Score {site_score(game) if game.rules.boards > 1 else guesses}{streak}"

    @property
    def boards(self) -> list[tuple[str, list[str]]]:
        """Each board's state, such as "12 left" or "solved", and its likeliest words."""
        if not (self.game and self._seen):
            return []
        facts = zip(self.game.answers, self._seen.words_left, self._seen.likeliest, strict=True)
        return [
            (
                "solved" if answer else "hidden" if count is None else f"{count:,} left",
                [_with_chance(word, chance) for word, chance in likeliest if chance >= _LEAST_CHANCE],
            )
            for answer, count, likeliest in facts
        ]


def how_it_went(turn: Turn) -> str:
    """Return what a row solved, and its forecast beside the outcome: "257 words to 6, where 12 was expected"."""
    game, told = turn.game, turn.forecast
    solved = _solved(game, turn.number)
    counts = [turn.words_left[told.board - 1]] if told and told.board else turn.words_left
    left = round(sum(filter(None, counts)) / len(counts))
    if not (told and left) or (solved and told.words == 1):
        return solved
    if told.words == 1:
        return "Not the answer" if game.rules.boards == 1 else "Solved no board"
    board = f"Board {told.board}: " if told.board and game.rules.boards > 1 else ""
    words = f"{told.words:,} words{'' if told.board else ' a board'}"
    outcome = f"{board}{words} to {left:,}, where {told.rounded:,} was expected"
    return f"{solved}. {outcome}" if solved else outcome


def display_name(strategy: str) -> str:
    """Return a strategy's name for display: a built-in one with a capital, and a user's own without its path."""
    return strategy.rpartition(":")[2] if ":" in strategy else strategy.capitalize()


def _title(game: Game, number: int | None) -> str:
    return game.rules.title + ("" if number is None else f" #{number}")


def _solved(game: Game, row: int) -> str:
    """Return a phrase such as "Solved board 3", or "" if the row solved nothing."""
    boards = [str(board) for board, solved_at in enumerate(game.solved_at, 1) if solved_at == row]
    if not boards:
        return ""
    return "Solved" if game.rules.boards == 1 else f"Solved board{'s' if boards[1:] else ''} {' and '.join(boards)}"


def _with_chance(word: str, chance: float) -> str:
    """Return a word and its chance in at most nine characters, so that eight boards fit a terminal."""
    return word.upper() + ("" if chance >= 0.995 else f" {chance:.0%}")
