"""Screenshots of the practice pages in a real browser, read with no guesses given.

`AUTORDLE_TEST_PICTURES=10 pytest -s tests/bot/inputs/test_practice_pictures.py` plays ten games for each game, theme
and kind of screen in place of one.
"""

import io
import os
import random
from collections import Counter
from itertools import product

import pytest
from PIL import Image
from rig import eventually, page

from autordle.bot.inputs.picture_file import PictureFile
from autordle.bot.inputs.screenshot import Screenshots
from autordle.configs.errors import InputError
from autordle.configs.rules import rules_for, themes
from autordle.solvers import Solver, feedback
from autordle.solvers.history import Row
from autordle.wordlists import load

ROUNDS = int(os.environ.get("AUTORDLE_TEST_PICTURES", "1"))
MODES = {"wordle": ["daily"], "quordle": ["daily", "chill", "sequence"], "octordle": ["daily", "extreme", "sequence"]}
PHONES = [(390, 664, 3), (360, 740, 2), (412, 780, 2.625)]
DESKTOPS = [(1366, 660, 1), (1920, 950, 1), (1536, 730, 1.25), (1440, 790, 2)]
DARK = "--page: #121213; --ink: #f8f8f8; --line: #3a3a3c; --blank: #121213; --key: #818384; --b: #3a3a3c;"

SHOW_GAME = """
const [slot, guesses, draft, colours] = arguments;
document.querySelector("[data-testid=Play]")?.click();
if (!document.querySelector(".grids")) return false;
document.documentElement.style.cssText = colours;
document.head.insertAdjacentHTML("beforeend", "<style>.note, .veil { display: none }</style>");
localStorage.setItem(slot, JSON.stringify({ guesses, draft }));
dispatchEvent(new Event("storage"));
localStorage.removeItem(slot);
document.querySelector(".grids").scrollTop = 0;
return true;
"""
MISSING_HEIGHT = """
return Math.max(0, document.querySelector(".grid").offsetHeight + 40 - document.querySelector(".grids").clientHeight);
"""
SCROLL_TO_BOARD = """
const area = document.querySelector(".grids"), before = area.scrollTop;
const board = document.querySelectorAll(".grid")[arguments[0]];
if (/[A-Z]/.test(board.innerText)) board.scrollIntoView({ block: "nearest" });
return area.scrollTop > before + 1;
"""


def looks_of(game):
    """Return the page's own colours and those of each of the site's themes, light and dark, as CSS."""
    own = (one.colours for one in themes() if one.game == game)
    hints = ["", *(f"--g: rgb{colours['g']}; --y: rgb{colours['y']};" for colours in own)]
    return [hint + shade for hint, shade in product(hints, ["", DARK])]


def random_game(rules, chance):
    """Return some answers and guesses. The game may be won, lost or unfinished, and holds obscure words too."""
    answers = chance.sample(load("classic_answers"), rules.boards)
    turns = chance.randint(1, rules.guesses)
    guesses = [chance.choice(load(chance.choice(["classic_answers", "classic_guesses"]))) for _ in range(turns)]
    solved = chance.randint(0, min(turns, rules.boards))
    places = sorted(chance.sample(range(turns), solved))
    for place, answer in zip(places, answers if rules.sequence else chance.sample(answers, solved), strict=False):
        guesses[place] = answer
    return answers, guesses[: places[-1] + 1] if solved == rules.boards else guesses


def history_of(rules, answers, guesses):
    shown = [not rules.sequence or set(answers[:board]) <= set(guesses) for board in range(rules.boards)]
    return tuple(
        Row(
            guess,
            tuple(
                feedback(guess, answer) if is_shown and answer not in guesses[:turn] else None
                for answer, is_shown in zip(answers, shown, strict=True)
            ),
        )
        for turn, guess in enumerate(guesses)
    )


def take_pictures(driver, server, rules, screen, look, chance):
    """Show a random game, and return its rows and as many screenshots as a person would need to get every board."""
    answers, guesses = random_game(rules, chance)
    metrics = dict(zip(("width", "height", "deviceScaleFactor"), screen, strict=True), mobile=False)
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    driver.get("about:blank")
    driver.get(page(server, rules.game, rules.mode, answers=",".join(answers), screens=None))
    slot, draft = "/".join(["game", rules.game, rules.mode, "", "", *answers]), chance.choice(["", "", "cr", "house"])
    eventually(lambda: driver.execute_script(SHOW_GAME, slot, guesses, draft, look))
    # The manual asks for each board to be whole in some picture.
    if rules.boards > 1 and (missing := driver.execute_script(MISSING_HEIGHT)):
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics | {"height": metrics["height"] + missing})
    pictures = [driver.get_screenshot_as_png()]
    for board in range(2, rules.boards, 2):
        if driver.execute_script(SCROLL_TO_BOARD, board):
            pictures.append(driver.get_screenshot_as_png())
    return history_of(rules, answers, guesses), pictures


def as_jpeg(png, quality):
    with Image.open(io.BytesIO(png)) as image:
        image.convert("RGB").save(jpeg := io.BytesIO(), "JPEG", quality=quality)
    return jpeg.getvalue()


def verdict(solver, pictures, history):
    try:
        game = Screenshots([PictureFile("shot", one) for one in pictures], solver).read()
        if game.first_doubt:
            return "asked"
        return "read" if game.history(solver) == history else "wrong"
    except InputError:
        return "refused"


@pytest.mark.browser
def test_nearly_every_picture_is_read_and_none_wrongly(server, chromium):
    chance, verdicts = random.Random(1), Counter()
    with chromium.lent() as driver:
        for game, modes in MODES.items():
            for look, screens, _ in product(looks_of(game), (PHONES, DESKTOPS), range(ROUNDS)):
                solver = Solver(rules_for(game, chance.choice(modes)), strategy="attempter")
                screen, quality = chance.choice(screens), chance.choice([60, 75, 90])
                history, pngs = take_pictures(driver, server, solver.rules, screen, look, chance)
                for kind, pictures in {"PNG": pngs, f"JPEG {quality}": [as_jpeg(one, quality) for one in pngs]}.items():
                    verdicts[result := verdict(solver, pictures, history)] += 1
                    if result != "read":
                        print(result, solver.rules.title, screen, kind, look, [row.guess for row in history])
    print(dict(verdicts))
    assert verdicts["wrong"] == 0
    assert verdicts["read"] >= 0.98 * verdicts.total()
