"""What were that day's answers? Every command asks here.

They come from the official site, from a user's dated file, or from a game that the person told to `assist`, and the
better origin wins. Answers that were made up for one game with --answers belong to that game, and to no day.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import cache
from typing import NamedTuple

from autordle.bot.core.slot import ORIGINS, Origin, Source
from autordle.bot.store.games import StoredGame
from autordle.bot.store.journal import Journal
from autordle.configs.rules import Rules
from autordle.solvers.referee import Puzzle, dated_answers, puzzle_of
from autordle.wordlists.past import answers_before


class Known(NamedTuple):
    puzzle: Puzzle
    """It has pre-filled rows only if the real ones are known."""
    origin: Origin


class KnownAnswers:
    """It reads the store once for each mode, so make a new one to see later games."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._added: dict[tuple[Rules, Origin], list[Puzzle]] = {}
        self._by_day = cache(self._gather)
        self.by_number = cache(self._by_number)

    def add(self, rules: Rules, puzzles: Iterable[Puzzle], origin: Origin) -> None:
        """Count the dated ones of these puzzles too, whether or not they are stored."""
        self._added[rules, origin] = [
            Puzzle(one.answers, real_rows(rules, one), rules.first_day(one.day)) for one in puzzles if one.day
        ]
        self.refresh()

    def store_file(self, rules: Rules, is_legal: Callable[[str], bool]) -> None:
        """Keep the puzzles of the file that was added, for later commands, except those that cannot be solved."""
        if puzzles := [one for one in self._added.get((rules, Origin.FILE), []) if all(map(is_legal, one.answers))]:
            self._journal.save_file_puzzles(rules, puzzles)

    def refresh(self) -> None:
        self._by_day.cache_clear()
        self.by_number.cache_clear()

    def days(self, rules: Rules, least: Origin = Origin.TYPED) -> dict[date, Known]:
        """By the day on which each puzzle came out, from origins no worse than `least`."""
        return {day: known for day, known in self._by_day(rules, least).items() if known.puzzle.answers}

    def with_rows(self, rules: Rules, puzzle: Puzzle) -> Puzzle:
        """`puzzle`, ready to play. Its pre-filled rows are its own, or else its day's, or else drawn at random."""
        rows = real_rows(rules, puzzle)
        if rules.prefilled and not rows and (known := self._on(rules, puzzle.day)):
            rows = known.puzzle.prefilled
        return puzzle_of(rules, puzzle.answers, puzzle.day, rows)

    def before(self, rules: Rules, day: date | None, *, live: bool = False) -> list[str]:
        """The earlier answers that weigh on the puzzle of `day`. For a `live` game only the official ones do."""
        number = rules.number_on(day) if day and rules.publishes_answers else None
        return [] if number is None else answers_before(number, self.by_number(rules, live))

    def before_game(self, stored: StoredGame) -> list[str]:
        """The earlier answers that weigh on a stored game."""
        rules, is_live = stored.outcome.game.rules, stored.source in (Source.DAILY, Source.ASSIST)
        return self.before(rules, day_of(stored), live=is_live)

    def of_game(self, stored: StoredGame) -> list[str | None]:
        """A game's answers. An unsolved board gets the one that is known for its day, if that fits its colours."""
        game = stored.outcome.game
        if None not in game.answers:
            return game.answers
        known = self._on(game.rules, day_of(stored))
        for answers in filter(None, [stored.given_answers, known.puzzle.answers if known else ()]):
            if game.first_misfit(answers) is None:
                return [*answers]
        return game.answers

    def _on(self, rules: Rules, day: date | None) -> Known | None:
        return self._by_day(rules, Origin.TYPED).get(rules.first_day(day)) if day else None

    def _by_number(self, rules: Rules, live: bool = False) -> dict[int, str]:
        """For a game of one board, the answers that may weigh on later puzzles."""
        known = self.days(rules, Origin.OFFICIAL if live else Origin.FILE)
        return dated_answers((one.puzzle for one in known.values()), rules)

    def _gather(self, rules: Rules, least: Origin) -> dict[date, Known]:
        """A lost game tells no answers, and a file often no pre-filled rows, so the best of each is kept apart."""
        best: dict[date, Known] = {}
        for origin in sorted(one for one in Origin if one >= least):
            for puzzle in self._puzzles(rules, origin):
                assert puzzle.day
                old = best.get(puzzle.day, Known(puzzle, origin))
                new = Known(puzzle, origin) if puzzle.answers else old
                rows = puzzle.prefilled or old.puzzle.prefilled
                best[puzzle.day] = new._replace(puzzle=replace(new.puzzle, prefilled=rows)) if rows else new
        return best

    def _puzzles(self, rules: Rules, origin: Origin) -> Iterator[Puzzle]:
        """Those of one origin, the most trusted last."""
        for stored in self._journal.games(rules, *(source for source, its in ORIGINS.items() if its is origin)):
            if (day := day_of(stored)) and stored.origin is not Origin.TYPED:
                yield _puzzle_of(stored, rules, rules.first_day(day))
        if origin is Origin.FILE:
            yield from self._journal.file_puzzles(rules)
        if origin is Origin.OFFICIAL and rules.publishes_answers:
            fetched = self._journal.wordle_answers().items()
            yield from (Puzzle((word,), day=day) for number, word in fetched if (day := rules.day_of(number)))
        yield from self._added.get((rules, origin), [])


def day_of(stored: StoredGame) -> date | None:
    """The day whose puzzle a game is. A practice game was only played on its day, and has none."""
    is_elsewhere = stored.source == Source.ASSIST and stored.place
    return stored.outcome.day if stored.source in ORIGINS and not is_elsewhere else None


def real_rows(rules: Rules, puzzle: Puzzle) -> tuple[str, ...]:
    """A puzzle's pre-filled rows, unless they were drawn at random. The same answers always draw the same rows."""
    is_drawn = puzzle.prefilled and puzzle.prefilled == puzzle_of(rules, puzzle.answers).prefilled
    return () if is_drawn else puzzle.prefilled


def _puzzle_of(stored: StoredGame, rules: Rules, day: date) -> Puzzle:
    """As much of its puzzle as a game tells."""
    game = stored.outcome.game
    answers = stored.given_answers or tuple(filter(None, game.answers))
    rows = tuple(game.guesses[: rules.prefilled]) if len(game.history) >= rules.prefilled else ()
    if len(answers) != rules.boards:
        # Without its answers, there is no telling whether a replay's rows were drawn.
        return Puzzle((), () if stored.source == Source.REPLAY else rows, day)
    return Puzzle(answers, real_rows(rules, Puzzle(answers, rows)), day)
