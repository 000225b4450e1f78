"""What a person runs into on the practice pages: refusals, tabs, midnight, help, sharing and screens of every size."""

import json
from collections import Counter
from datetime import date
from itertools import product

import pytest
from rig import ANSWERS, eventually, page
from selenium.webdriver import ActionChains, Keys

from autordle.bot.browser.tab import Tab
from autordle.bot.practice.server import PracticeServer, puzzle_for
from autordle.configs.rules import games, rules_for
from autordle.solvers import feedback
from autordle.solvers.history import hard_mode_fault

TEXTS = "return [...document.querySelectorAll(arguments[0])].map((at) => at.textContent)"
BOXES = "return [...document.querySelectorAll(arguments[0])].map((at) => at.getBoundingClientRect().toJSON())"
ROWS = """
const rows = [...document.querySelectorAll(".grid:first-child .line:has([style*=background])")];
return rows.map((row) => row.textContent.replaceAll(" ", "").toLowerCase());
"""
CLICK = """
const found = [...document.querySelectorAll("a, button")].findLast((at) => at.textContent === arguments[0]);
found?.focus(); // as a real click does
found?.click();
return Boolean(found);
"""
HELP = """
const { howToPlay } = await import("/pages/help.js");
return howToPlay({ game: { mode: arguments[0], answers: [] } }, []).map((part) => part.textContent).join(" ");
"""
HARD_MODE_FAULTS = """
const { hardModeFault } = await import("/pages/rules.js");
return arguments[0].map((one) => hardModeFault(...one));
"""
SHOWS_TYPING = """
const area = document.querySelector(".grids").getBoundingClientRect();
const rows = [...document.querySelectorAll(".line.now")].map((row) => row.getBoundingClientRect());
return rows.some((row) => row.top > area.top - 1 && row.bottom < area.bottom + 1);
"""
FOCUS = """
const at = document.activeElement;
const label = at.matches("a, button") ? (at.ariaLabel ?? at.textContent) : null;
return [at.closest("[role=dialog]")?.ariaLabel ?? null, label];
"""
BEGIN = "document.querySelector('.splash button')?.click(); return Boolean(document.querySelector('.grids'))"
RETURNING = "for (const game of ['wordle', 'quordle']) localStorage.setItem(`met/${game}`, 'yes')"
CLIPBOARD = "window.copied = []; navigator.clipboard.writeText = async (text) => copied.push(text)"


def soon(condition):
    return eventually(condition, seconds=20)


class Player:
    """Somebody who has been here before, so that Help does not open by itself."""

    def __init__(self, driver, server):
        self.driver, self.server, self.run = driver, server, driver.execute_script
        driver.get(server.url())
        self.run(RETURNING)

    def open(self, game, mode="daily", **query):
        if "#" in self.driver.current_url:  # An address that differs only after its # would not be loaded.
            self.driver.get("about:blank")
        self.driver.get(page(self.server, game, mode, **{"screens": None, "refusals": None, "speed": 100, **query}))
        self.begin()

    def begin(self):
        """Wait for the boards, going past Wordle's welcome."""
        soon(lambda: self.run(BEGIN))

    def leave(self, go):
        """Do something that loads another page, and wait for its boards."""
        self.run("window.left = true; addEventListener('pagehide', () => (window.left = false))")
        go()
        soon(lambda: not self.run("return window.left"))
        self.begin()

    def new_game(self):
        self.leave(lambda: self.click("New game"))

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def texts(self, selector):
        return self.run(TEXTS, selector)

    def click(self, label):
        soon(lambda: self.run(CLICK, label))

    def press(self, *keys):
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def guess(self, *words):
        for word in words:
            self.press(word, Keys.ENTER)
            soon(lambda: not self.texts("[data-state=tbd], [data-animation^=flip]"))

    def escape(self):
        soon(lambda: self.texts(".veil"))
        self.press(Keys.ESCAPE)
        soon(lambda: not self.texts(".veil"))

    @property
    def rows(self):
        return self.run(ROWS)

    @property
    def focus(self):
        """The name of the dialog that holds the focus, and the label of the control that has it."""
        return tuple(self.run(FOCUS))


@pytest.fixture
def player(server, chromium):
    with chromium.lent() as driver:
        yield Player(driver, server)


@pytest.mark.parametrize("game", ["quordle", "octordle"])
def test_a_refusal_is_explained_unless_silence_is_asked_for(player, game):
    player.open(game, speed=0.1)
    player.press("zzzzz", Keys.ENTER)
    assert player.texts("[role=status]") == ["Not in word list"]
    player.press(Keys.BACKSPACE)
    assert not player.texts("[role=status]")
    player.press(Keys.ENTER)
    assert player.texts("[role=status]") == ["Not enough letters"]

    player.open(game, speed=0.1, refusals="silent")
    player.press("z", Keys.ENTER)
    assert len([event for event in player.server.events if event.startswith("refused")]) == 3
    assert not player.texts("[role=status]")


@pytest.mark.parametrize("game", ["wordle", "quordle"])
def test_an_older_tab_takes_up_the_guesses_of_a_newer_one(player, game):
    player.open(game)
    older = player.driver.current_window_handle
    player.driver.switch_to.new_window("tab")
    player.open(game)
    player.guess("audio")
    player.driver.switch_to.window(older)
    soon(lambda: player.rows == ["audio"])
    player.press("a")
    player.open(game)
    soon(lambda: player.rows == ["audio"])


def test_a_chosen_puzzle_outlasts_midnight_and_the_daily_does_not(player):
    puzzles = [{"answers": None, "seed": 3}, {}, {"answers": None}]
    Tab(player.driver).set_date(date(2026, 3, 1))
    for query in puzzles:
        player.open("octordle", **query)
        player.guess("audio")
    Tab(player.driver).switch_to_new_tab()
    Tab(player.driver).set_date(date(2026, 3, 2))
    for query, rows in zip(puzzles, [["audio"], ["audio"], []], strict=True):
        player.open("octordle", **query)
        assert player.rows == rows


@pytest.mark.parametrize("game", ["quordle", "octordle"])
def test_keys_go_to_the_game_after_help_and_home_leads_home(player, game):
    player.open(game)
    player.press("audio")
    player.click("Help")
    player.escape()
    player.press(Keys.ENTER)
    player.run("document.querySelector('.bar button').focus()")
    player.guess("light")
    assert player.rows == ["audio", "light"]
    assert player.texts(".veil") == []
    player.click("Home")
    soon(lambda: player.driver.current_url == player.server.url())


@pytest.mark.parametrize("game", ANSWERS)
def test_help_explains_the_colours_and_the_mode(player, game):
    player.open(game)
    player.click("Help")
    [text] = player.texts(".veil")
    for phrase in ("green", "yellow", "grey", "Daily: ", f"in {rules_for(game).guesses} guesses"):
        assert phrase in text
    assert player.texts(".bar a[href='/']") == ["Home"]
    for mode in games()[game]:
        assert f"{mode.title()}: " in player.run(HELP, mode)


@pytest.mark.parametrize("hard", [None, "stored"])
def test_the_star_tells_how_the_game_was_played_and_not_the_setting_now(player, hard):
    player.open("wordle", hard=hard)
    player.guess("metal")
    player.escape()
    player.click("Settings")
    player.click("On" if hard else "Off")
    player.open("wordle", hard=hard)
    player.click("Share")
    [text] = soon(lambda: player.texts("pre"))
    assert text.splitlines()[0].endswith("1/6*" if hard else "1/6")


def test_share_copies_nothing_until_the_server_is_back(chromium):
    with chromium.lent() as driver:
        with PracticeServer() as server:
            player = Player(driver, server)
            player.open("quordle")
        player.run(CLIPBOARD)
        player.guess(*ANSWERS["quordle"].split(","))
        player.click("Share")
        assert "Start autordle serve again" in soon(lambda: player.texts(".veil"))[0]
        assert player.run("return copied") == []
        player.escape()
        with PracticeServer(server.server_address[1]):
            player.click("Share")
            assert soon(lambda: player.texts("pre")) == player.run("return copied")
        assert player.texts(".result :is(h2, p)") == ["You won in 4 of 9 guesses", "Found: PLUMP CRANE VIVID FUZZY"]


def test_a_lost_game_names_the_answers_that_were_missed(player):
    player.open("quordle", "extreme")
    player.guess("crane", *["audio"] * 7)
    assert player.texts(".result :is(h2, p)") == [
        "You lost: out of guesses",
        "Found: CRANE",
        "Missed: PLUMP VIVID FUZZY",
    ]


@pytest.mark.parametrize("game", ["quordle", "octordle"])
def test_boards_stand_in_full_ranks_at_any_width(player, game):
    player.open(game)
    for width, across in {320: 2, 375: 2, 768: 2, 900: 4, 1024: 4, 1280: 4, 1920: 4}.items():
        player.resize(width, 600)
        assert set(Counter(board["top"] for board in player.run(BOXES, ".grid")).values()) == {across}
        assert player.run("const at = document.querySelector('.grids'); return at.scrollWidth === at.clientWidth")


@pytest.mark.parametrize("game", ["quordle", "octordle"])
def test_sequence_on_a_phone_follows_the_open_board(player, game):
    def is_in_view(board):
        frame, box = player.run(BOXES, ".grids")[0], player.run(BOXES, ".grid")[board]
        return frame["top"] <= box["top"] + 1 and box["bottom"] <= frame["bottom"] + 1

    player.resize(375, 600)
    player.open(game, "sequence")
    assert not is_in_view(2)
    player.guess("plump", "crane")
    assert is_in_view(2)
    player.open(game, "sequence")
    soon(lambda: is_in_view(2))


def dealt(game, mode, **query):
    return puzzle_for({"game": game, "mode": mode, "date": date.today().isoformat(), **query})["answers"]


def test_new_game_in_one_tab_leaves_the_games_of_other_tabs(player):
    driver, tabs = player.driver, []
    for query in [{"answers": None}, {"answers": None, "seed": 3}, {}]:
        player.open("quordle", "practice", **query)
        player.guess("audio")
        tabs.append(driver.current_window_handle)
        driver.switch_to.new_window("tab")
    player.open("quordle", "practice", answers=None, round=7)
    player.guess(*dealt("quordle", "practice", seed=player.run("return localStorage.shuffle"), round="7"))
    player.new_game()
    assert player.rows == []
    for tab in tabs:
        driver.switch_to.window(tab)
        player.leave(driver.refresh)
        assert player.rows == ["audio"]


def test_new_game_replaces_neither_a_seeded_game_nor_the_latest_unseeded_one(player):
    player.open("quordle", "practice", answers=None)
    player.guess("audio")
    player.open("quordle", "practice", answers=None, seed=3)
    player.guess(*dealt("quordle", "practice", seed="3"))
    finished = player.rows
    player.new_game()
    assert player.rows == []
    player.leave(player.driver.back)
    assert player.rows == finished
    player.open("quordle", "practice", answers=None, seed=3)
    assert player.rows == finished
    player.open("quordle", "practice", answers=None)
    assert player.rows == ["audio"]


def test_back_leads_from_a_practice_game_to_the_menu(player):
    player.driver.get(player.server.url("quordle"))
    player.leave(lambda: player.click("Practice"))
    player.driver.back()
    assert soon(lambda: player.texts(".splash h1")) == ["Quordle"]


def test_octordles_menu_passes_a_seed_on(player):
    player.driver.get(player.server.url("octordle", seed=3))
    player.leave(lambda: player.click("Chill"))
    assert player.texts("h1") == ["Extra Octordle Chill"]


@pytest.mark.parametrize("seed", [None, "3"])
def test_a_practice_game_that_an_earlier_version_saved_opens(player, seed):
    answers = dealt("octordle", "practice", seed=seed or "0.25", round="2")
    slot, saved = "/".join(["game/octordle/practice//2", *answers]), json.dumps({"guesses": ["audio"], "draft": ""})
    player.run("Object.assign(localStorage, arguments[0])", {"shuffle": "0.25", "round/octordle": "2", slot: saved})
    player.open("octordle", "practice", answers=None, seed=seed)
    assert player.rows == ["audio"]


@pytest.mark.parametrize(
    ("game", "query", "title"),
    [
        ("wordle", {"answers": None, "date": "2026-01-12"}, "Wordle No. 1668"),
        ("wordle", {"answers": None, "date": "2026-01-12", "seed": 3}, "Extra Wordle"),
        ("quordle", {}, "Extra Quordle"),
        ("quordle", {"date": "2026-01-12"}, "Stand-in for Daily Quordle 1449"),
    ],
)
def test_only_the_days_own_puzzle_goes_by_its_number(player, game, query, title):
    player.open(game, **query)
    assert player.texts("h1") == [title]
    assert player.driver.title == f"{title} · autordle practice"


def test_an_extra_game_drops_the_days_number_and_is_found_again_from_home(player):
    player.driver.get(player.server.url("octordle", "daily/1449", answers=ANSWERS["octordle"]))
    player.begin()
    player.guess(*ANSWERS["octordle"].split(","))
    player.new_game()
    assert player.driver.current_url.startswith(player.server.url("octordle", "daily/?seed="))
    player.guess("audio")
    player.click("Home")
    assert soon(lambda: player.texts(".saved :is(h2, b)")) == [
        "Unfinished games",
        "Extra Octordle",
        "Finished games",
        "Stand-in for Daily Octordle #1449",
    ]
    player.leave(lambda: player.click("Extra OctordleAUDIO"))
    assert player.rows == ["audio"]


def test_home_leads_back_to_yesterdays_unfinished_daily(player):
    Tab(player.driver).set_date(date(2026, 1, 12))
    player.open("quordle", answers=None)
    player.guess("audio")
    Tab(player.driver).switch_to_new_tab()
    player.driver.get(player.server.url())
    player.leave(lambda: player.click("Daily Quordle 1449AUDIO"))
    assert player.rows == ["audio"]


def test_a_lost_sequence_counts_no_unopened_board_as_found(player):
    player.open("quordle", "sequence")
    player.guess("plump", "vivid", "fuzzy", *["audio"] * 7)
    assert player.texts(".result p") == ["Found: PLUMP", "Missed: CRANE VIVID FUZZY"]
    player.click("Share")
    assert soon(lambda: player.texts("pre"))[0].count("🟥") == 3


@pytest.mark.parametrize(
    ("game", "mode", "guesses"),
    [
        ("wordle", "daily", ["audio"] * 5),
        ("quordle", "chill", ["plump", "crane", *["audio"] * 9]),
        ("octordle", "rescue", ["plump", "crane", "vivid", "fuzzy", *["audio"] * 4]),
    ],
)
def test_the_row_being_typed_is_in_view_in_any_window(player, game, mode, guesses):
    player.open(game, mode)
    player.resize(1280, 500)
    player.guess(*guesses)
    assert player.run(SHOWS_TYPING)
    for size in [(375, 667), (667, 300)]:
        player.resize(*size)
        soon(lambda: player.run(SHOWS_TYPING))
    player.run("document.querySelector('.grids').scrollTop = 0")
    player.press("a")
    assert player.run(SHOWS_TYPING)


def test_typing_leaves_the_boards_to_which_the_player_has_scrolled(player):
    player.resize(375, 667)
    player.open("octordle")
    scrolled = player.run("const at = document.querySelector('.grids'); at.scrollTop = 600; return at.scrollTop")
    player.guess("audio")
    assert player.run("return document.querySelector('.grids').scrollTop") == scrolled


@pytest.mark.parametrize(
    ("game", "opener", "name", "last"),
    [("wordle", "Settings", "Hard mode", "Hard Mode"), ("quordle", "Help", "How to play", "Close")],
)
def test_a_dialog_takes_keeps_and_returns_the_focus(player, game, opener, name, last):
    player.open(game)
    player.press("audio")
    soon(lambda: player.press(Keys.TAB) or player.focus == (None, opener))
    player.press(Keys.ENTER)
    assert player.focus == (name, None)
    ActionChains(player.driver).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
    assert player.focus == (name, last)
    player.press(Keys.TAB)
    assert player.focus == (name, "Close")
    player.escape()
    assert player.focus == (None, opener)
    assert player.rows == []


def test_escape_closes_only_the_topmost_dialog(player):
    player.open("wordle")
    player.guess("metal")
    soon(lambda: player.focus == ("Game over", None))
    player.press(Keys.TAB, Keys.TAB, Keys.ENTER)
    soon(lambda: player.focus == ("Your result", None))
    player.press(Keys.ESCAPE)
    soon(lambda: player.focus == ("Game over", "Share"))
    player.escape()
    player.press(Keys.TAB)
    assert player.focus == (None, "Share")


def test_hard_mode_names_the_place_or_the_number_of_copies(player):
    cases = {
        ("crane", ("elder",), "geese"): "Guess must contain two Es",
        ("audio", ("extra", "elder"), "geese"): "Guess must contain two Es",
        ("audio", ("crest",), "melon"): "Guess must contain E",
        ("hyena", ("elder", "crane"), "geese"): "5th letter must be E",
        ("these", ("eerie",), "geese"): "2nd letter must be E",
        ("lease", ("eerie",), "geese"): "Guess must contain three Es",
    }
    assert player.run(HARD_MODE_FAULTS, list(cases)) == list(cases.values())


def test_hard_mode_refuses_the_words_that_the_solver_avoids(player):
    words = ["geese", "eerie", "elder", "crane", "mamma", "madam", "level", "lease"]
    cases = [(word, [one, two], answer) for word, one, two, answer in product(words, repeat=4)]
    avoided = [
        bool(hard_mode_fault(word, tuple((guess, feedback(guess, answer)) for guess in guesses)))
        for word, guesses, answer in cases
    ]
    assert list(map(bool, player.run(HARD_MODE_FAULTS, cases))) == avoided


def test_hard_mode_set_in_another_game_does_not_bind_one_that_was_begun_without_it(player):
    player.open("wordle")
    player.guess("medal")
    player.open("wordle", answers="crane")
    player.click("Settings")
    player.click("Off")
    player.open("wordle")
    soon(lambda: player.rows == ["medal"] and not player.texts("[data-state=tbd], [data-animation^=flip]"))
    player.press("fuzzy", Keys.ENTER)
    soon(lambda: player.rows == ["medal", "fuzzy"])
