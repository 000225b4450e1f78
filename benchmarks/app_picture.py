"""Draws three screens of the web page for the README, from invented games: `python benchmarks/app_picture.py FILE`."""

import io
import random
import sys
from contextlib import closing
from datetime import date, timedelta

from app_budget import Client, entry_of, serving
from PIL import Image
from selenium.webdriver import Chrome, ChromeOptions, ChromeService
from selenium.webdriver.support.wait import WebDriverWait

from autordle.bot.browser.drivers import find_browser, find_driver
from autordle.bot.browser.launch import OFFLINE_ARGUMENTS
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.records import PlayerResult
from autordle.bot.core.slot import Slot, Source
from autordle.bot.store import Store
from autordle.configs.loader import load_config
from autordle.configs.rules import rules_for
from autordle.solvers import Solver
from autordle.solvers.loop import Game, play
from autordle.solvers.referee import Puzzle, Referee, deal

ANSWERS = {"wordle": ("plume",), "quordle": ("vivid", "crane", "light", "mount")}
GUESSES = {"wordle": ("crane", "moist", "plume"), "quordle": ("stale", "round")}
FRIENDS = {"Priya": 4, "Grandma Jo": 3, "Tomás": 5}
WIDTH, HEIGHT, GAP, SCALE, STREAK = 390, 780, 16, 1.25, 12


def fill(client: Client) -> None:
    with closing(Store()) as store:
        for name, answers in ANSWERS.items():
            rules, puzzle = rules_for(name), Puzzle(answers)
            solver, referee = Solver(name), Referee(rules, puzzle)
            for back in range(STREAK):
                day, dealt = date.today() - timedelta(back), deal(rules, random.Random(back)) if back else puzzle
                game = play(rules, Referee(rules, dealt), solver)
                store.save(Slot(rules, Source.DAILY, day), Outcome(game, day=day, player="bot"))
            for word in GUESSES[name]:
                referee.submit(word)
            client.ask("/enter", json=entry_of(Game(rules, referee.read()), date.today()))
        store.add_results(PlayerResult(name, rules_for("wordle"), date.today(), (n,)) for name, n in FRIENDS.items())


def main() -> None:
    options, page = (
        ChromeOptions(),
        Image.new("RGB", (round((3 * WIDTH + 2 * GAP) * SCALE), round(HEIGHT * SCALE)), "white"),
    )
    for flag in ("--headless", "--no-sandbox", "--hide-scrollbars", *OFFLINE_ARGUMENTS):
        options.add_argument(flag)
    with serving() as (client, _):
        fill(client)
        browser = find_browser(load_config(), print)
        options.binary_location = str(browser.binary)
        with Chrome(options, ChromeService(str(find_driver(browser, load_config(), print)))) as driver:
            metrics = {"width": WIDTH, "height": HEIGHT, "deviceScaleFactor": SCALE, "mobile": True}
            driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

            def press(button: str, until: str) -> None:
                driver.execute_script("document.getElementById(arguments[0]).click()", button)
                WebDriverWait(driver, 60).until(lambda _: driver.find_elements("css selector", until))

            def shoot(place: int, top: str) -> None:
                driver.execute_script(
                    "scrollBy(0, document.querySelector(arguments[0]).getBoundingClientRect().y - 10)", top
                )
                page.paste(
                    Image.open(io.BytesIO(driver.get_screenshot_as_png())), (round(place * (WIDTH + GAP) * SCALE), 0)
                )

            driver.get(client.address)
            shoot(0, "header")
            driver.get(f"{client.base}/game?game=quordle")
            for step in (1, 2, 3):
                press("hint", f".hint:nth-child({step})")
            shoot(1, "#words")
            driver.get(f"{client.base}/game?game=wordle")
            press("grade", ".summary")
            shoot(2, ".summary")
    page.save(sys.argv[1], optimize=True)


if __name__ == "__main__":
    main()
