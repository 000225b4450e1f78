"""The tables of people's results, and of the bot's scores on the same days. No other part of a chat is stored."""

import sqlite3
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from enum import Enum, auto
from functools import partial
from typing import Any, Literal

from autordle.bot.core.records import ME, Marks, PlayerResult
from autordle.bot.store.database import Database, next_moment
from autordle.configs.rules import Rules, games

_MISSED = "-"
_COLUMNS = "player, game, mode, day, solved_at, hard, grids, guesses, ended_at, assisted, removed, hearsay, id"


class Added(Enum):
    """What happened to a result that was to be added."""

    NEW = auto()
    KNOWN = auto()
    DIFFERING = auto()
    """The player already has a different result for that puzzle, and that one counts."""
    REMOVED = auto()
    """The user has removed that result, and it stays removed."""


class ResultStore(Database):
    def results(
        self, rules: Rules, names: Collection[str] | None = None, day: date | None = None
    ) -> list[PlayerResult]:
        """Return a mode's results, with share texts first, in the order imported, and including removed ones.

        `names` and `day` narrow them, if given.
        """
        with self.reading() as connection:
            return self._select_results(connection, rules, names, day)

    def names(self) -> set[str]:
        """Return the names under which results were imported."""
        with self.reading() as connection:
            return {name for (name,) in connection.execute("SELECT DISTINCT player FROM results")}

    def add_results(self, results: Iterable[PlayerResult]) -> list[Added]:
        """Add the results in one transaction, and return what happened to each."""
        with self.writing() as connection:
            merged, moment = _merged_names(connection), next_moment(connection)
            return [self._add(connection, result, _names_of(result.player, merged), moment) for result in results]

    def name_account(self, account: str, results: Sequence[PlayerResult]) -> str:
        """Return the name under which a chat account's `results` are stored, which is the one that it first had.

        If the user or another account of the same program has that name, it gets a number, as in "Ann (2)".
        An earlier release kept no accounts, so a numbered name whose stored results are this account's is taken first.
        """
        with self.writing() as connection:
            query = "SELECT account, name FROM accounts WHERE account GLOB ?"
            names = dict(connection.execute(query, [f"{account.partition(':')[0]}:*"]))
            shown, account_id = results[-1].player, account.partition(":")[2]
            if account not in names and shown != account_id:  # An export that lacks a name shows the id instead.
                used = {ME, *names.values()}
                stored = {name for (name,) in connection.execute("SELECT DISTINCT player FROM results")}
                numbered = (shown if number == 1 else f"{shown} ({number})" for number in range(1, len(used) + 10))
                free = [name for name in numbered if name not in used]
                likely = [free[0], *(name for name in free[1:] if name in stored)]
                agreement = partial(self._agreement, connection, results)
                names[account] = max(likely, key=agreement) if likely[1:] else free[0]
                connection.execute("INSERT INTO accounts VALUES (?, ?)", [account, names[account]])
                if account_id in stored:
                    connection.execute("INSERT INTO merges (name, player) VALUES (?, ?)", [account_id, names[account]])
            return str(names.get(account, shown))

    def _agreement(self, connection: sqlite3.Connection, results: Sequence[PlayerResult], name: str) -> int:
        """Count the `results` that agree with those stored under `name`, less the ones that differ."""
        pairs = ((new, old) for new in results for old in self._select_results(connection, new.rules, [name], new.day))
        return sum(1 if old.agrees_with(new) else -1 for new, old in pairs)

    def attach_guesses(self, result: PlayerResult, guesses: Sequence[str]) -> None:
        with self.writing() as connection:
            connection.execute("UPDATE results SET guesses = ? WHERE id = ?", [" ".join(guesses), result.id])

    def mark(self, results: Iterable[PlayerResult], mark: Literal["removed", "assisted"], is_set: bool) -> None:
        """Set or clear one of the `Marks` of results, whether they were imported or are those of stored games."""
        with self.writing() as connection:
            value = next_moment(connection) if mark == "removed" and is_set else is_set
            for result in results:
                table, at = ("games", result.stored.id) if result.stored else ("results", result.id)
                connection.execute(f"UPDATE {table} SET {mark} = ? WHERE id = ?", [value, at])

    def erase_player(self, player: str) -> None:
        """Erase a player's imported results, accounts and merges, under all of their names."""
        with self.writing() as connection:
            names = [[name] for name in _names_of(player, _merged_names(connection))]
            connection.executemany("DELETE FROM results WHERE player = ?", names)
            connection.executemany("DELETE FROM accounts WHERE name = ?", names)
            connection.executemany("DELETE FROM merges WHERE ? IN (name, player)", names)

    def merged_names(self) -> dict[str, str]:
        """Return a map from each merged name to the player that it counts as."""
        with self.reading() as connection:
            return _merged_names(connection)

    def player_for(self, name: str) -> str:
        """Return the player that a name counts as, which is the name itself unless it was merged."""
        return self.merged_names().get(name, name)

    def names_of(self, name: str) -> set[str]:
        """Return all the names of the player that `name` counts as."""
        return _names_of(name, self.merged_names())

    def merge(self, name: str, player: str) -> None:
        with self.writing() as connection:
            connection.execute("INSERT INTO merges (name, player) VALUES (?, ?)", [name, player])

    def unmerge(self, name: str) -> None:
        """Forget the latest merge of `name`."""
        with self.writing() as connection:
            connection.execute("DELETE FROM merges WHERE id = (SELECT max(id) FROM merges WHERE name = ?)", [name])

    def bot_scores(self) -> dict[str, int]:
        """Return the cached numbers of guesses that the bot took, each by a key of all that it depends on."""
        with self.reading() as connection:
            return dict(connection.execute("SELECT key, turns FROM bot_scores"))

    def save_bot_score(self, key: str, turns: int) -> None:
        with self.writing() as connection:
            connection.execute("INSERT OR REPLACE INTO bot_scores VALUES (?, ?)", [key, turns])

    def _add(self, connection: sqlite3.Connection, result: PlayerResult, names: set[str], moment: int) -> Added:
        """Add a result under its own name, which is one of its player's `names`.

        A result that this name has already only gains the details that it lacked. A second, different one is stored
        only if it outranks the first.
        """
        rules, grids = result.rules, ",".join(map(" ".join, result.grids))
        solved_at = " ".join(str(turn or _MISSED) for turn in result.solved_at)
        earlier = self._select_results(connection, rules, names, result.day)
        alike = [one for one in earlier if one.agrees_with(result)]
        counted = [one for one in earlier if not one.marks.removed and (one.hearsay <= result.hearsay or one in alike)]
        removed = min((one.marks.removed for one in alike), default=0)
        if same := next((one for one in alike if one.player == result.player), None):
            connection.execute(
                "UPDATE results SET grids = coalesce(nullif(grids, ''), ?), hearsay = min(hearsay, ?), "
                "hard = max(hard, ?), solved_at = CASE WHEN ? THEN ? ELSE solved_at END WHERE id = ?",
                [
                    grids,
                    result.hearsay,
                    result.hard,
                    len(result.solved_at) > len(same.solved_at),
                    solved_at,
                    same.id,
                ],
            )
        elif all(one.player != result.player for one in counted):
            said = result.player, rules.game, rules.mode, str(result.day), solved_at, result.hard, grids
            connection.execute(
                f"INSERT INTO results ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, '', ?, NULL, ?, ?, NULL)",
                [*said, moment, removed, result.hearsay],
            )
        if removed:
            return Added.REMOVED
        if not counted:
            return Added.NEW
        return Added.KNOWN if counted[0] in alike else Added.DIFFERING

    def _select_results(
        self, connection: sqlite3.Connection, rules: Rules, names: Collection[str] | None, day: date | None = None
    ) -> list[PlayerResult]:
        test, values = "game = ? AND mode = ?", [rules.game, rules.mode]
        if names is not None:
            test, values = f"{test} AND player IN ({', '.join('?' * len(names))})", [*values, *names]
        if day:
            test, values = f"{test} AND day = ?", [*values, str(day)]
        records = connection.execute(f"SELECT {_COLUMNS} FROM results WHERE {test} ORDER BY hearsay, id", values)
        with self.parsing():
            return [*map(_parse_result, records)]


def _merged_names(connection: sqlite3.Connection) -> dict[str, str]:
    """Apply the merges in order. One whose target is a name of the same player renames that player."""
    merged: dict[str, str] = {}
    for name, player in connection.execute("SELECT name, player FROM merges ORDER BY id").fetchall():
        names = _names_of(name, merged)
        target = player if player in names else merged.get(player, player)
        merged = {one: its for one, its in (merged | dict.fromkeys(names, target)).items() if one != its}
    return merged


def _names_of(name: str, merged: dict[str, str]) -> set[str]:
    player = merged.get(name, name)
    return {player, *(one for one, its in merged.items() if its == player)}


def _parse_result(record: tuple[Any, ...]) -> PlayerResult:
    player, game, mode, day, solved_at, hard, grids, guesses, ended_at, assisted, removed, hearsay, at = record
    return PlayerResult(
        player,
        games()[game][mode],
        date.fromisoformat(day),
        tuple(None if turn == _MISSED else int(turn) for turn in solved_at.split()),
        bool(hard),
        tuple(tuple(grid.split()) for grid in grids.split(",")) if grids else (),
        tuple(guesses.split()),
        Marks(ended_at, None if assisted is None else bool(assisted), removed),
        at,
        hearsay=hearsay,
    )
