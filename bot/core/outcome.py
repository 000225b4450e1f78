"""The outcome of a game: its rows, and what is known about when and by whom it was played."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from autordle.bot.core.share import share_text
from autordle.solvers.loop import Game


@dataclass(frozen=True)
class Outcome:
    game: Game
    seconds: float = 0.0
    day: date | None = None
    number: int | None = None
    hard: bool = False
    already_finished: bool = False
    """The game was over before this run began, on the page or in the database."""
    player: Literal["bot", "person"] | None = None
    strategy: str | None = None
    practice: bool = False
    """The game was played on a practice page or in the terminal."""
    streak: int | None = None
    """For a daily, this is the number of puzzles won in a row, including this one."""
    advised: bool | None = None
    """For a person's game, this says whether they took advice in it. It is `None` if that is not known."""

    @property
    def won(self) -> bool:
        return self.game.won

    @property
    def guesses(self) -> list[str]:
        return self.game.guesses

    @property
    def share(self) -> str:
        """The text that the site offers for sharing. It names no word, but its colours give letters away."""
        return self.share_text()

    def share_text(self, *, emoji: bool = True) -> str:
        """Return the share text. Without `emoji` it is plain ASCII, for terminals that cannot draw the squares."""
        return share_text(self.game, self.number, hard=self.hard, practice=self.practice, emoji=emoji)

    def headline(self) -> str:
        """Return a one-line summary, such as "Wordle #1716: won in 3 of 6 guesses (4.1 s)"."""
        game = self.game
        name = game.rules.title + (f" #{self.number}" if self.number is not None else f" {self.day or ''}".rstrip())
        result = f"won in {len(game.history)}" if game.won else f"lost after {len(game.history)}"
        note = "already finished" if self.already_finished else f"{self.seconds:.1f} s"
        streak = f"; streak {self.streak}" if self.streak else ""
        return f"{name}: {result} of {game.rules.guesses} guesses ({note}){streak}"

    def as_json(self) -> dict[str, object]:
        game = self.game
        return {
            "game": game.rules.game,
            "mode": game.rules.mode,
            "won": game.won,
            "guesses": game.guesses,
            "feedback": [list(row.colours) for row in game.history],
            "solved_at": game.solved_at,
            "seconds": round(self.seconds, 2),
            "score": game.score,
            "date": self.day and self.day.isoformat(),
            "number": self.number,
            "hard": self.hard,
            "already_finished": self.already_finished,
            "share": self.share,
            "strategy": self.strategy,
            "streak": self.streak,
        }
