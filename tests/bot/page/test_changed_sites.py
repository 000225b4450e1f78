"""A slice of the fault matrix, and what happens when the bot cannot be sure."""

import json
from pathlib import Path

import fault_matrix
import pytest
from rig import ANSWERS, EIGHT, assert_true_boards, autordle, configure, guesses_seen, page

from autordle.bot import Bot
from autordle.bot.browser.tab import Tab
from autordle.bot.events import Notice
from autordle.bot.page.live import live_driver
from autordle.configs.rules import rules_for

pytestmark = pytest.mark.usefixtures("short_games")
SLICE = [
    ("wordle", "renamed shadow contrast newsletter person"),
    ("wordle", "states framed dark consent refusal"),
    ("quordle", "renamed touching pastel janky promotion reload"),
    ("octordle", "states neon thief"),
    ("wordle", "wrapped slow survey dropped endless"),
]


def test_the_slice_has_every_fault():
    assert {name for _, faults in SLICE for name in faults.split()} == set().union(*fault_matrix.AXES) - {"", "crash"}


@pytest.mark.parametrize(("game", "faults"), SLICE)
def test_a_game_survives_its_faults(server, game, faults):
    configure(timeouts={"load": 4 if "endless" in faults else 20})
    answers = ANSWERS[game] if game != "wordle" else "catch"  # Some faults wait for the third row.
    url = page(server, game, faults=faults.replace(" ", ","), fault_seed=1, answers=answers)
    run = autordle("play", game, "--url", url, "--json")
    assert fault_matrix.verdict_on(game, run.json, list(server.events), f"{EIGHT},metal".split(",")) == "finished", (
        run.err
    )
    assert ("read by eye" in run.err) == ("renamed" in faults or "states" in faults)


@pytest.mark.browser
def test_a_game_survives_a_crashed_tab():
    result = fault_matrix.play("wordle", ["crash"], 1)
    assert (result.verdict, "crashed" in result.said) == ("finished", True), result.said


def test_blue_tiles_without_their_labels_do_not_pass_for_black(server):
    url = page(server, "wordle", faults="states,contrast", answers="trial")
    assert_true_boards(autordle("play", "wordle", "--url", url, "--opener", "waltz", "--json").json, "trial")


def test_enter_waits_for_typed_letters_and_an_unturned_tile_is_reloaded(server):
    run = autordle("play", "wordle", "--url", page(server, "wordle", faults="popping,stuck", answers="catch"), "--json")
    assert_true_boards(run.json, "catch")
    assert run.json["guesses"] == guesses_seen(server)
    assert "hasty" not in server.events
    assert "left welcome: Continue" in server.events


def test_the_game_is_worked_out_on_a_page_of_100_000_elements(server):
    run = autordle("play", "--url", page(server, "quordle", faults="renamed,crowded"), "--json")
    assert run.json["game"] == "quordle"
    assert_true_boards(run.json, ANSWERS["quordle"])


def test_a_game_of_an_unknown_shape_is_played_and_stored(server):
    line = autordle("play", "--url", page(server, "quordle", "chill", faults="renamed"), "--json").json
    assert line["game"] == "other"
    assert_true_boards(line, ANSWERS["quordle"])
    assert autordle("stats", "--all", "--json").json["games"][0]["feedback"] == line["feedback"]


def test_on_screen_keys_are_found_without_selectors(server):
    line = autordle("play", "quordle", "--url", page(server, "quordle", faults="renamed", keys="screen"), "--json").json
    assert_true_boards(line, ANSWERS["quordle"])


def test_labels_are_enough_under_any_colours(server):
    url = page(server, "quordle", faults="exotic")
    assert_true_boards(
        autordle("play", "quordle", "--url", url, "--reader", "visual", "--json").json, ANSWERS["quordle"]
    )


def test_colours_that_could_mean_two_things_stop_the_game(site):
    exotic = site(rules_for("wordle"), ["crown"], ["renamed", "exotic"])
    run = autordle("play", "--url", "http://127.0.0.1/", "--opener", "chime", "--json")
    run.fails(3, "more than one way")
    assert run.json["game"] == "wordle"
    assert guesses_seen(exotic) == ["chime"]


@pytest.mark.parametrize(
    ("flags", "address", "phrase"),
    [([], "", "No game appeared"), (["octordle", "--reader", "layout"], "renamed", "No board appeared")],
)
def test_no_game_is_a_clear_refusal(server, flags, address, phrase):
    configure(timeouts={"board": 3})
    autordle("play", *flags, "--url", page(server, "octordle", faults=address) if address else server.url()).fails(
        3, phrase
    )


def test_an_overlay_with_no_honest_way_out_leaves_evidence_and_no_secret(server):
    configure(timeouts={"guess": 3})
    run = autordle("play", "octordle", "--url", page(server, "octordle", faults="stubborn", token="hush"), "--json")
    run.fails(4, "An overlay offers a choice")
    folder = Path(run.json["evidence"])
    assert str(folder) in run.err
    assert (folder / "screenshot.png").read_bytes().startswith(b"\x89PNG")
    assert 'id="board-8"' in (folder / "board.html").read_text(encoding="utf-8")
    assert json.loads((folder / "reading.json").read_text())["last_look"]["covered"]
    assert "Escape" in (folder / "log.txt").read_text()
    assert not any(b"hush" in file.read_bytes() for file in folder.iterdir())


def test_a_visible_run_asks_the_person_when_nothing_helps(site):
    stubborn, asked = site(rules_for("octordle"), faults=["stubborn"], visible=True), []

    def person(event):
        if isinstance(event, Notice):
            asked.append(event.text)
            stubborn.later(100, stubborn.dialogs.clear)

    outcome = Bot(on_event=person).play("octordle")
    assert (outcome.won, outcome.guesses) == (True, stubborn.guesses)
    assert ["please deal with it" in text for text in asked] == [True]


def test_only_honest_ways_out_are_clicked_and_evidence_keeps_nothing_personal(server, chromium):
    cases = {
        "<p>We use cookies</p><button>Accept all</button><button>OK</button>": None,
        "<p>We use cookies</p><button>Close</button><button>Do not accept</button>": "do not accept",
        "<p>$4 a month</p><button>Continue</button><button>Reject and subscribe</button>": None,
        "<button>Continue with Google</button><button>Log in</button><button>I am not a robot</button>": None,
        "<p>Advertisement</p><button>Play now</button><a href='https://example.org/'>Close</a>": None,
        "<p>Advertisement</p><button>Play now</button><button>Continue to Wordle</button>": "continue to wordle",
        "<p>How to play</p><button>Got it!</button>": "got it!",
        "<p>How to play</p><svg width=20 height=20 style='position: absolute; top: 9px; right: 9px'></svg>": "close",
        "<p>How to play</p><svg width=20 height=20 style='position: absolute; top: 200px; right: 9px'></svg>": None,
    }
    with chromium.lent() as driver:
        tab = Tab(driver)
        tab.open(server.url())
        for markup, wanted in cases.items():
            tab.run("document.body.innerHTML = `<div style='position: fixed; inset: 0'>${arguments[0]}</div>`", markup)
            assert live_driver(tab).mouse.dismiss(accept=False).clicked == wanted, markup
        personal = "<b>Hello, Alice</b><i data-user='alice'>x</i><button>alice@example.org</button><input value=alice>"
        tab.run("document.body.innerHTML = arguments[0]", f"<main id=kept>{personal}<p>Notes of Alice</p></main>")
        markup = live_driver(tab).window.call("markup")
    assert "kept" in markup
    assert "alice" not in markup.lower()


def test_doctor_reports_a_sites_layout_and_overlays_and_types_nothing(server):
    run = autordle("doctor", "--site", "wordle", "--url", page(server, "wordle"), "--json")
    found = {finding["check"]: finding["detail"] for finding in run.json}
    assert (run.code, found["layout"], found["overlays"]) == (
        0,
        "current",
        "advertisement, cookies, dialogs, terms, welcome",
    )
    assert not [event for event in server.events if not event.startswith("left") or "Escape" in event]
