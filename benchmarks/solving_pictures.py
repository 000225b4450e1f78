"""Draws the pictures of the manual's page "How it solves": `python benchmarks/solving_pictures.py FOLDER`."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from autordle.solvers import Solver, feedback
from autordle.solvers.history import Row
from autordle.solvers.loop import play
from autordle.solvers.referee import Puzzle, Referee
from autordle.solvers.splits import splits

HISTORY = (Row("salet", ("gbyyg", "gybbg")),)
WIDTH = 760
INK, PALE, MARKED = "#1f2328", "#eef1f4", "#ffd8a8"
TILES = {"g": ("#2f7d32", "#ffffff"), "y": ("#f2c94c", INK), "b": ("#57606a", "#ffffff")}
"""By colour: a tile's fill and its letter's."""


def solver(strategy: str = "best", *openers: str) -> Solver:
    return Solver("dordle", words="classic", strategy=strategy, opener=[HISTORY[0].guess, *openers])


def words_on(board: int) -> list[str]:
    return [word for word, _ in solver().candidates(HISTORY, board)]


def groups(guess: str, board: int) -> dict[str, list[str]]:
    """Return the board's words by the colours that `guess` would get from them."""
    found = defaultdict(list)
    for word in words_on(board):
        found[feedback(guess, word)].append(word)
    return found


def guesses_to_go(player: Solver) -> dict[tuple[str, str], int]:
    """Play every deal that fits the position. Return how many more guesses each took."""
    deals = [(first, second) for first in words_on(0) for second in words_on(1)]
    games = [play(player.rules, Referee(player.rules, Puzzle(deal)), player) for deal in deals]
    return {deal: len(game.guesses) - len(HISTORY) for deal, game in zip(deals, games, strict=True)}


def text(x: int, y: int, words: str, *, anchor: str = "start", bold: bool = False, fill: str = INK) -> str:
    weight = ' font-weight="bold"' if bold else ""
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{fill}"{weight}>{words}</text>'


def box(x: int, y: int, width: int, height: int, fill: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="4" fill="{fill}"/>'


def picture(height: int, shapes: list[str]) -> str:
    """Return an SVG file. It has a background of its own, so that it reads the same on a dark page."""
    size = f'width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="Helvetica, Arial, sans-serif" font-size="15">'
    return "\n".join([head, box(0, 0, WIDTH, height, "#ffffff"), *shapes, "</svg>\n"])


def group_shapes(guess: str, board: int, left: int) -> Iterator[str]:
    position = solver().position(HISTORY)
    bits = splits(position)[board].information[position.dictionary.index[guess]]
    yield text(left, 32, f"{guess.upper()} on board {board + 1}: {bits:.3f} bits", bold=True)
    for row, (colours, words) in enumerate(groups(guess, board).items()):
        top = 48 + 44 * row
        yield box(left, top, 350, 38, MARKED if len(words) > 1 else PALE)
        for place, (letter, colour) in enumerate(zip(guess.upper(), colours, strict=True)):
            fill, ink = TILES[colour]
            yield box(left + 5 + 30 * place, top + 5, 28, 28, fill)
            yield text(left + 19 + 30 * place, top + 24, letter, anchor="middle", bold=True, fill=ink)
        yield text(left + 168, top + 24, ", ".join(words).upper())
        yield text(left + 340, top + 24, f"{len(words)}/{len(words_on(board))}", anchor="end")


def deal_shapes(guess: str, left: int) -> Iterator[str]:
    taken, rows, columns = guesses_to_go(solver("best", guess)), words_on(0), words_on(1)
    total, fewest = sum(taken.values()), min(taken.values())
    yield text(left, 32, f"{guess.upper()}: {total} guesses in {len(taken)} deals", bold=True)
    yield '<g font-size="13">'
    for column, second in enumerate(columns):
        yield text(left + 85 + 59 * column, 62, second.upper(), anchor="middle")
    for row, first in enumerate(rows):
        yield text(left, 94 + 38 * row, first.upper())
    yield "</g>"
    for (first, second), count in taken.items():
        x, y = left + 57 + 59 * columns.index(second), 72 + 38 * rows.index(first)
        yield box(x, y, 56, 35, MARKED if count > fewest else PALE)
        yield text(x + 28, y + 23, str(count), anchor="middle", bold=count > fewest)


def pictures() -> dict[str, str]:
    """Return each picture by the name of its file."""
    greedy, searched = (solver(name).next_guess(HISTORY) for name in ("weighted", "best"))
    return {
        "groups.svg": picture(238, [*group_shapes(greedy, 0, 20), *group_shapes(greedy, 1, 390)]),
        "deals.svg": picture(203, [*deal_shapes(greedy, 20), *deal_shapes(searched, 390)]),
    }


def main() -> None:
    for name, drawing in pictures().items():
        Path(sys.argv[1], name).write_text(drawing, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
