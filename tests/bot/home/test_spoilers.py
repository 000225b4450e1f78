"""After the morning's run, today's answers stay hidden from someone who has not finished."""

import re
from datetime import date, timedelta

import fake
import pytest
import typer
from rig import autordle, configure

from autordle.bot.cli.app import make_app
from autordle.bot.notify.services import Service
from autordle.configs.rules import rules_for
from autordle.solvers import feedback

TODAY, YESTERDAY = date.today(), date.today() - timedelta(days=1)
HIDDEN = ["plump", "vivid", "fuzzy", "geese", "mamma", "whelp", "kayak", "nymph"]
ANSWERS = {"wordle": ["vivid"], "quordle": HIDDEN[:4], "octordle": HIDDEN}
NUMBER = rules_for("wordle").number_on(TODAY)
MISSES = ["stork", "about", "house", "badge", "night", "query", "bench", "joker", "oxide"]
SQUARES = "[🟩🟨⬛⬜]"


def rows(guesses, *answers):
    return [f"{guess}:{','.join(feedback(guess, answer) for answer in answers)}" for guess in guesses]


def given_away(text):
    return set(re.findall("[a-z]+", text.lower())) & set(HIDDEN)


@pytest.fixture
def messages(quick_solver, home, monkeypatch):
    """Plays the morning's run with the default settings, and gives the messages that it sent."""
    sent = []
    monkeypatch.chdir(home)
    monkeypatch.setattr(Service, "send", lambda _, title, body, result: sent.append(f"{title}\n{body}"))
    # The other words keep the answers from being the only ones that fit, and a short list keeps the search short.
    decoys = "civic,livid,timid,rigid,minim,visit,limit,idyll,cynic,dizzy,icily,imply,lipid,mimic,pupil,civil"
    (home / "few.txt").write_text(",".join([*HIDDEN, decoys, *MISSES]))
    solver = {"strategy": "weighted", "answer_list": str(home / "few.txt")}
    configure(
        notify={"urls": "json://127.0.0.1:9", "standings": True},
        solver=solver,
        sync={"auto": False, "url": "http://127.0.0.1:9/{date}.json"},
    )
    assert autordle("import", "--as", "Ann", stdin=f"Wordle {NUMBER} 2/6\n\nWordle {NUMBER - 1} 1/6").code == 0
    assert autordle("import", "--as", "Bob", stdin=f"Wordle {NUMBER} X/6").code == 0
    assert autordle("review", "wordle", TODAY, "stork", "vivid", "--as", "Ann").code == 0
    assert autordle("review", "wordle", YESTERDAY, "house", "--as", "Ann").code == 0
    pages = [fake.FakePage(rules_for(game), answers) for game, answers in ANSWERS.items()]
    fake.install(monkeypatch, lambda _: pages.pop(0))
    assert autordle("play", "--unattended").code == 0
    return sent


COMMANDS = [
    *(f"review {game} {which}" for game in ANSWERS for which in ("", "today", f"{TODAY:%Y-%m}", "--json")),
    *(f"review --id {at} {guesses}" for at in range(1, 6) for guesses in ("", "stork")),
    *(f"review wordle {which} --as Ann" for which in ("", "today", "yesterday..today", "yesterday..today --json")),
    f"review wordle {TODAY} {' '.join(MISSES[:6])} --as Bob",
    f"review wordle {TODAY} {' '.join(MISSES[:6])} --as Bob --no-past",
    f"review wordle {' '.join(MISSES[:6])}",
    f"review quordle {' '.join(MISSES)}",
    "review wordle today stork about",
    "review quordle today stork about",
    "assist wordle --hint 1",
    "assist quordle --hint 2 --json",
    *(f"bench {game} --when {days}" for game in ANSWERS for days in ("today", "yesterday..today --csv -")),
    "versus",
    "versus --share",
    "versus --json",
    "versus --csv -",
    "players --json",
    "stats --all",
    "report --all",
    "report today --strategy weighted,trish --json",
    "sync today",
    "sync yesterday",
    "import few.txt",
    "schedule status --json",
]
ASK_TO_PLAY = {"play", "replay"}
TRIED_IN_WEB_TESTS = {"app"}
READ_NO_STORED_GAME = {"game", "serve", "login", "openers", "tree", "letters", "doctor"}


def test_every_command_is_tried_or_has_a_reason_not_to_be():
    tried = {command.split()[0] for command in COMMANDS}
    assert tried | ASK_TO_PLAY | TRIED_IN_WEB_TESTS | READ_NO_STORED_GAME == set(
        typer.main.get_command(make_app()).commands
    )


@pytest.mark.parametrize(
    "own",
    [
        [],
        ["wordle", *rows(MISSES[:2], "vivid"), "--hint", "1"],
        ["wordle", *rows(["stork", "house"], "house")],
        ["wordle", *rows(MISSES[:6], "vivid"), "--no-past"],
        ["quordle", *rows(MISSES, "timid", "rigid", "limit", "visit")],
    ],
    ids=["no game", "half played", "another day's win", "practice", "another day's loss"],
)
def test_no_command_or_message_gives_today_away(messages, own):
    assert not own or autordle("assist", *own).code == 0
    assert len(messages) == 1
    assert not given_away(messages[0])
    assert not re.search(SQUARES, messages[0])
    for command in COMMANDS:
        run = autordle(*command.split(), env={"PATH": ""})
        assert run.code in (0, 2, 3), command
        assert "unexpected" not in run.err, command
        assert not given_away(run.out + run.err), command
        assert "played by the bot" not in run.out, command


@pytest.mark.usefixtures("messages")
@pytest.mark.parametrize("day", [[], ["today"]])
def test_spoil_shows_the_bots_game_even_beside_a_half_played_one(day):
    autordle("review", "wordle", *day).fails(2, "not finished", "--spoil")
    assert "played by the bot" in autordle("review", "wordle", *day, "--spoil").out
    autordle("assist", "wordle", *rows(MISSES[:1], "vivid"))
    assert "played by you (assist): unfinished after 1" in autordle("review", "wordle", *day).out
    assert "vivid" in given_away(autordle("review", "wordle", *day, "--spoil").out)


@pytest.mark.usefixtures("messages")
@pytest.mark.parametrize("how", ["import", "assist"])
def test_finishing_one_puzzle_shows_that_puzzle_alone(how):
    if how == "import":
        autordle("import", stdin=f"Wordle {NUMBER} X/6")
    else:
        autordle("assist", "wordle", *rows(["stork", "vivid"], "vivid"))
    assert "played by the bot" in autordle("review", "--id", 1).out
    assert "vivid" in given_away(autordle("bench", "wordle", "--when", "today").out)
    autordle("review", "quordle").fails(2, "--spoil")
    autordle("players", "--remove", "me", "wordle", "today")
    autordle("review", "--id", 1).fails(2, "--spoil")


@pytest.mark.usefixtures("messages")
def test_a_missed_word_is_told_only_once_the_day_is_named():
    lost = ["stork", "about", "house", "bench", "joker", "query"]
    autordle("assist", "wordle", *rows(lost, "vivid"))
    assert autordle("review", "wordle", "--json").json["missed"] == [None]
    assert autordle("review", "wordle", *lost, "--json").json["missed"] == [None]
    assert autordle("review", "wordle", "today", "--json").json["missed"] == ["vivid"]


@pytest.mark.usefixtures("messages")
def test_the_review_of_an_open_game_withholds_a_better_word_that_still_fits():
    autordle("assist", "wordle", *rows(["livid", "stork"], "vivid"), "--hint", 1)
    run = autordle("review", "wordle", "--json")
    assert run.json["guesses"][1]["best"] == "?????"
    assert not given_away(run.out + run.err)


@pytest.mark.usefixtures("messages")
def test_a_pasted_loss_of_somebody_else_does_not_count_as_finishing():
    pasted = f"[22/12/2024, 07:41:03] Gran: Wordle {NUMBER} X/6"
    autordle("review", "wordle", *MISSES[:6], stdin=pasted).fails(2, "--spoil")


def test_another_days_loss_does_not_show_the_bots_loss(site, quick_solver, home):
    site(rules_for("wordle"), ["vivid"])
    (home / "mine.py").write_text("def play(history, words):\n    return 'civic'\n")
    assert autordle("play", "wordle", "--strategy", f"{home}/mine.py:play").code == 1
    assert autordle("assist", "wordle", *rows(["civic", *MISSES[:5]], "light"), "--json").json["practice"]
    autordle("review", "--id", 1).fails(2, "--spoil")
