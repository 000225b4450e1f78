"""What publishers put around a game: the bot gets past it, and touches nothing but the game."""

import fake
import focus_thieves
import pytest
from rig import ANSWERS, assert_true_boards, autordle, configure, eventually, guesses_seen, page

from autordle.bot import Bot, BotError
from autordle.bot.events import Busy, Notice
from autordle.bot.page.driver import ENTER, Way
from autordle.bot.page.live import live_driver
from autordle.configs.rules import rules_for

pytestmark = pytest.mark.usefixtures("short_games")
QUORDLE = rules_for("quordle")


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4])
def test_a_thief_of_the_focus_gets_no_key(server, seed):
    verdict, record = focus_thieves.play(Bot(), server, seed)
    assert (verdict, [event.split()[0] for event in record]) == ("won", ["fault"])


def test_a_game_that_takes_only_real_keys_gets_them_under_guard(server):
    verdict, record = focus_thieves.play(Bot(), server, 0, "trusting")
    assert (verdict, [event.split()[0] for event in record]) == ("won", ["fault"])


def test_a_real_key_that_strays_is_stopped_and_a_persons_is_not(showing):
    tab = showing("<form onsubmit='log.push(`sent`); return false'><input name=email></form>")
    press, field = tab.press, "document.querySelector('input')"
    tab.press = lambda keys: (tab.run(f"{field}.focus()"), press(keys))
    live_driver(tab).keys.press(f"ab{ENTER}", Way.REAL_KEYS, fields=True)
    assert tab.run(f"return [{field}.value, log]") == ["", []]
    live_driver(tab).keys.press("ab", Way.KEYS, fields=True)
    press("me")
    assert tab.run(f"return {field}.value") == "me"


def test_a_message_that_is_gone_by_the_next_look_is_still_read(showing):
    tab = showing(f"<div role=group aria-label='Row 1'>{'<b data-testid=tile>x</b>' * 5}</div><p class=note></p>")
    tab.run("""addEventListener("keydown", () => {
        const note = document.querySelector(".note");
        note.textContent = "Guess must contain E";
        setTimeout(() => (note.textContent = "", log.push("gone")), 100);
    }, {once: true})""")
    driver, wordle = live_driver(tab), configure().sites["wordle"]
    layouts = {"current": wordle.layouts["current"].model_copy(update={"refusal": ".note"})}
    assert driver.eyes.look(wordle, layouts, 1).message == ""
    driver.keys.press(ENTER, Way.KEYS, fields=False)
    eventually(lambda: tab.run("return log"))
    assert driver.eyes.look(wordle, layouts, 1).message == "Guess must contain E"
    driver.keys.press("a", Way.KEYS, fields=False)
    assert driver.eyes.look(wordle, layouts, 1).message == ""


def test_a_page_that_calls_its_server_is_saving_until_a_call_after_the_last_enter_has_ended(showing):
    tab = showing("")
    driver, wordle = live_driver(tab), configure().sites["wordle"]

    def is_saving_after_enter():
        driver.keys.press(ENTER, Way.KEYS, fields=False)
        return driver.eyes.look(wordle, {}, 1).saving

    assert not is_saving_after_enter()
    tab.run("return fetch('/').then((reply) => reply.text())")
    eventually(is_saving_after_enter)
    tab.run("return fetch('/').then((reply) => reply.text())")
    eventually(lambda: not driver.eyes.look(wordle, {}, 1).saving)


def test_a_trap_with_no_way_out_is_named(server):
    configure(timeouts={"guess": 3, "board": 3})
    run = autordle("play", "wordle", "--url", page(server, "wordle", faults="endless-trap", screens=None))
    run.fails(3, 'a text field ("Your address") in a dialog holds the focus')


def test_a_cross_is_found_however_it_is_drawn(showing):
    style = "<style>.x::before {content: ''; display: block; height: 2px; background: red; rotate: 45deg}</style>"
    at = "position: absolute; top: 4px; width: 18px; height: 18px; right:"
    hit = "onclick='log.push(`hit`)'"
    cases = {
        f"<button class=x {hit} style='{at} 4px'></button>": ["hit"],
        f"<button {hit} style='{at} 4px; box-shadow: 0 0 0 2px'></button>": ["hit"],
        f"<div class=x {hit} style='{at} -9px'></div>": ["hit"],
        f"<div {hit} style='{at} 4px; background: linear-gradient(red, blue)'></div>": ["hit"],
        f"<a href='#' {hit} style='{at} 278px'><b style='display: block; transform: skew(9deg)'></b></a>": ["hit"],
        f"<img style='{at} 30px' onclick='log.push(`logo`)'><button class=x {hit} style='{at} 2px'></button>": ["hit"],
        f"<form onsubmit='log.push(`sent`)'><button class=x style='{at} 4px'></button></form>": [],
        f"<a href='https://example.org/' class=x {hit} style='{at} 4px'></a>": [],
        f"<button class=x {hit} style='{at} 140px'></button>": [],
        f"<input type=checkbox class=x {hit} style='{at} 4px'>": [],
    }
    for control, wanted in cases.items():
        tab = showing(
            f"{style}<div style='position: fixed; inset: 40%; width: 300px; height: 60px'>News{control}</div>"
        )
        live_driver(tab).mouse.dismiss(accept=False)
        assert tab.run("return log") == wanted, control


@pytest.mark.parametrize(("over", "wanted"), [("", ["hit"]), ("<div style='position: fixed; inset: 0'></div>", [])])
def test_a_control_below_the_fold_is_reached_unless_its_overlay_is_covered(showing, over, wanted):
    control = "<div style='height: 2400px'></div><button onclick='log.push(`hit`)'>Skip</button>"
    tab = showing(f"<div style='position: fixed; inset: 0'>{control}</div>{over}")
    assert (live_driver(tab).mouse.click("button"), tab.run("return log")) == (bool(wanted), wanted)


@pytest.mark.parametrize(("seconds", "counts"), [(30, True), (118, True), (200, True), (60, False)])
def test_a_countdown_is_waited_for_two_minutes(site, seconds, counts):
    quordle, events = site(QUORDLE, ANSWERS["quordle"].split(",")), []
    quordle.later(1, lambda: quordle.dialogs.append(fake.Dialog("film", way_out_at=1 + seconds, counts=counts)))
    if counts and seconds < 120:
        assert Bot(on_event=events.append).play("quordle").won
        assert Busy("Waiting out an advertisement") in events
    else:
        with pytest.raises(BotError, match="still counting down after 120 s" if counts else "An overlay"):
            Bot(on_event=events.append).play("quordle")
        assert quordle.now() < (135 if counts else 55)
    told = [event for event in events if isinstance(event, Notice) and "counting down" in event.text]
    assert (len(told), quordle.loads) == (int(counts), 1)


def test_a_real_countdown_outlasts_the_time_limits(server):
    configure(timeouts={"guess": 4, "board": 4})
    run = autordle("play", "wordle", "--url", page(server, "wordle", faults="countdown", screens=None))
    assert (run.code, "counting down" in run.err) == (0, True), run.err


@pytest.mark.parametrize(("game", "reader"), [("wordle", "auto"), ("quordle", "visual")])
def test_a_win_behind_a_card_is_confirmed_by_the_rows_that_a_reload_shows(server, game, reader):
    configure(timeouts={"board": 4})
    url = page(server, game, faults="card", screens=None)
    line = autordle("play", game, "--url", url, "--reader", reader, "--json").json
    assert_true_boards(line, ANSWERS[game])
    assert line["guesses"] == guesses_seen(server)


@pytest.mark.parametrize(
    ("before", "after"), [("", "See you tomorrow"), ("You won", "You won"), ("", "You lost. Congrats")]
)
def test_a_card_that_does_not_say_so_confirms_nothing(site, before, after):
    quordle = site(QUORDLE, ANSWERS["quordle"].split(","))
    key, survey = quordle.key, quordle.survey
    quordle.key = lambda pressed: (key(pressed), setattr(quordle, "wall", after if quordle.over else None))
    quordle.survey = lambda selectors: (quordle.wall or before, survey(selectors)[1])
    autordle("play", "quordle").fails(3, "The boards went away when", "could not be confirmed")


def test_a_locked_weekly_says_so(site):
    weekly = site(rules_for("quordle", "weekly"))
    weekly.wall = "Complete today's Daily Quordle to unlock the Weekly Challenge!"
    autordle("play", "quordle", "--mode", "weekly").fails(3, "Quordle Weekly is locked", "--mode daily` first")


def test_a_weekly_that_leads_to_the_daily_is_not_played(site):
    daily = site(QUORDLE)
    daily.on_load = lambda: setattr(daily, "address", "https://example.org/#/classic?modal-open")
    autordle("play", "quordle", "--mode", "weekly").fails(3, "Quordle Weekly is locked")
    assert daily.guesses == []
