"""People's results from share texts, and the bot's scores on the same days. No other part of a chat is stored."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from typing import Any

from autordle.bot.store.database import Database
from autordle.configs.rules import Rules, games

ME = "me"
"""The player whose results have no sender, and who tells games to `assist`."""
_MISSED = "-"


@dataclass(frozen=True)
class PlayerResult:
    player: str
    rules: Rules
    day: date
    solved_at: tuple[int | None, ...]
    """The turn on which each board was solved; `None` if it was missed."""
    hard: bool = False
    grids: tuple[tuple[str, ...], ...] = ()
    """Each board's rows, if the share had them."""
    guesses: tuple[str, ...] = ()
    """The words, once they have been attached."""

    @property
    def turns(self) -> int:
        return turns_of(self.rules, self.solved_at)

    def agrees_with(self, other: "PlayerResult") -> bool:
        """The same game may be posted with its grid and without."""
        return self.solved_at == other.solved_at and (self.grids == other.grids or not (self.grids and other.grids))


def turns_of(rules: Rules, solved_at: Sequence[int | None]) -> int:
    """The guesses that a game counts for. A loss is the limit plus one."""
    return max(turn or rules.guesses + 1 for turn in solved_at)


class Added(Enum):
    NEW = auto()
    KNOWN = auto()
    DIFFERING = auto()
    """The player has another result for that puzzle, which stands."""


_OF_PUZZLE = "player = ? AND game = ? AND mode = ? AND day = ?"
_COLUMNS = "player, game, mode, day, solved_at, hard, grids, guesses"


class ResultStore(Database):
    def results(self, rules: Rules | None = None) -> list[PlayerResult]:
        """All of them, or those of one mode, by day."""
        test, values = ("game = ? AND mode = ?", [rules.game, rules.mode]) if rules else ("1", [])
        with self.reading() as connection:
            return self._select(connection, test, values)

    def players(self) -> set[str]:
        with self.reading() as connection:
            return {player for (player,) in connection.execute("SELECT DISTINCT player FROM results")}

    def add(self, results: Iterable[PlayerResult]) -> list[Added]:
        """What became of each. Either all are added or none."""
        with self.writing() as connection:
            names = dict(connection.execute("SELECT name, player FROM merged_names"))
            return [self._add(connection, result, names.get(result.player, result.player)) for result in results]

    def attach(self, result: PlayerResult, guesses: Sequence[str]) -> None:
        with self.writing() as connection:
            connection.execute(f"UPDATE results SET guesses = ? WHERE {_OF_PUZZLE}", [" ".join(guesses), *_key(result)])

    def remove(self, results: Sequence[PlayerResult]) -> None:
        """A player who is left with none is forgotten, with any names that were merged into theirs."""
        with self.writing() as connection:
            connection.execute("PRAGMA secure_delete = ON")
            connection.executemany(f"DELETE FROM results WHERE {_OF_PUZZLE}", map(_key, results))
            connection.executemany(
                "DELETE FROM merged_names WHERE player = ? AND player NOT IN (SELECT player FROM results)",
                {(result.player,) for result in results},
            )

    def merged_names(self) -> dict[str, str]:
        """Each name that stands for another player, with that player."""
        with self.reading() as connection:
            return dict(connection.execute("SELECT name, player FROM merged_names"))

    def name_of(self, name: str) -> str:
        return self.merged_names().get(name, name)

    def merge(self, name: str, player: str) -> int:
        """Give the results of `name` to `player`, now and in later imports.

        Where both have a puzzle, the one that was imported first stands. Returns how many differed from that.
        """
        with self.writing() as connection:
            both = self._select(connection, "player IN (?, ?)", [name, player], order="id")
            connection.execute("DELETE FROM results WHERE player IN (?, ?)", [name, player])
            connection.execute("UPDATE merged_names SET player = ? WHERE player = ?", [player, name])
            connection.execute("INSERT OR REPLACE INTO merged_names VALUES (?, ?)", [name, player])
            connection.execute("DELETE FROM merged_names WHERE name = ?", [player])
            return [self._add(connection, result, player) for result in both].count(Added.DIFFERING)

    def bot_scores(self, rules: Rules) -> dict[date, tuple[tuple[str, ...], int]]:
        """For each day that the bot played for a comparison: the puzzle's words, and its guesses."""
        with self.reading() as connection:
            query = "SELECT day, words, turns FROM bot_scores WHERE game = ? AND mode = ?"
            records = connection.execute(query, [rules.game, rules.mode])
            return {date.fromisoformat(day): (tuple(words.split()), turns) for day, words, turns in records}

    def save_bot_scores(self, rules: Rules, scores: Mapping[date, tuple[Sequence[str], int]]) -> None:
        with self.writing() as connection:
            connection.executemany(
                "INSERT OR REPLACE INTO bot_scores VALUES (?, ?, ?, ?, ?)",
                [(rules.game, rules.mode, str(day), " ".join(words), turns) for day, (words, turns) in scores.items()],
            )

    def _add(self, connection: sqlite3.Connection, result: PlayerResult, player: str) -> Added:
        key = (player, *_key(result)[1:])
        grids, guesses = ",".join(map(" ".join, result.grids)), " ".join(result.guesses)
        if stored := self._select(connection, _OF_PUZZLE, key):
            if not stored[0].agrees_with(result):
                return Added.DIFFERING
            if (grids and not stored[0].grids) or (guesses and not stored[0].guesses):
                update = "UPDATE results SET grids = max(grids, ?), guesses = max(guesses, ?)"
                connection.execute(f"{update} WHERE {_OF_PUZZLE}", [grids, guesses, *key])
            return Added.KNOWN
        solved_at = " ".join(str(turn or _MISSED) for turn in result.solved_at)
        values = [*key, solved_at, result.hard, grids, guesses]
        connection.execute(f"INSERT INTO results ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)
        return Added.NEW

    def _select(
        self, connection: sqlite3.Connection, test: str, values: Sequence[object], order: str = "day, id"
    ) -> list[PlayerResult]:
        records = connection.execute(f"SELECT {_COLUMNS} FROM results WHERE {test} ORDER BY {order}", values)
        try:
            return [*map(_result, records)]
        except (ValueError, TypeError, AttributeError, KeyError) as error:
            raise self.damaged(error) from error


def _key(result: PlayerResult) -> tuple[str, str, str, str]:
    return result.player, result.rules.game, result.rules.mode, str(result.day)


def _result(record: tuple[Any, ...]) -> PlayerResult:
    player, game, mode, day, solved_at, hard, grids, guesses = record
    return PlayerResult(
        player,
        games()[game][mode],
        date.fromisoformat(day),
        tuple(None if turn == _MISSED else int(turn) for turn in solved_at.split()),
        bool(hard),
        tuple(tuple(grid.split()) for grid in grids.split(",")) if grids else (),
        tuple(guesses.split()),
    )
