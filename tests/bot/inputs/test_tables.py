import zipfile
from datetime import date, datetime, timedelta

import pytest
from openpyxl import Workbook
from table_growth import filled, swollen, understated, workbook

from autordle.bot.inputs.dates import possible_dates
from autordle.bot.inputs.puzzle_file import read_puzzles
from autordle.bot.inputs.tables import read_tables
from autordle.bot.inputs.word_list import read_words
from autordle.configs.errors import InputError
from autordle.configs.rules import rules_for
from autordle.solvers.referee import Puzzle
from autordle.wordlists import load

WORDLE = rules_for("wordle")


def test_the_sheets_of_a_workbook_are_joined(tmp_path):
    book = Workbook()
    book.active.append(["Kept since 2023"])
    for year, word in ((2023, "crane"), (2024, False)):  # A spreadsheet takes the word FALSE for a truth value.
        sheet = book.create_sheet(str(year))
        sheet.append([None, "Day", "Answer"])
        sheet.append([None, datetime(year, 3, 2), word])
    book.save(tmp_path / "days.xlsx")
    file = read_puzzles(tmp_path / "days.xlsx", WORDLE)
    assert file.puzzles == [Puzzle(("crane",), (), date(2023, 3, 2)), Puzzle(("false",), (), date(2024, 3, 2))]
    assert "taken from 'Sheet'" in file.notices[0]


@pytest.fixture
def book(tmp_path):
    """Return a function that saves a workbook's bytes and returns its path."""

    def save(data):
        (path := tmp_path / "book.xlsx").write_bytes(data)
        return path

    return save


@pytest.mark.parametrize(
    "second_cell", [lambda at: at, lambda at: "guess" if at % 7 else "answer"], ids=["numbered from 0", "tagged"]
)
def test_wordles_own_list_is_read_with_a_second_column(book, second_cell):
    words = load("nyt_guesses")
    assert read_words(book(filled([word, second_cell(at)] for at, word in enumerate(words)))) == list(words)


def test_a_workbook_of_every_day_and_thirty_players_is_read(book):
    (sheet,) = read_tables(book(filled([date(2021, 6, 19) + timedelta(days=at), *[4] * 30] for at in range(1890))))
    assert list(sheet.rows())[-1] == (1890, ["2026-08-21", *["4"] * 30])


@pytest.mark.parametrize(
    ("value", "text"), [(3, "3"), (3.0, "3"), (0, "0"), (3.05, "3.05"), (False, "False"), ("#REF!", "#REF!")]
)
def test_a_cell_keeps_its_place_and_becomes_text(book, value, text):
    (sheet,) = read_tables(book(workbook(1, [("B3", "crane"), ("C3", value)])))
    assert list(sheet.rows()) == [(3, ["", "crane", text])]


@pytest.mark.parametrize("value", [date(2025, 3, 4), datetime(2025, 3, 4), datetime(2025, 3, 4, 23, 30)])
def test_a_date_cell_has_one_reading(book, value):
    (sheet,) = read_tables(book(filled([[value]])))
    ((_, (text,)),) = sheet.rows()
    assert set(possible_dates(text).values()) == {date(2025, 3, 4)}


def test_a_sheets_declared_size_is_ignored(book):
    assert read_words(book(swollen(b"A1:A2", [b"A1:XFD1048576"]))) == ["crane", "metal"]


@pytest.mark.parametrize(
    ("sheets", "place", "limit"),
    [
        (300, "A2", "200 sheets"),
        (3, "A200000", "500,000 rows"),
        (1, "XFD310", "5,000,000 cells"),
        (1, "XFD6000", "300 MB of memory"),
        (1, "XFD1048576", "5,000,000 cells"),
    ],
)
def test_a_workbook_past_a_limit_is_refused(book, sheets, place, limit):
    with pytest.raises(InputError, match=f"limit of {limit}"):
        read_words(book(workbook(sheets, [("A1", "crane"), (place, "metal")])))


def test_a_workbook_that_unpacks_too_far_is_refused(book):
    with pytest.raises(InputError, match="limit of 100 MB unpacked"):
        read_words(book(swollen(b"crane", [b"a" * 1_000_000] * 101)))


def test_a_workbook_that_understates_its_size_is_refused(book):
    with pytest.raises(InputError, match="sound workbook"):
        read_words(book(understated(swollen(b"crane", [b"a" * 2_000_000]))))


def test_a_zip_file_that_is_no_workbook_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "words.zip", "w") as archive:
        archive.writestr("words.txt", "crane")
    with pytest.raises(InputError, match="sound workbook"):
        read_words(tmp_path / "words.zip")


@pytest.mark.parametrize("between", ["\n", " "])
def test_too_many_puzzles_are_refused(saved, between):
    with pytest.raises(InputError, match="limit of 15,000 rows"):
        read_puzzles(saved(f"crane{between}" * 15_001), WORDLE)


def test_too_many_dates_are_refused(saved):
    with pytest.raises(InputError, match="limit of 4,000 different dates"):
        read_puzzles(saved("".join(f"{date.fromordinal(738_000 + at)},crane\n" for at in range(4001))), WORDLE)


@pytest.mark.parametrize(
    "text", ["[" * 100_000, "[" * 50_000 + "]" * 50_000, '{"a":' * 16_000 + "1" + "}" * 16_000], ids=range(3)
)
def test_deeply_nested_json_is_refused(saved, text):
    with pytest.raises(InputError, match="nested too deeply"):
        read_tables(saved(text))


@pytest.mark.parametrize(
    ("item", "times", "limit"), [("[]", 100_001, "100,000 lists"), ("1", 200_005, "200,000 values")]
)
def test_json_of_too_many_parts_is_refused(saved, item, times, limit):
    with pytest.raises(InputError, match=limit):
        read_words(saved(f"[{','.join([item] * times)}]"))
