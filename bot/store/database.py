"""The database file: its format, its migrations and its connection. A damaged or newer file is never changed."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from autordle.bot.core import paths
from autordle.bot.core.errors import NO_ROOM, disk_full
from autordle.configs.errors import InputError

APPLICATION_ID = int.from_bytes(b"ardl")
LOCK_TIMEOUT = 30
"""The seconds to wait for another program's lock."""
LOCK_TIMEOUT_AFTER_A_FAILURE = 0.2
"""The timeout is shorter after a failure, so that a database that stays locked does not hold up the games."""

# Entry N takes a database from format N to N + 1. A released entry never changes; add another.
MIGRATIONS: list[list[str]] = [
    [
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            source TEXT NOT NULL,
            day TEXT,
            place TEXT NOT NULL,
            started TEXT NOT NULL,
            guess_limit INTEGER NOT NULL,
            number INTEGER,
            hard INTEGER NOT NULL DEFAULT 0,
            won INTEGER,
            seconds REAL NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX games_by_puzzle ON games (game, mode, source, day, place)",
        """CREATE TABLE guesses (
            game_id INTEGER NOT NULL REFERENCES games,
            turn INTEGER NOT NULL,
            word TEXT NOT NULL,
            colours TEXT NOT NULL,
            PRIMARY KEY (game_id, turn)
        ) WITHOUT ROWID""",
        "CREATE TABLE answers (number INTEGER PRIMARY KEY, word TEXT NOT NULL)",
        "CREATE TABLE replays (id INTEGER PRIMARY KEY AUTOINCREMENT, request TEXT NOT NULL UNIQUE)",
    ],
    # These three columns stay null in older games. A game with a null profile counts for every profile.
    [
        "ALTER TABLE games ADD COLUMN profile TEXT",
        "ALTER TABLE games ADD COLUMN player TEXT",
        "ALTER TABLE games ADD COLUMN strategy TEXT",
    ],
    # A game keeps the answers that it was given. `puzzles` keeps the answers of dated files that were replayed.
    [
        "ALTER TABLE games ADD COLUMN given_answers TEXT",
        "ALTER TABLE games ADD COLUMN origin TEXT",
        "ALTER TABLE games ADD COLUMN practice INTEGER NOT NULL DEFAULT 0",
        "UPDATE games SET practice = source IN ('replay', 'local', 'terminal')",
        """CREATE TABLE puzzles (
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            day TEXT NOT NULL,
            answers TEXT NOT NULL,
            prefilled TEXT,
            PRIMARY KEY (game, mode, day)
        ) WITHOUT ROWID""",
    ],
    # This adds people's results, and the bot's scores on their days. `advised` stays null in older games.
    [
        "ALTER TABLE games ADD COLUMN advised INTEGER",
        """CREATE TABLE results (
            id INTEGER PRIMARY KEY,
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            day TEXT NOT NULL,
            solved_at TEXT NOT NULL,
            hard INTEGER NOT NULL,
            grids TEXT NOT NULL,
            guesses TEXT NOT NULL,
            UNIQUE (player, game, mode, day)
        )""",
        "CREATE TABLE merged_names (name TEXT PRIMARY KEY, player TEXT NOT NULL)",
        """CREATE TABLE bot_scores (
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            day TEXT NOT NULL,
            words TEXT NOT NULL,
            turns INTEGER NOT NULL,
            PRIMARY KEY (game, mode, day)
        ) WITHOUT ROWID""",
    ],
    # `entered` is the word that the bot pressed Enter on after a game's last stored row, if there is one.
    ["ALTER TABLE games ADD COLUMN entered TEXT"],
    # A result keeps the name that it was imported under, and merges, marks and advice are stored beside it. Whether an
    # older result came before or after advice is not known, so it keeps its mark. The bot's cached scores are dropped,
    # as nothing says which solver made them.
    [
        "ALTER TABLE games ADD COLUMN ended_at INTEGER",
        "ALTER TABLE games ADD COLUMN assisted INTEGER",
        "ALTER TABLE games ADD COLUMN removed INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE advice (
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            day TEXT NOT NULL,
            rows TEXT NOT NULL,
            given_at INTEGER NOT NULL,
            PRIMARY KEY (game, mode, day, rows)
        ) WITHOUT ROWID""",
        """INSERT OR IGNORE INTO advice
            SELECT game, mode, day, coalesce((
                SELECT group_concat(row, ' ')
                FROM (SELECT word || ':' || colours AS row FROM guesses WHERE game_id = games.id ORDER BY turn)
            ), ''), 2 * id
            FROM games WHERE advised AND source = 'assist' AND place = '' ORDER BY id""",
        "UPDATE games SET ended_at = 2 * id + 1 WHERE won IS NOT NULL",
        "ALTER TABLE results RENAME TO old_results",
        """CREATE TABLE results (
            id INTEGER PRIMARY KEY,
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            day TEXT NOT NULL,
            solved_at TEXT NOT NULL,
            hard INTEGER NOT NULL,
            grids TEXT NOT NULL,
            guesses TEXT NOT NULL,
            ended_at INTEGER NOT NULL,
            assisted INTEGER,
            removed INTEGER NOT NULL
        )""",
        "INSERT INTO results SELECT *, (SELECT 2 * coalesce(max(id), 0) + 2 FROM games), NULL, 0 FROM old_results",
        "CREATE INDEX results_by_puzzle ON results (player, game, mode, day)",
        "DROP TABLE old_results",
        "CREATE TABLE merges (id INTEGER PRIMARY KEY, name TEXT NOT NULL, player TEXT NOT NULL)",
        "INSERT INTO merges (name, player) SELECT name, player FROM merged_names",
        "DROP TABLE merged_names",
        "DROP TABLE bot_scores",
        "CREATE TABLE bot_scores (key TEXT PRIMARY KEY, turns INTEGER NOT NULL) WITHOUT ROWID",
    ],
    # A chat account keeps its first name. A result that did not come as a share text gives way to one that does.
    [
        "CREATE TABLE accounts (account TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID",
        "ALTER TABLE results ADD COLUMN hearsay INTEGER NOT NULL DEFAULT 0",
    ],
    # Quordle's past days were played by shifting the page's clock, and so were the answers that replays took from them.
    # A replay of typed answers may not be the day's puzzle, so its share text must not name that.
    [
        """UPDATE games SET origin = 'shifted' WHERE game = 'quordle' AND (source = 'archive' OR (
            source = 'replay' AND given_answers IS NULL AND NOT practice
        ) OR (
            source = 'replay' AND origin = 'official' AND NOT EXISTS (
                SELECT 1 FROM games AS daily
                WHERE (daily.game, daily.mode, daily.source, daily.day) = (games.game, games.mode, 'daily', games.day)
            )
        ))""",
        "UPDATE games SET practice = 1 WHERE source = 'replay' AND origin = 'typed'",
    ],
]


class StoreError(InputError):
    """The database cannot be used."""


class StoreUnavailableError(StoreError):
    """The database is locked, read-only or out of room, so a later try may succeed."""


def database_path() -> Path:
    return paths.data_folder() / "games.sqlite3"


def split_words(text: str | None) -> tuple[str, ...]:
    """Return the words of a column that separates them with spaces, and may be null."""
    return tuple((text or "").split())


def next_moment(connection: sqlite3.Connection) -> int:
    """Return a number that is later than every stored moment. Unlike the clock, it cannot tie or go back."""
    latest = (
        "SELECT max(given_at) FROM advice UNION SELECT max(max(coalesce(ended_at, 0), removed)) FROM games "
        "UNION SELECT max(max(ended_at, removed)) FROM results"
    )
    return 1 + max(int(moment or 0) for (moment,) in connection.execute(latest))


class Database:
    """One connection, which is opened on first use. Any thread may use it, and transactions take turns."""

    def __init__(self) -> None:
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.RLock()
        self.has_failed = False
        """It is set from a failure until the next write. A full, read-only or locked file can often still be read."""

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("DEFERRED")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("IMMEDIATE")

    @contextmanager
    def parsing(self) -> Iterator[None]:
        """Report the database as damaged if the block meets a stored value that makes no sense."""
        try:
            yield
        except (ValueError, TypeError, AttributeError, KeyError) as error:
            raise _damaged(error) from error

    def close(self) -> None:
        """Close the connection. The next transaction opens a new one."""
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                with _as_store_errors(), self._connection or self._open() as connection:
                    connection.execute(f"BEGIN {kind}")
                    yield connection
            except StoreError:
                self.has_failed = True
                self.close()  # Only a new connection notices that a read-only file has become writable.
                raise
            if self.has_failed and connection.total_changes:
                self.has_failed = False
                connection.execute(f"PRAGMA busy_timeout = {LOCK_TIMEOUT * 1000}")

    def _open(self) -> sqlite3.Connection:
        """Connect, check that the file is whole, and migrate it if its format is an older one."""
        path, timeout = database_path(), LOCK_TIMEOUT_AFTER_A_FAILURE if self.has_failed else LOCK_TIMEOUT
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, timeout=timeout, isolation_level=None, check_same_thread=False)
        try:
            with connection:
                connection.execute("PRAGMA secure_delete = ON")  # An erased player must leave no trace in the file.
                connection.execute("BEGIN DEFERRED")
                version = _format_of(connection)
                if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                    raise sqlite3.DatabaseError(verdict.splitlines()[-1])
            if version < len(MIGRATIONS):
                _migrate(connection)
        except BaseException:
            connection.close()
            raise
        self._connection = connection
        return connection


def _format_of(connection: sqlite3.Connection) -> int:
    """Return the database's format, or raise an error if the file is from a newer release or another program."""
    version, owner = (connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("user_version", "application_id"))
    if version > len(MIGRATIONS):
        raise StoreError(
            f"{database_path()} has format {version}, newer than this release's {len(MIGRATIONS)}, "
            "and was left untouched",
            fix="upgrade autordle",
        )
    if owner != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("it belongs to another program")
    return int(version)


def _migrate(connection: sqlite3.Connection) -> None:
    """Bring the database to the newest format, in one transaction."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for statements in MIGRATIONS[_format_of(connection) :]:  # Another run may have migrated it meanwhile.
            for statement in statements:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


@contextmanager
def _as_store_errors() -> Iterator[None]:
    """Turn the errors of SQLite and the file system into a `StoreError` with a cause and a fix."""
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        raise _unavailable(error) from error
    except sqlite3.Error as error:
        raise _damaged(error) from error


def _unavailable(error: sqlite3.OperationalError | OSError) -> StoreError:
    name = getattr(error, "sqlite_errorname", "")
    if name == "SQLITE_FULL" or getattr(error, "errno", None) in NO_ROOM:
        full = disk_full(database_path())
        return StoreUnavailableError(full.cause, fix=full.fix)
    is_locked = name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))
    fix = "close the program that holds it" if is_locked else "check its permissions and the free space"
    return StoreUnavailableError(f"{database_path()} cannot be used ({error})", fix=fix)


def _damaged(cause: Exception) -> StoreError:
    return StoreError(
        f"{database_path()} is damaged ({cause}) and was left untouched", fix="restore it, or move it away"
    )
