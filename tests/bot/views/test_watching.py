"""What a person sees of a run in the terminal or a pipe, and which runs have a panel."""

import io
import pickle
import re
from contextlib import closing

import pytest
from rich.console import Console
from rig import EIGHT, FOUR, assert_true_boards, autordle, configure

from autordle.bot import Bot
from autordle.bot.events import Busy, Chose
from autordle.bot.play import turn_events
from autordle.bot.views.live import LiveView
from autordle.bot.views.output import Output
from autordle.bot.views.run import RunView
from autordle.configs.rules import rules_for
from autordle.solvers.reason import Reason

pytestmark = pytest.mark.usefixtures("short_games")
WORDLE = rules_for("wordle")


def test_a_pipe_gets_a_line_for_each_turn(site):
    site(WORDLE, ["metal"])
    assert autordle("play", "wordle", "--strategy", "trish", "--opener", "salet").out.splitlines()[:2] == [
        "Wordle 1/6: SALET byyyy, words left: 1. Trish: As an opener it should leave about 1 of the 9 words.",
        "Wordle 2/6: METAL ggggg, all solved. Trish: It is the only likely word left.",
    ]


def test_events_are_lines_of_json(site):
    site(rules_for("quordle"), FOUR.split(","), ["reload"])
    lines = autordle("play", "quordle", "--events").lines
    kinds = [line["event"] for line in lines]
    turns = [line for line in lines if line["event"] == "turn"]
    assert (kinds[0], kinds[-1], {"busy", "opened", "chose"} < set(kinds)) == ("planned", "finished", True)
    assert [turn["guess"] for turn in turns] == lines[-1]["guesses"]
    assert (turns[0]["likeliest"][0], turns[-1]["words_left"]) == ([["plump", 0.5], ["world", 0.5]], [0] * 4)
    autordle("play", "--events", "--json").fails(2, "cannot share standard output")


def test_a_turns_event_holds_its_forecast(site):
    site(WORDLE, ["metal"])
    lines = autordle("play", "wordle", "--events", "--opener", "salet").lines
    forecast = next(line["forecast"] for line in lines if line["event"] == "turn")
    assert forecast == {"board": 1, "words": 9, "expected": pytest.approx(1.4, abs=0.3)}


def test_it_says_when_it_waits_out_an_advertisement(site):
    site(WORDLE)
    events = []
    Bot(on_event=events.append).play("wordle")
    doings = [event.text for event in events if isinstance(event, Busy)]
    assert doings[0] == "Starting the browser"
    assert {"Waiting out an advertisement", "Typing"} < set(doings)


def live_screens(site, game, answers, width, height):
    """Play a game on a fake site, and return the live screen and the number of open boards at each choice."""
    configure(solver={"strategy": "trisha", "opener": "salet"})
    site(rules_for(game), answers)
    output, screens = Output(), []
    output.console, output.plain = Console(file=io.StringIO(), width=width, height=height), False
    view = LiveView(output, shows_games=True)

    def look(event):
        view.hear(event)
        if isinstance(event, Chose):
            with output.console.capture() as captured:
                output.console.print(view._screen())
            screens.append((captured.get(), view._scene.game.answers.count(None)))

    Bot(on_event=look).play(game)
    return screens


@pytest.mark.parametrize(("width", "height", "has_rows"), [(80, 24, True), (50, 16, False), (200, 50, True)])
def test_eight_boards_fit_the_terminal_at_any_size(site, width, height, has_rows):
    screens = live_screens(site, "octordle", EIGHT.split(","), width, height)
    for screen, open_boards in screens:
        assert len(screen.splitlines()) <= height
        assert "Playing " in screen
        assert len(re.findall(r"\d left", screen)) == open_boards
    assert ("SALET" in screens[-1][0].replace(" ", "")) == has_rows


def test_a_screen_too_small_for_the_cards_says_so(site):
    screen, _ = live_screens(site, "octordle", EIGHT.split(","), 30, 12)[1]
    assert len(screen.splitlines()) <= 12
    assert "Enlarge the terminal" in screen


def test_only_a_visible_run_takes_its_time_and_shows_the_panel(site):
    def played(visible, **options):
        fake = site(WORDLE, ["metal"], visible=visible)
        Bot(**options).play("wordle", local=True)
        return fake.now(), bool(fake.panels)

    (unseen, no_panel), (seen, panel) = played(False), played(True)
    assert (no_panel, panel, seen > unseen + 6) == (False, True, True)
    assert played(True, pace=0, panel=False) == (pytest.approx(unseen, abs=1), False)


def test_the_panel_keeps_a_finished_game_and_the_terminal_lets_go(site):
    fake, output = site(WORDLE, ["metal"], visible=True), Output()
    output.errors = Console(file=io.StringIO(), force_terminal=True)
    with closing(RunView(output)) as results, Bot(on_event=results.hear) as bot:
        bot.play("wordle")
        bot._runner.table.linger(1)
    results.hear(Busy("Thinking"))
    shown = output.errors.file.getvalue()
    assert (fake.panels[-1]["stage"], shown.count("?25l") == shown.count("?25h") > 0) == ("Won in 2 of 6", True)


def test_a_stored_game_names_the_options_that_had_no_effect(site):
    site(rules_for("quordle"), FOUR.split(","))
    assert "no effect" not in autordle("play", "quordle", "--pace", "0").err
    run = autordle("play", "quordle", "--strategy", "trish", "--no-past", "--headless")
    assert "so --strategy, --no-past had no effect; `autordle replay quordle today` shows it again" in run.err
    site(rules_for("quordle"), FOUR.split(","))
    assert_true_boards(autordle("replay", "quordle", "today", "--local", "--json").json, FOUR)


def test_a_run_that_shows_no_reason_works_none_out(site, monkeypatch):
    asked = []
    monkeypatch.setattr(turn_events, "explain", lambda *given, hard: asked.append(given[2]) or Reason("Because."))
    site(WORDLE, ["metal"])
    assert autordle("play", "wordle", "--json").json["won"]
    turns = []
    list(Bot().replay("wordle", "2026-03-01", browser=False, answers="metal", on_turn=turns.append))
    assert not asked
    assert (pickle.loads(pickle.dumps(turns[0])).why, turns[0].why, asked) == ("Because.", "Because.", [turns[0].guess])


def test_watching_a_game_shows_the_sums():
    shown = autordle("game", "quordle", "--watch", "--answers", FOUR, "--strategy", "patricia").out
    assert re.search(r"Playing (\w)\w{4}\. .*?\n\1 [\d.]+ \+ .*? points\n\d+x[\d.]+ on board 1 \+", shown, re.S)


def test_a_users_reason_stays_text_on_one_line(site, home):
    (home / "mine.py").write_text("def say(history, boards):\n    return boards[0][0][0], 'a\\nb \\x1b[2J'\n")
    site(WORDLE, ["metal"])
    assert "say: a b ?[2J\n" in autordle("play", "wordle", "--strategy", f"{home}/mine.py:say").out
