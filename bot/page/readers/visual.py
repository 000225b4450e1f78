"""The reader that needs no selectors. It gives a reading only when the tiles have settled and one meaning fits."""

from collections.abc import Iterator

from autordle.bot.page.look import Cell, Colour, Look
from autordle.bot.page.readers.palette import hue_name, meanings
from autordle.bot.page.readers.tiles import boards_of
from autordle.bot.page.state import Ready, Unreadable
from autordle.configs.rules import Rules
from autordle.solvers.history import History, clues_of, unsolved
from autordle.solvers.lexicon import lexicon_for
from autordle.wordlists import WORD_LENGTH

_SETTLE_SECONDS = 0.08
# Where black may look like typed, a row with uncoloured tiles could also be half revealed. Only stillness tells.
_FIRST_PLAIN_SECONDS = 2.5
_PLAIN_SECONDS = 1.0

_Grids = list[list[list[Cell]]]


class VisualReader:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._last: list[list[Cell]] = []
        self._since = 0.0
        self._unplayed: set[Colour] = set()
        """The colours of empty and half-typed rows."""
        self._black: set[Colour] = set()
        self._black_is_plain = False

    def read(self, look: Look, known: History, now: float) -> Ready | Unreadable | None:
        """What the boards say, or `None` while they are between two states."""
        grids, rules = look.grids, self.rules
        # Empty tiles are left out, as one may be a cursor that blinks.
        lettered = [[cell for cell in row if cell[0] != " "] for row in _rows(grids)]
        if lettered != self._last or look.moving:
            self._last, self._since = lettered, now
        still = now - self._since
        if (len(grids), len(grids[0])) != (rules.boards, rules.guesses):
            return Unreadable(
                f"the page shows {len(grids)} board(s) of {len(grids[0])} rows "
                f"and {rules.title} has {rules.boards} of {rules.guesses}"
            )
        if still < _SETTLE_SECONDS:
            return None
        self._unplayed |= {colour for row in _rows(grids) if not _is_full(row) for _, _, colour in row} - self._black
        candidates = [look.model_copy(update={"boards": boards}) for boards in self._interpretations(grids)]
        readings = [(one.boards, ready) for one in candidates if (ready := boards_of(one, rules, known))]
        fitting = {ready.history: (boards, ready) for boards, ready in readings if self._fits(ready.history)}
        if len(fitting) > 1:
            return Unreadable("the tiles' colours are unfamiliar and can be read in more than one way")
        if not candidates:
            return Unreadable("the tiles' colours are too many, or disagree with their labels")
        if not fitting:
            return Unreadable("no known word fits the tiles' colours") if readings else None
        [(history, (boards, ready))] = fitting.items()
        played = [tiles for board in boards for tiles in board[len(known) : len(history)]]
        if any("p" in tiles[1::2] for tiles in played):
            if still < (_PLAIN_SECONDS if self._black_is_plain else _FIRST_PLAIN_SECONDS):
                return None
            self._black_is_plain = True
        self._learn_black(grids, boards, len(history))
        return ready

    def _interpretations(self, grids: _Grids) -> Iterator[list[list[str]]]:
        lettered = [cell for row in _rows(grids) if _is_full(row) for cell in row]
        for _, hint, colour in lettered:
            if {hint, {"green": "g", "yellow": "y"}.get(hue_name(colour))} in ({"g", "y"}, {"b", "g"}, {"b", "y"}):
                return
        names = {
            hue_name(colour) for _, hint, colour in lettered if colour not in self._unplayed and not hint.islower()
        }
        last = max((number for board in grids for number, row in enumerate(board) if _has_letters(row)), default=0)
        for meaning in meanings(names):
            if self._agrees_with_classes(lettered, meaning):
                boards = [[self._states(row, meaning) for row in board] for board in grids]
                yield self._with_last_row_left_open(boards, grids, last)

    def _agrees_with_classes(self, cells: list[Cell], meaning: dict[str, str]) -> bool:
        """Class names are believed about unusual colours only."""
        return all(
            meaning[name] == hint.lower()
            for _, hint, colour in cells
            if hint in ("G", "Y", "B") and (name := hue_name(colour)) in meaning.keys() - {"grey", "green", "yellow"}
        )

    def _states(self, row: list[Cell], meaning: dict[str, str]) -> str:
        tiles = ""
        for letter, hint, colour in row:
            if letter == " ":
                state = " "
            elif not _is_full(row):
                state = "t"
            elif hint.islower():
                state = hint
            elif colour in self._unplayed or hue_name(colour) == "grey":
                unplayed = "t" if self._black and not self._black_is_plain else "p"
                state = hint.lower() or (unplayed if colour in self._unplayed else "b")
            else:
                state = meaning[hue_name(colour)]
            tiles += letter + state
        return tiles.ljust(2 * WORD_LENGTH)

    def _with_last_row_left_open(self, boards: list[list[str]], grids: _Grids, last: int) -> list[list[str]]:
        """A last row that is all one new dull colour may be black, or the page's way to mark a typed word."""
        cells = [cell for board in grids if _is_full(board[last]) for cell in board[last]]
        sure = any(hint or colour in self._black for _, hint, colour in cells)
        if not sure and {state for board in boards for state in board[last][1::2].strip()} == {"b"}:
            for board in boards:
                board[last] = "".join(letter + ("p" if letter != " " else " ") for letter in board[last][0::2])
        return boards

    def _learn_black(self, grids: _Grids, boards: list[list[str]], rows: int) -> None:
        for grid, board in zip(grids, boards, strict=True):
            for cells, tiles in zip(grid[:rows], board, strict=False):
                pairs = zip(cells, tiles[1::2], strict=False)
                self._black |= {colour for (_, _, colour), state in pairs if state == "b"} - self._unplayed
        self._black_is_plain &= not self._black

    def _fits(self, history: History) -> bool:
        dictionary = lexicon_for(self.rules).dictionary
        return all(len(dictionary.fitting(clues_of(history, board))) for board in unsolved(history, self.rules))


def _rows(grids: _Grids) -> Iterator[list[Cell]]:
    return (row for board in grids for row in board if row)


def _has_letters(row: list[Cell]) -> bool:
    return any(letter != " " for letter, _, _ in row)


def _is_full(row: list[Cell]) -> bool:
    return bool(row) and all(letter != " " for letter, _, _ in row)
