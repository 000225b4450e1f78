"""Reads the boards from the markup without selectors, by each tile's letter, label and colour.

It gives a reading only when the tiles have stopped changing and just one meaning of their colours fits. A tile is
called plain if it has the colour of an unplayed tile, which on some pages is also how a black tile looks.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from autordle.bot.core.errors import PageError
from autordle.bot.page.driver import Driver
from autordle.bot.page.keyboard import Typed
from autordle.bot.page.look import Cell, Geometry, Look
from autordle.bot.page.readers.base import Context, Reading
from autordle.bot.page.readers.lineup import BoardCells, colours_in, match_grids_to_boards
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
# A row with plain tiles may be complete or only half revealed, so it is accepted only after it has stayed unchanged
# for this long. The wait is shorter once the page is known to leave black tiles plain.
_FIRST_PLAIN_SECONDS = 2.5
_PLAIN_SECONDS = 1.0
_PLAIN_BLACK = ((128, 128, 128), "")
"""A stand-in for the plain tiles of a played row, so that no other colour has to be read as black."""
_MIN_CHANNEL_SPREAD = 60
"""A colour counts as saturated, and not as grey, if two of its channels differ by more than this."""
_GONE_SECONDS = 2.0
"""A board that is missing for this long has been removed, and is not merely being redrawn."""


class MoreBoardsError(PageError):
    """The first word appeared on more boards than the game was assumed to have, on a page that hid them until then."""


class VisualReader:
    """Reads boards by their appearance, and learns during the game what the page's colours and labels mean.

    `fits` says whether a history leaves a legal word on every board.
    """

    def __init__(
        self, driver: Driver, site: Site, rules: Rules, fits: Callable[[History], bool], themes: ThemeHints
    ) -> None:
        self._driver, self._site, self._rules, self._fits, self._themes = driver, site, rules, fits, themes
        self._typed = Typed()
        self._geometry: Geometry | None = None
        """This and `_typed` are copied from the context of the current `read`."""
        self._last_tiles: BoardCells = []
        self._changed_at = 0.0
        self._unplayed_colours: set[Colour] = set()
        """The colours seen in empty rows and drafts."""
        self._played_colours: dict[Colour, str] = {}
        """The colours seen on played tiles, each with the state that it was last read as."""
        self._open_boards: dict[int, list[Colour]] = {}
        """The colours of each unsolved board's played rows, by which it is recognised if the boards move."""
        self._removes_boards = False
        """Whether the page has removed a solved board."""
        self._colours_drafts = False
        """Whether the page colours letters as they are typed."""
        self._black_is_plain = False
        """Whether black tiles have turned out to look like unplayed ones."""
        self._misleading_hints: set[str] = set()
        """The hints that have turned out to say nothing about a tile's state on this page."""
        self._cache: tuple[object, Ready | Unreadable] | None = None
        """A cache of the last result and its inputs, since most looks find the page unchanged."""

    def read(self, context: Context) -> Reading:
        rules, found, known = self._rules, context.found, context.known
        self._typed, self._geometry = context.typed, found.geometry
        look = self._driver.eyes.look_by_eye(self._site, rules.boards, rules.guesses, found.geometry, box=found.in_box)
        if look.draft is not None and not known and (context.awaits_proof or not look.grids):
            return Reading(look, Ready((), look.draft))  # The page may show no board until a row is played.
        if context.awaits_proof or not (rules.boards and (look.grids or self._removes_boards)):
            return Reading(look, None)
        if found.geometry and context.typed.entered and not known and found.geometry.boards > rules.boards:
            raise MoreBoardsError(
                f"The first word appeared on {found.geometry.boards} boards, and {rules.title} has {rules.boards}",
                fix="name the game that the page holds",
            )
        inputs = look, known, context.typed.typing, context.typed.entered, found
        if not (self._cache and self._cache[0] == inputs):
            verdict = self._read(look, known, self._driver.clock.now())
            self._cache = (inputs, verdict) if verdict else None
        return Reading(look, self._cache[1] if self._cache else None)

    def _read(self, look: Look, known: History, now: float) -> Ready | Unreadable | None:
        """Return the boards that a look's grids show, or `None` while the tiles may still be changing."""
        grids = self._without_misleading_hints(look.grids, len(known))
        # Ignore empty tiles when checking for changes, since one may hold a blinking cursor.
        lettered = [[cell for cell in row if cell[0] != " "] for row in _rows(grids)]
        if lettered != self._last_tiles or look.moving:
            self._last_tiles, self._changed_at = lettered, now
        # A page may dim or shorten a solved board, so its rows are taken from the known history.
        solved = {} if self._rules.sequence else self._solved_boards(grids, known)
        if self._open_boards and len(grids) <= self._rules.boards and self._is_same_game(grids, known):
            in_order = match_grids_to_boards(grids, self._open_boards, len(known), self._rules.boards)
            if gone := [board for board in unsolved(known, self._rules) if not in_order[board]]:
                if now - self._changed_at < _GONE_SECONDS:
                    return None
                solved |= self._solved_and_gone(gone, in_order, known)
            if all(grid or board in solved for board, grid in enumerate(in_order)):
                self._removes_boards |= len(grids) < self._rules.boards
                grids = in_order
        if fault := self._wrong_shape(grids):
            return fault
        if now - self._changed_at < _SETTLE_SECONDS:
            return None
        first = self._first_board_shown(grids, known)
        open_grids = [grid for board, grid in enumerate(grids) if board not in solved]
        self._note_unplayed(self._unplayed_rows(open_grids, len(known)))
        full = [row for row in _rows(open_grids) if _is_full(row) and not self._is_coloured_draft(row, known)]
        faces = {(colour, hint) for row in full for _, hint, colour in row if self._is_played(hint, colour)}
        if any(len({self._is_played(hint, colour) for _, hint, colour in row}) > 1 for row in full):
            faces.add(_PLAIN_BLACK)

        def tiles(meaning: Meaning) -> list[list[str]]:
            boards = [
                solved.get(board) or [self._encode_row(row, meaning, known) for row in grid]
                for board, grid in enumerate(grids)
            ]
            hidden: list[list[str]] = [[]] * self._rules.boards
            return [*hidden[:first], *self._with_doubtful_row_as_plain(boards, grids), *hidden[first + len(grids) :]]

        def reading(meaning: Meaning) -> Ready | None:
            return boards_of(look.model_copy(update={"boards": tiles(meaning)}), self._rules, known)

        verdict = choose_meaning(faces, reading, self._fits, self._themes)
        if not isinstance(verdict, tuple):
            return verdict
        ready, meaning = verdict
        if set(meaning.values()) == {"b"} and len({colour for colour, hint in meaning if not hint}) > 2:
            return Unreadable("the tiles' colours are too much alike to tell apart")
        if any("p" in row[1::2] for board in tiles(meaning) for row in board[len(known) : len(ready.history)]):
            if now - self._changed_at < (_PLAIN_SECONDS if self._black_is_plain else _FIRST_PLAIN_SECONDS):
                return None
            self._black_is_plain = True
        shown = {(colour, hint) for grid in open_grids for row in grid[: len(ready.history)] for _, hint, colour in row}
        self._played_colours |= {
            face[0]: state for face, state in meaning.items() if face in shown and face[0] not in self._unplayed_colours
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
        return "b" in self._played_colours.values()

    def _without_misleading_hints(self, grids: list[BoardCells], active: int) -> list[BoardCells]:
        """Return the grids without misleading hints, and remember any new ones. `active` is the active row's index.

        A colour's hint is misleading if a draft has it too. The hint for "typed" is misleading if it stays on an
        entered row that has been coloured.
        """
        misleading = self._misleading_hints
        misleading |= {hint for row in self._unplayed_rows(grids, active) for _, hint, _ in row} - {"", "t"}
        for row in _rows(grids):
            if _word(row) == self._typed.entered and {hint for _, hint, _ in row} == {"t"}:
                misleading |= {"t"} if len({colour for _, _, colour in row} - self._unplayed_colours) > 1 else set()
        if not misleading:
            return grids
        return [
            [[(letter, "" if hint in misleading else hint, colour) for letter, hint, colour in row] for row in grid]
            for grid in grids
        ]

    def _wrong_shape(self, grids: list[BoardCells]) -> Unreadable | None:
        """Return an `Unreadable` if the numbers of boards and rows do not fit the rules, and otherwise `None`."""
        rules, geometry, rows = self._rules, self._geometry, max(map(len, grids), default=0)
        # Sequence may draw only some of its boards, and some pages add a row at a time.
        boards_fit = len(grids) == rules.boards or (rules.sequence and len(grids) < rules.boards)
        if boards_fit and (rows in (0, rules.guesses) or (geometry and geometry.grows and rows <= rules.guesses + 1)):
            return None
        return Unreadable(
            f"the page shows {len(grids)} board(s) of {rows} rows and "
            f"{rules.title} has {rules.boards} of {rules.guesses}"
        )

    def _first_board_shown(self, grids: list[BoardCells], known: History) -> int:
        """Return the index of the board that the first grid shows.

        Sequence may draw only one board at a time. That is the first unsolved board, unless its old rows have changed
        colour, in which case the page has moved on to the next.
        """
        if len(grids) > 1 or not (still_open := unsolved(known, self._rules)):
            return 0 if len(grids) > 1 else self._rules.boards - 1
        drawn = ["".join(self._played_colours.get(colour, "?") for _, _, colour in row) for row in grids[0]]
        same = all(
            now == was or (now == "?" and was not in self._played_colours.values())
            for row, (_, colours) in zip(drawn, clues_of(known, still_open[0]), strict=False)
            for now, was in zip(row, colours, strict=False)
        )
        return min(still_open[0] + (not same), self._rules.boards - 1)

    def _is_same_game(self, grids: list[BoardCells], known: History) -> bool:
        """Return whether some grid starts with the known guesses, or there are no grids to contradict them."""
        guesses = [row.guess for row in known]
        return not grids or any([_word(row) for row in grid[: len(known)]] == guesses for grid in grids)

    def _solved_and_gone(self, gone: list[int], grids: list[BoardCells], known: History) -> dict[int, list[str]]:
        """Return the tiles of a board that vanished because the entered word solved it, keyed by the board's index.

        The result is empty unless exactly one board has gone and the word fits its clues. It is also empty if every
        board vanished on the last guess, since the game may then have been lost.
        """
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
        """Return the tiles of each board that `known` shows as solved, unless the page has begun another game."""
        if not self._is_same_game(grids, known):
            return {}
        return {
            board: tiles_of(clues_of(known, board)) for board, row in enumerate(solved_at(known, self._rules)) if row
        }

    def _unplayed_rows(self, grids: list[BoardCells], active: int) -> list[list[Cell]]:
        """Return the unplayed rows: those that are not full, and those with a word that the bot has not yet entered."""
        typing = self._typed.typing if self._typed.typing != self._typed.entered else None
        typed = [row for grid in grids for row in grid[active:][:1] if _word(row) == typing]
        # If the row has a played tile's colour or hint, it has been entered after all, perhaps by the user.
        unplayed = not any(
            self._played_colours.get(colour) or hint in ("g", "y", "G", "Y") for row in typed for _, hint, colour in row
        )
        unfilled = [row for row in _rows(grids) if not _is_full(row)]
        return unfilled + typed if unplayed else unfilled

    def _note_unplayed(self, drafts: list[list[Cell]]) -> None:
        """Learn from unplayed rows which colours mean "not played", and whether the page colours typed letters."""
        for row in drafts:
            typed = {colour for letter, _, colour in row if letter != " "}
            saturated = {colour for colour in typed if max(colour) - min(colour) > _MIN_CHANNEL_SPREAD}
            self._colours_drafts |= bool(saturated) and len(typed) > 1
            self._unplayed_colours |= {colour for _, _, colour in row} - self._played_colours.keys()
            self._unplayed_colours -= saturated if self._colours_drafts else set()

    def _is_coloured_draft(self, row: list[Cell], known: History) -> bool:
        """Return whether a row holds the word that is being typed, on a page that colours letters before Enter."""
        typed, word = self._typed, _word(row)
        is_typed = self._colours_drafts and word == typed.typing != typed.entered
        return is_typed and all(word != old.guess for old in known)

    def _is_played(self, hint: str, colour: Colour) -> bool:
        return hint.lower() in ("g", "y", "b") or (hint != "t" and colour not in self._unplayed_colours)

    def _encode_row(self, row: list[Cell], meaning: Meaning, known: History) -> str:
        """Return a row in the encoding of `Look.boards`, given a meaning of the colours."""
        tiles = ""
        for letter, hint, colour in row:
            if letter == " ":
                state = " "
            elif not _is_full(row) or self._is_coloured_draft(row, known):
                state = "t"
            elif (colour, hint) in meaning:
                state = meaning[colour, hint]
            else:
                state = hint.lower() or ("t" if self._has_black and not self._black_is_plain else "p")
            tiles += letter + state
        return tiles.ljust(2 * WORD_LENGTH)

    def _with_doubtful_row_as_plain(self, boards: list[list[str]], grids: list[BoardCells]) -> list[list[str]]:
        """Return the boards with the last row marked as plain, if only an unfamiliar colour makes it all black.

        Such a colour may mean black, or may be how the page marks a typed word.
        """
        last = max((number for grid in grids for number, row in enumerate(grid) if _word(row).strip()), default=0)
        cells = [cell for grid in grids for row in grid[last:][:1] if _is_full(row) for cell in row]
        sure = any(hint or self._played_colours.get(colour) == "b" for _, hint, colour in cells)
        if sure or {state for board in boards for row in board[last:][:1] for state in row[1::2].strip()} != {"b"}:
            return boards
        return [[row if at != last else _as_plain(row) for at, row in enumerate(board)] for board in boards]


def _as_plain(tiles: str) -> str:
    """Return an encoded row with every letter's state set to p, which means either black or typed."""
    return "".join(letter + ("p" if letter != " " else " ") for letter in tiles[0::2])


def _rows(grids: list[BoardCells]) -> Iterator[list[Cell]]:
    return (row for board in grids for row in board if row)


def _word(row: list[Cell]) -> str:
    return "".join(letter for letter, _, _ in row)


def _is_full(row: list[Cell]) -> bool:
    return bool(row) and " " not in _word(row)
