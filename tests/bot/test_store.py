import csv
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest
from rig import autordle

from autordle.bot.outcome import Outcome
from autordle.bot.store import database
from autordle.bot.store.database import StoreError, database_path
from autordle.bot.store.games import Slot, Source, Store
from autordle.bot.store.journal import Journal
from autordle.configs.rules import rules_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee

WORDLE = rules_for("wordle")


def save(store, back, *guesses, source=Source.DAILY, answer="crane"):
    referee, day = Referee(WORDLE, Puzzle((answer,))), date.today() - timedelta(days=back)
    for guess in guesses:
        referee.submit(guess)
    store.save(Slot(WORDLE, source, day), Outcome(Game(WORDLE, referee.read()), 1, day, WORDLE.number_on(day)))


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
    assert set(Journal(print).dated_answers().values()) == {"crane"}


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
        Store()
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
