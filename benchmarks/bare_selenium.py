"""The least that a script can do to win a page: `bare_selenium.py GAME URL DRIVER WORDS [BROWSER_ARGUMENT ...]`.

It is handed the winning guesses, reads no colour and stores nothing. `overhead.py` times the bot against it. WORDS are
joined by commas. To replay Quordle, give `DATE=WORDS` for each day, joined by spaces.
"""

import sys
import time

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

BOARD = {"wordle": '[aria-label^="Row "]', "quordle": ".quordle-box"}
PLAYED_TILES = {
    "wordle": '[aria-label^="Row "] [data-animation=idle]:not([data-state=empty], [data-state=tbd])',
    "quordle": '.quordle-box:is([aria-label$="correct"], [aria-label$="different spot"])',
}
DEAF_SECONDS = 0.2
"""Wordle drops keys for a moment after its help dialog has closed."""
SHIFT_DATE = """{
    const Real = Date, shift = new Real("DAYT12:00:00") - Real.now();
    Date = class extends Real {
        constructor(...parts) { super(...(parts.length ? parts : [Real.now() + shift])); }
        static now() { return Real.now() + shift; }
    };
}"""


def main(game: str, url: str, driver_path: str, days: str, *arguments: str) -> None:
    options = webdriver.ChromeOptions()
    options.page_load_strategy = "eager"
    for argument in arguments:
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(driver_path)) as driver:
        until = WebDriverWait(driver, 30, poll_frequency=0.02).until

        def count(selector: str) -> int:
            return int(driver.execute_script("return document.querySelectorAll(arguments[0]).length", selector))

        def wait_for(selector: str, least: int = 1) -> None:
            until(lambda _: count(selector) >= least)

        script = None
        for day, _, words in (entry.rpartition("=") for entry in days.split()):
            is_first = not script
            if script:
                driver.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", script)
            if day:
                source = {"source": SHIFT_DATE.replace("DAY", day)}
                script = driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", source)
            driver.get(url) if is_first else driver.refresh()
            if game == "wordle":
                for button in ("[data-testid=Play]", "#help-dialog [aria-label=Close]"):
                    wait_for(button)
                    driver.execute_script("document.querySelector(arguments[0]).click()", button)
                until(lambda _: not count("#help-dialog, [data-testid=game-wrapper][inert]"))
                time.sleep(DEAF_SECONDS)
            wait_for(BOARD[game])
            body = driver.find_element("tag name", "body")
            for word in words.split(","):
                played = count(PLAYED_TILES[game])
                body.send_keys(word)
                if game == "wordle":  # An Enter while a letter is still animated can leave its tile unturned.
                    until(lambda _: not count("[data-animation=pop]"))
                body.send_keys(webdriver.Keys.ENTER)
                wait_for(PLAYED_TILES[game], played + 5)


if __name__ == "__main__":
    main(*sys.argv[1:])
