"""The reader that needs no selectors. It gives a reading only when the tiles have settled and one meaning fits."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from autordle.bot.core.errors import PageError
from autordle.bot.page.driver import Driver
from autordle.bot.page.keyboard import Typed
from autordle.bot.page.look import Cell, Geometry, Look
from autordle.bot.page.readers.base import Context, Reading
from autordle.bot.page.readers.lineup import BoardCells, colours_in, lined_up
from autordle.bot.page.readers.tiles import boards_of, tiles_of
from autordle.bot.page.state import Ready
from autordle.bot.vision.palette import Meaning, Unreadable, choose_meaning
from autordle.bot.vision.shades import Colour
from autordle.bot.vision.themes import ThemeHints
from autordle.configs.rules import Rules
from autordle.configs.schema import Site
from autordle.solvers.colours import SOLVED, feedback
from autordle.solvers.history import History, clues_of, solved_at, unsolved
from autordle.wordlists import WORD_LENGTH

_SETTLE_SECONDS = 0.08
# Where black may look like typed, a row with uncoloured tiles could also be half revealed. Only stillness tells.
_FIRST_PLAIN_SECONDS = 2.5
_PLAIN_SECONDS = 1.0
_PLAIN_BLACK = ((128, 128, 128), "")
"""Stands for the tiles that a played row leaves uncoloured, so that no other colour is needed for black."""
_STRONG = 60
"""Channels this far apart make a colour that is no grey."""
_GONE_SECONDS = 2.0
"""A board that is missing for this long is not merely being drawn again."""


class MoreBoardsError(PageError):
    """A page that showed no row until a word was played has more boards than it was taken to have."""


class VisualReader:
    def __init__(
        self, driver: Driver, site: Site, rules: Rules, fits: Callable[[History], bool], themes: ThemeHints
    ) -> None:
        self._driver, self._site, self._rules, self._fits, self._themes = driver, site, rules, fits, themes
        self._typed = Typed()
        self._geometry: Geometry | None = None
        """These two are as of the look in hand."""
        self._last: BoardCells = []
        self._since = 0.0
        self._unplayed: set[Colour] = set()
        """The colours of empty and half-typed rows."""
        self._played: dict[Colour, str] = {}
        """Those of played tiles, with what they were last taken to mean."""
        self._open_boards: dict[int, list[Colour]] = {}
        """The colours of their played rows, in a game whose boards may change places."""
        self._loses_boards = False
        """The page has taken a solved board away."""
        self._previews = False
        """The page colours letters as they are typed."""
        self._black_is_plain = False
        self._idle_hints: set[str] = set()
        self._settled: tuple[object, Ready | Unreadable] | None = None
        """The last verdict and what it was made of, as most looks find a page as it was."""

    def read(self, context: Context) -> Reading:
        rules, found, known = self._rules, context.found, context.known
        self._typed, self._geometry = context.typed, found.geometry
        look = self._driver.eyes.look_by_eye(self._site, rules.boards, rules.guesses, found.geometry, box=found.in_box)
        if look.draft is not None and not known and (context.awaits_proof or not look.grids):
            return Reading(look, Ready((), look.draft))  # There is only somewhere to type, until a row is played.
        if context.awaits_proof or not (rules.boards and (look.grids or self._loses_boards)):
            return Reading(look, None)
        if found.geometry and context.typed.entered and not known and found.geometry.boards > rules.boards:
            raise MoreBoardsError(
                f"The first word appeared on {found.geometry.boards} boards, and {rules.title} has {rules.boards}",
                fix="name the game that the page holds",
            )
        facts = look, known, context.typed.typing, context.typed.entered, found
        if not (self._settled and self._settled[0] == facts):
            verdict = self._read(look, known, self._driver.clock.now())
            self._settled = (facts, verdict) if verdict else None
        return Reading(look, self._settled[1] if self._settled else None)

    def _read(self, look: Look, known: History, now: float) -> Ready | Unreadable | None:
        grids = self._without_idle_hints(look.grids, len(known))
        # Empty tiles are left out, as one may be a cursor that blinks.
        lettered = [[cell for cell in row if cell[0] != " "] for row in _rows(grids)]
        if lettered != self._last or look.moving:
            self._last, self._since = lettered, now
        # A solved board may be dimmed or cut short, and has nothing more to say.
        solved = {} if self._rules.sequence else self._solved_boards(grids, known)
        if self._open_boards and len(grids) <= self._rules.boards and self._goes_on(grids, known):
            in_order = lined_up(grids, self._open_boards, len(known), self._rules.boards)
            if gone := [board for board in unsolved(known, self._rules) if not in_order[board]]:
                if now - self._since < _GONE_SECONDS:
                    return None
                solved |= self._solved_and_gone(gone, in_order, known)
            if all(grid or board in solved for board, grid in enumerate(in_order)):
                self._loses_boards |= len(grids) < self._rules.boards
                grids = in_order
        if fault := self._wrong_shape(grids):
            return fault
        if now - self._since < _SETTLE_SECONDS:
            return None
        first = self._first_drawn(grids, known)
        open_grids = [grid for board, grid in enumerate(grids) if board not in solved]
        self._note_unplayed(self._drafts(open_grids, len(known)))
        full = [row for row in _rows(open_grids) if _is_full(row) and not self._is_previewed(row, known)]
        faces = {(colour, hint) for row in full for _, hint, colour in row if self._is_played(hint, colour)}
        if any(len({self._is_played(hint, colour) for _, hint, colour in row}) > 1 for row in full):
            faces.add(_PLAIN_BLACK)

        def tiles(meaning: Meaning) -> list[list[str]]:
            boards = [
                solved.get(board) or [self._states(row, meaning, known) for row in grid]
                for board, grid in enumerate(grids)
            ]
            hidden: list[list[str]] = [[]] * self._rules.boards
            return [*hidden[:first], *self._with_last_row_left_open(boards, grids), *hidden[first + len(grids) :]]

        def reading(meaning: Meaning) -> Ready | None:
            return boards_of(look.model_copy(update={"boards": tiles(meaning)}), self._rules, known)

        verdict = choose_meaning(faces, reading, self._fits, self._themes)
        if not isinstance(verdict, tuple):
            return verdict
        ready, meaning = verdict
        if set(meaning.values()) == {"b"} and len({colour for colour, hint in meaning if not hint}) > 2:
            return Unreadable("the tiles' colours are too much alike to tell apart")
        if any("p" in row[1::2] for board in tiles(meaning) for row in board[len(known) : len(ready.history)]):
            if now - self._since < (_PLAIN_SECONDS if self._black_is_plain else _FIRST_PLAIN_SECONDS):
                return None
            self._black_is_plain = True
        shown = {(colour, hint) for grid in open_grids for row in grid[: len(ready.history)] for _, hint, colour in row}
        self._played |= {
            face[0]: state for face, state in meaning.items() if face in shown and face[0] not in self._unplayed
        }
        self._black_is_plain &= not self._has_black
        if ready.history and self._rules.boards > 1 and not self._rules.sequence:
            rows = len(ready.history)
            self._open_boards = {
                board: colours_in(grids[board], rows) for board in unsolved(ready.history, self._rules)
            }
        return replace(ready, draft=ready.draft or look.draft or "")

    @property
    def _has_black(self) -> bool:
        return "b" in self._played.values()

    def _without_idle_hints(self, grids: list[BoardCells], active: int) -> list[BoardCells]:
        """A label or class that a draft has too does not mean what it seems to, nor a draft's on a coloured row."""
        idle = self._idle_hints
        idle |= {hint for row in self._drafts(grids, active) for _, hint, _ in row} - {"", "t"}
        for row in _rows(grids):
            if _word(row) == self._typed.entered and {hint for _, hint, _ in row} == {"t"}:
                idle |= {"t"} if len({colour for _, _, colour in row} - self._unplayed) > 1 else set()
        if not idle:
            return grids
        return [
            [[(letter, "" if hint in idle else hint, colour) for letter, hint, colour in row] for row in grid]
            for grid in grids
        ]

    def _wrong_shape(self, grids: list[BoardCells]) -> Unreadable | None:
        rules, geometry, rows = self._rules, self._geometry, max(map(len, grids), default=0)
        # Sequence may draw only some of its boards, and some pages add a row at a time.
        boards_fit = len(grids) == rules.boards or (rules.sequence and len(grids) < rules.boards)
        if boards_fit and (rows in (0, rules.guesses) or (geometry and geometry.grows and rows <= rules.guesses + 1)):
            return None
        return Unreadable(
            f"the page shows {len(grids)} board(s) of {rows} rows and "
            f"{rules.title} has {rules.boards} of {rules.guesses}"
        )

    def _first_drawn(self, grids: list[BoardCells], known: History) -> int:
        """Which board the first grid is. A lone Sequence board is the open one until its old rows change colour."""
        if len(grids) > 1 or not (still_open := unsolved(known, self._rules)):
            return 0 if len(grids) > 1 else self._rules.boards - 1
        drawn = ["".join(self._played.get(colour, "?") for _, _, colour in row) for row in grids[0]]
        same = all(
            now == was or (now == "?" and was not in self._played.values())
            for row, (_, colours) in zip(drawn, clues_of(known, still_open[0]), strict=False)
            for now, was in zip(row, colours, strict=False)
        )
        return min(still_open[0] + (not same), self._rules.boards - 1)

    def _goes_on(self, grids: list[BoardCells], known: History) -> bool:
        """Whether the page has not begun another game."""
        guesses = [row.guess for row in known]
        return not grids or any([_word(row) for row in grid[: len(known)]] == guesses for grid in grids)

    def _solved_and_gone(self, gone: list[int], grids: list[BoardCells], known: History) -> dict[int, list[str]]:
        """The tiles of a board that went away on a word that fits it, unless the game may have been lost."""
        word, clues = self._typed.entered, clues_of(known, gone[0])
        if (
            len(gone) > 1
            or not word
            or word in dict(clues)
            or (not any(grids) and len(known) + 1 >= self._rules.guesses)
        ):
            return {}
        fits = all(feedback(guess, word) == colours for guess, colours in clues)
        return {gone[0]: tiles_of((*clues, (word, SOLVED)))} if fits else {}

    def _solved_boards(self, grids: list[BoardCells], known: History) -> dict[int, list[str]]:
        """The tiles of the boards that were seen to be solved."""
        if not self._goes_on(grids, known):
            return {}
        return {
            board: tiles_of(clues_of(known, board)) for board, row in enumerate(solved_at(known, self._rules)) if row
        }

    def _drafts(self, grids: list[BoardCells], active: int) -> list[list[Cell]]:
        """The rows that are not full, and a word that we have typed and not entered, however the page marks it."""
        typing = self._typed.typing if self._typed.typing != self._typed.entered else None
        typed = [row for grid in grids for row in grid[active:][:1] if _word(row) == typing]
        # A row with any colour that has a meaning was entered by somebody.
        unplayed = not any(
            self._played.get(colour) or hint in ("g", "y", "G", "Y") for row in typed for _, hint, colour in row
        )
        unfilled = [row for row in _rows(grids) if not _is_full(row)]
        return unfilled + typed if unplayed else unfilled

    def _note_unplayed(self, drafts: list[list[Cell]]) -> None:
        for row in drafts:
            typed = {colour for letter, _, colour in row if letter != " "}
            strong = {colour for colour in typed if max(colour) - min(colour) > _STRONG}
            self._previews |= bool(strong) and len(typed) > 1
            self._unplayed |= {colour for _, _, colour in row} - self._played.keys()
            self._unplayed -= strong if self._previews else set()

    def _is_previewed(self, row: list[Cell], known: History) -> bool:
        typed, word = self._typed, _word(row)
        is_typed = self._previews and word == typed.typing != typed.entered
        return is_typed and all(word != old.guess for old in known)

    def _is_played(self, hint: str, colour: Colour) -> bool:
        return hint.lower() in ("g", "y", "b") or (hint != "t" and colour not in self._unplayed)

    def _states(self, row: list[Cell], meaning: Meaning, known: History) -> str:
        tiles = ""
        for letter, hint, colour in row:
            if letter == " ":
                state = " "
            elif not _is_full(row) or self._is_previewed(row, known):
                state = "t"
            elif (colour, hint) in meaning:
                state = meaning[colour, hint]
            else:
                state = hint.lower() or ("t" if self._has_black and not self._black_is_plain else "p")
            tiles += letter + state
        return tiles.ljust(2 * WORD_LENGTH)

    def _with_last_row_left_open(self, boards: list[list[str]], grids: list[BoardCells]) -> list[list[str]]:
        """A last row that is all one new dull colour may be black, or the page's way to mark a typed word."""
        last = max((number for grid in grids for number, row in enumerate(grid) if _word(row).strip()), default=0)
        cells = [cell for grid in grids for row in grid[last:][:1] if _is_full(row) for cell in row]
        sure = any(hint or self._played.get(colour) == "b" for _, hint, colour in cells)
        if sure or {state for board in boards for row in board[last:][:1] for state in row[1::2].strip()} != {"b"}:
            return boards
        return [[row if at != last else _left_open(row) for at, row in enumerate(board)] for board in boards]


def _left_open(tiles: str) -> str:
    return "".join(letter + ("p" if letter != " " else " ") for letter in tiles[0::2])


def _rows(grids: list[BoardCells]) -> Iterator[list[Cell]]:
    return (row for board in grids for row in board if row)


def _word(row: list[Cell]) -> str:
    return "".join(letter for letter, _, _ in row)


def _is_full(row: list[Cell]) -> bool:
    return bool(row) and " " not in _word(row)
