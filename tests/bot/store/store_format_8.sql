-- A database as format 8 wrote it. Never edit this; a new format adds a file.
PRAGMA application_id = 1634886764;
PRAGMA user_version = 8;
BEGIN TRANSACTION;
CREATE TABLE accounts (account TEXT PRIMARY KEY, name TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE advice (
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            day TEXT NOT NULL,
            rows TEXT NOT NULL,
            given_at INTEGER NOT NULL,
            PRIMARY KEY (game, mode, day, rows)
        ) WITHOUT ROWID;
CREATE TABLE answers (number INTEGER PRIMARY KEY, word TEXT NOT NULL);
INSERT INTO "answers" VALUES(5,'moist');
CREATE TABLE bot_scores (key TEXT PRIMARY KEY, turns INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE games (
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
        , profile TEXT, player TEXT, strategy TEXT, given_answers TEXT, origin TEXT, practice INTEGER NOT NULL DEFAULT 0, advised INTEGER, entered TEXT, ended_at INTEGER, assisted INTEGER, removed INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES(1,'wordle','daily','daily','2024-03-15','','2026-12-25T07:21:07+00:00',6,1000,0,1,4.0,'chromium','bot','best',NULL,NULL,0,NULL,NULL,3,NULL,0);
CREATE TABLE guesses (
            game_id INTEGER NOT NULL REFERENCES games,
            turn INTEGER NOT NULL,
            word TEXT NOT NULL,
            colours TEXT NOT NULL,
            PRIMARY KEY (game_id, turn)
        ) WITHOUT ROWID;
INSERT INTO "guesses" VALUES(1,1,'salet','bybyb');
INSERT INTO "guesses" VALUES(1,2,'crane','ggggg');
CREATE TABLE merges (id INTEGER PRIMARY KEY, name TEXT NOT NULL, player TEXT NOT NULL);
INSERT INTO "merges" VALUES(1,'Annie','Ann');
CREATE TABLE puzzles (
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            day TEXT NOT NULL,
            answers TEXT NOT NULL,
            prefilled TEXT,
            PRIMARY KEY (game, mode, day)
        ) WITHOUT ROWID;
INSERT INTO "puzzles" VALUES('wordle','daily','2024-03-14','light',NULL);
CREATE TABLE replays (id INTEGER PRIMARY KEY AUTOINCREMENT, request TEXT NOT NULL UNIQUE);
CREATE TABLE results (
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
        , hearsay INTEGER NOT NULL DEFAULT 0);
INSERT INTO "results" VALUES(1,'Ann','wordle','daily','2024-03-15','2',0,'bybyb ggggg','',4,NULL,0,0);
CREATE INDEX games_by_puzzle ON games (game, mode, source, day, place);
CREATE INDEX results_by_puzzle ON results (player, game, mode, day);
DELETE FROM "sqlite_sequence";
COMMIT;
