"""The practice pages as a person meets them, on a phone."""

import pytest
from rig import ANSWERS, eventually, page
from selenium.webdriver import ActionChains, Keys

from autordle.bot.browser.tab import Tab
from autordle.bot.core.outcome import Outcome
from autordle.bot.page.live import live_driver
from autordle.configs.rules import rules_for
from autordle.solvers import feedback
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee

PHONE = {"width": 375, "height": 667, "deviceScaleFactor": 1, "mobile": False}
BOXES = "return [...document.querySelectorAll(arguments[0])].map((at) => at.getBoundingClientRect().toJSON())"
PATCHES = r"""
const key = [...document.querySelectorAll(".pad button")].find((at) => at.textContent === "l");
return [...key.style.background.matchAll(/(?:^|gradient\()var\(--([gyb])\)/g)].map(([, state]) => state);
"""
CLOSED_AT_ONCE = """
document.querySelector("#help-dialog .dismiss").click();
return !document.querySelector("#help-dialog")?.getAnimations().length;
"""


@pytest.mark.parametrize("game", ANSWERS)
def test_a_person_plays_on_a_phone_shares_and_goes_on(server, chromium, game):
    rules, answers = rules_for(game), ANSWERS[game].split(",")
    referee = Referee(rules, Puzzle(tuple(answers)))
    with chromium.lent() as driver:

        def found(selector):
            return driver.find_elements("css selector", selector)

        def click(label):
            path = f"//*[@class='result' or @class='splash']//*[text()='{label}']"
            driver.execute_script("arguments[0].click()", eventually(lambda: driver.find_elements("xpath", path))[0])

        def guess(word):
            referee.submit(word)
            ActionChains(driver, duration=0).send_keys(word, Keys.ENTER).perform()
            eventually(lambda: not found("[data-state=tbd], [data-animation^=flip]"))

        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", PHONE)
        driver.get(page(server, game, screens=None))
        if game == "wordle":
            click("Play")
            eventually(lambda: found("#help-dialog"))
            assert not driver.execute_script(CLOSED_AT_ONCE)
        elif game == "quordle":
            eventually(lambda: found(".dismiss"))[0].click()
        eventually(lambda: found(".pad") and not found(".veil"))

        keys, boards = (driver.execute_script(BOXES, selector) for selector in (".pad button", ".grid"))
        assert len(keys) == 28
        assert all(key["left"] >= 0 and key["right"] <= 375 and key["bottom"] <= 667 for key in keys)
        assert [board["top"] for board in boards].count(boards[0]["top"]) == min(2, rules.boards)

        guess("plant")
        assert driver.execute_script(PATCHES) == [feedback("plant", answer)[1] for answer in answers]
        for answer in answers:
            guess(answer)
        eventually(lambda: found(".result"))
        assert {event.split(":")[0] for event in server.events if "guess" not in event} <= {"left welcome", "left help"}

        bot = live_driver(Tab(driver))
        bot.mouse.dismiss(accept=False)
        assert not bot.mouse.start_game()
        assert "new game" not in server.events

        click("Share")
        shared = eventually(lambda: found("pre"))[0].get_attribute("textContent")
        assert shared == Outcome(Game(rules, referee.read()), practice=True).share
        assert found(".result a")[0].get_attribute("href") == server.url()
        click("New game")
        eventually(lambda: "seed=" in driver.current_url)
        if game == "wordle":
            click("Play")
        eventually(lambda: found(".pad"))
        assert not found(".grid .cell[style*=background]")
