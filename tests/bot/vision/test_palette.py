import pytest

from autordle.bot.page.state import Ready
from autordle.bot.vision.palette import Unreadable, choose_meaning
from autordle.bot.vision.themes import ThemeHints
from autordle.configs.rules import themes
from autordle.solvers.history import Row

GREEN, YELLOW, GREY, PURPLE, PINK = (106, 170, 100), (201, 180, 88), (120, 124, 126), (138, 63, 252), (238, 83, 150)
AMBER, TEAL = (254, 168, 0), (2, 168, 192)


def read(*tiles, legal=lambda _: True, known=None):
    """The states of some tiles, each a colour or a colour and a label; or why they cannot be read."""
    faces = [tile if len(tile) == 2 else (tile, "") for tile in tiles]
    verdict = choose_meaning(
        faces,
        lambda meaning: Ready((Row("crane", ("".join(meaning[face] for face in faces),)),)),
        lambda history: legal(history[0].colours[0]),
        known or ThemeHints(),
    )
    return verdict.reason if isinstance(verdict, Unreadable) else verdict[0].history[0].colours[0]


@pytest.mark.parametrize(
    "colours",
    [
        [GREEN, YELLOW, GREY],
        [(83, 141, 78), (181, 159, 59), (58, 58, 60)],
        [(245, 121, 58), (133, 192, 249), GREY],
        [(0, 204, 136), (255, 204, 0), (55, 65, 81)],
        [(212, 237, 218), (255, 243, 205), (30, 41, 110)],
        [GREEN, YELLOW, (159, 152, 139)],
        [(0, 128, 0), (255, 165, 0), (255, 0, 0)],
        [(144, 238, 144), (255, 255, 0), (211, 211, 211)],
        [(20, 184, 166), (245, 158, 11), (100, 116, 139)],
    ],
)
def test_usual_palettes_have_one_meaning_whichever_of_their_colours_show(colours):
    green, yellow, black = colours
    assert (read(*colours), read(green, black), read(yellow, black), read(black)) == ("gyb", "gb", "yb", "b")


@pytest.mark.parametrize(
    "colours",
    [[(34, 197, 94), (249, 115, 22), (148, 163, 184)], [GREEN, YELLOW, (200, 190, 160)]],
    ids=["orange", "beige"],
)
def test_a_colour_is_told_by_how_it_differs_from_the_others(colours):
    assert read(*colours) == "gyb"


def test_strange_colours_are_read_only_if_one_meaning_leaves_a_word():
    assert "more than one way" in read(PURPLE, PINK, GREY)
    assert read(PURPLE, PINK, GREY, legal=lambda states: states == "ygb") == "ygb"


@pytest.mark.parametrize("theme", themes(), ids=lambda theme: f"{theme.game} {theme.name}")
@pytest.mark.parametrize("black", [GREY, (228, 228, 231), (55, 65, 81)])
def test_a_games_own_themes_have_one_meaning_whichever_of_their_colours_show(theme, black):
    green, yellow = theme.colours["g"], theme.colours["y"]
    for known in (ThemeHints(theme.game), ThemeHints("other", theme.name)):
        shown = [(green, yellow, black), (green, black), (yellow, black), (green, yellow), (green,)]
        assert [read(*colours, known=known) for colours in shown] == ["gyb", "gb", "yb", "gy", "g"]


@pytest.mark.parametrize("pair", [(AMBER, TEAL), ((200, 130, 0), (0, 120, 140)), (AMBER, (96, 165, 250))])
def test_colours_like_a_theme_that_is_not_the_games_own_are_settled_by_the_words(pair):
    known = ThemeHints("wordle")
    assert "(--theme colour-blind)" in read(*pair, GREY, known=known)
    for states in ("gyb", "ygb"):
        assert read(*pair, GREY, known=known, legal=states.__eq__) == states


def test_amber_beside_green_is_yellow_in_octordle_too():
    assert read(GREEN, AMBER, GREY, known=ThemeHints("octordle")) == "gyb"


def test_green_is_not_taken_for_black_to_make_a_word_fit():
    assert "no known word" in read(GREEN, GREY, legal=lambda states: states == "bb")


def test_a_label_outranks_a_doubtful_hue_and_a_class_does_not_outrank_a_plain_one():
    assert read(((200, 190, 160), "b"), ((245, 121, 58), "Y"), (PURPLE, "g")) == "byg"
    assert read((YELLOW, "G"), (GREY, "")) != "gb"
    assert "disagree" in read((GREEN, "b"), (GREY, ""))
