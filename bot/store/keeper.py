"""The store as a game uses it: if it fails, that is said once and play goes on without it."""

from collections.abc import Callable
from datetime import date
from typing import TypeVar

from autordle.bot.solving import past_answers
from autordle.bot.store.database import StoreError
from autordle.bot.store.games import Source, Store
from autordle.configs.rules import Rules, rules_for
from autordle.solvers.referee import Puzzle, dated_answers, puzzle_of

Result = TypeVar("Result")


class Keeper:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._store: Store | None = None
        self._failed = False

    def __call__(self, action: Callable[[Store], Result]) -> Result | None:
        """The result of `action`, or `None` if the store cannot be used."""
        if self._failed:
            return None
        try:
            self._store = self._store or Store()
            return action(self._store)
        except StoreError as error:
            self._failed = True
            self._notify(f"Going on without stored games: {error}")
            return None

    def puzzles(self, rules: Rules, *sources: Source) -> dict[date, Puzzle]:
        """The puzzles whose answers are known from games that were won, or from `sync`."""
        known = {}
        for stored in self(lambda store: store.games(rules, *sources)) or []:
            game, day = stored.outcome.game, stored.outcome.day
            answers = [word for word in game.answers if word]
            if day and len(answers) == rules.boards:
                known[day] = puzzle_of(rules, answers, day, game.guesses[: rules.prefilled])
        if rules == rules_for("wordle"):
            for number, word in (self(Store.wordle_answers) or {}).items():
                if day := rules.day_of(number):
                    known[day] = Puzzle((word,), day=day)
        return known

    def dated_answers(self) -> dict[int, str]:
        """Wordle's answers by number, from `sync` and from the bot's own dailies."""
        wordle = rules_for("wordle")
        return dated_answers(self.puzzles(wordle, Source.DAILY).values(), wordle)

    def past_answers(self, rules: Rules, day: date | None) -> list[str]:
        return past_answers(rules, day, self.dated_answers() if rules.game == "wordle" else {})
