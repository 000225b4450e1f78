"""What the tests of the web page share: the games of a day, and two kinds of visitor."""

import html
import io
import json
import re
from contextlib import closing
from datetime import date

import requests
from drawn import screenshot
from rig import EIGHT, FOUR
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Slot, Source
from autordle.bot.inputs.rows import as_typed
from autordle.bot.store import Store
from autordle.configs.rules import rules_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee

ANSWERS = {"wordle": "vivid", "quordle": FOUR, "octordle": EIGHT}


def game_of(name, guesses, answers=None, mode="daily"):
    rules = rules_for(name, mode)
    referee = Referee(rules, Puzzle(tuple((answers or ANSWERS[name]).split(","))))
    for guess in guesses.split(","):
        referee.submit(guess)
    return Game(rules, referee.read())


def rows_of(*arguments, **keywords):
    """A game's rows as the page sends them."""
    return [[word, [*colours]] for word, colours in as_typed(game_of(*arguments, **keywords).history)]


def bot_plays(name, guesses, answers=None, day=None):
    game, day = game_of(name, guesses, answers), day or date.today()
    outcome = Outcome(game, 1, day, game.rules.number_on(day), player="bot", strategy="best")
    with closing(Store()) as store:
        store.save(Slot(game.rules, Source.DAILY, day, profile="chromium"), outcome)


def png(name, guesses, answers=None):
    file = io.BytesIO()
    screenshot(name, guesses.split(","), answers=answers or ANSWERS[name]).save(file, "PNG")
    return file.getvalue()


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def arguments(rows):
    return [f"{word}:{','.join(colours)}" for word, colours in rows]


def data_in(response, name):
    return json.loads(re.search(f'id="{name}">(.*?)</script>', response.text)[1])


class Page(requests.Session):
    """Sends what the page's script would, and keeps every response."""

    def __init__(self, address):
        super().__init__()
        self.trust_env, self.base, self.seen = False, address.partition("/?")[0], []
        self.get(address)

    def request(self, method, url, **keywords):
        if method == "POST":
            keywords["headers"] = {"Origin": self.base} | (keywords.get("headers") or {})
        self.seen.append(super().request(method, url if "://" in url else self.base + url, timeout=90, **keywords))
        return self.seen[-1]

    def ask(self, path, **fields):
        """Sends a form that must be accepted, and returns the reply."""
        response = self.post(path, json=fields)
        assert response.ok, response.text
        return response.json()

    def upload(self, path, *files, **fields):
        return self.post(path, files=[("files", file) for file in files], data=fields)


class Person:
    """Uses the page in Chromium, either by touch alone or by keyboard alone. A tap is a real touch at a place."""

    def __init__(self, driver, address, width, by_touch):
        self.driver, self.base, self.width, self.by_touch = driver, address.partition("/?")[0], width, by_touch
        self.presses = 0
        metrics = {"width": width, "height": 700, "deviceScaleFactor": 1, "mobile": width < 600}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": by_touch})
        driver.execute_cdp_cmd("Emulation.setFocusEmulationEnabled", {"enabled": True})
        driver.get(address)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition):
        return WebDriverWait(self.driver, 90, 0.03).until(lambda _: condition())

    def texts(self, selector):
        shown = "[...document.querySelectorAll(arguments[0])].filter((one) => one.checkVisibility())"
        texts = f"{shown}.map((one) => one.value || one.innerText)"
        return self.run(f"return document.readyState == 'complete' ? {texts} : []", selector)

    def sees(self, selector, text=""):
        """Waits until an element shows the text, and returns all of its text. The page must fit the screen."""
        found = self.until(lambda: [one for one in self.texts(selector) if text in one])
        assert self.run("return document.documentElement.scrollWidth") <= self.width
        return found[0]

    def keys(self, *keys):
        ActionChains(self.driver, 0).send_keys(*keys).perform()

    def reach(self, selector):
        """Presses Tab until the element has the focus."""
        self.sees(selector)
        for _ in range(80):
            if self.run("return document.activeElement.matches(arguments[0])", selector):
                return
            self.keys(Keys.TAB)
        raise AssertionError(f"Tab never reaches {selector}")

    def press(self, selector):
        self.presses += 1
        if not self.by_touch:
            self.reach(selector)
            self.keys(Keys.ENTER)
            return
        self.until(lambda: self.texts(selector))
        x, y, size, is_on_top = self.run(
            """const target = [...document.querySelectorAll(arguments[0])].find((one) => one.checkVisibility());
            target.scrollIntoView({block: "center"});
            const box = target.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
            return [x, y, Math.min(box.width, box.height), target.contains(document.elementFromPoint(x, y))];""",
            selector,
        )
        assert is_on_top, selector
        assert size >= 24, selector
        self.run("window.clicked = false; addEventListener('click', () => (clicked = true), {capture: true})")
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.until(lambda: self.run("return window.clicked !== false"))

    def write(self, selector, text):
        """Puts text into a field, as a phone's keyboard or a paste does."""
        (self.press if self.by_touch else self.reach)(selector)
        self.run("document.activeElement.select()")
        self.driver.execute_cdp_cmd("Input.insertText", {"text": text})

    def choose(self, selector, value):
        """Picks from a list. The system draws the list itself, so a touch cannot reach its entries here."""
        if self.by_touch:
            self.sees(selector)
            self.driver.find_element("css selector", f"{selector} option[value='{value}']").click()
        else:
            self.reach(selector)
            self.keys(Keys.SPACE, value, Keys.ENTER)

    def upload(self, selector, path):
        """Gives a file to a field, in place of the system's dialog."""
        if not self.by_touch:
            self.reach(selector)
        self.sees("main")
        field = self.driver.execute_cdp_cmd("Runtime.evaluate", {"expression": f"document.querySelector({selector!r})"})
        given = {"objectId": field["result"]["objectId"], "files": [str(path)]}
        self.driver.execute_cdp_cmd("DOM.setFileInputFiles", given)

    def add_row(self, word, *colours):
        """Types a word, and colours its tiles on each board that shows it."""
        at = len(self.texts("#words input"))
        self.write("#word", word)
        self.press("#adding button") if self.by_touch else self.keys(Keys.ENTER)
        self.sees("#words input", word)
        for board, own in enumerate(colours):
            if own == "ggggg":
                self.press(f"#tiles figure:nth-child({board + 1}) .solve")
            elif own and not self.by_touch:
                self.reach(f"[id^=tile-{board}-]")  # Tab must stop at the start of the new row.
                self.keys(own)
            elif own:
                self.colour(board, at, own, "bbbbb")

    def colour(self, board, at, colours, before):
        if self.by_touch:
            for place, (new, old) in enumerate(zip(colours, before, strict=True)):
                for _ in range(("byg".index(new) - "byg".index(old)) % 3):
                    self.press(f"#tile-{board}-{at}-{place}")
        else:
            self.reach(f"[id^=tile-{board}-]")
            _, _, row, place = self.run("return document.activeElement.id").split("-")
            self.keys(Keys.DOWN * (at - int(row)), Keys.UP * (int(row) - at), Keys.LEFT * int(place), colours)

    def grids(self):
        """The colours of each board's rows, as they are drawn."""
        return self.run(
            """const coloursOf = (line) => [...line.children].map((tile) => tile.classList[1][0]).join("");
            return [...document.querySelectorAll("#tiles figure")].map(
                (board) => [...board.querySelectorAll(".line[id]")].map(coloursOf));"""
        )

    def reload(self):
        self.driver.refresh()
