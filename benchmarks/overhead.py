"""What the bot adds to a page's own time: `python benchmarks/overhead.py [GAMES] [GAME=URL ...]`.

The page itself stamps the first key and the last change to a tile. Without a URL the practice pages are used.
"""

import statistics
import sys

from autordle.bot import Bot
from autordle.bot.browser.launch import OFFLINE_ARGUMENTS
from autordle.bot.core.options import Where
from autordle.bot.page.live.documents import Documents
from autordle.bot.page.opening import open_page
from autordle.bot.play.request import Request
from autordle.bot.practice.server import PracticeServer
from autordle.configs.loader import load_config
from autordle.solvers import Solver
from autordle.solvers.loop import play

STAMPS = """
window.stamps = {enters: [], reveals: []};
addEventListener("keydown", (event) => {
  stamps.first ??= performance.now();
  if (event.key === "Enter") stamps.enters.push(performance.now());
}, true);
new MutationObserver(() => {
  if (stamps.enters.length) stamps.reveals[stamps.enters.length - 1] = performance.now();
}).observe(document.body, {subtree: true, attributeFilter: ["data-state", "aria-label", "class", "style"]});
"""
# Wordle's own time runs from each Enter until that row's last tile stops moving. For the game's last row it runs until
# that tile has its colour.
FLIPS = """
window.flips = [];
new MutationObserver((changes) => {
  for (const {target, oldValue} of changes) {
    const fifth = target.getAttribute("aria-label")?.startsWith("5th");
    if (fifth && oldValue === "flip-in") stamps.last = performance.now();
    if (fifth && oldValue === "flip-out") flips.push(performance.now());
  }
}).observe(document.body, {subtree: true, attributeFilter: ["data-animation"], attributeOldValue: true});
"""


def measure(game: str, url: str) -> float:
    """For Wordle, total time over reveal time; for the others, seconds a guess."""
    bot, solver = Bot({"browser": {"arguments": OFFLINE_ARGUMENTS}}, headless=True), Solver(game)
    solver.warm_up()
    with bot.table(Request((solver.rules.game,), solver.rules.mode, Where(url=url))) as table:
        open_page(table)
        table.wait(lambda _: False, 1.5)  # let the opening dialogs come and go
        assert isinstance(table.driver.window, Documents)
        run = table.driver.window.tab.run
        run(STAMPS + FLIPS)
        rows = len(play(solver.rules, table, solver).history)
        stamps, flips = run("return [stamps, flips]")
    if game != "wordle":
        return float(stamps["reveals"][-1] - stamps["first"]) / 1000 / rows
    ends = [*flips[: rows - 1], stamps["last"]]
    reveal = sum(end - enter for enter, end in zip(stamps["enters"], ends, strict=True))
    return float((stamps["last"] - stamps["first"]) / reveal)


def main(count: str = "5", *addresses: str) -> None:
    given = dict(address.split("=", 1) for address in addresses)
    with PracticeServer() as server:
        for game in given or ("wordle", "quordle", "octordle"):
            route = load_config().sites[game].modes["daily"]
            urls = [given.get(game) or server.url(game, route, seed=seed) for seed in range(int(count))]
            figures = [measure(game, url) for url in urls]
            unit = "times the reveal" if game == "wordle" else "s a guess"
            print(f"{game}: mean {statistics.mean(figures):.3f}, worst {max(figures):.3f} {unit}")


if __name__ == "__main__":
    main(*sys.argv[1:])
