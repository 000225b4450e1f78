import pytest

from autordle.bot.page.look import Look
from autordle.bot.page.readers.tiles import boards_of
from autordle.configs.rules import Rules
from autordle.solvers.history import Row, unsolved

TWO = Rules("two", "daily", 2, 7, "bank")
SEQUENCE = Rules("two", "sequence", 2, 7, "bank", sequence=True)


def read(*boards, rules=TWO, known=(), **facts):
    """Each board is rows such as "crane:bbygb cr:tt"."""
    rows = [[row.split(":") for row in board.split()] for board in boards]
    tiles = [["".join(map("".join, zip(*row, strict=True))).ljust(10) for row in board] for board in rows]
    return boards_of(Look(boards=tiles, **facts), rules, known)


def test_a_solved_board_freezes_and_the_draft_comes_from_another():
    reading = read("crane:ggggg", "crane:bbbbb moist:bygbb ab:tt")
    assert reading.history == (("crane", ("ggggg", "bbbbb")), ("moist", (None, "bygbb")))
    assert reading.draft == "ab"


@pytest.mark.parametrize(
    "boards",
    [
        ("crane:bgttt", "crane:bbbbb"),
        ("crane:ttttt", "crane:bbbbb"),
        ("crane:ttttt moist:ttttt", "crane:ttttt moist:ttttt"),
        ("crane:bbbbb", "crate:bbbbb"),
        ("crane:bbbbb moist:bbbbb", "crane:bbbbb"),
        ("crane:bbbbb", ""),
    ],
)
def test_a_page_between_two_states_gives_no_reading(boards):
    assert read(*boards) is None


def test_where_black_looks_like_typed_a_row_needs_proof():
    plain = "crane:ppppp"
    assert read(plain, plain).maybe_played
    black = (Row("crane", ("bbbbb", "bbbbb")),)
    assert read(f"{plain} a:p", f"{plain} a:p").history == black
    assert read(plain, plain, known=black).history == black
    assert read(plain, plain, finished=True).history == black
    assert read(plain, "crane:ppypp").history == (("crane", ("bbbbb", "bbybb")),)


def test_a_sequence_board_that_is_taken_away_is_remembered_as_solved():
    known = (Row("crane", ("bgbbb", None)),)
    reading = read("", "crane:bbbbb droid:bybbb", rules=SEQUENCE, known=known)
    assert reading.history == (("crane", ("bgbbb", "bbbbb")), ("droid", ("ggggg", "bybbb")))
    assert unsolved(read("", "crane:bbbbb droid:bybbb", rules=SEQUENCE).history, SEQUENCE) == [1]
