"""Saving games guess by guess, and finding them again."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum
from itertools import groupby
from typing import Any

from autordle.bot.outcome import Outcome
from autordle.bot.store.database import Database
from autordle.configs.rules import Rules, games, other_rules
from autordle.solvers.history import Row
from autordle.solvers.loop import Game

_NOTHING = "-"


class Source(StrEnum):
    """Where a game came from. Only dailies count in figures and weights."""

    DAILY = "daily"
    PRACTICE = "practice"
    ARCHIVE = "archive"
    """A replay on the official site, so its answers are the real ones."""
    REPLAY = "replay"
    LOCAL = "local"
    URL = "url"
    TERMINAL = "terminal"


@dataclass(frozen=True)
class Slot:
    """Which puzzle a game is. `place` tells apart those of one day, such as games at two addresses."""

    rules: Rules
    source: Source
    day: date | None = None
    place: str = ""

    @property
    def columns(self) -> tuple[str, str, str, str | None, str]:
        return self.rules.game, self.rules.mode, self.source.value, str(self.day) if self.day else None, self.place


@dataclass(frozen=True)
class StoredGame:
    id: int
    source: str
    outcome: Outcome
    finished: bool


_IN_SLOT = "game = ? AND mode = ? AND source = ? AND day IS ? AND place = ?"


class Store(Database):
    def save(self, slot: Slot, outcome: Outcome) -> None:
        """Record the boards as they stand, in the stored game that they continue or else in a new one."""
        game = outcome.game
        if not game.history:
            return
        with self.writing() as connection:
            query = f"SELECT id FROM games WHERE {_IN_SLOT} ORDER BY id DESC LIMIT 1"
            game_id = (connection.execute(query, slot.columns).fetchone() or [None])[0]
            saved = connection.execute("SELECT word, colours FROM guesses WHERE game_id = ? ORDER BY turn", [game_id])
            if game_id is None or not _continues(game, [_row(*columns) for columns in saved]):
                game_id = connection.execute(
                    "INSERT INTO games (game, mode, source, day, place, started, guess_limit) "
                    "VALUES (?, ?, ?, ?, ?, ?, ?)",
                    [*slot.columns, datetime.now().astimezone().isoformat(timespec="seconds"), game.rules.guesses],
                ).lastrowid
            connection.execute(
                "UPDATE games SET number = ?, hard = ?, won = ?, seconds = max(seconds, ?) WHERE id = ?",
                [outcome.number, outcome.hard, game.won if game.over else None, outcome.seconds, game_id],
            )
            # Earlier rows are written again, as a Sequence board fills them in when it opens.
            connection.executemany(
                "INSERT OR REPLACE INTO guesses VALUES (?, ?, ?, ?)",
                [
                    (game_id, turn, row.guess, ",".join(colours or _NOTHING for colours in row.colours))
                    for turn, row in enumerate(game.history, 1)
                ],
            )

    def finished(self, slot: Slot) -> Outcome | None:
        return next((stored.outcome for stored in self._select(_IN_SLOT, *slot.columns) if stored.finished), None)

    def games(self, rules: Rules | None = None, *sources: Source) -> list[StoredGame]:
        """Stored games in the order played: all, or those of one mode, or those from some sources."""
        tests = [f"source IN ({', '.join('?' * len(sources))})"] if sources else ["1"]
        tests += ["game = ? AND mode = ?"] if rules else []
        return self._select(" AND ".join(tests), *sources, *([rules.game, rules.mode] if rules else []))

    def _select(self, test: str, *values: object) -> list[StoredGame]:
        with self.reading() as connection:
            records = connection.execute(
                "SELECT id, game, mode, guess_limit, source, day, number, hard, won, seconds, word, colours "
                f"FROM games JOIN guesses ON game_id = id WHERE {test} ORDER BY id, turn",
                values,
            )
            try:
                return list(_stored_games(records))
            except (ValueError, TypeError, AttributeError) as error:
                raise self.damaged(error) from error

    def wordle_answers(self) -> dict[int, str]:
        """The answers that `sync` has fetched, by number."""
        with self.reading() as connection:
            return dict(connection.execute("SELECT number, word FROM answers"))

    def save_wordle_answer(self, number: int, word: str) -> None:
        with self.writing() as connection:
            connection.execute("INSERT OR REPLACE INTO answers VALUES (?, ?)", [number, word])

    def begin_replay(self, request: str) -> int:
        """The id of an unfinished replay of the same request, or else a new one."""
        with self.writing() as connection:
            connection.execute("INSERT OR IGNORE INTO replays (request) VALUES (?)", [request])
            return int(connection.execute("SELECT id FROM replays WHERE request = ?", [request]).fetchone()[0])

    def end_replay(self, request: str) -> None:
        with self.writing() as connection:
            connection.execute("DELETE FROM replays WHERE request = ?", [request])


def _row(word: str, colours: str) -> Row:
    return Row(word, tuple(None if entry == _NOTHING else entry for entry in colours.split(",")))


def _continues(game: Game, saved: list[Row]) -> bool:
    """Whether saving `game` over these rows would lose nothing."""
    return len(saved) <= len(game.history) and all(
        old.guess == new.guess and all(was in (None, now) for was, now in zip(old.colours, new.colours, strict=False))
        for old, new in zip(saved, game.history, strict=False)
    )


def _stored_games(records: Iterator[Any]) -> Iterator[StoredGame]:
    for header, rows in groupby(records, lambda record: record[:-2]):
        game_id, game, mode, limit, source, day, number, hard, won, seconds = header
        history = tuple(_row(*row[-2:]) for row in rows)
        rules = games().get(game, {}).get(mode) or other_rules(len(history[0].colours), limit)
        rules = rules if rules.guesses == limit else replace(rules, guesses=limit)
        outcome = Outcome(Game(rules, history), seconds, day and date.fromisoformat(day), number, bool(hard), True)
        yield StoredGame(game_id, source, outcome, won is not None)
