"""What the web page costs: `python benchmarks/app_budget.py`.

A hint for a position that the server has not seen must take at most a third of the time of the same `assist` command,
and the server must stay under 400 MB through 1,000 requests of every kind. The database starts with a year of games.
Times are by the clock. Windows gives no peak memory, so this does not run there.
"""

import io
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import requests
from PIL import Image

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.records import PlayerResult
from autordle.bot.core.share import share_text
from autordle.bot.core.slot import Slot, Source
from autordle.bot.inputs.rows import as_typed
from autordle.bot.store import Store
from autordle.configs.rules import Rules, games, rules_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Referee, deal
from autordle.wordlists import load

MOST_RATIO, MOST_MEGABYTES, REQUESTS, POSITIONS = 1 / 3, 400, 1000, 12
COMMAND = [sys.executable, "-P", "-m", "autordle.bot"]
PICTURE = Path(__file__).parents[1] / "tests/bot/inputs/pictures/quordle-light.png"
GAMES = ("wordle", "quordle", "octordle")
PHONE_SCREEN = (1290, 2796)


class Client(requests.Session):
    def __init__(self, address: str) -> None:
        super().__init__()
        self.trust_env, self.address, self.base, self.count = False, address, address.partition("/?")[0], 0
        self.headers["Origin"] = self.base
        self.get(address)

    def ask(self, path: str, **sent: Any) -> requests.Response:
        self.count += 1
        response = self.request("POST" if sent else "GET", self.base + path, **sent)
        assert response.ok, response.text
        return response


@contextmanager
def serving() -> Iterator[tuple[Client, int]]:
    """Yield a client of a new server with a data folder of its own, and the server's process id."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as kernels:
        os.environ["AUTORDLE_HOME"] = home
        os.environ.setdefault("NUMBA_CACHE_DIR", kernels)
        subprocess.run([*COMMAND, "bench", "quordle", "--sample", "1"], check=True, capture_output=True)
        arguments = [*COMMAND, "app", "--no-open", "--port", "0"]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                yield Client(server.stdout.readline().strip()), server.pid
            finally:
                server.terminate()


def played(rules: Rules, chance: random.Random, misses: int, *, to_the_end: bool = False) -> Game:
    """Return a game of some random words, and then perhaps its answers."""
    puzzle = deal(rules, chance)
    referee = Referee(rules, puzzle)
    words = [word for word in chance.sample(load("classic_answers"), 20) if word not in puzzle.answers][:misses]
    for word in [*words, *(puzzle.answers if to_the_end else ())][: rules.guesses - rules.prefilled]:
        referee.submit(word)
    return Game(rules, referee.read())


def entry_of(game: Game, day: date) -> dict[str, object]:
    return {"game": game.rules.game, "mode": game.rules.mode, "day": str(day), "rows": as_typed(game.history)}


def store_a_year(chance: random.Random) -> None:
    """Store each day's three games as the bot's, as the user's, and as the results of eight friends."""
    with closing(Store()) as store:
        for rules in map(rules_for, GAMES):
            for day in (date.today() - timedelta(back) for back in range(1, 366)):
                game = played(rules, chance, 3, to_the_end=True)
                store.save(Slot(rules, Source.DAILY, day), Outcome(game, day=day, player="bot"))
                store.save(Slot(rules, Source.ASSIST, day), Outcome(game, day=day, player="person"))
                store.add_results(PlayerResult(f"Friend {one}", rules, day, (*game.solved_at,)) for one in range(8))


def hint_times(client: Client, rules: Rules, chance: random.Random) -> Iterator[tuple[float, float]]:
    """Yield the seconds of the page and of the command for new positions. The first only warms the server."""
    for place in range(POSITIONS + 1):
        game, step = played(rules, chance, 1 + place % 3), 1 + place % 4
        rows = [f"{word}:{','.join(colours)}" for word, colours in as_typed(game.history)]
        began = time.perf_counter()
        client.ask("/enter", json=entry_of(game, date.today()) | {"hint": step})
        between = time.perf_counter()
        subprocess.run([*COMMAND, "assist", rules.game, *rows, "--hint", str(step)], check=True, capture_output=True)
        if place:
            yield between - began, time.perf_counter() - between


def use_everything(client: Client, chance: random.Random) -> None:
    """Go through the modes again and again, each time on an earlier day, and visit every screen."""
    screen, picture = Image.new("RGB", PHONE_SCREEN, "white"), io.BytesIO()
    with Image.open(PICTURE) as small:
        screen.paste(small.resize((screen.width, screen.width * small.height // small.width)), (0, 300))
    screen.save(picture, "PNG")
    modes, turn = [rules for modes in games().values() for rules in modes.values()], 0
    client.count = 0
    while client.count < REQUESTS:
        rules, day = modes[turn % len(modes)], date.today() - timedelta(turn // len(modes))
        entry = entry_of(played(rules, chance, 2), day)
        for wanted in ({"hint": 1}, {"hint": 2}, {"hint": 3}, {"hint": 4}, {"advice": True}):
            client.ask("/enter", json=entry | wanted)
        finished = played(rules, chance, 2, to_the_end=True)
        for path in ("/enter", "/grade"):
            client.ask(path, json=entry_of(finished, day))
        client.ask("/pictures", files={"files": ("screen.png", picture.getvalue())})
        share = share_text(played(rules_for("wordle"), chance, 3, to_the_end=True), rules_for("wordle").number_on(day))
        client.ask("/import", files={"files": ("chat.txt", share)}, data={"name": f"Player {turn % 8}"})
        for path in ("/", "/game", *(() if turn % 10 else ("/standings", "/history"))):
            client.ask(path)
        turn += 1


def main() -> None:
    chance, failed = random.Random(1), False
    with serving() as (client, server):
        store_a_year(chance)
        for name in GAMES:
            times = [*hint_times(client, rules_for(name), chance)]
            ratios = [page / command for page, command in times]
            page, command = map(statistics.median, zip(*times, strict=True))
            print(f"{name}: a hint takes {page:.2f} s and the command {command:.2f} s; ", end="")
            print(f"the ratio is {statistics.median(ratios):.2f}, and at most {max(ratios):.2f}", flush=True)
            failed |= statistics.median(ratios) > MOST_RATIO
        use_everything(client, chance)
        os.kill(server, signal.SIGTERM)
        megabytes = os.wait4(server, 0)[2].ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    print(f"The server's memory peaked at {megabytes:.0f} MB through {client.count:,} further requests.")
    sys.exit(failed or megabytes >= MOST_MEGABYTES)


if __name__ == "__main__":
    main()
