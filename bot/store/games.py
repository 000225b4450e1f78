"""The tables of games: saving each one guess by guess, and finding it again."""

import sqlite3
import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime
from itertools import groupby
from typing import Any, NamedTuple

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.records import GivenAdvice, Marks, StoredGame
from autordle.bot.core.slot import REPLAYS, Origin, Slot, Source
from autordle.bot.core.stats import current_streak
from autordle.bot.store.database import Database, next_moment, split_words
from autordle.bot.store.repeats import fills, is_repeat, replaces
from autordle.configs.rules import Rules, games, other_rules
from autordle.solvers.colours import feedback
from autordle.solvers.history import History, Row, clues_of
from autordle.solvers.loop import Game

_NO_COLOURS = "-"
"""Stands for a board that shows nothing in a row."""


class _GameColumns(NamedTuple):
    """The columns that are read from the table `games`."""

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
    ended_at: int | None
    assisted: int | None
    removed: int


_IN_PLACE = "source = ? AND day IS ? AND place = ? AND (profile IS NULL OR profile = ?)"
_IN_SLOT = f"game = ? AND mode = ? AND {_IN_PLACE}"


class GameStore(Database):
    def save(self, slot: Slot, outcome: Outcome, *, moved_from: Slot | None = None) -> None:
        """Save the boards as they stand, in the stored game that they continue or else in a new one.

        `moved_from` is the slot in which the game's earlier rows were saved, before its page said which puzzle it is.
        """
        game = outcome.game
        if not game.history:
            return
        with self.writing() as connection:
            game_id, finished = _find_continued(connection, slot, game)
            moved_id, moved_finished = _find_continued(connection, moved_from, game) if moved_from else (None, False)
            if moved_id not in (None, game_id) and not moved_finished:
                _delete(connection, moved_id)
            if not finished:
                game_id = _write(connection, game_id, slot, outcome)
            if game.over and slot.rules.daily:
                self._drop_repeats(connection, slot, game_id)

    def _drop_repeats(self, connection: sqlite3.Connection, slot: Slot, game_id: int | None) -> None:
        """Delete what a game that has just finished makes needless: earlier starts, and one of two equal replays."""
        games = self._select_with(connection, *_same_puzzle_test(slot))
        new = next(one for one in games if one.id == game_id)
        # A browser that is killed forgets its last rows, so the same puzzle may have been begun before.
        needless = [one for one in games if not one.finished and _is_start_of(one, new)]
        if slot.source in REPLAYS:
            repeats = [one for one in games if one.finished and one is not new and is_repeat(new, one)]
            needless += repeats if all(replaces(new, old) for old in repeats) else [new]
        for one in needless:
            _delete(connection, one.id)

    def save_entered(self, slot: Slot, outcome: Outcome, own_id: int | None) -> int | None:
        """Save a game whose rows a person enters, and may therefore undo, correct or enter again.

        `own_id` is the id that the previous call for this game returned. That stored game is replaced, whatever its
        rows are. Return the new id, or `None` if there are no rows or another stored game has them all already.
        A removed game plays no part, unless it is entered again whole. It then counts as the latest.
        """
        game = outcome.game
        with self.writing() as connection:
            saved = list(_games_in_slot(connection, slot))
            removed = {at for (at,) in connection.execute("SELECT id FROM games WHERE removed")}
            own_id = own_id if any(at == own_id for at, _, _ in saved) else None  # Another run may have taken it over.
            others = [entry for entry in saved if entry[0] != own_id and entry[0] not in removed]
            if not game.history or any(_continues(rows, game.history) for _, _, rows in others):
                _delete(connection, own_id)
                return None
            twins = [at for at, _, rows in saved if at in removed and at != own_id and rows == game.history]
            revived = [_moved_to_the_end(connection, at) for at in twins[:1]]
            # These rows may continue an unfinished game from an earlier run, perhaps with one mistake corrected.
            earlier = [
                at for at, finished, rows in others if not finished and _continues_with_a_correction(game.history, rows)
            ]
            game_id, *replaced = [*revived, *earlier[:1], own_id]
            for other in replaced:
                _delete(connection, other)
            connection.execute("DELETE FROM guesses WHERE game_id = ?", [game_id])
            connection.execute("UPDATE games SET removed = 0 WHERE id = ?", [game_id])
            return _write(connection, game_id, slot, outcome)

    def save_advice(self, game: Game, day: date) -> None:
        """Note that the user got advice on these rows. The note stays if the rows are later undone or corrected."""
        rules, rows = game.rules, " ".join(f"{row.guess}:{_colours_text(row)}" for row in game.history)
        with self.writing() as connection:
            values = rules.game, rules.mode, str(day), rows, next_moment(connection)
            connection.execute("INSERT OR IGNORE INTO advice VALUES (?, ?, ?, ?, ?)", values)

    def advice(self, rules: Rules) -> list[GivenAdvice]:
        query = "SELECT day, rows, given_at FROM advice WHERE game = ? AND mode = ?"
        with self.reading() as connection, self.parsing():
            return [
                GivenAdvice(
                    date.fromisoformat(day), Game(rules, tuple(_parse_row(*row.split(":")) for row in rows.split())), at
                )
                for day, rows, at in connection.execute(query, [rules.game, rules.mode])
            ]

    def save_pending_word(self, slot: Slot, game: Game, word: str) -> None:
        """Note that the bot is entering `word` after the rows of `game`, in case this run never sees its colours."""
        with self.writing() as connection:
            game_id, _ = _find_continued(connection, slot, game)
            connection.execute("UPDATE games SET entered = ? WHERE id = ? AND won IS NULL", [word, game_id])

    def guesses_with_pending_word(self, slot: Slot) -> list[tuple[str, ...]]:
        """Return the guesses of each game in a slot that has a pending word, with that word as the last."""
        with self.reading() as connection:
            pending = dict(connection.execute("SELECT id, entered FROM games WHERE entered IS NOT NULL"))
            games = _games_in_slot(connection, slot)
            return [(*(row.guess for row in rows), pending[at]) for at, _, rows in games if at in pending]

    def finished(self, slot: Slot) -> Outcome | None:
        """Return the first finished game in a slot, if there is one."""
        return next((stored.outcome for stored in self._select(_IN_SLOT, *slot.columns) if stored.finished), None)

    def finished_replay(self, slot: Slot) -> Outcome | None:
        """Return the stored replay that a slot asks for, whatever its route, unless it has been begun again."""
        games = self._select(*_same_puzzle_test(slot))
        if any(not one.finished and one.place == slot.place for one in games):
            return None
        return next((one.outcome for one in games if one.finished and fills(one, slot)), None)

    def contradicts(self, slot: Slot, game: Game) -> bool:
        """Return whether a slot has unfinished games, and the finished `game` is the puzzle of none of them."""
        with self.reading() as connection:
            unfinished = [rows for _, finished, rows in _games_in_slot(connection, slot) if not finished]
        return bool(unfinished) and not any(_is_same_puzzle(game, rows) for rows in unfinished)

    def guesses_in(self, slot: Slot) -> list[list[str]]:
        """Return the guesses of each game in a slot, latest game first.

        Rules with no boards stand for a game that is not identified yet, so they match every game and mode.
        """
        test, columns = (_IN_SLOT, slot.columns) if slot.rules.boards else (_IN_PLACE, slot.columns[2:])
        return [stored.outcome.guesses for stored in reversed(self._select(test, *columns))]

    def identical_daily(self, slot: Slot, game: Game) -> Outcome | None:
        """Return a finished daily of another day or mode whose boards are exactly those of `game`."""
        test = "game = ? AND source = ? AND NOT (mode = ? AND day IS ?) AND won IS NOT NULL"
        test += " AND id IN (SELECT game_id FROM guesses WHERE turn = ? AND word = ?)"
        rows = len(game.history)
        values = slot.rules.game, Source.DAILY, slot.rules.mode, str(slot.day), rows, game.guesses[-1]
        return next(
            (one.outcome for one in self._select(test, *values) if one.outcome.game.history == game.history), None
        )

    def games(self, rules: Rules | None = None, *sources: Source, since: date | None = None) -> list[StoredGame]:
        """Return the stored games in the order played. `rules`, `sources` and `since` narrow them, if given."""
        tests = [f"source IN ({', '.join('?' * len(sources))})"] if sources else ["1"]
        tests += ["game = ? AND mode = ?"] if rules else []
        tests += ["day >= ?"] if since else []
        values = [*sources, *([rules.game, rules.mode] if rules else []), *([str(since)] if since else [])]
        return self._select(" AND ".join(tests), *values)

    def persons_games(self, rules: Rules, day: date | None = None) -> list[StoredGame]:
        """Return the games that were told to `assist`, and those that a person finished on an official site.

        `day` narrows them to the puzzle that came out on that day, if it is given.
        """
        test = "game = ? AND mode = ? AND (source = ? OR (player = 'person' AND source IN (?, ?)))"
        values = [rules.game, rules.mode, Source.ASSIST, Source.DAILY, Source.ARCHIVE]
        if day:
            test += " AND day >= ? AND day < date(?, ?)"
            values += [str(day), str(day), f"+{rules.days} days"]
        return self._select(test, *values)

    def streak(self, rules: Rules, day: date, profile: str) -> int | None:
        """Return how many dailies a profile has won in a row up to `day`, or `None` if it has finished none."""
        stored = self.games(rules, Source.DAILY)
        own = [one for one in stored if one.profile in (None, profile) and (one.outcome.day or date.max) <= day]
        return current_streak(own, day)

    def _select(self, test: str, *values: object) -> list[StoredGame]:
        with self.reading() as connection:
            return self._select_with(connection, test, *values)

    def _select_with(self, connection: sqlite3.Connection, test: str, *values: object) -> list[StoredGame]:
        with self.parsing():
            records = connection.execute(
                f"SELECT {', '.join(_GameColumns._fields)}, word, colours FROM games JOIN guesses ON game_id = id "
                f"WHERE {test} ORDER BY id, turn",
                values,
            )
            return list(_stored_games(records))

    def begin_replay(self, request: str) -> bool:
        """Record that a replay has begun, and return whether the same request was left unfinished before."""
        with self.writing() as connection:
            return not connection.execute("INSERT OR IGNORE INTO replays (request) VALUES (?)", [request]).rowcount

    def end_replay(self, request: str) -> None:
        """Forget a replay that is complete, so that the same request starts afresh."""
        with self.writing() as connection:
            connection.execute("DELETE FROM replays WHERE request = ?", [request])


def _same_puzzle_test(slot: Slot) -> tuple[str, *tuple[object, ...]]:
    """Return the SQL test, and its values, for the games that may be of a slot's puzzle, by any route of a replay."""
    if slot.source not in REPLAYS or not slot.day:
        return _IN_SLOT, *slot.columns
    return "game = ? AND mode = ? AND source IN (?, ?) AND day = ?", *slot.columns[:2], *REPLAYS, str(slot.day)


def _is_start_of(unfinished: StoredGame, finished: StoredGame) -> bool:
    """Return whether an unfinished game was an earlier try, in the same account, at the puzzle of a finished one."""
    same_account = unfinished.profile in (None, "", finished.profile)
    return same_account and _is_same_puzzle(finished.outcome.game, unfinished.outcome.game.history)


def _colours_text(row: Row) -> str:
    return ",".join(colours or _NO_COLOURS for colours in row.colours)


def _parse_row(word: str, colours: str) -> Row:
    """Parse a stored row. Its colours are interned, as years of games hold the same 243 over and over."""
    return Row(word, tuple(None if entry == _NO_COLOURS else sys.intern(entry) for entry in colours.split(",")))


def _write(connection: sqlite3.Connection, game_id: int | None, slot: Slot, outcome: Outcome) -> int | None:
    """Write a game under `game_id`, or under a new id if that is `None`, and return the id."""
    game = outcome.game
    if game_id is None:
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        given = " ".join(slot.given_answers) or None, slot.origin and slot.origin.name.lower()
        game_id = connection.execute(
            "INSERT INTO games (game, mode, source, day, place, profile, started, guess_limit, practice, "
            "given_answers, origin) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [*slot.columns, started, game.rules.guesses, outcome.practice, *given],
        ).lastrowid
    connection.execute(
        "UPDATE games SET player = ?, strategy = ?, entered = NULL WHERE id = ?",
        [outcome.player, outcome.strategy, game_id],
    )
    connection.execute(
        "UPDATE games SET profile = ?, number = ?, hard = ?, won = ?, seconds = max(seconds, ?) WHERE id = ?",
        [slot.profile, outcome.number, outcome.hard, game.won if game.over else None, outcome.seconds, game_id],
    )
    if outcome.advised is not None:  # Once a game has had advice, a later save does not clear the mark.
        connection.execute(
            "UPDATE games SET advised = max(coalesce(advised, 0), ?) WHERE id = ?", [outcome.advised, game_id]
        )
    if outcome.player == "person":
        connection.execute(
            "UPDATE games SET ended_at = CASE WHEN won IS NOT NULL THEN coalesce(ended_at, ?) END WHERE id = ?",
            [next_moment(connection), game_id],
        )
    # Earlier rows are written again, as a Sequence board fills them in when it opens.
    connection.executemany(
        "INSERT OR REPLACE INTO guesses VALUES (?, ?, ?, ?)",
        [(game_id, turn, row.guess, _colours_text(row)) for turn, row in enumerate(game.history, 1)],
    )
    return game_id


def _delete(connection: sqlite3.Connection, game_id: int | None) -> None:
    connection.execute("DELETE FROM guesses WHERE game_id = ?", [game_id])
    connection.execute("DELETE FROM games WHERE id = ?", [game_id])


def _moved_to_the_end(connection: sqlite3.Connection, game_id: int) -> int:
    """Give a game the next id, since games count in the order of their ids, and return that."""
    [[new_id]] = connection.execute("SELECT max(id) + 1 FROM games")
    connection.execute("UPDATE games SET id = ? WHERE id = ?", [new_id, game_id])
    connection.execute("UPDATE guesses SET game_id = ? WHERE game_id = ?", [new_id, game_id])
    return int(new_id)


def _games_in_slot(connection: sqlite3.Connection, slot: Slot) -> Iterator[tuple[int, bool, History]]:
    """Yield each game in a slot, latest first, as its id, whether it is finished, and its rows."""
    query = f"SELECT id, won FROM games WHERE {_IN_SLOT} ORDER BY id DESC"
    for game_id, won in connection.execute(query, slot.columns).fetchall():
        saved = connection.execute("SELECT word, colours FROM guesses WHERE game_id = ? ORDER BY turn", [game_id])
        yield game_id, won is not None, tuple(_parse_row(*columns) for columns in saved)


def _find_continued(connection: sqlite3.Connection, slot: Slot, game: Game) -> tuple[int | None, bool]:
    """Return the id of the latest game in `slot` that `game` continues, and whether that game is finished."""
    found = (
        (at, finished) for at, finished, rows in _games_in_slot(connection, slot) if _continues(game.history, rows)
    )
    return next(found, (None, False))


def _continues(history: History, saved: History) -> bool:
    """Return whether `history` holds all the `saved` rows, so that saving it over them loses nothing."""
    return len(saved) <= len(history) and all(
        old.guess == new.guess and all(was in (None, now) for was, now in zip(old.colours, new.colours, strict=False))
        for old, new in zip(saved, history, strict=False)
    )


def _is_same_puzzle(game: Game, rows: History) -> bool:
    """Return whether `rows` are the start of the finished `game`, or have the colours that its answers give."""
    clues = ((word, clue) for board, word in enumerate(game.answers) for clue in clues_of(rows, board))
    return len(rows[0].colours) == game.rules.boards and (
        _continues(game.history, rows) or all(word and feedback(guess, word) == seen for word, (guess, seen) in clues)
    )


def _continues_with_a_correction(history: History, saved: History) -> bool:
    """Return whether `history` holds all the `saved` rows, with at most one row's word or colours corrected."""
    changed = [(new, old) for new, old in zip(history, saved, strict=False) if not _continues((new,), (old,))]
    corrected = all(new.guess == old.guess or new.colours == old.colours for new, old in changed)
    return len(saved) <= len(history) and len(changed) <= 1 and corrected


def _stored_games(records: Iterator[Any]) -> Iterator[StoredGame]:
    """Build games from database records, each of which holds a game's columns and one of its guesses."""
    for columns, rows in groupby(records, lambda record: record[:-2]):
        saved, history = _GameColumns(*columns), tuple(_parse_row(*row[-2:]) for row in rows)
        limit = saved.guess_limit
        rules = games().get(saved.game, {}).get(saved.mode) or other_rules(len(history[0].colours), limit)
        assisted, advised = (None if flag is None else bool(flag) for flag in (saved.assisted, saved.advised))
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
            advised=advised if assisted is None else assisted,
        )
        given = split_words(saved.given_answers), Origin[saved.origin.upper()] if saved.origin else None
        finished, marks = saved.won is not None, Marks(saved.ended_at, assisted, saved.removed)
        yield StoredGame(saved.id, saved.source, outcome, finished, saved.profile, saved.place, *given, marks)
