"""The reader that needs nothing but screenshots. The words are those that were typed, so only colours are read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from autordle.bot.page.driver import Driver
from autordle.bot.page.found import Pictured
from autordle.bot.page.readers.base import Context, Reading
from autordle.bot.page.readers.sent import Sent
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

NOT_OURS = "rows have been played already, and no stored game's guesses fit them"
_STRANGE_ROW = "a row has been played that the bot did not type, and screenshots do not tell its word"
_CHANGED = "the boards no longer look as they did"
_GONE = Unreadable("the boards are not in the picture")

_SETTLE_SECONDS = 0.08
# Where black may look like typed, a row with uncoloured tiles could also be half revealed. Only stillness tells.
_FIRST_PLAIN_SECONDS = 2.5
_PLAIN_SECONDS = 0.8
_PATIENCE = 3.0
"""A picture that is still for this long, and makes no sense, is not between two states."""
_UNCHANGED = 0.015
"""Colours this near in Oklab were drawn as one."""

_Fits = Callable[[History], bool]
_View = dict[int, list[TileRow]]
"""The rows of the open boards, by their numbers."""


@dataclass(frozen=True)
class _Board:
    place: Place
    played: list[tuple[Colour, ...]] = field(default_factory=list)
    """The colours of the rows that have been read."""


class PixelReader:
    """It takes account of the keys after the first `keys_before`, which the search sent."""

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
        """On each board; 0 if they appear one at a time."""
        self._boards = [_Board(place) for place in found.places]
        self._sent = Sent(found.placeholder, glyphs)
        self._words, self._is_ours = list(words), len(words) == len(found.played)
        self._history: History = ()
        self._blacks: set[Colour] = set()
        self._png = b""
        self._picture: Picture | None = None
        self._lanes: dict[Lane, list[TileRow]] = {}
        self._last: object = None
        self._since = self._now = 0.0

    @property
    def reach(self) -> float:
        """The part of the picture's width that is left of the boards' right edge; all of it until one has been read."""
        right = max(board.place.lane.x + (WORD_LENGTH - 0.5) * board.place.lane.pitch for board in self._boards)
        return 1 if self._picture is None else right / int(self._picture.shape[1])

    def read(self, context: Context) -> Reading:
        for keys, at in context.typed.keys[self._keys_seen :]:
            self._sent.add(keys, at)
        self._keys_seen = len(context.typed.keys)
        look = self._driver.eyes.look(self._site, {}, 0).model_copy(update={"pictured": True})
        boards = None if look.seen or not self._rules.boards else self._read(self._rules, self._fits)
        if boards == _GONE:
            return Reading(look.model_copy(update={"pictured": False}), None)
        return Reading(look, boards)

    def _read(self, rules: Rules, fits: _Fits) -> Ready | Unreadable | None:
        if not self._is_ours:
            return Unreadable(NOT_OURS)
        if len(self._boards) != rules.boards and not (rules.sequence and len(self._boards) < rules.boards):
            return Unreadable(f"the page shows {len(self._boards)} board(s) and {rules.title} has {rules.boards}")
        if self._is_over(rules):
            return Ready(self._history)
        self._now = self._driver.clock.now()
        if (png := self._driver.screen.screenshot()) != self._png:
            self._png, self._picture, self._lanes = png, decode_png(png), {}
        view = self._view(rules)
        self._time_stillness(view)
        verdict = self._verdict(view, rules, fits) if view else None
        if verdict is None and self._still > _PATIENCE:
            return Unreadable(_CHANGED) if view else _GONE
        return verdict

    @property
    def _still(self) -> float:
        return self._now - self._since

    def _is_over(self, rules: Rules) -> bool:
        return len(self._history) >= rules.guesses or not in_view(self._history, rules)

    def _view(self, rules: Rules) -> _View:
        """Nothing, unless every open board is there. A solved one has no more to say."""
        numbers = in_view(self._history, rules) if self._history else range(len(self._boards))
        view = {number: self._rows_of(self._boards[number]) for number in numbers}
        distinct = {id(rows[0]) for rows in view.values() if rows}
        return view if len(distinct) == len(view) else {}

    def _rows_of(self, board: _Board) -> list[TileRow]:
        lane = board.place.lane
        if lane not in self._lanes:
            self._lanes[lane] = [] if self._picture is None else find_tile_rows(self._picture, lane)
        rows = board_at(self._lanes[lane], board.place, board.played)
        return rows if rows or not self._sent.entered else faded_board_at(self._lanes[lane], board.place, board.played)

    def _time_stillness(self, view: _View) -> None:
        # Empty tiles are left out, as one may be a cursor that blinks.
        rows = [row for rows in view.values() for row in rows[: len(self._words) + 1]]
        seen = [(row.top, row.bottom, row.full and row.colours) for row in rows]
        if seen != self._last:
            self._last, self._since = seen, self._now

    def _verdict(self, view: _View, rules: Rules, fits: _Fits) -> Ready | Unreadable | None:
        done, word = len(self._words), self._sent.entered
        active = [rows[done] for rows in view.values() if done < len(rows)]
        resuming = len(self._history) < done
        if (resuming or word or any(row.full for row in active)) and self._still < _SETTLE_SECONDS:
            return None
        if resuming:
            verdict = self._colours(view, [], self._words, rules, fits)
            if isinstance(verdict, tuple):
                return self._accept(*verdict, rules)
            return Unreadable(NOT_OURS) if verdict in (None, Unreadable(NO_WORD_FITS)) else verdict
        if word and len(active) == len(view) and all(row.full for row in active):
            return self._after_enter(view, word, rules, fits)
        return self._typing(view, rules)

    def _typing(self, view: _View, rules: Rules) -> Ready | Unreadable | None:
        done = len(self._words)
        active = [rows[done] for rows in view.values() if done < len(rows)]
        if len(active) < len(view) and (active or self._rows_drawn):
            return None
        draft = self._sent.draft(active)
        if draft is None:
            return None
        coloured = any(distance(row.colours[0], colour) > _UNCHANGED for row in active for colour in row.colours)
        if self._next_row_has_ink(view, rules) or (draft == "?" * WORD_LENGTH and coloured):
            return Unreadable(_STRANGE_ROW) if self._still > _PLAIN_SECONDS else None
        return Ready(self._history, draft)

    def _after_enter(self, view: _View, word: str, rules: Rules, fits: _Fits) -> Ready | Unreadable | None:
        """The entered word is in its row: played, refused, or half revealed."""
        sent, done = self._sent, len(self._words)
        colours = {colour for rows in view.values() for colour in rows[done].colours}
        plain = {colour for colour in colours if _is_among(colour, sent.typed_colours)}
        black_is_plain = any(_is_among(black, sent.typed_colours) for black in self._blacks)
        if plain and self._blacks and not black_is_plain:
            return self._typing(view, rules) if plain == colours else None
        waited = min(self._still, self._now - sent.entered_at)
        # After the last row there is no other for a letter to land in, but only a played row cannot be erased.
        stays = done + 1 == rules.guesses and sent.erased_at is not None and self._now - sent.erased_at > _PATIENCE
        moved_on = stays or self._next_row_has_ink(view, rules)
        if plain == colours and not moved_on:
            ready = self._typing(view, rules)
            return replace(ready, maybe_played=waited > _PLAIN_SECONDS) if isinstance(ready, Ready) else ready
        if plain and waited < (_PLAIN_SECONDS if black_is_plain else _FIRST_PLAIN_SECONDS):
            return None
        opened = self._newly_opened(view) if rules.sequence and len(colours) == 1 else []
        verdict = self._colours(view, opened, [*self._words, word], rules, fits)
        if not isinstance(verdict, tuple):
            # A page may flash the row in some colour to refuse its word.
            return verdict if self._still > _PLAIN_SECONDS else None
        history, _, meaning = verdict
        if plain and plain != {colour for colour in colours if meaning[colour, ""] == "b"}:
            return None  # Black has a colour of its own, so some tiles have not turned.
        all_black = set("".join(filter(None, history[-1].colours))) == {"b"}
        if all_black and not (moved_on or all(_is_among(colour, self._blacks) for colour in colours)):
            return Ready(self._history, word, maybe_played=True)  # That may be the page's way to mark a refusal.
        sent.was_played()
        return self._accept(*verdict, rules)

    def _next_row_has_ink(self, view: _View, rules: Rules) -> bool:
        after = len(self._words) + 1
        rows = [rows[after] for rows in view.values() if after < min(len(rows), self._rows_drawn or rules.guesses)]
        return len(rows) == len(view) and all(row.tiles[0].inked for row in rows)

    def _newly_opened(self, view: _View) -> list[_Board]:
        """In Sequence, the boards that have begun to show their rows."""
        assert self._picture is not None
        first = next(iter(view.values()))[0]
        shown = [(board, self._rows_of(board)) for board in self._boards]
        known = [Place(board.place.lane, rows[0].top if rows else board.place.top) for board, rows in shown]
        return [_Board(place) for place in other_boards(self._picture, known, first)]

    def _colours(
        self, view: _View, opened: list[_Board], words: Sequence[str], rules: Rules, fits: _Fits
    ) -> tuple[History, list[_Board], Meaning] | Unreadable | None:
        """The history in which `words` have been played, with the boards and the colours' meaning that go with it."""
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
        self._history, self._boards, self._words = history, boards, [row.guess for row in history]
        self._blacks = {colour for (colour, _), state in meaning.items() if state == "b"}
        if self._is_over(rules):
            return Ready(history)
        view = self._view(rules)
        self._time_stillness(view)
        return self._typing(view, rules) if view else None


def _is_among(colour: Colour, others: set[Colour]) -> bool:
    return any(distance(colour, other) < _UNCHANGED for other in others)


def _ready(words: Sequence[str], boards: list[list[str]], rules: Rules) -> Ready | None:
    """`None` if a board stops short of the last word without being solved, or Sequence has yet to open the next."""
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
