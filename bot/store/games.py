"""Saving games guess by guess, and finding them again."""

import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import groupby
from typing import Any, NamedTuple

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Origin, Slot, Source
from autordle.bot.store.database import Database
from autordle.configs.rules import Rules, games, other_rules
from autordle.solvers.colours import feedback
from autordle.solvers.history import History, Row, clues_of
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle
from autordle.wordlists import is_legal

_NOTHING = "-"


@dataclass(frozen=True)
class StoredGame:
    id: int
    source: str
    outcome: Outcome
    finished: bool
    profile: str | None
    """`None` for a game from format 1, which counts for every profile."""
    place: str
    given_answers: tuple[str, ...]
    origin: Origin | None
    """These three are as in its `Slot`."""

    def as_json(self) -> dict[str, object]:
        outcome = self.outcome
        who = {"profile": self.profile, "player": outcome.player}
        return {"id": self.id, "source": self.source, "finished": self.finished, **outcome.as_json(), **who}


class _Header(NamedTuple):
    """The columns of `games` that are read."""

    id: int
    game: str
    mode: str
    guess_limit: int
    source: str
    day: str | None
    place: str
    number: int | None
    hard: int
    won: int | None
    seconds: float
    profile: str | None
    player: Any
    strategy: str | None
    given_answers: str | None
    origin: str | None
    practice: int
    advised: int | None


_IN_PLACE = "source = ? AND day IS ? AND place = ? AND (profile IS NULL OR profile = ?)"
_IN_SLOT = f"game = ? AND mode = ? AND {_IN_PLACE}"


class Store(Database):
    def save(self, slot: Slot, outcome: Outcome, *, moved_from: Slot | None = None) -> None:
        """Record the boards as they stand, in the stored game that they continue or else in a new one.

        `moved_from` is where the game's earlier rows were saved, before its page said which puzzle it is.
        """
        game = outcome.game
        if not game.history:
            return
        with self.writing() as connection:
            game_id, finished = _continued(connection, slot, game)
            early_id, early_finished = _continued(connection, moved_from, game) if moved_from else (None, False)
            if early_id not in (None, game_id) and not early_finished:
                _delete(connection, early_id)
            if not finished:
                _write(connection, game_id, slot, outcome)
            if game.over and slot.rules.daily:
                # A browser that is killed forgets its last rows, so the same puzzle may have been begun before.
                for other, is_finished, rows in list(_saved_in(connection, slot)):
                    if not is_finished and _is_same_puzzle(game, rows):
                        _delete(connection, other)

    def revise(self, slot: Slot, outcome: Outcome, own_id: int | None) -> int | None:
        """Record a game whose rows a person enters, and so may take back, mend or give again.

        `own_id` is what the last call for the same sitting returned. That game is replaced, whatever its rows.
        """
        game = outcome.game
        with self.writing() as connection:
            saved = list(_saved_in(connection, slot))
            own_id = own_id if any(at == own_id for at, _, _ in saved) else None  # Another run may have taken it over.
            others = [entry for entry in saved if entry[0] != own_id]
            if not game.history or any(_continues(rows, game.history) for _, _, rows in others):
                _delete(connection, own_id)
                return None
            # A game that was left open goes on here, or does with a slip mended.
            earlier = [at for at, finished, rows in others if not finished and _resumes(game.history, rows)]
            game_id, *replaced = [*earlier[:1], own_id]
            for other in replaced:
                _delete(connection, other)
            connection.execute("DELETE FROM guesses WHERE game_id = ?", [game_id])
            return _write(connection, game_id, slot, outcome)

    def finished(self, slot: Slot) -> Outcome | None:
        return next((stored.outcome for stored in self._select(_IN_SLOT, *slot.columns) if stored.finished), None)

    def guesses_in(self, slot: Slot) -> list[list[str]]:
        """Those of each game in a slot, the latest first. If its rules have no boards, any game counts."""
        test, columns = (_IN_SLOT, slot.columns) if slot.rules.boards else (_IN_PLACE, slot.columns[2:])
        return [stored.outcome.guesses for stored in reversed(self._select(test, *columns))]

    def twin(self, slot: Slot, game: Game) -> Outcome | None:
        """A daily of another day or mode whose boards are exactly those of `game`."""
        test = "game = ? AND source = ? AND NOT (mode = ? AND day IS ?) AND won IS NOT NULL"
        test += " AND id IN (SELECT game_id FROM guesses WHERE turn = ? AND word = ?)"
        rows = len(game.history)
        values = slot.rules.game, Source.DAILY, slot.rules.mode, str(slot.day), rows, game.guesses[-1]
        return next(
            (one.outcome for one in self._select(test, *values) if one.outcome.game.history == game.history), None
        )

    def games(self, rules: Rules | None = None, *sources: Source) -> list[StoredGame]:
        """Stored games in the order played: all, or those of one mode, or those from some sources."""
        tests = [f"source IN ({', '.join('?' * len(sources))})"] if sources else ["1"]
        tests += ["game = ? AND mode = ?"] if rules else []
        return self._select(" AND ".join(tests), *sources, *([rules.game, rules.mode] if rules else []))

    def _select(self, test: str, *values: object) -> list[StoredGame]:
        with self.reading() as connection:
            records = connection.execute(
                f"SELECT {', '.join(_Header._fields)}, word, colours FROM games JOIN guesses ON game_id = id "
                f"WHERE {test} ORDER BY id, turn",
                values,
            )
            try:
                return list(_stored_games(records))
            except (ValueError, TypeError, AttributeError, KeyError) as error:
                raise self.damaged(error) from error

    def wordle_answers(self) -> dict[int, str]:
        """The answers that `sync` has fetched, by number. One that is no word counts as missing."""
        with self.reading() as connection:
            rows = connection.execute("SELECT number, word FROM answers")
            return {number: word for number, word in rows if is_legal(word)}

    def save_wordle_answer(self, number: int, word: str) -> None:
        with self.writing() as connection:
            connection.execute("INSERT OR REPLACE INTO answers VALUES (?, ?)", [number, word])

    def file_puzzles(self, rules: Rules) -> list[Puzzle]:
        """The dated puzzles of the files that were replayed."""
        with self.reading() as connection:
            query = "SELECT answers, prefilled, day FROM puzzles WHERE game = ? AND mode = ?"
            records = connection.execute(query, [rules.game, rules.mode]).fetchall()
        try:
            return [Puzzle(_words(answers), _words(rows), date.fromisoformat(day)) for answers, rows, day in records]
        except (ValueError, TypeError, AttributeError) as error:
            raise self.damaged(error) from error

    def save_file_puzzles(self, rules: Rules, puzzles: Iterable[Puzzle]) -> None:
        """A later file corrects an earlier one. If it has no pre-filled rows, the stored ones stay."""
        with self.writing() as connection:
            connection.executemany(
                "INSERT INTO puzzles VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, mode, day) DO UPDATE "
                "SET answers = excluded.answers, prefilled = coalesce(excluded.prefilled, prefilled)",
                [
                    (rules.game, rules.mode, str(one.day), " ".join(one.answers), " ".join(one.prefilled) or None)
                    for one in puzzles
                ],
            )

    def begin_replay(self, request: str) -> int:
        """The id of an unfinished replay of the same request, or else a new one."""
        with self.writing() as connection:
            connection.execute("INSERT OR IGNORE INTO replays (request) VALUES (?)", [request])
            return int(connection.execute("SELECT id FROM replays WHERE request = ?", [request]).fetchone()[0])

    def end_replay(self, request: str) -> None:
        with self.writing() as connection:
            connection.execute("DELETE FROM replays WHERE request = ?", [request])


def _words(text: str | None) -> tuple[str, ...]:
    return tuple((text or "").split())


def _row(word: str, colours: str) -> Row:
    return Row(word, tuple(None if entry == _NOTHING else entry for entry in colours.split(",")))


def _write(connection: sqlite3.Connection, game_id: int | None, slot: Slot, outcome: Outcome) -> int | None:
    """Write a game under its id, or a new one, and return that."""
    game = outcome.game
    if game_id is None:
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        given = " ".join(slot.given_answers) or None, slot.origin and slot.origin.name.lower()
        game_id = connection.execute(
            "INSERT INTO games (game, mode, source, day, place, profile, started, guess_limit, practice, "
            "given_answers, origin) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [*slot.columns, started, game.rules.guesses, outcome.practice, *given],
        ).lastrowid
    # A game that is found finished stays with whoever was known to be playing it.
    keeps = "player IS NOT NULL" if outcome.already_finished else "0"
    connection.execute(
        f"UPDATE games SET player = ?, strategy = ? WHERE id = ? AND NOT {keeps}",
        [outcome.player, outcome.strategy, game_id],
    )
    connection.execute(
        "UPDATE games SET profile = ?, number = ?, hard = ?, won = ?, seconds = max(seconds, ?) WHERE id = ?",
        [slot.profile, outcome.number, outcome.hard, game.won if game.over else None, outcome.seconds, game_id],
    )
    if outcome.advised is not None:  # Advice in any sitting counts.
        connection.execute(
            "UPDATE games SET advised = max(coalesce(advised, 0), ?) WHERE id = ?", [outcome.advised, game_id]
        )
    # Earlier rows are written again, as a Sequence board fills them in when it opens.
    connection.executemany(
        "INSERT OR REPLACE INTO guesses VALUES (?, ?, ?, ?)",
        [
            (game_id, turn, row.guess, ",".join(colours or _NOTHING for colours in row.colours))
            for turn, row in enumerate(game.history, 1)
        ],
    )
    return game_id


def _delete(connection: sqlite3.Connection, game_id: int | None) -> None:
    connection.execute("DELETE FROM guesses WHERE game_id = ?", [game_id])
    connection.execute("DELETE FROM games WHERE id = ?", [game_id])


def _saved_in(connection: sqlite3.Connection, slot: Slot) -> Iterator[tuple[int, bool, History]]:
    """The games in a slot, the latest first: each one's id, whether it is finished, and its rows."""
    query = f"SELECT id, won FROM games WHERE {_IN_SLOT} ORDER BY id DESC"
    for game_id, won in connection.execute(query, slot.columns).fetchall():
        saved = connection.execute("SELECT word, colours FROM guesses WHERE game_id = ? ORDER BY turn", [game_id])
        yield game_id, won is not None, tuple(_row(*columns) for columns in saved)


def _continued(connection: sqlite3.Connection, slot: Slot, game: Game) -> tuple[int | None, bool]:
    """The id of the latest game in `slot` that `game` continues, and whether that one is finished already."""
    found = ((at, finished) for at, finished, rows in _saved_in(connection, slot) if _continues(game.history, rows))
    return next(found, (None, False))


def _continues(history: History, saved: History) -> bool:
    """Whether saving `history` over these rows would lose nothing."""
    return len(saved) <= len(history) and all(
        old.guess == new.guess and all(was in (None, now) for was, now in zip(old.colours, new.colours, strict=False))
        for old, new in zip(saved, history, strict=False)
    )


def _is_same_puzzle(game: Game, rows: History) -> bool:
    """Whether `rows` are the start of a finished game, or have the colours that its answers give."""
    clues = ((word, clue) for board, word in enumerate(game.answers) for clue in clues_of(rows, board))
    return len(rows[0].colours) == game.rules.boards and (
        _continues(game.history, rows) or all(word and feedback(guess, word) == seen for word, (guess, seen) in clues)
    )


def _resumes(history: History, saved: History) -> bool:
    """Whether `history` has a row for each that is saved, and differs at most in the word or the colours of one."""
    changed = [(new, old) for new, old in zip(history, saved, strict=False) if not _continues((new,), (old,))]
    mended = all(new.guess == old.guess or new.colours == old.colours for new, old in changed)
    return len(saved) <= len(history) and len(changed) <= 1 and mended


def _stored_games(records: Iterator[Any]) -> Iterator[StoredGame]:
    for columns, rows in groupby(records, lambda record: record[:-2]):
        saved, history = _Header(*columns), tuple(_row(*row[-2:]) for row in rows)
        limit = saved.guess_limit
        rules = games().get(saved.game, {}).get(saved.mode) or other_rules(len(history[0].colours), limit)
        outcome = Outcome(
            Game(rules if rules.guesses == limit else replace(rules, guesses=limit), history),
            saved.seconds,
            date.fromisoformat(saved.day) if saved.day else None,
            saved.number,
            hard=bool(saved.hard),
            already_finished=True,
            player=saved.player,
            strategy=saved.strategy,
            practice=bool(saved.practice),
            advised=None if saved.advised is None else bool(saved.advised),
        )
        given = _words(saved.given_answers), Origin[saved.origin.upper()] if saved.origin else None
        yield StoredGame(saved.id, saved.source, outcome, saved.won is not None, saved.profile, saved.place, *given)
