"""`assist --image`, on pictures that are drawn here."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from rig import ANSWERS, autordle

from autordle.solvers import feedback

LIGHT = {"page": "#ffffff", "ink": "#ffffff", "g": "#6aaa64", "y": "#c9b458", "b": "#787c7e", "typed": "#000000"}
DARK = {"page": "#121213", "ink": "#d7dadc", "g": "#538d4e", "y": "#b59f3b", "b": "#3a3a3c", "typed": "#f8f8f8"}
COLOUR_BLIND = DARK | {"ink": "#ffffff", "g": "#fb923c", "y": "#60a5fa"}
AMBER_AND_TEAL = {"g": "#fea800", "y": "#02a8c0"}
PALE = {"page": "#ffffff", "ink": "#000000", "g": "#00cc88", "y": "#ffcc00", "b": "#e4e4e7", "typed": "#000000"}
PICTURES = Path(__file__).with_name("pictures")
GUESSES = ["salet", "crane", "squib"]


class Page:
    def __init__(self, theme, pitch, columns, lines):
        self.theme, self.pitch = theme, pitch
        self.image = Image.new("RGB", (round(columns * pitch), round(lines * pitch)), theme["page"])
        self.pen = ImageDraw.Draw(self.image)

    def row(self, x, y, letters, colours):
        """A tile whose colour is a space has only a border."""
        pitch, font = self.pitch, ImageFont.load_default(self.pitch * 0.55)
        for column, (letter, colour) in enumerate(zip(letters.upper(), colours, strict=True)):
            left, top, fill = (x + column) * pitch, y * pitch, self.theme.get(colour)
            self.pen.rectangle([left, top, left + pitch * 0.92, top + pitch * 0.92], fill, fill or "#808080")
            ink = self.theme["ink" if fill else "typed"]
            self.pen.text((left + pitch * 0.46, top + pitch * 0.46), letter, ink, font, "mm")

    def keyboard(self, y):
        for line, keys in enumerate(["qwertyuiop", "asdfghjkl", "zxcvbnm"]):
            self.row(1 + line / 2, y + line, keys, "bgbbybbbyb"[: len(keys)])


def screenshot(game, guesses=GUESSES, theme=LIGHT, pitch=40, draft="     "):
    answers = ANSWERS[game].split(",")
    bands = (len(answers) + 1) // 2
    page = Page(theme, pitch, 12, 5.5 * bands + 5)
    for board, answer in enumerate(answers):
        x, y = 0.7 + board % 2 * 5.2, 1 + board // 2 * 5.5
        rows = [(word, feedback(word, answer)) for word in guesses[: [*guesses, answer].index(answer) + 1]]
        if answer not in guesses:
            rows.append((draft, " " * 5))
        rows += [(" " * 5, " " * 5)] * 5
        for line, row in enumerate(rows[:5]):
            page.row(x, y + line, *row)
    page.keyboard(1.2 + 5.5 * bands)
    return page.image


def typed(game, guesses=GUESSES):
    answers = ANSWERS[game].split(",")
    return " ".join(
        f"{word}:" + ",".join("" if answer in guesses[:turn] else feedback(word, answer) for answer in answers)
        for turn, word in enumerate(guesses)
    )


@pytest.fixture
def assist(tmp_path):
    def run(game, *images, guesses=GUESSES, kind="png", theme=None, **saving):
        options = ["--theme", theme] if theme else []
        for number, image in enumerate(images):
            image.save(path := tmp_path / f"shot{number}.{kind}", **saving)
            options += ["--image", path]
        return autordle("assist", game, *guesses, *options, "--strategy", "attempter", "--json")

    return run


@pytest.mark.parametrize(
    ("game", "theme", "pitch", "kind"),
    [
        ("wordle", LIGHT, 40, "png"),
        ("wordle", DARK, 130, "jpg"),
        ("quordle", COLOUR_BLIND, 40, "jpg"),
        ("octordle", LIGHT, 32, "png"),
        ("octordle", LIGHT | AMBER_AND_TEAL, 32, "jpg"),
        ("octordle", COLOUR_BLIND | AMBER_AND_TEAL, 32, "png"),
        ("octordle", COLOUR_BLIND, 32, "png"),
        ("quordle", PALE, 40, "jpg"),
        ("quordle", PALE | {"g": "#fb923c", "y": "#60a5fa"}, 40, "png"),
        ("wordle", LIGHT | {"g": "#f5793a", "y": "#85c0f9"}, 40, "jpg"),
    ],
)
def test_a_screenshot_gives_the_advice_of_its_rows_typed(assist, game, theme, pitch, kind):
    run = assist(game, screenshot(game, theme=theme, pitch=pitch), kind=kind)
    assert run.err.strip().endswith(f".{kind}: {typed(game)}")
    assert run.json == autordle("assist", game, *typed(game).split(), "--strategy", "attempter", "--json").json


@pytest.mark.parametrize(
    ("name", "game", "rows"),
    [
        ("octordle-colour-blind", "octordle", "crane:ygbbb,bbggb,bbbbg,bbbby,bybby,gbyyb,bybbb,bbbyy"),
        ("quordle-light", "quordle", "crane:ygbbb,bbggb,bbbbg,bbbby moist:bbgbb,bbbbg,ggbgb,bbbyb"),
    ],
)
@pytest.mark.parametrize("kind", ["png", "jpg"])
def test_pictures_in_the_sites_own_looks(assist, name, game, rows, kind):
    with Image.open(PICTURES / f"{name}.png") as image:
        run = assist(game, image.convert("RGB"), guesses=[row[:5] for row in rows.split()], kind=kind)
    assert run.code == 0
    assert run.err.strip().endswith(rows)


def one_row(theme, word, colours):
    page = Page(theme, 40, 7, 3)
    page.row(1, 1, word, colours)
    return page.image


@pytest.mark.parametrize(("colours", "swapped"), [("gybbb", "ygbbb"), ("gbbbb", "ybbbb")])
def test_where_two_meanings_leave_a_word_both_are_named_and_the_theme_settles_it(assist, colours, swapped):
    image = one_row(COLOUR_BLIND | AMBER_AND_TEAL, "crane", colours)
    run = assist("wordle", image, guesses=["crane"])
    run.fails(2, "amber as green", "(--theme colour-blind)", "amber as yellow", "(--theme usual)")
    for theme, read in (("colour-blind", colours), ("Color-Blind", colours), ("usual", swapped)):
        assert f"crane:{read}" in assist("wordle", image, guesses=["crane"], theme=theme).err


def test_the_theme_of_another_game_is_read_where_only_one_meaning_leaves_words(assist):
    assert typed("quordle") in assist("quordle", screenshot("quordle", theme=COLOUR_BLIND | AMBER_AND_TEAL)).err


def test_a_theme_that_cannot_apply_is_refused(assist):
    assist("wordle", screenshot("wordle"), theme="colour-blind").fails(2, "not those of --theme colour-blind")
    assist("wordle", screenshot("wordle"), theme="pink").fails(2, "theme", "colour-blind")
    autordle("assist", "wordle", "crane:bbbbb", "--theme", "usual").fails(2, "--theme", "--image")


@pytest.mark.parametrize("kind", ["png", "jpg"])
def test_a_large_picture_is_read_at_half_size_and_upright(assist, monkeypatch, kind):
    monkeypatch.setattr("autordle.bot.inputs.screenshot._MAX_FULL_SIZE_PIXELS", 1000)
    exif = Image.Exif()
    exif[0x0112] = 6
    image = screenshot("wordle", pitch=81).rotate(90, expand=True)
    assert typed("wordle") in assist("wordle", image, kind=kind, exif=exif).err


def test_empty_tiles_that_are_wider_than_tall_are_no_row(assist):
    page = Page(LIGHT, 40, 7, 4)
    page.row(1, 1, "salet", "bgbyb")
    for left in range(40, 240, 40):
        page.pen.rectangle([left, 84, left + 32, 108], outline="black")
    assert assist("wordle", page.image, guesses=["salet"]).err.strip().endswith("salet:bgbyb")


def test_a_photo_is_turned_upright(assist):
    exif = Image.Exif()
    exif[0x0112] = 6
    run = assist("wordle", screenshot("wordle").rotate(90, expand=True), kind="jpg", exif=exif)
    assert run.code == 0
    assert typed("wordle") in run.err


@pytest.mark.parametrize("played", [0, 3])
def test_a_word_that_is_only_typed_is_no_row(assist, played):
    image = screenshot("wordle", GUESSES[:played], draft="world")
    assist("wordle", image, guesses=[*GUESSES[:played], "world"]).fails(2, f"Row {played + 1}", "no colours yet")
    if played:
        assert typed("wordle") in assist("wordle", image).err


def test_boards_that_are_cut_off_are_named_and_a_second_picture_supplies_them(assist):
    image = screenshot("octordle")
    top, bottom = image.crop((0, 0, image.width, 565)), image.crop((0, 250, image.width, image.height))
    run = assist("octordle", top)
    run.fails(2, "Only 4 of Octordle's 8 boards", "shot0.png", "cut off")
    assert "Read from" in run.err
    assert run.out == ""
    assert typed("octordle") in assist("octordle", top, bottom).err


@pytest.mark.parametrize(
    ("game", "guesses", "phrase"),
    [
        ("wordle", GUESSES[:2], "3 row(s) and 2 guess(es)"),
        ("wordle", [*GUESSES, "metal"], "3 row(s) and 4 guess(es)"),
        ("wordle", GUESSES[::-1], "not those of the guesses"),
        ("wordle", [], "give the guesses"),
        ("wordle", ["salet:bybbg"], "give the guesses alone"),
        ("quordle", GUESSES, "4 boards"),
    ],
)
def test_guesses_or_a_game_that_do_not_match_the_picture_are_refused(assist, game, guesses, phrase):
    assist("wordle", screenshot(game), guesses=guesses).fails(2, phrase)


def test_a_picture_that_has_lost_its_colours_is_refused(assist):
    assist("wordle", screenshot("wordle").convert("L")).fails(2, "shot0.png", "cannot be told")


def test_keyboards_tutorials_and_noise_are_no_boards(assist):
    page = Page(LIGHT, 40, 12, 10)
    page.keyboard(6)
    page.row(1, 1, "weary", "gbbbb")
    page.pen.text((40, 90), "The letter W is in the word and in its place.", "black", ImageFont.load_default(16))
    keys = Page(LIGHT, 50, 11, 3)
    for left in range(20, 470, 50):
        keys.pen.rectangle([left, 20, left + 44, 78], "#d3d6da")
        keys.pen.text((left + 22, 49), "K", "black", ImageFont.load_default(14), "mm")
    noise = Image.fromarray(np.random.default_rng(1).integers(256, size=(300, 300, 3), dtype=np.uint8))
    for image in (page.image, keys.image, noise, Image.new("RGB", (1, 1))):
        assist("wordle", image, guesses=["weary"]).fails(2, "shot0.png shows no board")


def test_files_that_cannot_be_used_are_named(assist, tmp_path, monkeypatch):
    assist("wordle", Image.new("1", (8000, 5001))).fails(2, "shot0.png", "40 megapixels")
    assist("wordle", screenshot("wordle"), kind="gif").fails(2, "shot0.gif", "not a PNG or JPEG")
    screenshot("wordle").save(path := tmp_path / "half.png")
    path.write_bytes(path.read_bytes()[:2000])
    autordle("assist", "wordle", "crane", "--image", path).fails(2, "half.png is damaged")
    autordle("assist", "wordle", "crane", "--image", tmp_path / "none.png").fails(2, "Cannot read", "none.png")
    monkeypatch.setattr("autordle.bot.inputs.screenshot.MAX_MEGABYTES", 0)
    autordle("assist", "wordle", "crane", "--image", path).fails(2, "half.png is larger than the limit")
