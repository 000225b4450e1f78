"""The reader of screenshots: on pictures drawn here, with a clock of their own, and once on a real canvas."""

import io
from dataclasses import dataclass
from functools import cache

import pytest
from PIL import Image, ImageDraw, ImageFont
from rig import FOUR, assert_true_boards, autordle

from autordle.bot.browser import viewport
from autordle.bot.browser.tab import Tab
from autordle.bot.page.discovery.probing import find_boards
from autordle.bot.page.driver import BACKSPACE, ENTER, Driver
from autordle.bot.page.found import Found
from autordle.bot.page.keyboard import Typed
from autordle.bot.page.look import Look
from autordle.bot.page.readers.base import Context
from autordle.bot.page.readers.pixels import UNKNOWN_GUESSES, PixelReader
from autordle.bot.page.state import Ready
from autordle.bot.vision.palette import Unreadable
from autordle.bot.vision.themes import ThemeHints
from autordle.configs.loader import load_config
from autordle.configs.rules import rules_for
from autordle.solvers import feedback
from autordle.solvers.history import Row

LIGHT = {"page": "#ffffff", "line": "#c8ccd0", "ink": "#101010", "g": "#6aaa64", "y": "#c9b458", "b": "#8a8e90"}
DARK = {"page": "#121213", "line": "#4a4a4c", "ink": "#f8f8f8", "g": "#538d4e", "y": "#b59f3b", "b": "#3a3a3c"}
COLOUR_BLIND = LIGHT | {"g": "#f5793a", "y": "#85c0f9"}
BLACK_AS_TYPED = DARK | {"b": DARK["page"]}
font = cache(ImageFont.load_default)


@dataclass
class Drawn:
    """A game that is its own driver."""

    answers: str = "metal"
    theme: dict | None = None
    ratio: float = 1
    mode: str = "daily"
    active_height: int = 30
    top: int = 10
    caret: bool = False
    placeholder: bool = False
    dims_solved: bool = False
    title: str = ""
    """On a bar directly above the first board, as wide as it is."""
    stuck: str = ""
    """A word whose last tile does not turn."""

    def __post_init__(self):
        self.words, self.theme = self.answers.split(","), self.theme or LIGHT
        self.rules = rules_for("wordle" if len(self.words) == 1 else "quordle", self.mode)
        self.guesses, self.draft, self.clock, self.shots, self.reader = [], "", 0.0, 0, None
        self.sent, self.fits = (), None

    def now(self):
        return self.clock

    def note(self, text):
        pass

    def show_everything(self):
        pass

    def press(self, keys, lands=None):
        for key in keys if lands is None else lands:
            if key != ENTER:
                self.draft = self.draft[:-1] if key == BACKSPACE else (self.draft + key)[:5]
            elif len(self.draft) == 5:
                self.guesses, self.draft = [*self.guesses, self.draft], ""
        self.sent += ((keys, self.clock),)

    def rows_of(self, board):
        """For each row its letters, their states, and whether it is the active one."""
        answer = self.words[board]
        locked = self.rules.sequence and not set(self.words[:board]) <= set(self.guesses)
        words = self.guesses[: self.guesses.index(answer) + 1] if answer in self.guesses else self.guesses
        rows = [(word, feedback(word, answer), False) for word in words]
        if rows and words[-1] == self.stuck:
            rows[-1] = (words[-1], rows[-1][1][:4], False)
        if answer not in words:
            caret = "|" if self.caret and self.shots % 2 else ""
            placeholder = "6" if self.placeholder else ""
            rows.append(((self.draft or placeholder) + caret, "", True))
        shown = [] if locked else rows
        return (shown + [("", "", False)] * self.rules.guesses)[: self.rules.guesses]

    def screenshot(self):
        self.shots += 1
        theme, ratio, many = self.theme, self.ratio, len(self.words) > 1
        image = Image.new(
            "RGB", (int((380 if many else 200) * ratio), int((780 if many else 320) * ratio)), theme["page"]
        )
        pen, tops = ImageDraw.Draw(image), [self.top] * 2
        if self.title:
            pen.rectangle([14, self.top - 34, 180, self.top - 4], theme["page"], theme["line"])
            pen.text((97, self.top - 19), self.title, theme["ink"], font(17), "mm")
        for board, answer in enumerate(self.words):
            y = tops[board % 2]
            for word, states, active in self.rows_of(board):
                height = self.active_height if active else 30
                for place in range(5):
                    x = 14 + board % 2 * 180 + place * 34
                    fill = theme[states[place]] if place < len(states) else theme["page"]
                    box = [round(side * ratio) for side in (x, y, x + 30, y + height)]
                    pen.rectangle(box, fill, theme["line"])
                    if place < len(word):
                        middle = ((x + 15) * ratio, (y + height / 2) * ratio)
                        pen.text(middle, word[place].upper(), theme["ink"], font(height * 0.6 * ratio), "mm")
                y += height + 4
            if self.dims_solved and answer in self.guesses:
                box = [round(side * ratio) for side in (x - 138, tops[board % 2], x + 32, y)]
                part = image.crop(box)
                image.paste(Image.blend(part, Image.new("RGB", part.size, theme["page"]), 0.45), box)
            tops[board % 2] = y + 6
        return png_of(image)

    def find(self, stored=()):
        driver = Driver(*[self] * 6)
        search = find_boards(driver, self.press, stored)
        try:
            while True:
                self.clock += next(search)
        except StopIteration as end:
            site = load_config().sites["wordle"]
            self.reader = end.value and PixelReader(
                driver, site, self.rules, lambda rows: self.fits(rows), end.value, len(self.sent), ThemeHints()
            )
            return end.value

    def read(self, seconds=0.1, fits=lambda _: True):
        """The reading after the picture has been still for so long."""
        self.fits, context = fits, Context((), Found(), Typed(keys=self.sent))
        self.reader.read(context)
        self.clock += seconds
        return self.reader.read(context).boards

    def look(self, *_):
        return Look()

    def play(self, word, seconds=0.1):
        self.press(word)
        assert self.read().draft == word
        self.press(ENTER)
        return self.read(seconds)

    @property
    def truth(self):
        boards = [self.rows_of(board) for board in range(len(self.words))]
        return tuple(Row(word, tuple(rows[n][1] or None for rows in boards)) for n, word in enumerate(self.guesses))


def png_of(image):
    image.save(file := io.BytesIO(), "PNG", compress_level=0)
    return file.getvalue()


@pytest.mark.parametrize(
    "looks",
    [
        {"ratio": 1.25, "theme": DARK, "caret": True},
        {"ratio": 2, "theme": COLOUR_BLIND},
        {"ratio": 0.8, "active_height": 44, "placeholder": True},
        {"answers": FOUR, "active_height": 42},
        {"dims_solved": True},
        {"answers": FOUR, "mode": "sequence"},
    ],
    ids=str,
)
def test_every_row_is_read_as_it_is_drawn(looks):
    game = Drawn(**looks)
    assert game.find().shape == (1 if game.rules.sequence else game.rules.boards, game.rules.guesses)
    assert game.read() == Ready(())
    for word in ["leapt", *game.words[1:2], *game.words[:1], *game.words[2:]]:
        assert game.play(word) == Ready(game.truth)


@pytest.mark.parametrize("answers", ["metal", FOUR])
def test_a_title_bar_directly_above_a_board_is_no_played_row(answers):
    game = Drawn(answers, top=44, title="BACK NEW GAME")
    assert game.find().shape == (game.rules.boards, game.rules.guesses)
    assert game.read() == Ready(())
    assert game.play("leapt") == Ready(game.truth)


def test_boards_are_followed_when_the_page_moves_them():
    game = Drawn()
    game.find()
    game.play("leapt")
    game.top += 68
    assert game.play("metal") == Ready(game.truth)


def test_a_half_revealed_row_is_not_read():
    game = Drawn()
    game.find()
    game.stuck = "leapt"
    assert game.play("leapt", seconds=2) is None
    assert not isinstance(game.read(60), Ready)
    game.stuck = "metal"
    assert game.read() == Ready(game.truth)
    assert not isinstance(game.play("metal", seconds=60), Ready)


def test_a_black_row_that_looks_typed_is_played_once_a_letter_lands_below_it():
    game = Drawn(theme=BLACK_AS_TYPED)
    game.find()
    assert game.play("crony", seconds=1) == Ready((), "crony", maybe_played=True)
    game.press("a")
    assert game.read(3) == Ready(game.truth, "a")
    game.press(BACKSPACE)
    assert game.play("leapt", seconds=1) == Ready(game.truth)


def test_a_refused_word_stays_a_draft():
    game = Drawn()
    game.find()
    game.press("leapt")
    game.read()
    game.press(ENTER, lands="")
    game.press("a")
    assert game.read(5) == Ready((), "leapt", maybe_played=True)
    game.press(BACKSPACE * 5)
    assert game.read() == Ready(())
    assert game.play("metal") == Ready(game.truth)


@pytest.mark.parametrize("lands", ["mtal", "mmeta", "metla", "me"])
def test_a_row_that_came_out_wrong_is_not_taken_for_the_word(lands):
    game = Drawn()
    game.find()
    game.play("leapt")
    game.press("metal", lands=lands)
    assert game.read().draft == "?" * len(lands)
    game.press(BACKSPACE)
    assert game.read().draft == "?" * (len(lands) - 1)
    game.press(BACKSPACE * 4)
    assert game.play("metal") == Ready(game.truth)


def test_a_row_that_somebody_else_played_is_unreadable():
    game = Drawn()
    game.find()
    game.press("", lands="leapt" + ENTER)
    assert isinstance(game.read(1), Unreadable)


def test_a_game_under_way_is_taken_up_with_its_solved_boards():
    game = Drawn(FOUR)
    game.guesses = ["leapt", "crane", "fuzzy"]
    game.find([["leapt", "crane", "funny"], game.guesses])
    assert game.read() == Ready(game.truth)
    assert game.play("vivid") == Ready(game.truth)


@pytest.mark.parametrize(
    ("stored", "colours_fit"), [([], True), ([["leant"]], True), ([["crony"], []], True), ([["leapt"]], False)]
)
def test_a_game_under_way_is_unreadable_unless_stored_guesses_fit(stored, colours_fit):
    game = Drawn()
    game.guesses = ["leapt"]
    game.find(stored)
    assert game.read(fits=lambda _: colours_fit) == Unreadable(UNKNOWN_GUESSES)
    assert game.draft == ""


class Animated(Drawn):
    """It ignores keys, and shows other letters in its first row at each look."""

    def screenshot(self):
        self.draft = "xow"[self.shots % 3] * 3
        return super().screenshot()


class Deaf(Drawn):
    def press(self, keys):
        pass


class Loading(Drawn):
    def screenshot(self):
        return b""


@pytest.mark.parametrize("page", [Animated(), Deaf(caret=True), Loading()], ids=lambda page: type(page).__name__)
def test_no_boards_are_found_where_typing_does_nothing(page):
    assert page.find() is None
    assert page.shots <= 3


def test_auto_plays_a_canvas_that_is_out_of_sight(short_games, pages):
    run = autordle("play", "wordle", "--url", f"{pages}canvas.html", "--json")
    assert_true_boards(run.json, "metal")


def test_a_pane_of_fixed_height_is_unfolded_and_the_viewport_given_back(chromium, pages):
    with chromium.lent() as driver:
        tab = Tab(driver)
        tab.open(f"{pages}canvas.html")
        before = tab.run("document.querySelector('div').style.height = '200px'; return innerHeight")
        viewport.show_everything(tab)
        assert tab.run("return document.querySelector('div').getBoundingClientRect().height > 970 && innerHeight > 970")
        viewport.restore(driver)
        assert tab.run("return innerHeight") == before
