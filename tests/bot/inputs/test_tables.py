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


def test_a_workbook_that_unpacks_too_far_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "days.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(26_000_000))
    with pytest.raises(InputError, match="limit of 25 MB"):
        read_words(tmp_path / "days.xlsx")
