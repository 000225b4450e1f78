"""`Home` is the one way to a user's data: every face gets the same results from it, on any thread."""

import io
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import FrozenInstanceError, fields
from datetime import date, timedelta

import pytest
from rig import autordle, configure

from autordle.bot.answers import backlog, sync
from autordle.bot.events import Busy, Progress
from autordle.bot.home import Home
from autordle.bot.home.advice import AdviceRequest
from autordle.bot.home.bench import BenchRequest
from autordle.bot.home.importing import ImportRequest
from autordle.bot.home.players import PlayersRequest
from autordle.bot.home.report import ReportRequest
from autordle.bot.home.review_scope import ReviewRequest
from autordle.bot.home.standings import StandingsRequest
from autordle.bot.home.stats import StatsRequest
from autordle.bot.inputs.chats.files import NamedStream
from autordle.bot.notify.services import Service
from autordle.configs.rules import rules_for
from autordle.solvers.history import Row
from autordle.solvers.loop import Game

pytestmark = pytest.mark.usefixtures("short_games")
WORDLE = rules_for("wordle")
DAYS = {1716: "metal", 1717: "light", 1718: "world"}


@pytest.fixture
def played(home, monkeypatch):
    """Ann and the user have results on three days, whose answers are stored and which the bot has not played."""
    monkeypatch.chdir(home)
    rows = "".join(f"{WORDLE.day_of(number)},{word}\n" for number, word in DAYS.items())
    (home / "days.csv").write_text(f"date,word\n{rows}")
    (home / "shares.txt").write_text("".join(f"Wordle {number} 3/6\n" for number in DAYS))
    for command in ("replay wordle --puzzles days.csv --no-browser", "import shares.txt", "import shares.txt --as Ann"):
        assert autordle(*command.split()).code == 0


@pytest.fixture
def sent(monkeypatch):
    """The bodies of the notifications, which have the standings."""
    bodies = []
    monkeypatch.setattr(Service, "send", lambda _, title, body, result: bodies.append(body))
    configure(notify={"urls": "json://127.0.0.1:9", "standings": True})
    monkeypatch.setattr(sync._Fetcher, "answers", lambda _, days: ((day, "crane") for day in days))
    monkeypatch.setattr(backlog, "UNDATED_UNTIL", WORDLE.number_on(date.today() - timedelta(days=3)))
    return bodies


@pytest.mark.usefixtures("played", "sent")
@pytest.mark.parametrize(
    "command",
    [
        "play wordle --unattended",
        "replay wordle 1716..1720 --no-browser",
        "assist wordle plump:bybyb",
        "game wordle --watch",
        "review wordle 1716 plump crane metal",
        "review wordle",
        "import shares.txt --as Bo",
        "players --merge Ann Annie",
        "versus --puzzles days.csv",
        "report --strategy weighted,trish",
        "stats --all --csv games.csv",
        "bench wordle --when 1716..1718",
        "sync 1..3",
    ],
)
def test_each_command_opens_the_database_once(command, site, monkeypatch):
    site(WORDLE, ["metal"])
    opened, connect = [], sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *given, **named: opened.append(given) or connect(*given, **named))
    run = autordle(*command.split())
    assert run.code == 0, run.err
    assert len(opened) == 1


@pytest.mark.usefixtures("played")
def test_the_morning_message_the_report_and_versus_agree_whatever_a_run_was_given(site, sent):
    site(WORDLE, ["metal"])
    assert autordle("play", "wordle", "--opener", "fuzzy,vivid,mamma").code == 0
    in_report = autordle("report", "--json").json["standings"]
    in_versus = autordle("versus", "--json").json["standings"]
    assert in_report == in_versus
    assert sent[0].endswith(autordle("versus", "--share").out.strip())
    # The config's solver takes 7 guesses on the three days. With the run's three openers it would take at least 12.
    assert [(row["player"], row["gap"]) for row in in_versus] == [("Ann", 0.6667), ("me", 0.6667)]


REQUESTS = {
    Home.advise: AdviceRequest(Game(WORDLE, (Row("fuzzy", ("bbbbb",)),)), suggestions=3, hint=1),
    Home.review: ReviewRequest(WORDLE, guesses=("plump", "metal")),
    Home.standings: StandingsRequest(),
    Home.players: PlayersRequest(),
    Home.stats: StatsRequest(everything=True, with_answers=True),
    Home.report: ReportRequest(),
}


@pytest.mark.usefixtures("played")
def test_requests_from_many_threads_get_the_results_that_they_get_alone(capfd):
    with closing(Home()) as home, ThreadPoolExecutor(6) as pool:
        for _ in range(2):  # The first round stores the advised game, which later requests then see.
            alone = [method(home, request) for method, request in REQUESTS.items()]
        together = [*pool.map(lambda method: method(home, REQUESTS[method]), [*REQUESTS] * 5)]
    assert together == alone * 5
    assert capfd.readouterr() == ("", "")
    for result in alone:
        with pytest.raises(FrozenInstanceError):
            setattr(result, fields(result)[0].name, None)


def test_imports_from_many_threads_lose_nothing():
    def shares_of(player):
        text = "".join(f"Wordle {number} 4/6\n" for number in range(1000, 1050))
        return ImportRequest((NamedStream(io.BytesIO(text.encode())),), player)

    with closing(Home()) as home, ThreadPoolExecutor(4) as pool:
        results = [*pool.map(home.import_results, map(shares_of, "ABCDEFGH"))]
        players = home.players(PlayersRequest()).players
    assert [result.added for result in results] == [{player: 50} for player in "ABCDEFGH"]
    assert [(player.name, player.results) for player in players] == [(player, 50) for player in "ABCDEFGH"]


def test_comparisons_on_two_threads_keep_their_own_solvers():
    def openers_played(opener):
        [entrant] = home.bench(BenchRequest(WORDLE, openers=(opener,), sample=150, jobs=1)).entrants
        return {trial.game.guesses[0] for trial in entrant.trials}

    with closing(Home()) as home, ThreadPoolExecutor(2) as pool:
        assert [*pool.map(openers_played, ["fuzzy", "vivid"] * 3)] == [{"fuzzy"}, {"vivid"}] * 3


@pytest.mark.usefixtures("played")
def test_long_work_reports_its_progress_and_its_end():
    events = []
    with closing(Home(on_event=events.append)) as home:
        home.standings(StandingsRequest())
        assert events == [Progress("Playing Wordle", done, 3) for done in range(4)]
        events.clear()
        home.advise(REQUESTS[Home.advise])
    assert events[0] == Busy("Thinking")
    assert events[-1] == Busy()
