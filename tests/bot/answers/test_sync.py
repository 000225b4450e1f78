"""`sync`, and the fetching that `replay` does, against a local server."""

import time
from datetime import date, timedelta
from email.utils import formatdate

import pytest
from answer_service import EPOCH, word_on
from rig import autordle, configure

from autordle.bot.answers import backlog, sync
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.store import Store
from autordle.bot.store.journal import Journal
from autordle.configs.rules import rules_for
from autordle.wordlists import load


def test_only_days_before_today_are_fetched_and_only_once(nyt):
    days = [date.today() - timedelta(days=back) for back in (1, 2, 3)]
    assert autordle("sync", f"{days[1]}..today", "--json").json["fetched"] == 2
    assert autordle("sync", f"{days[2]}..today", "--json").json == {"fetched": 1, "failed": 0, "stored": 3}
    assert nyt.asked == days
    assert KnownAnswers(Journal(Store(), print)).before(rules_for("wordle"), days[0], live=True)[-2:] == [
        word_on(days[2]),
        word_on(days[1]),
    ]
    autordle("sync", "today").fails(2, "never fetched")


@pytest.mark.parametrize(
    "fault",
    [
        (404, {}, {}),
        (302, {"Location": "/2099-01-01.json"}, {}),
        (200, {}, b"<html>"),
        (200, {}, b"[]"),
        (200, {}, b" " * 100_000),
        (200, {}, {"solution": "\x1b[2Jx"}),
        (200, {}, {"solution": "zzzzz"}),
        (200, {}, {"print_date": "2020-01-01"}),
        (200, {}, {"days_since_launch": 99}),
    ],
    ids=range(9),
)
def test_a_bad_reply_is_not_stored_and_is_fetched_again_next_time(nyt, fault):
    nyt.faults = [fault]
    autordle("sync", "1..2").fails(3, "1 of the days")
    assert list(Store().wordle_answers()) == [1]
    assert autordle("sync", "1..2").code == 0
    assert len(nyt.asked) == 3


def test_retry_after_and_the_polite_pause_are_honoured(nyt, monkeypatch):
    waits = []
    monkeypatch.setattr(sync.time, "sleep", waits.append)
    nyt.faults = [(429, {"Retry-After": "17"}, {}), (503, {"Retry-After": formatdate(time.time() + 200)}, {})]
    days = [EPOCH, EPOCH + timedelta(days=1)]
    config = configure(sync={"url": nyt.url, "pause": 1.5})
    assert sync.fetch_and_store(days, Journal(Store(), print), config, print) == {day: word_on(day) for day in days}
    assert [wait for wait in waits if wait] == [17, pytest.approx(150, abs=50), 1.5]


@pytest.mark.parametrize(
    ("faults", "code", "phrase", "requests"),
    [
        ([(500, {}, {})] * 9, 3, "HTTP 500", 3),
        ([(429, {"Retry-After": "9999"}, {})], 3, "9999 s", 1),
        ([(403, {}, {})], 4, "refuses", 1),
        ([(404, {}, {})] * 20, 3, "sync.url", 10),
    ],
)
def test_lasting_errors_stop_it(nyt, faults, code, phrase, requests):
    nyt.faults = list(faults)
    autordle("sync", "1..20").fails(code, phrase)
    assert len(nyt.asked) == requests


def test_replay_fetches_just_the_days_that_it_needs(nyt):
    autordle("sync", "11")
    run = autordle("replay", "wordle", "10..12", "--no-browser", "--json")
    days = [EPOCH + timedelta(days=number) for number in (10, 11, 12)]
    assert [line["guesses"][-1] for line in run.lines] == [word_on(day) for day in days]
    assert nyt.asked == [days[1], days[0], days[2]]
    autordle("replay", "wordle", "today", "--no-browser").fails(2, "No answers are known")
    assert len(nyt.asked) == 3


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\n\r\n", b"HTTP/1.0 200 OK\r\nX: "], ids=["body", "headers"])
def test_a_reply_that_drips_runs_out_of_time(nyt, start):
    configure(sync={"url": nyt.url, "pause": 0}, timeouts={"load": 0.6}, retries={"attempts": 1})
    nyt.faults = [("drip", start, {})]
    autordle("sync", "1").fails(3, "no whole reply within 0.6 s")


def test_a_gap_hides_no_older_day(nyt):
    nyt.gap = [EPOCH + timedelta(days=number) for number in range(5, 21)]
    autordle("sync", "1..20").fails(3, "16 of the days")
    assert sorted(Store().wordle_answers()) == [1, 2, 3, 4]


def test_a_stored_answer_that_is_no_word_is_fetched_again(nyt):
    Store().save_wordle_answer(10, "zzzzz")
    assert autordle("replay", "wordle", "10..11", "--no-browser").code == 0
    assert Store().wordle_answers()[10] == load("classic_answers")[10]


@pytest.mark.usefixtures("short_games")
class TestBesideAGame:
    @pytest.fixture(autouse=True)
    def days(self, monkeypatch, site):
        site(rules_for("wordle"))
        monkeypatch.setattr(backlog, "UNDATED_UNTIL", (date.today() - EPOCH).days - 4)
        return [date.today() - timedelta(days=back) for back in (1, 2, 3, 4)]

    def test_an_unattended_run_fetches_what_is_missing_from_yesterday_back(self, nyt, days):
        Store().save_wordle_answer((days[1] - EPOCH).days, "crane")
        assert autordle("play", "wordle", "--unattended").code == 0
        assert (nyt.asked, len(Store().wordle_answers())) == ([days[0], *days[2:]], 4)

    def test_a_person_does_not_wait_for_a_long_backlog(self, nyt, days):
        configure(sync={"url": nyt.url, "pause": 600})
        assert autordle("play", "wordle").code == 0
        assert nyt.asked in ([], days[:1])

    def test_it_never_fails_a_game(self, nyt):
        nyt.faults = [(403, {}, {})]
        run = autordle("play", "wordle", "--unattended")
        assert (run.code, "not brought up to date" in run.err) == (0, True)

    @pytest.mark.parametrize(
        ("auto", "flags"), [(False, []), (True, ["--local"]), (True, ["--url", "http://127.0.0.1/"])]
    )
    def test_only_the_official_game_fetches(self, nyt, auto, flags):
        configure(sync={"url": nyt.url, "pause": 0, "auto": auto})
        assert (autordle("play", "wordle", "--unattended", *flags).code, nyt.asked) == (0, [])
