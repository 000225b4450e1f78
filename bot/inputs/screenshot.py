"""Reads a game from a user's screenshots: its words, its colours, and the rows that only a person can settle.

Nothing here prints or prompts. A caller shows each doubt, and reads again with the row that the person then gives.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, zip_longest
from typing import NamedTuple

from autordle.bot.inputs.colours import BoardColours, history_of, parse_row, split_by_board
from autordle.bot.inputs.picture_colours import grids_of, last_row_is_entered
from autordle.bot.inputs.picture_file import PictureFile, load_picture
from autordle.bot.inputs.picture_words import Letters, PicturedRow, agrees, settled
from autordle.bot.inputs.rows import every_board_has_a_word, history_of_grids
from autordle.bot.inputs.share_text import grids_are_complete
from autordle.bot.vision.alphabet import UNSEEN
from autordle.bot.vision.boards import Board, find_boards
from autordle.bot.vision.letter_rows import LetterRow
from autordle.configs.errors import InputError
from autordle.configs.rules import ANY_THEME
from autordle.solvers import Solver
from autordle.solvers.colours import SOLVED
from autordle.solvers.history import History
from autordle.wordlists import WORD_LENGTH

_HIDDEN = UNSEEN * WORD_LENGTH

_Band = dict[int, BoardColours]
"""The colours of boards that stand side by side, by their places from the left."""


class TooManyBoardsError(InputError):
    """The pictures are of a game with more boards."""


class GivenRow(NamedTuple):
    """What a person says of one row: its word and, if they are covered, its colours as they would be typed."""

    guess: str
    colours: str = ""


@dataclass(frozen=True)
class PicturedGame:
    """What was read from the screenshots of one game."""

    rows: tuple[PicturedRow, ...]
    fault: InputError | None = None
    """Why the rows are not the whole game, which no given row would mend."""

    @property
    def grids(self) -> list[BoardColours]:
        return [[*filter(None, board)] for board in zip(*(row.colours for row in self.rows), strict=True)]

    @property
    def first_doubt(self) -> tuple[int, PicturedRow] | None:
        """The first row that a person must give, with its number from 1."""
        doubts = ((number, row) for number, row in enumerate(self.rows, 1) if row.doubt)
        return None if self.fault else next(doubts, None)

    def history(self, solver: Solver) -> History:
        """Return the rows, of which none may be in doubt. Raise any `fault`, or if a board is left with no word."""
        if self.fault:
            raise self.fault
        assert not self.first_doubt
        return history_of_grids(solver, [row.guess for row in self.rows], self.grids)


class _Shot(NamedTuple):
    """The boards of one picture, without a last row that was typed but not entered."""

    name: str
    boards: list[Board]
    has_typed_row: bool
    may_end_in_typed_row: bool

    @property
    def rows(self) -> tuple[LetterRow, ...]:
        """The rows of the longest board."""
        return max((board.rows for board in self.boards), key=len)


class Screenshots:
    """Holds the boards that were found in the pictures of one game, so that each reading of them is quick.

    Each picture continues the one before, and boards in their overlap are counted once. Raise `InputError` if a picture
    cannot be decoded, shows no board, or shows other words than the rest.
    """

    def __init__(self, files: Sequence[PictureFile], solver: Solver, theme: str = ANY_THEME) -> None:
        self._solver, self._rules, self._theme = solver, solver.rules, theme
        self.names = " and ".join(file.name for file in files)
        self._shots = [self._shot_of(file) for file in files]
        for one, other in combinations(self._shots, 2):
            if not all(map(LetterRow.has_same_word, one.rows, other.rows)):
                raise InputError(
                    f"The boards in {one.name} and {other.name} do not begin with the same words",
                    fix="zoom out until each board is whole in some picture",
                )
        boards = [board for shot in self._shots for board in shot.boards]
        self._letters = [
            Letters([row for row in rows if row]) for rows in zip_longest(*(board.rows for board in boards))
        ]

    def read(self, guesses: Sequence[str] = (), given: Mapping[int, GivenRow] | None = None) -> PicturedGame:
        """Return the game. `guesses` are all of its words or none, and `given` are single rows, counted from 1.

        Raise `InputError` if what was given is not what the pictures show, or if their colours are uncertain.
        """
        given = {**{number: GivenRow(guess) for number, guess in enumerate(guesses, 1)}, **(given or {})}
        above, letters = self._rows_to_read(guesses, given)
        words = self._checked_words(letters, given)
        sure = [word if word in self._solver.lexicon.dictionary.index else _HIDDEN for word in words]
        grids = [[_HIDDEN] * above + grid[: len(words) - above] for grid in self._grids(sure[above:])]
        rows = [
            self._with_given_colours(PicturedRow(*row), number, given)
            for number, row in enumerate(history_of(words, grids), 1)
        ]
        if not guesses:
            rows = self._with_doubts_at_ends(rows, above, given)
        unread = [None if number in given else one for number, one in enumerate(letters, 1)]
        game = PicturedGame(tuple(settled(rows, unread, self._solver.lexicon.dictionary)))
        return replace(game, fault=self._fault_of(game, has_all_guesses=bool(guesses)))

    def _shot_of(self, file: PictureFile) -> _Shot:
        if not (boards := find_boards(load_picture(file), self._rules)):
            raise InputError(
                f"{file.name} shows no board with a whole row of letters",
                fix="give a screenshot with no dialog open or, for a shared grid, the guesses and its share text",
            )
        seen = [replace(one, rows=one.rows if one.rows[-1].colours else one.rows[:-1]) for one in boards]
        if last_row_is_entered(seen) is False:
            boards = seen  # No hidden row can follow one that is only typed.
        is_entered = last_row_is_entered(boards)
        if is_entered is False:
            count = max(len(board.rows) for board in boards) - 1
            if not count:
                raise InputError(f"Row 1 in {file.name} has no colours yet", fix="enter it, and take the picture again")
            boards = [replace(board, rows=board.rows[:count]) for board in boards]
        return _Shot(file.name, boards, is_entered is False, is_entered is None)

    @property
    def _has_top(self) -> bool:
        return any(board.has_top for shot in self._shots for board in shot.boards)

    @property
    def _may_go_on_below(self) -> bool:
        """Whether no open board shows an empty row at its end. A single board is often cropped to its played rows."""
        boards = (board for shot in self._shots for board in shot.boards if len(board.rows) == len(self._letters))
        ends = [board.has_bottom for board in boards if board.is_open]
        has_typed_row = self._may_end_in_typed_row or any(shot.has_typed_row for shot in self._shots)
        return self._rules.boards > 1 and bool(ends) and not (any(ends) or has_typed_row)

    @property
    def _may_end_in_typed_row(self) -> bool:
        return any(shot.may_end_in_typed_row for shot in self._shots if len(shot.rows) == len(self._letters))

    def _rows_to_read(self, guesses: Sequence[str], given: Mapping[int, GivenRow]) -> tuple[int, list[Letters]]:
        """Return how many of the game's rows lie unseen above the picture's first, and the letters of every row."""
        letters, above = self._letters, 0
        is_counted = any(board.is_counted for shot in self._shots for board in shot.boards)
        # A row can be hidden without a trace, so all the guesses are believed wherever the board has room for them.
        if not self._has_top or (guesses and not is_counted):
            # With all the guesses, their number says how many rows are unseen. Single rows are matched by their words.
            most = len(guesses) - len(letters) if guesses else self._rules.guesses
            while above < most and above + 1 in given and not letters[0].allow(given[above + 1].guess):
                above += 1
        if guesses and len(guesses) == above + len(letters) - 1 and self._may_end_in_typed_row:
            letters = letters[:-1]
        shown = above + len(letters)
        if len(guesses) > shown and any(shot.has_typed_row for shot in self._shots):
            raise InputError(
                f"Row {shown + 1} in {self.names} has no colours yet", fix="enter it, or leave that guess out"
            )
        if guesses and len(guesses) != shown:
            raise InputError(
                f"{self.names} shows {len(letters)} row(s) and {len(guesses)} guess(es) were given",
                fix="give them all or none, and check that no row is cut off or under a dialog",
            )
        if max(given, default=0) > shown or shown > self._rules.guesses:
            raise InputError(
                f"{self.names} shows {len(letters)} row(s), which row {max(given)} does not fit", fix="check its number"
            )
        return above, [Letters([])] * above + letters

    def _checked_words(self, letters: Sequence[Letters], given: Mapping[int, GivenRow]) -> list[str]:
        """Return each row's given word, or else its letters. Raise `InputError` if a given word is not the row's."""
        for number, row in sorted(given.items()):
            if not letters[number - 1].allow(row.guess):
                raise InputError(
                    f"The letters in {self.names} are not those of the guesses, as row {number} reads "
                    f"{letters[number - 1].text.upper()} and not {row.guess.upper()}",
                    fix="check the words and their order",
                )
        return [given[number].guess if number in given else one.text for number, one in enumerate(letters, 1)]

    def _with_given_colours(self, row: PicturedRow, number: int, given: Mapping[int, GivenRow]) -> PicturedRow:
        if number not in given or not given[number].colours:
            return row
        shown = [board for board, entry in enumerate(row.colours) if entry]
        _, colours = parse_row(row.guess, split_by_board(given[number].colours), number, len(row.colours), shown)
        if not all(agrees(seen, typed) for seen, typed in zip(row.colours, colours, strict=True) if seen and typed):
            raise InputError(f"Row {number} in {self.names} has other colours than those given", fix="check them")
        return replace(row, colours=colours)

    def _with_doubts_at_ends(
        self, rows: list[PicturedRow], above: int, given: Mapping[int, GivenRow]
    ) -> list[PicturedRow]:
        """Put a doubt on the first row that shows if there may be one before it, and on the last if it may be typed."""
        rows = [*rows]
        if self._may_end_in_typed_row and len(rows) not in given:
            is_hidden = rows[-1].guess == _HIDDEN
            doubt = "is covered or cut off" if is_hidden else "has no colour, and may be typed but not entered"
            rows[-1] = replace(rows[-1], doubt=doubt, may_be_unplayed=True)
        if not self._has_top and above + 1 not in given:
            top = self._letters[0].text
            doubt = "is covered or cut off" if top == _HIDDEN else f"may be cut off or hidden, above {top.upper()}"
            rows[above] = replace(rows[above], doubt=doubt)
        return rows

    def _grids(self, words: Sequence[str]) -> list[BoardColours]:
        """Return the colours of the boards in reading order. `words` are `_HIDDEN` where they are not sure."""
        boards, fits = [board for shot in self._shots for board in shot.boards], partial(_leaves_words, self._solver)
        grids = iter(grids_of(self.names, boards, words, fits, self._rules.game, self._theme))
        bands: list[_Band] = []
        for shot in self._shots:
            bands = _joined(bands, _bands_of(shot.boards, [next(grids) for _ in shot.boards]))
        return [band[place] for band in bands for place in sorted(band)]

    def _fault_of(self, game: PicturedGame, *, has_all_guesses: bool) -> InputError | None:
        """Return an error unless these are all of the game's boards, each with all of its rows."""
        rules, grids, turns = self._rules, game.grids, len(game.rows)
        if len(grids) > rules.boards:
            return TooManyBoardsError(
                f"There are {len(grids)} boards in {self.names} and {rules.title} has {rules.boards}",
                fix="name the game",
            )
        if not grids_are_complete(grids, rules, turns):
            whole = sum(len(grid) == turns or grid[-1] == SOLVED for grid in grids)
            return InputError(
                f"Only {whole} of {rules.title}'s {rules.boards} boards are whole in {self.names}, "
                "and the rest are cut off or covered",
                fix="check the game, zoom out, or give a picture of each part of the page",
            )
        if not has_all_guesses and self._may_go_on_below:
            return InputError(
                f"The boards in {self.names} are cut off or covered below row {turns}",
                fix="zoom out, or give all the guesses if that row is the last",
            )
        return None


def _leaves_words(solver: Solver, history: History) -> bool:
    """Return whether the rows that show in full leave a word on every board."""
    whole = tuple(row for row in history if UNSEEN not in "".join([row.guess, *filter(None, row.colours)]))
    return not whole or every_board_has_a_word(solver, whole)


def _bands_of(boards: Sequence[Board], grids: Sequence[BoardColours]) -> list[_Band]:
    """Group one picture's boards into bands, from the top."""
    left = min(board.rows[0].x for board in boards)
    bands: dict[float, _Band] = {}
    for board, grid in zip(boards, grids, strict=True):
        first = board.rows[0]
        y = next((y for y in bands if abs(y - first.y) < first.letter_height), first.y)
        bands.setdefault(y, {})[round((first.x - left) / (WORD_LENGTH * first.pitch))] = grid
    return [band for _, band in sorted(bands.items())]


def _joined(bands: list[_Band], later: list[_Band]) -> list[_Band]:
    """Return the bands of two pictures. One that ends the first and begins the second is kept in its fuller form."""

    def seen(grid: BoardColours) -> int:
        return sum(UNSEEN not in row for row in grid)

    def is_same(band: _Band, other: _Band) -> bool:
        pairs = (pair for at in band.keys() & other.keys() for pair in zip(band[at], other[at], strict=False))
        return all(one == counterpart for one, counterpart in pairs if UNSEEN not in one + counterpart)

    counts = range(min(len(bands), len(later)) + 1)
    overlap = max(count for count in counts if all(map(is_same, bands[len(bands) - count :], later)))
    shared = [
        {at: max(band.get(at, []), other.get(at, []), key=seen) for at in band | other}
        for band, other in zip(bands[len(bands) - overlap :], later, strict=False)
    ]
    return [*bands[: len(bands) - overlap], *shared, *later[overlap:]]
