"""The store as a run uses it: it listens for games, and if it fails, that is said once and play goes on."""

from collections.abc import Callable
from datetime import date
from typing import TypeVar

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot, Source
from autordle.bot.events import Changed, Event, Opened
from autordle.bot.play.solver_setup import past_answers
from autordle.bot.store.database import StoreError
from autordle.bot.store.games import Store
from autordle.bot.store.stats import figures
from autordle.configs.rules import Rules, rules_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, dated_answers, puzzle_of

Returned = TypeVar("Returned")


class Journal:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._store: Store | None = None
        self._failed = False
        self._slot: Slot | None = None
        """Where the game in hand was last saved."""

    def hear(self, event: Event) -> None:
        if isinstance(event, Opened):
            self._slot = None
        elif isinstance(event, Changed):
            earlier, self._slot = self._slot, event.slot
            moved_from = earlier if earlier != event.slot else None
            self._try(lambda store: store.save(event.slot, event.outcome, moved_from=moved_from))

    def finished(self, slot: Slot) -> Outcome | None:
        return self._try(lambda store: store.finished(slot))

    @property
    def works(self) -> bool:
        return not self._failed

    def streak(self, rules: Rules, day: date, profile: str) -> int | None:
        """The profile's run of won dailies that ends on `day`."""
        stored = self._try(lambda store: store.games(rules, Source.DAILY)) or []
        own = [one for one in stored if one.profile in (None, profile) and (one.outcome.day or date.max) <= day]
        return next((entry.current_streak for entry in figures(own, day)), None)

    def guesses_in(self, slot: Slot) -> list[list[str]]:
        return self._try(lambda store: store.guesses_in(slot)) or []

    def twin(self, slot: Slot, game: Game) -> Outcome | None:
        return self._try(lambda store: store.twin(slot, game))

    def begin_replay(self, request: str) -> int | None:
        return self._try(lambda store: store.begin_replay(request))

    def end_replay(self, request: str) -> None:
        self._try(lambda store: store.end_replay(request))

    def save_wordle_answer(self, number: int, word: str) -> None:
        self._try(lambda store: store.save_wordle_answer(number, word))

    def puzzles(self, rules: Rules, *sources: Source) -> dict[date, Puzzle]:
        """The puzzles whose answers are known from games that were won, or from `sync`."""
        known = {}
        for stored in self._try(lambda store: store.games(rules, *sources)) or []:
            game, day = stored.outcome.game, stored.outcome.day
            answers = [word for word in game.answers if word]
            if day and len(answers) == rules.boards:
                known[day] = puzzle_of(rules, answers, day, game.guesses[: rules.prefilled])
        if rules == rules_for("wordle"):
            for number, word in (self._try(Store.wordle_answers) or {}).items():
                if day := rules.day_of(number):
                    known[day] = Puzzle((word,), day=day)
        return known

    def every_puzzle(self, rules: Rules) -> dict[date, Puzzle]:
        """Those of replays too. Their answers may have been made up, so they give way to the official ones."""
        return self.puzzles(rules, Source.REPLAY) | self.puzzles(rules, Source.DAILY, Source.ARCHIVE)

    def dated_answers(self) -> dict[int, str]:
        """Wordle's answers by number, from `sync` and from the bot's own dailies."""
        wordle = rules_for("wordle")
        return dated_answers(self.puzzles(wordle, Source.DAILY).values(), wordle)

    def past_answers(self, rules: Rules, day: date | None) -> list[str]:
        return past_answers(rules, day, self.dated_answers() if rules.game == "wordle" else {})

    def close(self) -> None:
        if self._store:
            self._store.close()
        self._store = None

    def _try(self, action: Callable[[Store], Returned]) -> Returned | None:
        if self._failed:
            return None
        try:
            self._store = self._store or Store()
            return action(self._store)
        except StoreError as error:
            self._failed = True
            self._notify(f"Going on without stored games: {error}")
            return None
