"""A game that was played to its end, with what is known about it."""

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
    player: Literal["bot", "person"] | None = None
    strategy: str | None = None
    practice: bool = False
    """It was played on a practice page or in the terminal."""
    streak: int | None = None
    """For a daily: the puzzles won in a row, up to and with this one."""
    advised: bool | None = None
    """For a person's game: whether `assist` gave advice in it, if that is known."""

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
        return share_text(self.game, self.number, hard=self.hard, practice=self.practice, emoji=emoji)

    def headline(self) -> str:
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
