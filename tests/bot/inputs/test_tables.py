import zipfile
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from autordle.bot.inputs.puzzle_file import read_puzzles
from autordle.bot.inputs.word_list import read_words
from autordle.configs.errors import InputError
from autordle.configs.rules import rules_for
from autordle.solvers.referee import Puzzle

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


@pytest.mark.parametrize(("sheets", "limit"), [(300, "200 sheets"), (3, "500,000 rows")])
def test_a_workbook_of_far_cells_is_refused(tmp_path, sheets, limit):
    book = Workbook()
    for _ in range(sheets):
        book.create_sheet()["XFD200000"] = "crane"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(InputError, match=f"limit of {limit}"):
        read_words(tmp_path / "far.xlsx")


def test_a_workbook_of_too_many_strings_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "days.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", "<si><t>crane</t></si>" * 100_000)
    with pytest.raises(InputError, match="limit of 160,000 XML tags"):
        read_words(tmp_path / "days.xlsx")


@pytest.mark.parametrize("between", ["\n", " "])
def test_too_many_puzzles_are_refused(saved, between):
    with pytest.raises(InputError, match="limit of 15,000 rows"):
        read_puzzles(saved(f"crane{between}" * 15_001), WORDLE)


def test_too_many_dates_are_refused(saved):
    with pytest.raises(InputError, match="limit of 4,000 different dates"):
        read_puzzles(saved("".join(f"{date.fromordinal(738_000 + at)},crane\n" for at in range(4001))), WORDLE)


def test_a_workbook_that_unpacks_too_far_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "days.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(26_000_000))
    with pytest.raises(InputError, match="limit of 25 MB"):
        read_words(tmp_path / "days.xlsx")


@pytest.mark.parametrize(
    ("item", "times", "limit"), [("[]", 100_001, "100,000 lists"), ("1", 200_005, "200,000 values")]
)
def test_json_of_too_many_parts_is_refused(saved, item, times, limit):
    with pytest.raises(InputError, match=limit):
        read_words(saved(f"[{','.join([item] * times)}]"))
