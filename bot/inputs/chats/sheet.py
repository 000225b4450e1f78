"""A sheet of scores, with a row for each player and day. It stands in for any chat whose export is not read."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from itertools import islice
from pathlib import Path

from autordle.bot.inputs.cells import puzzle_number
from autordle.bot.inputs.chats.message import KNOWN_FORMS, Message, UnknownFormError
from autordle.bot.inputs.dates import DateOrder, ambiguous_date_error, consistent_orders, possible_dates
from autordle.bot.inputs.share_text import Share, number_fault, parse_shares
from autordle.bot.inputs.tables import Sheet, tables_in
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules, games

_ROWS_SEARCHED = 30
"""The headings must be among this many first rows, which leaves room for a title and notes above them."""
_HEADINGS = [
    ("player", re.compile(r"players?(name)?")),
    ("player", re.compile(r"(your|first)?name|who|person|sender")),
    ("guesses", re.compile(r"(num(ber)?(of)?)?(guess(es)?|tries|attempts|turns)")),
    ("guesses", re.compile(r"(wordle)?(score|result)")),
    ("date", re.compile(r".*date.*")),
    ("date", re.compile(r"day|when|timestamp|played(on)?")),
    ("number", re.compile(r"(puzzle|[a-z]+rdle)(number|num|no|nr)?|(game)?(number|num|no|nr)")),
    ("game", re.compile(r"game")),
    ("mode", re.compile(r"mode")),
]
"""Each kind of column with its headings. The plainer ones come first, since a "Score" beside "Guesses" is points."""
_NOT_A_MODE = {"daily", "classic", "normal", "easy", "hard"}
_SCORE = re.compile(r"(?:(\d\d?)(?:[.,]0+)?|x|lost|fail(?:ed)?)(?: ?/ ?(\d\d?))?(\*?)", re.IGNORECASE)

_Columns = dict[str, list[int]]
"""The indices of the columns of each kind."""


def delimiter_of(start: str) -> str | None:
    """Return the delimiter of a text if one of its first lines has the headings of a sheet of scores."""
    lines = (line for line in start.splitlines()[:_ROWS_SEARCHED] if len(line) < 1000)
    return next((one for line in lines for one in ",;\t|" if _columns_of(line.split(one))), None)


def messages(name: str, data: bytes, delimiter: str | None) -> Iterator[Message]:
    """Yield a message for each row of each table that has the headings. Raise `UnknownFormError` if none has."""
    try:
        tables = [(table, _headings_of(table)) for table in tables_in(Path(name), data, delimiter)]
    except InputError as error:  # It may be only an attachment of a chat.
        raise UnknownFormError(error.cause, fix=error.fix) from error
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
        rows = [(at, cells) for at, cells in table.source() if at > heading_row and _is_data(cells)]
        if any(columns[kind][1:] for kind in ("player", "guesses")):
            raise InputError(
                f"{name}, {table.location(heading_row)}: there are several columns of players or of guesses",
                fix="keep one table, with a row for each player and day",
            )
        if rows and puzzle_number(_cell(rows[0][1], columns, "number")) == 1:
            del columns["number"]  # It only counts the rows.
        game = _game_in(table.title) or _game_in(Path(name).name) or "wordle"
        dates = [possible_dates(_cell(cells, columns, "date")) for _, cells in rows]
        orders = consistent_orders(dates, date.today())
        for (at, cells), readings in zip(rows, dates, strict=True):
            days = {readings[order] for order in orders or DateOrder if order in readings}
            yield _message_of(cells, columns, days, f"{name}, {table.location(at)}", game)


def _columns_of(cells: Sequence[str]) -> _Columns | None:
    """Return the columns that a row of headings names, or `None` unless it has a player and guesses."""
    headings = [re.sub(r"[\W_]", "", cell[:60].lower().replace("#", "no")) for cell in cells]
    columns: _Columns = {}
    for kind, pattern in _HEADINGS:
        if found := [index for index, heading in enumerate(headings) if pattern.fullmatch(heading)]:
            columns.setdefault(kind, found)
    return columns if columns.keys() >= {"player", "guesses"} else None


def _headings_of(table: Sheet) -> tuple[int, _Columns] | None:
    """Return the number of a table's row of headings, and its columns."""
    return next(
        ((at, found) for at, cells in islice(table.rows(), _ROWS_SEARCHED) if (found := _columns_of(cells))), None
    )


def _cell(cells: Sequence[str], columns: _Columns, kind: str) -> str:
    return "".join(cells[index].strip() for index in columns.get(kind, [])[:1] if index < len(cells))


def _is_data(cells: Sequence[str]) -> bool:
    """Return whether a row is more than a rule or the headings again."""
    return re.search(r"[^\W_]", "".join(cells)) is not None and not _columns_of(cells)


def _message_of(cells: Sequence[str], columns: _Columns, days: set[date], place: str, game: str) -> Message:
    """Return one row's result, or the reason why it has none. `days` are the readings of its date.

    `game` is the game of a row that names none.
    """
    player, guesses = _cell(cells, columns, "player"), _cell(cells, columns, "guesses")
    if player and parse_shares(guesses):
        return Message(player, guesses)

    def skipped(fault: str) -> Message:
        return Message(player or None, "", fault=fault, is_row=True)

    if not (
        rules := _daily_modes().get(_title_of(_cell(cells, columns, "game") or game, _cell(cells, columns, "mode")))
    ):
        return skipped("it is not clear which daily game its row is of, which a column Game would say")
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


@cache
def _daily_modes() -> dict[str, Rules]:
    """Return the modes that have a numbered puzzle for each day, by their titles in lower case."""
    return {rules.title.lower(): rules for modes in games().values() for rules in modes.values() if rules.epoch}


def _game_in(name: str) -> str:
    """Return the title of the mode in a sheet's or file's name. Several games are all returned, and so match none."""
    named = [game for game in games() if game in name.lower()]
    return (
        " ".join(named)
        if named[1:]
        else max((one for one in _daily_modes() if one in name.lower()), key=len, default="")
    )


def _title_of(game: str, mode: str) -> str:
    return " ".join(dict.fromkeys(word for word in f"{game} {mode}".lower().split() if word not in _NOT_A_MODE))
