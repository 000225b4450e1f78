"""What a person runs into on the practice pages: refusals, tabs, midnight, help, sharing and screens of every size."""

from collections import Counter
from datetime import date

import pytest
from rig import ANSWERS, eventually, page
from selenium.webdriver import ActionChains, Keys

from autordle.bot.browser.tab import Tab
from autordle.bot.practice.server import PracticeServer
from autordle.configs.rules import games, rules_for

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
        if game == "wordle":
            soon(lambda: self.texts(".splash button"))
            self.run("document.querySelector('.splash button').click()")
        soon(lambda: self.texts(".grids"))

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

    player.resize(375, 667)
    player.open(game, "sequence")
    assert not is_in_view(2)
    player.guess("plump", "crane")
    assert is_in_view(2)
    player.open(game, "sequence")
    soon(lambda: is_in_view(2))
