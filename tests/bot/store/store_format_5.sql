-- A database as format 5 wrote it. Never edit this; a new format adds a file.
PRAGMA application_id = 1634886764;
PRAGMA user_version = 5;
BEGIN TRANSACTION;
CREATE TABLE answers (number INTEGER PRIMARY KEY, word TEXT NOT NULL);
INSERT INTO "answers" VALUES(5,'moist');
CREATE TABLE bot_scores (
            game TEXT NOT NULL,
            mode TEXT NOT NULL,
            day TEXT NOT NULL,
            words TEXT NOT NULL,
            turns INTEGER NOT NULL,
            PRIMARY KEY (game, mode, day)
        ) WITHOUT ROWID;
INSERT INTO "bot_scores" VALUES('wordle','daily','2024-03-14','light',3);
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
        , profile TEXT, player TEXT, strategy TEXT, given_answers TEXT, origin TEXT, practice INTEGER NOT NULL DEFAULT 0, advised INTEGER, entered TEXT);
INSERT INTO "games" VALUES(1,'wordle','daily','daily','2024-03-15','','2026-12-25T07:21:07+00:00',6,1000,0,1,4.0,'chromium','bot','best',NULL,NULL,0,NULL,NULL);
CREATE TABLE guesses (
            game_id INTEGER NOT NULL REFERENCES games,
            turn INTEGER NOT NULL,
            word TEXT NOT NULL,
            colours TEXT NOT NULL,
            PRIMARY KEY (game_id, turn)
        ) WITHOUT ROWID;
INSERT INTO "guesses" VALUES(1,1,'salet','bybyb');
INSERT INTO "guesses" VALUES(1,2,'crane','ggggg');
CREATE TABLE merged_names (name TEXT PRIMARY KEY, player TEXT NOT NULL);
INSERT INTO "merged_names" VALUES('Annie','Ann');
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
            UNIQUE (player, game, mode, day)
        );
INSERT INTO "results" VALUES(1,'Ann','wordle','daily','2024-03-15','2',0,'bybyb ggggg','');
CREATE INDEX games_by_puzzle ON games (game, mode, source, day, place);
DELETE FROM "sqlite_sequence";
COMMIT;
