"""A sheet of scores, with a row for each player and day. It stands in for any chat whose export is not read."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from pathlib import Path

from autordle.bot.inputs.cells import heading_kind, puzzle_number
from autordle.bot.inputs.chats.message import KNOWN_FORMS, Message, UnknownFormError
from autordle.bot.inputs.dates import DateOrder, ambiguous_date_error, consistent_orders, possible_dates
from autordle.bot.inputs.share_text import Share, number_fault, parse_shares
from autordle.bot.inputs.tables import Sheet, tables_in
from autordle.configs.rules import Rules, games

_ROWS_SEARCHED = 30
"""The headings must be among this many first rows, which leaves room for a title and notes above them."""
_HEADINGS = {
    "player": re.compile(r"(player|your|first)?name|players?|who|person|sender"),
    "guesses": re.compile(r"(num(ber)?(of)?)?(guess(es)?|tries|attempts|turns)|(wordle)?(score|result)"),
    "date": re.compile(r"day|when|timestamp"),
    "number": re.compile(r"wordle"),
    "game": re.compile(r"game"),
    "mode": re.compile(r"mode"),
}
_SCORE = re.compile(r"(?:(\d\d?)(?:[.,]0+)?|x|lost|fail(?:ed)?)(?: ?/ ?(\d\d?))?(\*?)", re.IGNORECASE)

_Columns = dict[str, int]
"""The index of each kind of column."""


def delimiter_of(start: str) -> str | None:
    """Return the delimiter of a text if one of its first lines has the headings of a sheet of scores."""
    lines = (line for line in start.splitlines()[:_ROWS_SEARCHED] if len(line) < 1000)
    return next((one for line in lines for one in ",;\t|" if _columns_of(line.split(one))), None)


def messages(name: str, data: bytes, delimiter: str | None) -> Iterator[Message]:
    """Yield a message for each row of each table that has the headings. Raise `UnknownFormError` if none has."""
    tables = [(table, _headings_of(table)) for table in tables_in(Path(name), data, delimiter)]
    if not any(found for _, found in tables):
        raise UnknownFormError(f"{name} has no columns of players and their guesses", fix=f"give {KNOWN_FORMS}")
    for table, found in tables:
        if not found:
            yield Message(
                None, "", fault=f"the sheet {table.name!r} has no columns of players and their guesses", is_row=True
            )
            continue
        heading_row, columns = found
        # The raw rows are read, since a name may look like a comment or a missing value, as "# Dad" and "Nan" do.
        rows = [(at, cells) for at, cells in table.source() if at > heading_row and _is_data(cells, columns)]
        dates = [possible_dates(_cell(cells, columns, "date")) for _, cells in rows]
        orders = consistent_orders(dates, date.today())
        for (at, cells), readings in zip(rows, dates, strict=True):
            days = {readings[order] for order in orders or DateOrder if order in readings}
            yield _message_of(cells, columns, days, f"{name}, {table.location(at)}", table.title)


def _columns_of(cells: Sequence[str]) -> _Columns | None:
    """Return the columns that a row of headings names, or `None` unless it has a player and guesses."""
    columns: _Columns = {}
    for index, cell in enumerate(cells):
        plain = re.sub(r"[\W_]", "", cell[:60].lower())
        kinds = (kind for kind, pattern in _HEADINGS.items() if pattern.fullmatch(plain))
        if exact := heading_kind(cell.strip("\"' ")):
            columns[exact] = index  # "Date" outranks "Day", which may be a day of the week.
        elif kind := next(kinds, None):
            columns.setdefault(kind, index)
    return columns if columns.keys() >= {"player", "guesses"} else None


def _headings_of(table: Sheet) -> tuple[int, _Columns] | None:
    """Return the number of a table's row of headings, and its columns."""
    return next(
        ((at, found) for at, cells in islice(table.rows(), _ROWS_SEARCHED) if (found := _columns_of(cells))), None
    )


def _cell(cells: Sequence[str], columns: _Columns, kind: str) -> str:
    return cells[columns[kind]].strip() if columns.get(kind, len(cells)) < len(cells) else ""


def _is_data(cells: Sequence[str], columns: _Columns) -> bool:
    """Return whether a row is more than a rule or the headings again."""
    is_heading = _HEADINGS["guesses"].fullmatch(_cell(cells, columns, "guesses").lower())
    return not is_heading and re.search(r"[^\W_]", "".join(cells)) is not None


def _message_of(cells: Sequence[str], columns: _Columns, days: set[date], place: str, title: str) -> Message:
    """Return one row's result, or the reason why it has none. `days` are the readings of its date."""
    player, guesses = _cell(cells, columns, "player"), _cell(cells, columns, "guesses")
    if player and parse_shares(guesses):
        return Message(player, guesses)

    def skipped(fault: str) -> Message:
        return Message(player or None, "", fault=fault, is_row=True)

    if not (rules := _rules_of(_cell(cells, columns, "game"), _cell(cells, columns, "mode"), title)):
        return skipped("its row names no daily game")
    number = puzzle_number(_cell(cells, columns, "number"))
    numbers = {rules.number_on(day) for day in days}
    if number is None and len(numbers) > 1:
        raise ambiguous_date_error(_cell(cells, columns, "date"), place)
    if number is not None and numbers and number not in numbers:
        return skipped("its row's date and puzzle number disagree")
    number = next(iter(numbers), None) if number is None else number
    score = _SCORE.fullmatch(guesses)
    turn = int(score[1] or rules.guesses + 1) if score and int(score[2] or rules.guesses) == rules.guesses else 0
    if not player or number is None or number < 0:
        return skipped("its row has no player" if not player else "its row has no date of a puzzle")
    if not (score and rules.boards <= turn <= rules.guesses + 1):
        return skipped(f"its row's guesses are not a number up to {rules.guesses}, or X for a loss")
    solved_at = (turn if turn <= rules.guesses else None,)
    return Message(player, "", share=Share(rules, number, solved_at, bool(score[3]), fault=number_fault(rules, number)))


def _rules_of(game: str, mode: str, title: str) -> Rules | None:
    """Return the daily mode that a row names. With no game, it is the one in the sheet's title, or else Wordle."""
    by_title = {rules.title.lower(): rules for modes in games().values() for rules in modes.values() if rules.daily}
    name = game or (title if title.lower() in by_title else "wordle")
    return by_title.get(" ".join(word for word in f"{name} {mode}".lower().split() if word != "daily"))
