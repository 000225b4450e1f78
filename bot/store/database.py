"""The database file: its format, its migrations, and refusing to touch one that is damaged or newer."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from autordle.bot.core import paths
from autordle.bot.core.errors import NO_ROOM, disk_full
from autordle.configs.errors import InputError

APPLICATION_ID = int.from_bytes(b"ardl")
BUSY_SECONDS = 30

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
    # All three stay null in older games. A game with a null profile counts for every profile.
    [
        "ALTER TABLE games ADD COLUMN profile TEXT",
        "ALTER TABLE games ADD COLUMN player TEXT",
        "ALTER TABLE games ADD COLUMN strategy TEXT",
    ],
    # A game keeps the answers that it was given, and `puzzles` those of the dated files that were replayed.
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
    # People's results, and the bot's scores on their days. `advised` stays null in older games.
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
]


class StoreError(InputError):
    """The database cannot be used."""


class StoreUnavailableError(StoreError):
    """It is locked, read-only or out of room, which may pass."""


def database_path() -> Path:
    return paths.data_folder() / "games.sqlite3"


class Database:
    def __init__(self, path: Path | None = None, patience: float = BUSY_SECONDS) -> None:
        self.path = path or database_path()
        with self._errors():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # A bot may be called from any thread, though from only one at a time.
            self._connection = sqlite3.connect(
                self.path, timeout=patience, isolation_level=None, check_same_thread=False
            )
        try:
            with self.reading() as connection:
                version = self._version(connection)
                if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                    raise sqlite3.DatabaseError(verdict.splitlines()[-1])
            if version < len(MIGRATIONS):
                self._migrate()
        except StoreError:
            self.close()
            raise

    def _version(self, connection: sqlite3.Connection) -> int:
        version, owner = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("user_version", "application_id")
        )
        if version > len(MIGRATIONS):
            raise StoreError(
                f"{self.path} has format {version}, newer than this release's {len(MIGRATIONS)}, "
                "and was left untouched",
                fix="upgrade autordle",
            )
        if owner != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it belongs to another program")
        return int(version)

    def _migrate(self) -> None:
        with self.writing() as connection:
            for statements in MIGRATIONS[self._version(connection) :]:  # Another run may have got here first.
                for statement in statements:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    @property
    def has_written(self) -> bool:
        return self._connection.total_changes > 0

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("DEFERRED")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("IMMEDIATE")

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        with self._errors(), self._connection as connection:
            connection.execute(f"BEGIN {kind}")
            yield connection

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            raise self._unavailable(error) from error
        except sqlite3.Error as error:
            raise self.damaged(error) from error

    def _unavailable(self, error: sqlite3.OperationalError | OSError) -> StoreError:
        name = getattr(error, "sqlite_errorname", "")
        if name == "SQLITE_FULL" or getattr(error, "errno", None) in NO_ROOM:
            full = disk_full(self.path)
            return StoreUnavailableError(full.cause, fix=full.fix)
        is_locked = name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))
        fix = "close the program that holds it" if is_locked else "check its permissions and the free space"
        return StoreUnavailableError(f"{self.path} cannot be used ({error})", fix=fix)

    def damaged(self, cause: object) -> StoreError:
        return StoreError(f"{self.path} is damaged ({cause}) and was left untouched", fix="restore it, or move it away")

    def close(self) -> None:
        self._connection.close()
