"""The one place that decides which answers a day's puzzle had.

They come from the official site, from a user's dated file, from a site that was shown a past date, or from a game that
the person told to `assist`, and the more trusted origin wins. Answers that were given to one game with --answers belong
to no day.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import cache
from typing import NamedTuple

from autordle.bot.core.records import StoredGame
from autordle.bot.core.slot import Origin, Source
from autordle.bot.store import Store
from autordle.bot.store.journal import Journal
from autordle.configs.rules import Rules
from autordle.solvers.history import clues_of
from autordle.solvers.lexicon import lexicon_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, dated_answers, puzzle_of
from autordle.wordlists.past import answers_before


class Known(NamedTuple):
    """A day's puzzle, and where its answers came from."""

    puzzle: Puzzle
    """The puzzle has pre-filled rows only if the real ones are known."""
    origin: Origin


class KnownAnswers:
    """Looks up the answers of past days. It caches what it reads, so call `refresh` to see later changes.

    `own_games` returns the user's games that count for their days, which are the least trusted origin. A caller
    that asks about no day before `since` can give that, which spares reading years of the bot's games.
    """

    def __init__(self, journal: Journal, own_games: "OwnGames" = lambda *_: [], since: date | None = None) -> None:
        self._journal, self._own_games, self._since = journal, own_games, since
        self._added: dict[tuple[Rules, Origin], list[Puzzle]] = {}
        self._by_day = cache(self._combine_origins)
        self._games, self._bots_games = cache(self._stored_games), cache(self._dailies_and_replays)
        self.by_number = cache(self._by_number)

    def add(self, rules: Rules, puzzles: Iterable[Puzzle], origin: Origin) -> None:
        """Treat these puzzles as known, without storing them. Puzzles that have no date are ignored."""
        self._added[rules, origin] = [
            Puzzle(one.answers, real_rows(rules, one), rules.first_day(one.day)) for one in puzzles if one.day
        ]
        self._by_day.cache_clear()
        self.by_number.cache_clear()

    def store_file(self, rules: Rules, is_legal: Callable[[str], bool]) -> None:
        """Store the puzzles that were added from a file, for later commands, unless an answer is not a legal word."""
        if puzzles := [one for one in self._added.get((rules, Origin.FILE), []) if all(map(is_legal, one.answers))]:
            self._journal.write(Store.save_file_puzzles, rules, puzzles)

    def refresh(self) -> None:
        for cached in (self._by_day, self._games, self._bots_games, self.by_number):
            cached.cache_clear()

    def days(self, rules: Rules, least: Origin = Origin.TYPED) -> dict[date, Known]:
        """Return the known puzzles by the day on which each came out, from origins trusted at least as `least` is."""
        return {day: known for day, known in self._by_day(rules, least).items() if known.puzzle.answers}

    def contradicts(self, game: Game, day: date) -> bool:
        """Return whether a game cannot be the puzzle of `day`, going by the site or by the user's file.

        If the bot did not find that day's answers, the colours of its daily still rule most words out.
        """
        if answers := self.trusted_answers(game.rules, day):
            return game.first_misfit(answers) is not None
        dailies = (one.outcome.game for one in self._games(game.rules, Origin.OFFICIAL) if one.puzzle_day == day)
        return not all(_may_share_answers(game, daily) for daily in dailies)

    def trusted_answers(self, rules: Rules, day: date) -> tuple[str, ...]:
        """Return a day's answers from the site or from the user's file, or nothing if neither has them."""
        known = self._by_day(rules, Origin.FILE).get(day)
        return known.puzzle.answers if known else ()

    def answers_on(self, rules: Rules, day: date | None) -> tuple[str, ...]:
        """Return a day's answers from the most trusted origin that has them, or nothing if none has."""
        return known.puzzle.answers if (known := self._on(rules, day)) else ()

    def shifted_wrongly(self, rules: Rules) -> set[date]:
        """Return the days on which a site that was shown the past date dealt other words than a daily or a file has."""
        return {
            day
            for one in self._games(rules, Origin.SHIFTED)
            if (day := one.puzzle_day) and self.contradicts(one.outcome.game, day)
        }

    def with_rows(self, rules: Rules, puzzle: Puzzle) -> Puzzle:
        """Return `puzzle` with its pre-filled rows: its own, or else its day's, or else random ones."""
        rows = real_rows(rules, puzzle)
        if rules.prefilled and not rows and (known := self._on(rules, puzzle.day)):
            rows = known.puzzle.prefilled
        return puzzle_of(rules, puzzle.answers, puzzle.day, rows)

    def before(self, rules: Rules, day: date | None, *, live: bool = False) -> list[str]:
        """Return the answers before `day`, by which a solver weights words. A `live` game gets only official ones."""
        number = rules.number_on(day) if day and rules.publishes_answers else None
        return [] if number is None else answers_before(number, self.by_number(rules, live))

    def of_game(self, stored: StoredGame) -> list[str | None]:
        """Return a game's answers. An unsolved board gets its day's known answer if that fits, and otherwise `None`."""
        game = stored.outcome.game
        if None not in game.answers:
            return game.answers
        for answers in filter(None, [stored.given_answers, self.answers_on(game.rules, stored.puzzle_day)]):
            if game.first_misfit(answers) is None:
                return [*answers]
        return game.answers

    def _on(self, rules: Rules, day: date | None) -> Known | None:
        return self._by_day(rules, Origin.TYPED).get(rules.first_day(day)) if day else None

    def _by_number(self, rules: Rules, live: bool = False) -> dict[int, str]:
        """Return the answers of a one-board game by puzzle number, from the origins that may weight later puzzles."""
        known = self.days(rules, Origin.OFFICIAL if live else Origin.FILE)
        return dated_answers((one.puzzle for one in known.values()), rules)

    def _combine_origins(self, rules: Rules, least: Origin) -> dict[date, Known]:
        """Combine all origins into one puzzle for each day.

        A lost game has no answers and a file often has no pre-filled rows, so each of the two is taken from the most
        trusted origin that has it.
        """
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
        """Yield the puzzles of one origin. Where two are for the same day, the later one is to be preferred."""
        for stored in self._games(rules, origin):
            if day := stored.puzzle_day:
                yield _puzzle_of(stored, rules, rules.first_day(day))
        if origin is Origin.FILE:
            yield from self._journal.attempt(Store.file_puzzles, rules) or []
        if origin is Origin.OFFICIAL and rules.publishes_answers:
            fetched = (self._journal.attempt(Store.wordle_answers) or {}).items()
            yield from (Puzzle((word,), day=day) for number, word in fetched if (day := rules.day_of(number)))
        yield from self._added.get((rules, origin), [])

    def _stored_games(self, rules: Rules, origin: Origin) -> list[StoredGame]:
        if origin is Origin.TYPED:
            return self._journal.attempt(self._own_games, self, rules) or []
        return [one for one in self._bots_games(rules) if one.trust is origin]

    def _dailies_and_replays(self, rules: Rules) -> list[StoredGame]:
        sources = Source.DAILY, Source.ARCHIVE, Source.REPLAY
        return self._journal.attempt(Store.games, rules, *sources, since=self._since) or []


OwnGames = Callable[[Store, KnownAnswers, Rules], list[StoredGame]]


def real_rows(rules: Rules, puzzle: Puzzle) -> tuple[str, ...]:
    """Return a puzzle's pre-filled rows, or none if they were drawn at random.

    The draw is seeded by the answers, so drawing again shows whether they were.
    """
    is_drawn = puzzle.prefilled and puzzle.prefilled == puzzle_of(rules, puzzle.answers).prefilled
    return () if is_drawn else puzzle.prefilled


def _may_share_answers(one: Game, other: Game) -> bool:
    """Return whether each board has a word that gives its colours in both games."""
    answers = [own or others for own, others in zip(one.answers, other.answers, strict=True)]
    if one.first_misfit(answers) or other.first_misfit(answers):
        return False
    dictionary, rows = lexicon_for(one.rules, None, None, None).dictionary, one.history + other.history
    return all(word or len(dictionary.fitting(clues_of(rows, board))) for board, word in enumerate(answers))


def _puzzle_of(stored: StoredGame, rules: Rules, day: date) -> Puzzle:
    """Return what a stored game shows of its puzzle. The answers are empty unless all of them are known."""
    game = stored.outcome.game
    answers = stored.given_answers or tuple(filter(None, game.answers))
    rows = tuple(game.guesses[: rules.prefilled]) if len(game.history) >= rules.prefilled else ()
    if len(answers) != rules.boards:
        # Without its answers, there is no telling whether a replay's rows were drawn.
        return Puzzle((), () if stored.source == Source.REPLAY else rows, day)
    return Puzzle(answers, real_rows(rules, Puzzle(answers, rows)), day)
