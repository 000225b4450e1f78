"""`assist --image`, on pictures that are drawn here."""

from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from drawn import DARK, GUESSES, LIGHT, Page, screenshot, typed
from PIL import Image, ImageDraw, ImageFont, ImageOps
from rig import autordle

from autordle.bot.cli.interactive import pictures
from autordle.bot.inputs.picture_file import PictureFile
from autordle.bot.inputs.screenshot import GivenRow, Screenshots
from autordle.solvers import Solver

COLOUR_BLIND = DARK | {"ink": "#ffffff", "g": "#fb923c", "y": "#60a5fa"}
AMBER_AND_TEAL = {"g": "#fea800", "y": "#02a8c0"}
PALE = {"page": "#ffffff", "ink": "#000000", "g": "#00cc88", "y": "#ffcc00", "b": "#e4e4e7", "typed": "#000000"}
PICTURES = Path(__file__).with_name("pictures")


@pytest.fixture
def assist(tmp_path):
    def run(game, *images, guesses=GUESSES, kind="png", theme=None, rows=(), mode="daily", stdin="", **saving):
        options = ["--mode", mode, *(["--theme", theme] if theme else []), *(f"--row={row}" for row in rows)]
        for number, image in enumerate(images):
            image.save(path := tmp_path / f"shot{number}.{kind}", **saving)
            options += ["--image", path]
        return autordle("assist", game, *guesses, *options, "--strategy", "attempter", "--json", stdin=stdin)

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
@pytest.mark.parametrize("guesses", [GUESSES, []])
def test_a_screenshot_gives_the_advice_of_its_rows_typed(assist, game, theme, pitch, kind, guesses):
    run = assist(game, screenshot(game, theme=theme, pitch=pitch), kind=kind, guesses=guesses)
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
    monkeypatch.setattr("autordle.bot.inputs.picture_file._MAX_FULL_SIZE_PIXELS", 1000)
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
        assert assist("wordle", image, guesses=[]).err.strip().endswith(typed("wordle"))


def test_boards_that_are_cut_off_are_named_and_a_second_picture_supplies_them(assist):
    image = screenshot("octordle")
    top, bottom = image.crop((0, 0, image.width, 1125)), image.crop((0, 620, image.width, image.height))
    run = assist("octordle", top)
    run.fails(2, "Only 4 of Octordle's 8 boards", "shot0.png", "cut off")
    assert "Read from" in run.err
    assert run.out == ""
    assert typed("octordle") in assist("octordle", top, bottom).err
    assert typed("octordle") in assist("octordle", top, bottom, guesses=[]).err


@pytest.mark.parametrize(
    ("game", "guesses", "phrase"),
    [
        ("wordle", GUESSES[:2], "3 row(s) and 2 guess(es)"),
        ("wordle", [*GUESSES, "metal"], "3 row(s) and 4 guess(es)"),
        ("wordle", GUESSES[::-1], "not those of the guesses"),
        ("wordle", ["salet", "crank", "squib"], "row 2 reads CRANE and not CRANK"),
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
    monkeypatch.setattr("autordle.bot.inputs.picture_file.MAX_MEGABYTES", 0)
    autordle("assist", "wordle", "crane", "--image", path).fails(2, "half.png is larger than the limit")


def covered(image, left, top, right, bottom, colour="black"):
    """Returns the picture with a box on it, whose sides are in rows and columns from the first tile."""
    ImageDraw.Draw(image).rectangle([28 + 40 * left, 40 + 40 * top, 28 + 40 * right, 40 + 40 * bottom], colour)
    return image


@pytest.fixture
def win_message():
    with Image.open(PICTURES / "win-message.png") as image:
        return image.convert("RGB")


WON = "crane:bbbbb moist:bbybg light:ggggg"


def test_the_colours_are_read_past_the_sites_message(assist, win_message):
    assert WON in assist("wordle", win_message, guesses=["crane", "moist", "light"]).err


def test_a_covered_letter_that_two_words_fit_is_asked_for_and_can_be_given_alone(assist, win_message):
    assist("wordle", win_message, guesses=[]).fails(2, "Row 1", "covered", "CR?NE", "--row 1=WORD")
    assert WON in assist("wordle", win_message, guesses=[], rows=["1=crane"]).err
    assist("wordle", win_message, guesses=[], rows=["1=brine"]).fails(2, "row 1 reads CR?NE and not BRINE")


@pytest.fixture
def at_a_terminal(monkeypatch):
    monkeypatch.setattr(pictures, "sys", mock.Mock())


def test_at_a_terminal_a_row_is_asked_for_until_it_fits(assist, win_message, at_a_terminal):
    run = assist("wordle", win_message, guesses=[], stdin="cran\nbrine\nCRANE\n")
    assert run.err.count("Type row 1 as WORD") == 3
    assert WON in run.err


def test_an_unanswered_question_is_an_error(assist, win_message, at_a_terminal):
    assist("wordle", win_message, guesses=[]).fails(2, "--row 1=WORD")


def test_the_reader_takes_bytes_and_returns_its_doubts():
    shots = Screenshots(
        [PictureFile("upload", (PICTURES / "win-message.png").read_bytes())], solver := Solver("wordle")
    )
    assert [row.guess for row in shots.read().rows] == ["cr?ne", "moist", "light"]
    assert [bool(row.doubt) for row in shots.read().rows] == [True, False, False]
    assert shots.read(given={1: GivenRow("crane")}).history(solver)[0] == ("crane", ("bbbbb",))


def test_a_covered_tile_is_read_where_one_word_and_one_colour_fit(assist):
    guesses = ["squib", "metal"]
    image = covered(screenshot("wordle", guesses), 2, -0.5, 3, 0.95)
    assert typed("wordle", guesses) in assist("wordle", image, guesses=[]).err


def test_a_covered_colour_that_nothing_settles_is_asked_for(assist):
    image = covered(screenshot("wordle", ["squib", "fjord"]), 0, -0.5, 0.95, 0.95)
    assist("wordle", image, guesses=[]).fails(2, "Row 1", "colour is covered", "--row 1=WORD:COLOURS")
    assert "squib:bbbbb fjord" in assist("wordle", image, guesses=[], rows=["1=squib:bbbbb"]).err
    assist("wordle", image, guesses=[], rows=["1=squib:bgbbb"]).fails(2, "other colours")


def with_pointer(image, x, y):
    corners = [(0, 0), (0, 16), (4, 12), (7, 19), (9, 18), (7, 11), (12, 11)]
    ImageDraw.Draw(image).polygon([(x + across, y + down) for across, down in corners], "white", "black")
    return image


@pytest.mark.parametrize("game", ["wordle", "quordle"])
@pytest.mark.parametrize(("x", "y"), [(64, 140), (68, 148), (72, 146), (74, 154)])
def test_a_letter_that_a_pointer_touches_is_not_read_as_another(assist, game, x, y):
    guesses = ["salet", "pound"]
    image = with_pointer(screenshot(game, guesses, DARK, pitch=60), x, y)
    run = assist(game, image, guesses=[])
    assert typed(game, guesses) in run.err or (run.code == 2 and "--row 2=" in run.err)
    assert typed(game, guesses) in assist(game, image, guesses=guesses).err


def test_the_other_boards_give_the_word_of_a_covered_row(assist):
    image = covered(screenshot("quordle"), 1, -0.5, 4, 0.6)
    assert typed("quordle") in assist("quordle", image, guesses=[]).err


@pytest.mark.parametrize("kind", ["png", "jpg"])
@pytest.mark.parametrize("top", range(52, 100, 4))
def test_a_first_row_that_is_cut_off_never_shortens_the_game(assist, top, kind):
    image = screenshot("wordle")
    assist("wordle", image.crop((0, top, *image.size)), guesses=[], kind=kind).fails(2, "Row 1", "--row 1=")


@pytest.mark.parametrize("colour", ["white", "black", LIGHT["b"]])
@pytest.mark.parametrize("row", [1, 2, 3])
def test_a_row_that_is_wholly_hidden_never_shortens_the_game(assist, row, colour):
    image = covered(screenshot("wordle"), -0.5, row - 1.04, 5.5, row - 0.04, colour)
    assist("wordle", image, guesses=[]).fails(2, f"Row {row}", f"--row {row}=")


WON_IN_THREE = ["salet", "crane", "metal"]


@pytest.mark.parametrize("kind", ["png", "jpg"])
@pytest.mark.parametrize(("theme", "colour"), [(LIGHT, "#f2f2f2"), (DARK, "#252527")])
def test_a_banner_over_the_first_row_of_a_cropped_board_is_asked_about(assist, theme, colour, kind):
    image = covered(screenshot("wordle", WON_IN_THREE, theme), -1, -1, 12, 0.95, colour).crop((0, 30, 260, 280))
    ImageDraw.Draw(image).text((30, 8), "Call me when you can", theme["typed"])
    assist("wordle", image, guesses=[], kind=kind).fails(2, "Row 1", "above CRANE")
    assert typed("wordle", WON_IN_THREE) in assist("wordle", image, guesses=WON_IN_THREE, kind=kind).err


@pytest.mark.parametrize("guesses", [WON_IN_THREE, ["salet", "crane", "squib", "fjord", "light", "metal"]])
def test_a_board_that_is_cropped_and_then_padded_is_not_a_shorter_game(assist, guesses):
    image = ImageOps.expand(screenshot("wordle", guesses).crop((26, 79, 228, 279)), 20, LIGHT["page"])
    assist("wordle", image, guesses=[]).fails(2, "Row 1", "above CRANE")
    assert typed("wordle", guesses) in assist("wordle", image, guesses=guesses).err


def test_a_won_board_under_a_header_is_read_though_its_empty_rows_have_faded(assist):
    image = covered(screenshot("wordle", WON_IN_THREE), -0.5, 2.96, 5.5, 6, LIGHT["page"])
    image = ImageOps.expand(image, 30, LIGHT["page"])
    ImageDraw.Draw(image).line([0, 40, image.width, 40], "grey")
    assert typed("wordle", WON_IN_THREE) in assist("wordle", image, guesses=[]).err


def test_all_the_guesses_supply_a_first_row_that_left_no_trace(assist):
    image = covered(screenshot("wordle"), -1, -1, 12, 0.95, LIGHT["page"]).crop((0, 60, 260, 240))
    assist("wordle", image).fails(2, "Row 1", "--row 1=WORD:COLOURS")
    assert typed("wordle") in assist("wordle", image, rows=["1=" + typed("wordle", GUESSES[:1])]).err


def test_a_board_whose_rows_all_show_has_no_room_for_an_earlier_guess(assist):
    assist("wordle", screenshot("wordle"), guesses=["fjord", *GUESSES]).fails(2, "3 row(s) and 4 guess(es)")


def test_a_row_that_is_cut_off_can_be_given(assist):
    guesses = ["salet", "crane", "metal"]
    image = screenshot("wordle", guesses).crop((0, 78, 480, 460))
    assert typed("wordle", guesses) in assist("wordle", image, guesses=guesses).err
    assist("wordle", image, guesses=[], rows=["1=salet"]).fails(2, "Row 2", "above CRANE")
    assert typed("wordle", guesses) in assist("wordle", image, guesses=[], rows=["1=salet", "2=crane"]).err


def test_boards_side_by_side_that_are_cut_off_below_are_not_a_shorter_game(assist):
    page = Page(LIGHT, 40, 22, 3)
    for board, colours in enumerate(["bbybb", "bybyb", "bbbbb", "bbbbb"]):
        page.row(0.5 + 5.3 * board, 1, "salet", colours)
    for image in (page.image, page.image.crop((0, 0, 880, 79))):
        assist("quordle", image, guesses=[]).fails(2, "cut off or covered below row 1")
        assert assist("quordle", image, guesses=["salet"]).code == 0


def test_a_picture_that_begins_in_the_middle_of_its_boards_is_not_joined_to_the_first(assist):
    image = screenshot("quordle")
    middle = image.crop((0, 78, image.width, 300))
    assist("quordle", image, middle, guesses=[]).fails(2, "do not begin with the same words")


@pytest.mark.parametrize("word", ["cranf", "qound", "mojst", "hfllo", "gloud"])
def test_a_word_that_is_not_listed_is_not_taken_for_its_neighbour(assist, word):
    image = screenshot("wordle", ["salet", word])
    assist("wordle", image, guesses=[]).fails(2, "Row 2", f"reads {word.upper()}, which is not in the word list")
    assert typed("wordle", ["salet", word]) in assist("wordle", image, guesses=[], rows=[f"2={word}"]).err


def test_two_words_that_come_close_are_both_named(assist, monkeypatch):
    monkeypatch.setattr("autordle.bot.inputs.picture_words.CLOSE_BEHIND", 0.25)
    assist("wordle", screenshot("wordle", ["fight"]), guesses=[]).fails(2, "Row 1", "could be FIGHT or", "EIGHT")


def test_colours_that_leave_no_word_are_refused(assist):
    page = Page(LIGHT, 40, 7, 2.5)
    page.row(1, 0.4, "crane", "ggbbb")
    page.row(1, 1.4, "crane", "bbbbb")
    assist("wordle", page.image, guesses=[]).fails(2, "No word fits")


def test_a_last_row_that_looks_the_same_typed_and_entered_is_asked_for(assist, at_a_terminal):
    outlined = DARK | {"b": DARK["page"], "border": "white"}
    image = screenshot("quordle", theme=outlined, draft="house")
    assert "Row 4" in assist("quordle", image, guesses=[]).err
    assert assist("quordle", image, guesses=[], stdin="none\n").err.strip().endswith(typed("quordle"))


def test_a_typed_row_at_the_pictures_lower_edge_is_left_out(assist):
    image = screenshot("wordle", draft="world").crop((0, 20, 480, 198))
    assert assist("wordle", image, guesses=[]).err.strip().endswith(typed("wordle"))


def test_a_wordle_that_ends_at_the_pictures_lower_edge_may_go_on(assist):
    image = screenshot("wordle").crop((0, 20, 480, 118))
    assist("wordle", image, guesses=[]).fails(2, "Row 3", "give all the guesses")


@pytest.mark.parametrize("kind", ["png", "jpg"])
@pytest.mark.parametrize("theme", [LIGHT, DARK])
@pytest.mark.parametrize("strip", [3, 6, 10])
def test_a_strip_of_a_played_row_at_the_lower_edge_is_asked_about(assist, strip, theme, kind):
    image = screenshot("wordle", theme=theme, pitch=80).crop((0, 40, 960, 240 + strip))
    assist("wordle", image, guesses=[], kind=kind).fails(2, "Row 3", "--row 3=")


def test_a_strip_of_an_empty_row_at_the_lower_edge_ends_the_game(assist):
    image = screenshot("wordle", pitch=80).crop((0, 40, 960, 330))
    assert assist("wordle", image, guesses=[]).err.strip().endswith(typed("wordle"))


def test_a_dithered_picture_is_read(assist):
    pale = np.asarray(screenshot("quordle", theme=PALE)).astype(int)
    specks = 20 * (np.indices(pale.shape[:2]).sum(axis=0) % 2 * 2 - 1)[..., None]
    specks[::2, ::4] = -30
    image = Image.fromarray(np.where(pale == 255, pale, np.clip(pale + specks, 0, 255)).astype(np.uint8))
    assert typed("quordle") in assist("quordle", image, guesses=[]).err


def test_a_shared_grid_asks_for_the_guesses(assist):
    page = Page(LIGHT, 40, 7, 5)
    for line, colours in enumerate(["bbbbb", "bbybg", "ggggg"]):
        page.row(1, 1 + line, " " * 5, colours)
    assist("wordle", page.image, guesses=[]).fails(2, "no board with a whole row of letters", "the guesses")


@pytest.mark.parametrize(
    ("rows", "guesses", "phrase"),
    [
        (["crane"], [], "--row 1=crane"),
        (["0=crane"], [], "--row 1=crane"),
        (["1=cran"], [], "not a word of five letters"),
        (["1=salet", "1=salet"], [], "row 1 twice"),
        (["4=metal"], [], "row 4 does not fit"),
        (["1=crane"], GUESSES, "two words for row 1"),
    ],
)
def test_a_row_that_cannot_apply_is_refused(assist, rows, guesses, phrase):
    assist("wordle", screenshot("wordle"), guesses=guesses, rows=rows).fails(2, phrase)


@pytest.mark.parametrize("command", ["assist", "review"])
def test_a_row_needs_a_picture(command):
    autordle(command, "wordle", "--row", "1=crane").fails(2, "--row is for a picture")
