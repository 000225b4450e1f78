import csv
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest
from rig import FOUR, autordle

from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot, Source
from autordle.bot.inputs.puzzle_file import read_puzzles
from autordle.bot.store import Store, database
from autordle.bot.store.database import StoreError, database_path
from autordle.bot.store.journal import Journal
from autordle.configs.rules import rules_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee

WORDLE = rules_for("wordle")


def save(store, back, *guesses, source=Source.DAILY, answer="crane", rules=WORDLE):
    referee, day = Referee(rules, Puzzle(tuple(answer.split(",")))), date.today() - timedelta(days=back)
    for guess in guesses:
        referee.submit(guess)
    store.save(Slot(rules, source, day), Outcome(Game(rules, referee.read()), 1, day, rules.number_on(day)))


def test_a_game_grows_in_place_and_another_never_overwrites_it():
    store = Store()
    save(store, 0, "salet")
    save(store, 0, "salet", "moist")
    save(store, 0, "salet")
    save(store, 0, "salet", "fuzzy", answer="fuzzy")
    stored = [(game.outcome.game.guesses, game.finished) for game in store.games()]
    assert stored == [(["salet", "moist"], False), (["salet"], False), (["salet", "fuzzy"], True)]


def test_streaks_and_exports_count_only_finished_dailies():
    store = Store()
    for back in (9, 8, 7, 5, 2, 1):
        save(store, back, "salet", "crane")
    save(store, 6, *["fuzzy"] * 6)
    save(store, 0, "salet")
    for source in set(Source) - {Source.DAILY}:
        save(store, 3, "moist", source=source, answer="moist")
    [figures] = autordle("stats", "--json").json["stats"]
    assert (figures["played"], figures["won"], figures["current_streak"], figures["best_streak"]) == (7, 6, 2, 3)
    assert figures["distribution"]["2"] == 6
    assert "Wordle: 7 played, 86% won, streak 2 (best 3)" in autordle("stats").out
    rows = list(csv.DictReader(autordle("stats", "--csv", "-").out.splitlines()))
    assert (len(rows), rows[0]["guesses"]) == (8, "salet crane")
    live = KnownAnswers(Journal(Store(), print)).by_number(WORDLE, live=True)
    assert sorted(live.values()) == ["crane"] * 6 + ["moist"]  # The site's archive is official too.


def test_all_shows_what_it_adds():
    store = Store()
    save(store, 2, "salet", "crane", source=Source.REPLAY)
    save(store, 1, "crane", source=Source.ARCHIVE)
    save(store, 0, "salet", source=Source.LOCAL)
    assert "replayed)" not in autordle("stats").out
    shown = autordle("stats", "--all").out
    assert "Wordle (replayed): 2 played, 100% won, 1.50 guesses per win" in shown
    assert "Wordle (on the practice pages): 1 unfinished" in shown
    data = autordle("stats", "--all", "--json").json
    assert data["stats"] == []
    assert [(entry["source"], entry["played"]) for entry in data["others"]] == [("replay", 2), ("local", 0)]


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_an_export_is_a_puzzle_file(home, delimiter, encoding):
    store, file, rescue = Store(), home / "games.csv", rules_for("quordle", "rescue")
    days = [date.today() - timedelta(days=back) for back in range(6)]
    save(store, 5, "moist", source=Source.REPLAY, answer="moist")
    save(store, 5, "salet", "crane")
    save(store, 4, *["fuzzy"] * 6)
    save(store, 3, *["fuzzy"] * 6, answer="light")
    store.save_wordle_answer(WORDLE.number_on(days[3]), "light")
    save(store, 2, "salet")
    store.save_wordle_answer(WORDLE.number_on(days[2]), "moist")  # It does not fit the colours.
    save(store, 1, "salet", answer="vivid")
    save(store, 1, "vivid", source=Source.REPLAY, answer="vivid")
    save(store, 0, "world", source=Source.LOCAL, answer="world")
    save(store, 1, "swear", "skulk", *FOUR.split(","), answer=FOUR, rules=rescue)
    save(store, 0, "swear", "skulk", "crane", answer=FOUR, rules=rescue)
    assert "Wrote 10 games" in autordle("stats", "--all", "--csv", file).out
    headings, *rows = file.read_text().splitlines()
    assert headings.startswith("id,game,mode,source,date,number,finished,won,hard,score,seconds,guesses,")
    assert (headings.endswith(",strategy,answers,origin"), rows[-1].endswith(",? crane ? ?,")) == (True, True)

    file.write_text(file.read_text().replace(",", delimiter), encoding)
    wordle, quordle = read_puzzles(file, WORDLE), read_puzzles(file, rescue)
    found = [(*puzzle.answers, puzzle.day) for puzzle in wordle.puzzles]
    assert found == [("crane", days[5]), ("light", days[3]), ("vivid", days[1]), ("world", None)]
    assert (wordle.incomplete, quordle.incomplete) == ([days[4], days[2]], [days[0]])
    assert quordle.puzzles == [Puzzle(tuple(FOUR.split(",")), ("swear", "skulk"), days[1])]
    autordle("bench", "quordle", "--puzzles", file).fails(2, "holds no game of Quordle", "--mode")


@pytest.mark.parametrize("version", range(1, len(database.MIGRATIONS) + 1))
def test_every_released_format_opens_whole(version):
    with closing(sqlite3.connect(database_path())) as connection:
        connection.executescript(Path(__file__).with_name(f"store_format_{version}.sql").read_text())
    [stored] = Store().games()
    assert (stored.outcome.game.guesses, stored.outcome.number, stored.finished) == (["salet", "crane"], 1000, True)
    assert Store().wordle_answers() == {5: "moist"}


def test_a_migration_is_all_or_nothing(monkeypatch):
    save(Store(), 0, "crane")
    released, step = database.MIGRATIONS, "ALTER TABLE games ADD COLUMN note TEXT"
    monkeypatch.setattr(database, "MIGRATIONS", [*released, [step, "NOT SQL"]])
    before = database_path().read_bytes()
    with pytest.raises(StoreError):
        Store().games()
    assert database_path().read_bytes() == before
    monkeypatch.setattr(database, "MIGRATIONS", [*released, [step]])
    assert len(Store().games()) == 1


@pytest.mark.parametrize("harm", ["garbage", "torn", "newer"])
def test_a_bad_database_is_reported_and_untouched_and_the_game_is_played(site, harm):
    with closing(Store()) as store:
        save(store, 1, "crane")
    if harm == "newer":
        with closing(sqlite3.connect(database_path())) as connection:
            connection.execute("PRAGMA user_version = 99")
    else:
        kept = database_path().read_bytes()[: 4096 * (harm == "torn")]
        database_path().write_bytes(kept + b"not a database" * 3000)
    before = database_path().read_bytes()
    autordle("stats").fails(2, "left untouched")
    site(rules_for("quordle"))
    run = autordle("play", "quordle", "--json", "--strategy", "weighted")
    assert (run.code, run.json["won"], run.err.count("left untouched")) == (0, True, 1)
    assert database_path().read_bytes() == before
