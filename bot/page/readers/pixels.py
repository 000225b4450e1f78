"""Reads the boards from screenshots alone. The words are known from what was typed, so only colours are read.

A tile is called plain if it still has the colour that it had before Enter, which on some pages means black.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from autordle.bot.page.driver import Driver
from autordle.bot.page.found import Pictured
from autordle.bot.page.readers.base import Context, Reading
from autordle.bot.page.readers.draft import DraftTracker
from autordle.bot.page.state import Ready
from autordle.bot.vision.palette import NO_WORD_FITS, Meaning, Unreadable, choose_meaning
from autordle.bot.vision.picture import Lane, Picture, TileRow, decode_png, find_tile_rows
from autordle.bot.vision.places import Place, board_at, faded_board_at, other_boards
from autordle.bot.vision.shades import Colour, distance
from autordle.bot.vision.themes import ThemeHints
from autordle.configs.rules import Rules
from autordle.configs.schema import Site
from autordle.solvers.colours import SOLVED
from autordle.solvers.history import History, Row, in_view, solved_at
from autordle.wordlists import WORD_LENGTH

UNKNOWN_GUESSES = "rows have been played already, and no stored game's guesses fit them"
_UNKNOWN_ROW = "a row has been played that the bot did not type, and screenshots do not tell its word"
_CHANGED = "the boards no longer look as they did"
_GONE = Unreadable("the boards are not in the picture")

_SETTLE_SECONDS = 0.08
# A row with plain tiles may be complete or only half revealed, so it is accepted only after it has stayed unchanged
# for this long. The wait is shorter once the page is known to leave black tiles plain.
_FIRST_PLAIN_SECONDS = 2.5
_PLAIN_SECONDS = 0.8
_TIMEOUT_SECONDS = 3.0
"""How long to wait for an unchanged picture to become readable, or for Backspace to erase a letter."""
_SAME_COLOUR_DISTANCE = 0.015
"""Colours nearer than this in Oklab count as the same colour."""

_Fits = Callable[[History], bool]
_View = dict[int, list[TileRow]]
"""The rows of each visible unsolved board, keyed by the board's index."""


@dataclass(frozen=True)
class _Board:
    place: Place
    played: list[tuple[Colour, ...]] = field(default_factory=list)
    """The tile colours of each played row that has been read."""


class PixelReader:
    """Reads boards that have been located in screenshots, by following the keys that the bot sends.

    Args:
        fits: says whether a history leaves a legal word on every board.
        keys_before: how many entries of `Typed.keys` to skip, because they were sent before the boards were located.
    """

    def __init__(
        self,
        driver: Driver,
        site: Site,
        rules: Rules,
        fits: _Fits,
        pictured: Pictured,
        keys_before: int,
        themes: ThemeHints,
    ) -> None:
        self._driver, self._site, self._rules, self._fits, self._keys_seen = driver, site, rules, fits, keys_before
        self._themes = themes
        found, words, glyphs = pictured.boards, pictured.words, dict(pictured.glyphs)
        self._rows_drawn = found.rows
        """The number of rows on each board, or 0 if rows appear one at a time."""
        self._boards = [_Board(place) for place in found.places]
        self._tracker = DraftTracker(found.placeholder, glyphs)
        self._words, self._knows_words = list(words), len(words) == len(found.played)
        self._history: History = ()
        self._blacks: set[Colour] = set()
        """The colours that have been read as black."""
        self._png = b""
        self._picture: Picture | None = None
        self._lanes: dict[Lane, list[TileRow]] = {}
        """A cache of the rows in each lane of the current screenshot."""
        self._last_rows: object = None
        self._changed_at = self._now = 0.0

    @property
    def reach(self) -> float:
        """The fraction of the picture's width up to the boards' right edge, or 1 if there is no picture yet."""
        right = max(board.place.lane.x + (WORD_LENGTH - 0.5) * board.place.lane.pitch for board in self._boards)
        return 1 if self._picture is None else right / int(self._picture.shape[1])

    def read(self, context: Context) -> Reading:
        for keys, at in context.typed.keys[self._keys_seen :]:
            self._tracker.add(keys, at)
        self._keys_seen = len(context.typed.keys)
        look = self._driver.eyes.look(self._site, {}, 0).model_copy(update={"pictured": True})
        boards = None if look.seen or not self._rules.boards else self._read(self._rules, self._fits)
        if boards == _GONE:
            return Reading(look.model_copy(update={"pictured": False}), None)
        return Reading(look, boards)

    def _read(self, rules: Rules, fits: _Fits) -> Ready | Unreadable | None:
        """Return the boards, from a new screenshot unless the game is over, or `None` while they may be changing."""
        if not self._knows_words:
            return Unreadable(UNKNOWN_GUESSES)
        if len(self._boards) != rules.boards and not (rules.sequence and len(self._boards) < rules.boards):
            return Unreadable(f"the page shows {len(self._boards)} board(s) and {rules.title} has {rules.boards}")
        if self._is_over(rules):
            return Ready(self._history)
        self._now = self._driver.clock.now()
        if (png := self._driver.screen.screenshot()) != self._png:
            self._png, self._picture, self._lanes = png, decode_png(png), {}
        view = self._find_boards(rules)
        self._note_changes(view)
        verdict = self._read_view(view, rules, fits) if view else None
        if verdict is None and self._unchanged_for > _TIMEOUT_SECONDS:
            return Unreadable(_CHANGED) if view else _GONE
        return verdict

    @property
    def _unchanged_for(self) -> float:
        """The seconds for which the boards have not changed."""
        return self._now - self._changed_at

    def _is_over(self, rules: Rules) -> bool:
        return len(self._history) >= rules.guesses or not in_view(self._history, rules)

    def _find_boards(self, rules: Rules) -> _View:
        """Return the rows of the visible unsolved boards, or an empty dict unless each is found in its own place."""
        numbers = in_view(self._history, rules) if self._history else range(len(self._boards))
        view = {number: self._rows_of(self._boards[number]) for number in numbers}
        distinct = {id(rows[0]) for rows in view.values() if rows}
        return view if len(distinct) == len(view) else {}

    def _rows_of(self, board: _Board) -> list[TileRow]:
        """Return a board's rows in the current screenshot, even if the entered word has solved and dimmed it."""
        lane = board.place.lane
        if lane not in self._lanes:
            self._lanes[lane] = [] if self._picture is None else find_tile_rows(self._picture, lane)
        rows = board_at(self._lanes[lane], board.place, board.played)
        return (
            rows if rows or not self._tracker.entered else faded_board_at(self._lanes[lane], board.place, board.played)
        )

    def _note_changes(self, view: _View) -> None:
        """Record the time if the played or active rows have moved or changed colour since the last screenshot."""
        # Ignore the colours of rows that are not full, since an empty tile may hold a blinking cursor.
        rows = [row for rows in view.values() for row in rows[: len(self._words) + 1]]
        seen = [(row.top, row.bottom, row.full and row.colours) for row in rows]
        if seen != self._last_rows:
            self._last_rows, self._changed_at = seen, self._now

    def _read_view(self, view: _View, rules: Rules, fits: _Fits) -> Ready | Unreadable | None:
        """Read the boards according to the stage of the game: resuming, waiting for a word's colours, or typing."""
        done, word = len(self._words), self._tracker.entered
        active = [rows[done] for rows in view.values() if done < len(rows)]
        resuming = len(self._history) < done
        if (resuming or word or any(row.full for row in active)) and self._unchanged_for < _SETTLE_SECONDS:
            return None
        if resuming:
            verdict = self._read_colours(view, [], self._words, rules, fits)
            if isinstance(verdict, tuple):
                return self._accept(*verdict, rules)
            return Unreadable(UNKNOWN_GUESSES) if verdict in (None, Unreadable(NO_WORD_FITS)) else verdict
        if word and len(active) == len(view) and all(row.full for row in active):
            return self._read_entered_row(view, word, rules, fits)
        return self._read_draft(view, rules)

    def _read_draft(self, view: _View, rules: Rules) -> Ready | Unreadable | None:
        """Return the known history with the active row as its draft, or `None` if the boards are changing.

        Return `Unreadable` if a row has been played that the bot did not type.
        """
        done = len(self._words)
        active = [rows[done] for rows in view.values() if done < len(rows)]
        if len(active) < len(view) and (active or self._rows_drawn):
            return None
        draft = self._tracker.read_draft(active)
        if draft is None:
            return None
        coloured = any(
            distance(row.colours[0], colour) > _SAME_COLOUR_DISTANCE for row in active for colour in row.colours
        )
        if self._next_row_has_ink(view, rules) or (draft == "?" * WORD_LENGTH and coloured):
            return Unreadable(_UNKNOWN_ROW) if self._unchanged_for > _PLAIN_SECONDS else None
        return Ready(self._history, draft)

    def _read_entered_row(self, view: _View, word: str, rules: Rules, fits: _Fits) -> Ready | Unreadable | None:
        """Read the row of the entered `word`, which may be played, refused or half revealed.

        Return `None` while it is too early to tell which.
        """
        tracker, done = self._tracker, len(self._words)
        colours = {colour for rows in view.values() for colour in rows[done].colours}
        plain = {colour for colour in colours if _is_among(colour, tracker.typed_colours)}
        black_is_plain = any(_is_among(black, tracker.typed_colours) for black in self._blacks)
        if plain and self._blacks and not black_is_plain:
            return self._read_draft(view, rules) if plain == colours else None
        waited = min(self._unchanged_for, self._now - tracker.entered_at)
        # A letter in the next row proves that this one was played. The last row has no next row, so there the proof
        # is that Backspace does not erase it.
        cannot_be_erased = (
            done + 1 == rules.guesses
            and tracker.erased_at is not None
            and self._now - tracker.erased_at > _TIMEOUT_SECONDS
        )
        moved_on = cannot_be_erased or self._next_row_has_ink(view, rules)
        if plain == colours and not moved_on:
            ready = self._read_draft(view, rules)
            return replace(ready, maybe_played=waited > _PLAIN_SECONDS) if isinstance(ready, Ready) else ready
        if plain and waited < (_PLAIN_SECONDS if black_is_plain else _FIRST_PLAIN_SECONDS):
            return None
        opened = self._newly_opened(view) if rules.sequence and len(colours) == 1 else []
        verdict = self._read_colours(view, opened, [*self._words, word], rules, fits)
        if not isinstance(verdict, tuple):
            # Wait before reporting a failure, since a page may briefly colour the row to refuse its word.
            return verdict if self._unchanged_for > _PLAIN_SECONDS else None
        history, _, meaning = verdict
        if plain and plain != {colour for colour in colours if meaning[colour, ""] == "b"}:
            return None  # The plain tiles are not the black ones, so some tiles have yet to be revealed.
        all_black = set("".join(filter(None, history[-1].colours))) == {"b"}
        if all_black and not (moved_on or all(_is_among(colour, self._blacks) for colour in colours)):
            return Ready(self._history, word, maybe_played=True)  # The new colour may only mark a refusal.
        tracker.mark_played()
        return self._accept(*verdict, rules)

    def _next_row_has_ink(self, view: _View, rules: Rules) -> bool:
        after = len(self._words) + 1
        rows = [rows[after] for rows in view.values() if after < min(len(rows), self._rows_drawn or rules.guesses)]
        return len(rows) == len(view) and all(row.tiles[0].inked for row in rows)

    def _newly_opened(self, view: _View) -> list[_Board]:
        """Return the Sequence boards that have begun to show their rows, and are not yet being tracked."""
        assert self._picture is not None
        first = next(iter(view.values()))[0]
        shown = [(board, self._rows_of(board)) for board in self._boards]
        known = [Place(board.place.lane, rows[0].top if rows else board.place.top) for board, rows in shown]
        return [_Board(place) for place in other_boards(self._picture, known, first)]

    def _read_colours(
        self, view: _View, opened: list[_Board], words: Sequence[str], rules: Rules, fits: _Fits
    ) -> tuple[History, list[_Board], Meaning] | Unreadable | None:
        """Return the history in which `words` were played, with the updated boards and the meaning of their colours.

        `opened` holds any new Sequence boards. Return `None` if the boards are changing, and `Unreadable` if no meaning
        can be trusted.
        """
        boards = [*self._boards, *opened]
        view = view | {number: self._rows_of(board) for number, board in enumerate(opened, len(self._boards))}
        if len(boards) > rules.boards or not all(view.values()):
            return None
        for number, rows in view.items():
            played = [row.colours for row in takewhile(lambda row: row.full, rows[: len(words)])]
            old = boards[number]
            boards[number] = _Board(Place(old.place.lane, rows[0].top), old.played + played[len(old.played) :])

        def reading(meaning: Meaning) -> Ready | None:
            states = [["".join(meaning[colour, ""] for colour in row) for row in board.played] for board in boards]
            return _ready(words, states, rules)

        faces = {(colour, "") for board in boards for row in board.played for colour in row}
        verdict = choose_meaning(faces, reading, fits, self._themes)
        return (verdict[0].history, boards, verdict[1]) if isinstance(verdict, tuple) else verdict

    def _accept(
        self, history: History, boards: list[_Board], meaning: Meaning, rules: Rules
    ) -> Ready | Unreadable | None:
        """Store a new history and its boards, and return the reading that follows from them."""
        self._history, self._boards, self._words = history, boards, [row.guess for row in history]
        self._blacks = {colour for (colour, _), state in meaning.items() if state == "b"}
        if self._is_over(rules):
            return Ready(history)
        view = self._find_boards(rules)
        self._note_changes(view)
        return self._read_draft(view, rules) if view else None


def _is_among(colour: Colour, others: set[Colour]) -> bool:
    return any(distance(colour, other) < _SAME_COLOUR_DISTANCE for other in others)


def _ready(words: Sequence[str], boards: list[list[str]], rules: Rules) -> Ready | None:
    """Return the reading for `words`, given the states of the played rows on each board.

    Return `None` if an unsolved board lacks a row, or Sequence has yet to show its next board.
    """
    if not rules.sequence:
        boards = [rows[: rows.index(SOLVED) + 1] if SOLVED in rows else rows for rows in boards]
    if not all(rows and (len(rows) == len(words) or rows[-1] == SOLVED) for rows in boards):
        return None
    shown = boards + [[]] * (rules.boards - len(boards))
    history = tuple(
        Row(word, tuple(rows[at] if at < len(rows) else None for rows in shown)) for at, word in enumerate(words)
    )
    waiting = len(boards) < rules.boards and len(words) < rules.guesses and solved_at(history, rules)[len(boards) - 1]
    return None if waiting or not any(history[-1].colours) else Ready(history)
