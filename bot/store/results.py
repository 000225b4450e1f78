"""The tables of people's results, and of the bot's scores on the same days. No other part of a chat is stored."""

import sqlite3
from collections.abc import Iterable, Sequence
from datetime import date
from enum import Enum, auto
from typing import Any

from autordle.bot.core.records import PlayerResult
from autordle.bot.store.database import Database
from autordle.configs.rules import Rules, games

_MISSED = "-"


class Added(Enum):
    """What happened to a result that was to be added."""

    NEW = auto()
    KNOWN = auto()
    DIFFERING = auto()
    """The player already has a different result for that puzzle, and that one is kept."""


_OF_PUZZLE = "player = ? AND game = ? AND mode = ? AND day = ?"
_COLUMNS = "player, game, mode, day, solved_at, hard, grids, guesses"


class ResultStore(Database):
    def results(self) -> list[PlayerResult]:
        """Return every imported result, in order of day."""
        with self.reading() as connection:
            return self._select_results(connection, "1", [])

    def players(self) -> set[str]:
        with self.reading() as connection:
            return {player for (player,) in connection.execute("SELECT DISTINCT player FROM results")}

    def add_results(self, results: Iterable[PlayerResult]) -> list[Added]:
        """Add the results in one transaction, and return what happened to each."""
        with self.writing() as connection:
            names = dict(connection.execute("SELECT name, player FROM merged_names"))
            return [self._add(connection, result, names.get(result.player, result.player)) for result in results]

    def attach_guesses(self, result: PlayerResult, guesses: Sequence[str]) -> None:
        with self.writing() as connection:
            connection.execute(f"UPDATE results SET guesses = ? WHERE {_OF_PUZZLE}", [" ".join(guesses), *_key(result)])

    def remove_results(self, results: Sequence[PlayerResult]) -> None:
        """Erase results. A player who has none left is erased too, with any names that were merged into theirs."""
        with self.writing() as connection:
            connection.execute("PRAGMA secure_delete = ON")
            connection.executemany(f"DELETE FROM results WHERE {_OF_PUZZLE}", map(_key, results))
            connection.executemany(
                "DELETE FROM merged_names WHERE player = ? AND player NOT IN (SELECT player FROM results)",
                {(result.player,) for result in results},
            )

    def merged_names(self) -> dict[str, str]:
        """Return a map from each merged name to the player that it counts as."""
        with self.reading() as connection:
            return dict(connection.execute("SELECT name, player FROM merged_names"))

    def player_for(self, name: str) -> str:
        """Return the player that a name counts as, which is the name itself unless it was merged."""
        return self.merged_names().get(name, name)

    def merge_players(self, name: str, player: str) -> int:
        """Give the results of `name` to `player`, now and in later imports.

        Where both have a result for one puzzle, the first to be imported is kept. Return how many such pairs differed.
        """
        with self.writing() as connection:
            both = self._select_results(connection, "player IN (?, ?)", [name, player], order="id")
            connection.execute("DELETE FROM results WHERE player IN (?, ?)", [name, player])
            connection.execute("UPDATE merged_names SET player = ? WHERE player = ?", [player, name])
            connection.execute("INSERT OR REPLACE INTO merged_names VALUES (?, ?)", [name, player])
            connection.execute("DELETE FROM merged_names WHERE name = ?", [player])
            return [self._add(connection, result, player) for result in both].count(Added.DIFFERING)

    def bot_scores(self, rules: Rules) -> dict[date, tuple[tuple[str, ...], int]]:
        """Return the cached scores: for each day, the puzzle's words and the number of guesses that the bot took."""
        with self.reading() as connection:
            query = "SELECT day, words, turns FROM bot_scores WHERE game = ? AND mode = ?"
            records = connection.execute(query, [rules.game, rules.mode])
            return {date.fromisoformat(day): (tuple(words.split()), turns) for day, words, turns in records}

    def save_bot_score(self, rules: Rules, day: date, words: Sequence[str], turns: int) -> None:
        with self.writing() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO bot_scores VALUES (?, ?, ?, ?, ?)",
                [rules.game, rules.mode, str(day), " ".join(words), turns],
            )

    def _add(self, connection: sqlite3.Connection, result: PlayerResult, player: str) -> Added:
        """Add a result as `player`'s. If it is stored already, fill in any grid or guesses that were missing."""
        key = (player, *_key(result)[1:])
        grids, guesses = ",".join(map(" ".join, result.grids)), " ".join(result.guesses)
        if stored := self._select_results(connection, _OF_PUZZLE, key):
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

    def _select_results(
        self, connection: sqlite3.Connection, test: str, values: Sequence[object], order: str = "day, id"
    ) -> list[PlayerResult]:
        records = connection.execute(f"SELECT {_COLUMNS} FROM results WHERE {test} ORDER BY {order}", values)
        with self.parsing():
            return [*map(_parse_result, records)]


def _key(result: PlayerResult) -> tuple[str, str, str, str]:
    return result.player, result.rules.game, result.rules.mode, str(result.day)


def _parse_result(record: tuple[Any, ...]) -> PlayerResult:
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
