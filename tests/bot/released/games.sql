-- A dump of a database that release f5b0398 wrote. Never edit this.
PRAGMA application_id = 1634886764;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (number INTEGER PRIMARY KEY, word TEXT NOT NULL);
INSERT INTO "answers" VALUES(1716,'moist');
INSERT INTO "answers" VALUES(1717,'world');
INSERT INTO "answers" VALUES(1718,'geese');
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
        , profile TEXT, player TEXT, strategy TEXT);
INSERT INTO "games" VALUES(1,'quordle','practice','local','2026-03-09','(None, 3, None, ''2b011f01-d7ac-406e-94a6-25bee03f16a2'')','2026-03-09T12:00:01+00:00',9,NULL,0,1,1.29155139799991047766e+00,'','bot','weighted');
INSERT INTO "games" VALUES(2,'wordle','daily','url','2026-03-09','(''http://127.0.0.1:45313/wordle/index.html?speed=10&answers=metal&date=2026-03-09'', None, None, ''c5357dfe-ede4-4af1-85f4-906ce4d47f41'')','2026-03-09T12:00:03+00:00',6,1724,0,1,1.05952935200002684723e+00,'','bot','weighted');
INSERT INTO "games" VALUES(3,'wordle','daily','daily','2026-03-10','','2026-03-10T12:00:00+00:00',6,1725,0,1,9.79682717000059710699e-01,'chromium','bot','weighted');
INSERT INTO "games" VALUES(4,'wordle','daily','daily','2026-03-11','','2026-03-11T12:00:00+00:00',6,1726,0,0,2.26936746100000164005e+00,'chromium','bot','weighted');
INSERT INTO "games" VALUES(5,'wordle','daily','daily','2026-03-12','','2026-03-12T12:00:01+00:00',6,1727,1,1,1.46834973700003956764e+00,'chromium','bot','weighted');
INSERT INTO "games" VALUES(6,'quordle','rescue','daily','2026-03-12','','2026-03-12T12:00:06+00:00',9,122,0,1,2.74969156399993153172e+00,'chromium','bot','weighted');
INSERT INTO "games" VALUES(7,'octordle','sequence','daily','2026-03-12','','2026-03-12T12:00:13+00:00',15,1508,0,1,4.41347606299996186862e+00,'chromium','bot','weighted');
INSERT INTO "games" VALUES(8,'quordle','practice','practice','2026-03-12','(None, None, None, ''2ed3e5c9-2d9f-4a22-819c-8664d7de0641'')','2026-03-12T12:00:21+00:00',9,NULL,0,1,2.73521743200001310469e+00,'chromium','bot','weighted');
INSERT INTO "games" VALUES(9,'quordle','daily','daily','2026-03-12','','2026-03-12T12:00:28+00:00',9,1508,0,NULL,6.6695384499996634986e-01,'chromium','bot','weighted');
INSERT INTO "games" VALUES(10,'wordle','daily','archive','2026-03-05','replay 1.0','2026-03-12T12:00:30+00:00',6,1720,0,1,2.42086232700000891782e+00,'chromium','bot','weighted');
INSERT INTO "games" VALUES(11,'quordle','daily','replay','2026-03-06','replay 2.0','2026-03-12T12:00:35+00:00',9,1502,0,1,1.01012763999960952787e-01,'','bot','weighted');
INSERT INTO "games" VALUES(12,'wordle','daily','replay','2026-03-07','replay 3.0','2026-03-12T12:00:35+00:00',6,1722,0,0,1.65723278999962531088e-01,'','bot','weighted');
INSERT INTO "games" VALUES(13,'wordle','daily','replay','2026-03-01','replay 4.0','2026-03-12T12:00:35+00:00',6,1716,0,1,0.0624741990000075,'','bot','weighted');
INSERT INTO "games" VALUES(14,'wordle','daily','replay','2026-03-02','replay 4.1','2026-03-12T12:00:35+00:00',6,1717,0,NULL,7.95146299992666172329e-03,'','bot','weighted');
INSERT INTO "games" VALUES(15,'wordle','daily','terminal',NULL,'ca1e8d57-189b-49bb-a006-9361729dcb8c','2026-03-12T12:00:35+00:00',6,NULL,0,1,1.6426005999960580084e-02,'','person',NULL);
INSERT INTO "games" VALUES(16,'wordle','daily','assist','2026-03-12','','2026-03-12T12:00:36+00:00',6,NULL,0,1,0.0,'','person',NULL);
CREATE TABLE guesses (
            game_id INTEGER NOT NULL REFERENCES games,
            turn INTEGER NOT NULL,
            word TEXT NOT NULL,
            colours TEXT NOT NULL,
            PRIMARY KEY (game_id, turn)
        ) WITHOUT ROWID;
INSERT INTO "guesses" VALUES(1,1,'salet','bbbgb,gybbb,bgbyb,bbbbb');
INSERT INTO "guesses" VALUES(1,2,'round','ybbbb,bbbbb,bbbbb,bgbyy');
INSERT INTO "guesses" VALUES(1,3,'condo','bbbbb,bbbbb,bbbbb,ggggg');
INSERT INTO "guesses" VALUES(1,4,'pigmy','bbbbb,ybbgb,bybyb,-');
INSERT INTO "guesses" VALUES(1,5,'swamp','bbbbb,ggggg,bbyyb,-');
INSERT INTO "guesses" VALUES(1,6,'maize','bbbby,-,ggggg,-');
INSERT INTO "guesses" VALUES(1,7,'fever','gybgg,-,-,-');
INSERT INTO "guesses" VALUES(1,8,'freer','ggggg,-,-,-');
INSERT INTO "guesses" VALUES(2,1,'salet','byyyy');
INSERT INTO "guesses" VALUES(2,2,'abamp','ybbyb');
INSERT INTO "guesses" VALUES(2,3,'metal','ggggg');
INSERT INTO "guesses" VALUES(3,1,'salet','byyyy');
INSERT INTO "guesses" VALUES(3,2,'fetal','bgggg');
INSERT INTO "guesses" VALUES(3,3,'metal','ggggg');
INSERT INTO "guesses" VALUES(4,1,'fuzzy','bbbbb');
INSERT INTO "guesses" VALUES(4,2,'buzzy','bbbbb');
INSERT INTO "guesses" VALUES(4,3,'muzzy','bbbbb');
INSERT INTO "guesses" VALUES(4,4,'fizzy','bbbbb');
INSERT INTO "guesses" VALUES(4,5,'dizzy','bbbbb');
INSERT INTO "guesses" VALUES(4,6,'trace','bggyg');
INSERT INTO "guesses" VALUES(5,1,'salet','bbybg');
INSERT INTO "guesses" VALUES(5,2,'glint','yyybg');
INSERT INTO "guesses" VALUES(5,3,'light','ggggg');
INSERT INTO "guesses" VALUES(6,1,'ovine','bbbbb,bbbgg,byybb,bbbbb');
INSERT INTO "guesses" VALUES(6,2,'triad','bbbbb,bgbyb,bbybg,bbbbb');
INSERT INTO "guesses" VALUES(6,3,'crane','bbbbb,ggggg,bbbbb,bbbbb');
INSERT INTO "guesses" VALUES(6,4,'slump','bgggg,-,bbbbb,bbybb');
INSERT INTO "guesses" VALUES(6,5,'vivid','bbbbb,-,ggggg,bbbbb');
INSERT INTO "guesses" VALUES(6,6,'plump','ggggg,-,-,bbybb');
INSERT INTO "guesses" VALUES(6,7,'buggy','-,-,-,bgbbg');
INSERT INTO "guesses" VALUES(6,8,'fuzzy','-,-,-,ggggg');
INSERT INTO "guesses" VALUES(7,1,'salet','bbybb,bybyb,bbbbb,bbbbb,ybbyb,bbybg,bgbbb,bbybb');
INSERT INTO "guesses" VALUES(7,2,'courd','bbgbb,gbbyb,bbbbg,bbybb,bbbbb,bbbbb,bbbbb,bgbyg');
INSERT INTO "guesses" VALUES(7,3,'flung','bggbb,bbbgb,bbbbb,gbybb,bbbby,bybby,bbbbb,bybbb');
INSERT INTO "guesses" VALUES(7,4,'plumb','ggggb,bbbbb,bbbbb,bbybb,bbbbb,bybbb,bbbgb,bybbb');
INSERT INTO "guesses" VALUES(7,5,'plump','ggggg,bbbbb,bbbbb,bbybb,bbbbb,bybbb,bbbgb,bybbb');
INSERT INTO "guesses" VALUES(7,6,'crane','-,ggggg,bbbbb,bbbbb,bbbbg,bbbbb,bbybb,bybbb');
INSERT INTO "guesses" VALUES(7,7,'vivid','-,-,ggggg,bbbbb,bbbbb,bgbbb,bbbbb,bbbbg');
INSERT INTO "guesses" VALUES(7,8,'fuzzy','-,-,-,ggggg,bbbbb,bbbbb,bbbbb,bbbbb');
INSERT INTO "guesses" VALUES(7,9,'geese','-,-,-,-,ggggg,ybbbb,bbbbb,bbbbb');
INSERT INTO "guesses" VALUES(7,10,'light','-,-,-,-,-,ggggg,bbbbb,ybbbb');
INSERT INTO "guesses" VALUES(7,11,'mamma','-,-,-,-,-,-,ggggg,bbbbb');
INSERT INTO "guesses" VALUES(7,12,'world','-,-,-,-,-,-,-,ggggg');
INSERT INTO "guesses" VALUES(8,1,'salet','bbybb,bybyb,bbbbb,bbbbb');
INSERT INTO "guesses" VALUES(8,2,'crony','bbbbb,ggbgb,bbbbb,bbbbg');
INSERT INTO "guesses" VALUES(8,3,'crane','bbbbb,ggggg,bbbbb,bbbbb');
INSERT INTO "guesses" VALUES(8,4,'pudgy','gybbb,-,bbybb,bgbbg');
INSERT INTO "guesses" VALUES(8,5,'vivid','bbbbb,-,ggggg,bbbbb');
INSERT INTO "guesses" VALUES(8,6,'plumb','ggggb,-,-,bbybb');
INSERT INTO "guesses" VALUES(8,7,'plump','ggggg,-,-,bbybb');
INSERT INTO "guesses" VALUES(8,8,'fuzzy','-,-,-,ggggg');
INSERT INTO "guesses" VALUES(9,1,'salet','bbybb,bybyb,bbbbb,bbbbb');
INSERT INTO "guesses" VALUES(10,1,'salet','bbbbb');
INSERT INTO "guesses" VALUES(10,2,'cornu','bbbbb');
INSERT INTO "guesses" VALUES(10,3,'dampy','ybbbb');
INSERT INTO "guesses" VALUES(10,4,'vivid','ggggg');
INSERT INTO "guesses" VALUES(11,1,'salet','bbybb,bybyb,bbbbb,bbbbb');
INSERT INTO "guesses" VALUES(11,2,'crony','bbbbb,ggbgb,bbbbb,bbbbg');
INSERT INTO "guesses" VALUES(11,3,'crane','bbbbb,ggggg,bbbbb,bbbbb');
INSERT INTO "guesses" VALUES(11,4,'pudgy','gybbb,-,bbybb,bgbbg');
INSERT INTO "guesses" VALUES(11,5,'vivid','bbbbb,-,ggggg,bbbbb');
INSERT INTO "guesses" VALUES(11,6,'plumb','ggggb,-,-,bbybb');
INSERT INTO "guesses" VALUES(11,7,'plump','ggggg,-,-,bbybb');
INSERT INTO "guesses" VALUES(11,8,'fuzzy','-,-,-,ggggg');
INSERT INTO "guesses" VALUES(12,1,'fuzzy','bbbbb');
INSERT INTO "guesses" VALUES(12,2,'buzzy','bbbbb');
INSERT INTO "guesses" VALUES(12,3,'muzzy','bbbbb');
INSERT INTO "guesses" VALUES(12,4,'fizzy','bbbbb');
INSERT INTO "guesses" VALUES(12,5,'dizzy','bbbbb');
INSERT INTO "guesses" VALUES(12,6,'trace','bggyg');
INSERT INTO "guesses" VALUES(13,1,'salet','ybbbg');
INSERT INTO "guesses" VALUES(13,2,'horis','bgbyy');
INSERT INTO "guesses" VALUES(13,3,'joist','bgggg');
INSERT INTO "guesses" VALUES(13,4,'foist','bgggg');
INSERT INTO "guesses" VALUES(13,5,'moist','ggggg');
INSERT INTO "guesses" VALUES(14,1,'salet','bbybb');
INSERT INTO "guesses" VALUES(15,1,'crane','bbbbb');
INSERT INTO "guesses" VALUES(15,2,'plump','ggggg');
INSERT INTO "guesses" VALUES(16,1,'crane','bbbbb');
INSERT INTO "guesses" VALUES(16,2,'moist','bbybg');
INSERT INTO "guesses" VALUES(16,3,'light','ggggg');
CREATE TABLE replays (id INTEGER PRIMARY KEY AUTOINCREMENT, request TEXT NOT NULL UNIQUE);
INSERT INTO "replays" VALUES(4,'4f9134a448e5619f3ccee34296b8b43535afa20d090b29f6e9f1eacd44c625fb');
CREATE INDEX games_by_puzzle ON games (game, mode, source, day, place);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('replays',4);
COMMIT;
