"""Rebuild `book.json`: `python -m autordle.solvers.build_book [TEXT ...]`.

With TEXT, such as "16 boards", only the pages whose names start with it are rebuilt.
All of them take about 110 minutes of CPU.
"""

import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from multiprocessing import Pool
from pathlib import Path

import numpy as np

from autordle.configs.rules import games
from autordle.solvers import Solver
from autordle.solvers.book import FALLBACK_OPENER, OWN_BANKS, Page, page_name, pages
from autordle.solvers.colours import SOLVED, colours_of
from autordle.solvers.history import History, Row
from autordle.solvers.referee import Puzzle, Referee
from autordle.solvers.solver import OBJECTIVES
from autordle.solvers.strategies.best import Best
from autordle.wordlists import load

OPENERS_RANKED = 16
EFFORT = 4
"""For ranking openers. The replies are those of the usual effort."""
FINALS = ((8, 200), (4, 500), (2, 1000))
"""On several boards, round by round: the openers still in, and the deals that each is tried on."""
FULLY_TRIED_BOARDS = 8
"""A game of more boards gets fewer deals, so that its opener is tried on the same number of boards in all."""


def solvers() -> Iterator[Callable[[], Solver]]:
    """Yield a solver for each page: every objective, order of boards and bank of words that the games' modes have."""
    for rules in (rules for modes in games().values() for rules in modes.values() if rules.boards > 1):
        if rules.words in OWN_BANKS:
            yield partial(Solver, rules)
        elif rules.sequence:
            yield partial(Solver, rules, words="classic")
        elif rules.mode == "daily":
            yield from (partial(Solver, rules, words="classic", objective=objective) for objective in OBJECTIVES)
    for hard in (False, True):
        yield partial(Solver, hard=hard)
        yield partial(Solver, past_answers=load("past_answers"), hard=hard)
        yield partial(Solver, words="classic", hard=hard)


def replies(solver: Solver, opener: str) -> dict[str, str]:
    dictionary = solver.lexicon.dictionary
    colourings = sorted({colours_of(code) for code in np.unique(dictionary.codes_for_guess(opener))} - {SOLVED})
    return {
        colours: dictionary.words[Best().search(solver.position((Row(opener, (colours,)),)))] for colours in colourings
    }


def deals_for(solver: Solver, opener: str, count: int) -> Iterator[Puzzle]:
    """Deals in which each board shows the opener's colourings in proportion, which takes out most of the luck."""
    board, dictionary = solver.position(()).likely[0], solver.lexicon.dictionary
    codes = dictionary.codes_for_guess(opener)[board.words]
    order = np.lexsort((codes, np.bincount(codes, board.chances)[codes]))
    rng = np.random.default_rng(count)
    points = np.array([rng.permutation(count) + rng.random() for _ in range(solver.rules.boards)]) / count
    picks = np.searchsorted(board.chances[order].cumsum(), points.T).clip(max=len(board) - 1)
    for words in board.words[order][picks]:
        yield Puzzle(tuple(dictionary.words[word] for word in words))


def opener_on_several(solver: Solver, ranked: list[str]) -> str:
    """Rollouts play the second guess greedily, which misjudges close openers. Here the search itself plays it."""

    @cache
    def cost_after(history: History) -> float:
        position = solver.position(history)
        return Best().costs(replace(position, seed=1), [Best().search(position)])[0]

    totals, boards = dict.fromkeys(ranked, 0.0), solver.rules.boards
    for kept, count in FINALS:
        totals = {opener: totals[opener] for opener in sorted(totals, key=totals.__getitem__)[:kept]}
        for opener in totals:
            for puzzle in deals_for(solver, opener, count * min(boards, FULLY_TRIED_BOARDS) // boards):
                totals[opener] += cost_after(Referee(solver.rules, replace(puzzle, prefilled=(opener,))).read())
    return min(totals, key=totals.__getitem__)


def page_for(make: Callable[[], Solver]) -> tuple[str, Page]:
    solver = make()
    start = replace(solver.position(()), effort=EFFORT)
    name = page_name(start)
    ranked = [start.dictionary.words[word] for word, _ in Best().rank(start, OPENERS_RANKED)]
    if solver.rules.boards > 1:
        return name, Page(opener=opener_on_several(solver, ranked), replies={})
    costs = Best().costs(start, [start.dictionary.index[word] for word in ranked])  # These count the risk of losing.
    opener = ranked[int(np.argmin(costs))]
    # Many people open with SALET whatever we advise, and `assist` should answer them at once too.
    return name, Page(
        opener=opener, replies={word: replies(solver, word) for word in sorted({opener, FALLBACK_OPENER})}
    )


def main(*starts: str) -> None:
    wanted = [make for make in solvers() if page_name(make().position(())).startswith(starts or "")]
    with Pool() as pool:
        book = pages() | dict(pool.map(page_for, wanted, chunksize=1))
    lines = [f"  {json.dumps(name)}: {json.dumps(page)}" for name, page in book.items()]
    Path(__file__).with_name("book.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
