"""Games in which a form or a frame takes the focus: `python benchmarks/focus_thieves.py [GAMES] [FIRST]`.

It comes at a seeded moment, which may be just before Enter. The page reports any key or submission that it gets.
"""

import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from fault_matrix import LEAN

from autordle.bot import Bot, BotError
from autordle.bot.browser.launch import OFFLINE_ARGUMENTS
from autordle.bot.practice.server import PracticeServer
from autordle.configs.loader import load_config

ANSWERS = {"wordle": "metal", "quordle": "plump,crane,vivid,fuzzy"}


def play(bot: Bot, server: PracticeServer, seed: int, *faults: str) -> tuple[str, list[str]]:
    """How the game ended, and the page's record of the thief."""
    game, words = "quordle" if seed % 4 == 3 else "wordle", ",".join(ANSWERS.values())
    faults = ("trap", "renamed", *faults) if seed % 5 == 4 else ("trap", *faults)
    route = load_config().sites[game].modes["daily"]
    url = server.url(game, route, speed=10, answers=ANSWERS[game], faults=",".join(faults), fault_seed=seed)
    with tempfile.TemporaryDirectory() as folder:
        (answers := Path(folder, "answers.txt")).write_text(words)
        try:
            verdict = "won" if bot.play(game, url=url, strategy="weighted", answer_list=answers).won else "lost"
        except BotError as error:
            verdict = str(error)
    return verdict, [event for event in list(server.events) if event.startswith(("fault", "forbidden"))]


def main(games: int = 200, first: int = 0) -> None:
    browser = {"headless": True, "download": False, "arguments": [*OFFLINE_ARGUMENTS, LEAN], "window": [900, 640]}
    browser |= json.loads(os.environ.get("AUTORDLE_TEST_BROWSER", "{}"))
    totals = Counter[str]()
    with tempfile.TemporaryDirectory() as home:
        os.environ["AUTORDLE_HOME"] = home
        with Bot({"browser": browser}) as bot:
            for seed in range(first, first + games):
                with PracticeServer(21000 + seed) as server:  # On a port of its own, the page has nothing stored.
                    verdict, record = play(bot, server, seed)
                print(seed, verdict, record, flush=True)
                totals.update([verdict, *record])
    print(dict(sorted(totals.items())))
    thieves = sum(count for event, count in totals.items() if event.startswith("fault"))
    sys.exit(thieves < games or totals["won"] < 0.98 * games or any(event.startswith("forbidden") for event in totals))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
