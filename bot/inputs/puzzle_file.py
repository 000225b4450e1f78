"""Reads past puzzles from a user's table, in whichever layout it was published.

Each row gives either a puzzle or a reason why it was skipped. Throughout this module, `kind` is "answer" when the words
being read are answers, and "row" when they are Rescue's pre-filled rows.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from autordle.bot.core.slot import Origin, trust_in
from autordle.bot.inputs.cells import cell_at, heading_kind, holds_words, puzzle_number, split_entries
from autordle.bot.inputs.columns import Column, SheetLayout, column_labels, date_matches_number, date_text
from autordle.bot.inputs.dates import (
    DateOrder,
    ambiguous_date_error,
    consistent_orders,
    is_yearless_date,
    out_of_range_error,
    possible_dates,
)
from autordle.bot.inputs.skips import MISSING_WORD_REASONS, SkipReason, Skips
from autordle.bot.inputs.summary_rows import SummaryRows
from autordle.bot.inputs.tables import Sheet, read_tables
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules, games
from autordle.solvers.referee import Puzzle, puzzle_of
from autordle.wordlists import is_word

_EXPORT_HEADINGS = {"game", "mode", "source", "date", "guesses", "answers"}
_DATE_PART_HEADINGS = {"year", "month", "day"}
MAX_ROWS, MAX_DATES = 15_000, 4_000
_TOO_LONG_FIX = "keep only the puzzles to play"


@dataclass(frozen=True)
class PuzzleFile:
    """The result of reading a puzzle file: its puzzles, and an account of what was skipped or inferred."""

    puzzles: list[Puzzle] = field(default_factory=list)
    """The playable puzzles, in the order of the file."""
    skips: Skips = field(default_factory=Skips)
    remarks: list[str] = field(default_factory=list)
    """Sentences for the user on what was inferred, and on what was left unread besides the skipped rows."""
    disputed: dict[date, str] = field(default_factory=dict)
    """The days for which the file gives two different puzzles, each with a message that names both and their rows."""

    @property
    def incomplete(self) -> list[date | None]:
        """The days of the rows that were skipped for lack of an answer."""
        return self.skips.days(*MISSING_WORD_REASONS)

    @property
    def notices(self) -> list[str]:
        """All the sentences for the user: the remarks, and why rows were skipped."""
        return self.remarks + self.skips.on(None)[1]

    def skipped_on(self, days: Collection[date] | None) -> tuple[int, list[str]]:
        """Return how many rows for `days` were skipped, and the remarks followed by sentences that say why.

        `days` holds the day on which each puzzle came out, or is `None` for all. Raise `InputError` if the file gives
        two puzzles for one of those days.
        """
        for day, dispute in self.disputed.items():
            if days is None or day in days:
                raise InputError(dispute, fix="remove the wrong one")
        count, notices = self.skips.on(days)
        return count, self.remarks + notices


class _Record(NamedTuple):
    """The text of one table row, picked out by column but not yet validated."""

    row_number: int
    date: str
    number_text: str
    words: list[str]
    rows: list[str]
    """The words of the pre-filled rows."""
    mode: str = ""
    is_summary: bool = False


class _RowError(Exception):
    """Raised for a row that must be skipped. It carries the row's day, if that is known."""

    def __init__(self, reason: SkipReason, detail: str, day: date | None = None) -> None:
        self.reason, self.detail, self.day = reason, detail, day


def read_puzzles(path: Path, rules: Rules, prefilled: Path | None = None) -> PuzzleFile:
    """Read the puzzles in `path`, leaving out any day for which it gives two different ones.

    Rescue's pre-filled rows may be in its columns row1, row2 and so on, or in a second file, `prefilled`. Raise
    `InputError` if a file is unreadable, if its columns are unclear, or if it holds no complete puzzle.
    """
    file, rows_by_day = PuzzleFile(skips=Skips(path)), {}
    if prefilled:
        if not rules.prefilled:
            raise InputError(f"{rules.title} has no pre-filled rows", fix="drop --prefilled, or add --mode rescue")
        prefilled_file = PuzzleFile(skips=Skips(prefilled), disputed=file.disputed)
        rows_by_day = {day: words for day, words, _ in _playable_rows(prefilled, rules, "row", prefilled_file)}
        if None in rows_by_day:
            raise InputError(
                f"{prefilled} does not say which day each row is for", fix="add a column of dates or numbers"
            )
        file.remarks.extend(prefilled_file.notices)
    make_puzzle, lacking_rows, any_prefilled = cache(partial(puzzle_of, rules)), 0, bool(prefilled)
    for day, words, rows in _playable_rows(path, rules, "answer", file):
        known_rows = rows if len(rows) == rules.prefilled else rows_by_day.get(day, ())
        lacking_rows, any_prefilled = lacking_rows + (not known_rows), any_prefilled or bool(rows)
        file.puzzles.append(make_puzzle(words, day, known_rows))
    if lacking_rows and any_prefilled:
        file.remarks.append(
            f"For {lacking_rows:,} of the {len(file.puzzles):,} puzzles in {path}, not all pre-filled rows are given."
        )
    file.puzzles[:] = (one for one in file.puzzles if not one.day or rules.first_day(one.day) not in file.disputed)
    return file


def _playable_rows(
    path: Path, rules: Rules, kind: str, file: PuzzleFile
) -> Iterator[tuple[date | None, tuple[str, ...], tuple[str, ...]]]:
    """Yield the day, words and pre-filled rows of each valid row, and record the other rows in `file`.

    Only the first row for each puzzle's day is yielded. Raise `InputError` if no row is valid.
    """
    seen: dict[date, tuple[tuple[str, ...], str]] = {}
    found, readers = 0, _choose_readers(path, rules, kind, file.remarks)
    for reader in readers:
        for record in reader.records:
            location = reader.table.location(record.row_number)
            try:
                day, words = reader.validate(record), tuple(record.words)
            except _RowError as error:
                file.skips.add(error.reason, error.day and rules.first_day(error.day), location, error.detail)
                continue
            if day and (release_day := rules.first_day(day)) in seen:
                earlier, first_seen = seen[release_day]
                if earlier == words:
                    file.skips.add(SkipReason.REPEAT, release_day, location, f"it repeats {first_seen}")
                elif release_day not in file.disputed:
                    file.disputed[release_day] = (
                        f"{path} gives {' '.join(earlier).upper()} at {first_seen} and {' '.join(words).upper()} at "
                        f"{location} for {release_day}"
                    )
                continue
            if day:
                seen[release_day] = words, location
            found += 1
            yield day, words, tuple(record.rows)
    if not found:
        raise InputError(
            f"{path} holds no complete puzzle", fix=file.skips.first_fix() or "add a row of words below the headings"
        )
    if inferred := next((reader for reader in readers if reader.is_inferred), None):
        span = " to ".join(map(str, sorted({min(seen), max(seen)}))) if seen else "no day"
        rows = "row" if found == 1 else "rows"
        file.remarks.append(f"Read {found:,} {rows} of {path}, for {span}: {inferred.description}.")


def _choose_readers(path: Path, rules: Rules, kind: str, remarks: list[str]) -> "list[_TableReader]":
    """Return a reader for each table of the file that holds puzzles, and add to `remarks` what was left out.

    Several tables are combined only if they have dates or numbers. Raise `InputError` if no table can be read, if it is
    unclear which one is meant, or if the tables are too long.
    """
    tables, readers, errors = read_tables(path), [], []
    for table in tables:
        try:
            layout = SheetLayout(table)
            is_exported = {heading.lower() for heading in layout.headings} >= _EXPORT_HEADINGS and kind == "answer"
            readers.append((_ExportReader if is_exported else _TableReader)(path, layout, rules, kind))
        except InputError as error:
            errors.append(error)
        if sum(len(reader.records) for reader in readers) > MAX_ROWS:
            raise InputError(f"{path} has more than the limit of {MAX_ROWS:,} rows", fix=_TOO_LONG_FIX)
    if len({record.date for reader in readers for record in reader.records}) > MAX_DATES:
        raise InputError(f"{path} has more than the limit of {MAX_DATES:,} different dates", fix=_TOO_LONG_FIX)
    if not readers:
        raise errors[0] if errors else _no_words_error(path, kind)
    chosen = [reader for reader in readers if reader.date_columns or reader.number_column]
    if not chosen:
        chosen = [reader for reader in readers if heading_kind(reader.table.name) == kind] or readers
        if len(chosen) > 1:
            names = " and ".join(repr(reader.table.name[:30]) for reader in chosen[:2])
            raise InputError(f"{path} has words under both {names}", fix="keep one, or name it `answers`")
    if unread := [repr(table.name[:30]) for table in tables if all(table is not one.table for one in chosen)]:
        remarks.append(f"In {path}, no puzzle of {rules.title} was taken from {', '.join(unread[:5])}.")
    for reader in chosen:
        if reader.modes and rules.mode not in reader.modes:
            remarks.append(f"{path} is marked as {min(reader.modes)}, and is played as {rules.mode}; check --mode.")
    return chosen


def _no_words_error(path: Path, kind: str) -> InputError:
    name = "word" if kind == "answer" else "row"
    return InputError(f"{path} has no column of words", fix=f"give it the headings date, {name}1, {name}2 and so on")


class _TableReader:
    """Chooses the columns of one table, and parses and validates its rows.

    The constructor raises `InputError` if the columns are missing or ambiguous.
    """

    def __init__(self, path: Path, layout: SheetLayout, rules: Rules, kind: str) -> None:
        self.path, self.layout, self.rules, self.today = path, layout, rules, date.today()
        self.table: Sheet = layout.table
        self.words_per_row = rules.boards if kind == "answer" else rules.prefilled
        self.is_word_list = self.words_per_row == 1 and layout.is_word_list
        self.kind = kind
        self.word_columns = layout.columns[:1] if self.is_word_list else self._find_word_columns(kind)
        dates = [] if self.is_word_list else layout.date_columns(rules)
        self._refuse_ambiguous([parts[0] for parts in dates], "date")
        self.date_columns = dates[0] if dates else []
        numbers = [] if self.is_word_list else layout.number_columns(self.date_columns, self.word_columns, rules)
        self._refuse_ambiguous(numbers, "number")
        self.number_column = numbers[0] if numbers else None
        if (
            self.number_column
            and not self.date_columns
            and layout.may_hold_days_of_a_month(self.number_column, self.word_columns)
        ):
            raise InputError(
                f"In {path}, column {self.number_column.label} could hold days of a month or puzzle numbers",
                fix="write whole dates (YYYY-MM-DD), or head it `number`",
            )
        self._mode_columns = [column for column in layout.columns if column.heading.lower() == "mode"][:1]

    def _refuse_ambiguous(self, columns: list[Column], heading: str) -> None:
        """Raise `InputError` if there is more than one candidate for the column that should be headed `heading`."""
        if len(columns) > 1:
            raise InputError(
                f"In {self.path}, the puzzle's {heading} could be in column {column_labels(columns, ' or ')}",
                fix=f"head only the right one `{heading}`",
            )

    @property
    def _day_columns(self) -> list[Column]:
        """The columns that give the day. If there are whole dates, any puzzle numbers only confirm them."""
        return self.date_columns or ([self.number_column] if self.number_column else [])

    @property
    def _unused_numbers(self) -> list[Column]:
        """The numeric columns that were not taken for puzzle numbers, and whose headings do not say what they are."""
        columns = self.layout.columns if self.rules.epoch and not self._day_columns else []
        return [one for one in columns if one.numbers and not one.is_repetitive and not one.has_count_heading]

    @property
    def is_inferred(self) -> bool:
        """Whether a column was chosen or ignored without a known heading, so that the user should be told.

        A plain list of words has no columns to choose from.
        """
        unnamed = [one for one in self.word_columns if heading_kind(one.heading) != self.kind]
        unnamed += [
            one
            for one in self._day_columns
            if not heading_kind(one.heading) and one.heading.lower() not in _DATE_PART_HEADINGS
        ]
        return not self.is_word_list and bool(unnamed or self._unused_numbers)

    @property
    def description(self) -> str:
        """A phrase that tells the user which columns were read."""
        text = f"words from column {column_labels(self.word_columns)}"
        if self._day_columns:
            unit = "dates" if self.date_columns else "puzzle numbers"
            return f"{text}; {unit} from column {column_labels(self._day_columns)}"
        if unused := self._unused_numbers:
            return f"{text}; if column {column_labels(unused, ' or ')} holds puzzle numbers, head it `number`"
        return text

    @cached_property
    def modes(self) -> set[str]:
        """The game's modes that appear in the table's `mode` column."""
        named = {record.mode for record in self.records} if self._mode_columns else set()
        return named & games().get(self.rules.game, {}).keys()

    def _find_word_columns(self, kind: str) -> list[Column]:
        """Return the columns that hold the words.

        Raise `InputError` if they hold the wrong number of words for the game, or seem to hold guesses and not answers.
        """
        columns = self.layout.word_columns(kind, self.words_per_row)
        if all(column.has_guess_heading and kind == "answer" for column in columns):
            if others := [column for column in self.layout.columns if column.words_per_cell]:
                raise InputError(
                    f"{self.path} has words only in column {column_labels(others)}, which may not be the {kind}s",
                    fix=f"head the right one `{kind}`",
                )
            raise _no_words_error(self.path, kind)
        if (count := sum(column.words_per_cell or 1 for column in columns)) != self.words_per_row:
            fix = "check the game" + (f", or head only the right ones `{kind}`" if count > self.words_per_row else "")
            noun = "columns" if count > 1 else "column"
            raise InputError(
                f"{self.path} has {count} {kind} {noun} ({column_labels(columns)}) "
                f"and {self.rules.title} needs {self.words_per_row}",
                fix=fix,
            )
        return columns

    @cached_property
    def records(self) -> list[_Record]:
        """The table's records. Reading stops one record past the limit, which is enough to detect a longer table."""
        return list(islice(self._parse_records(), MAX_ROWS + 1))

    def _parse_records(self) -> Iterator[_Record]:
        """Yield a record for each row below the headings, or for each entry if the table is a plain list."""
        rows = (
            [one for one in self.layout.columns_headed("row") if one not in self.word_columns]
            if self.rules.prefilled
            else []
        )
        is_data = partial(
            self.layout.is_data, words=self.word_columns, days=[*self.date_columns, *filter(None, [self.number_column])]
        )
        summary_rows = SummaryRows(self.layout)
        for number, cells in filter(is_data, self.table.rows()):
            if (number, cells) in summary_rows:
                yield _Record(number, "", "", [" ".join(filter(None, cells))], [], is_summary=True)
                continue
            if self.is_word_list:
                line = " ".join(cells).lower().strip()
                entries = split_entries(line) if holds_words(line) else [line]
                yield from (_Record(number, "", "", [entry], []) for entry in entries)
                continue
            number_text = cell_at(cells, self.number_column.index) if self.number_column else ""
            words, mode = (
                _words_in_columns(cells, self.word_columns),
                " ".join(_words_in_columns(cells, self._mode_columns)),
            )
            yield _Record(
                number, date_text(cells, self.date_columns), number_text, words, _words_in_columns(cells, rows), mode
            )

    def validate(self, record: _Record) -> date | None:
        """Return the record's day, or `None` if the table has no days. Raise `_RowError` if it cannot be played."""
        if record.is_summary:
            raise _RowError(SkipReason.NOT_DATA, repr(record.words[0][:40]))
        if record.mode != self.rules.mode and {record.mode, self.rules.mode} <= self.modes:
            raise _RowError(SkipReason.OTHER_MODE, f"it is marked as {record.mode}")
        bad_word = next((word for word in (*record.words, *record.rows) if not is_word(word)), None)
        fault = None
        if bad_word is not None:
            fault = SkipReason.BAD_WORD, f"{bad_word[:40]!r} is not five letters"
        elif len(record.words) != self.words_per_row:
            fault = SkipReason.NO_ANSWER, f"it has {len(record.words)} of {self.words_per_row} words"
        try:
            day = self._parse_day(record)
        except _RowError:
            if fault is None:
                raise
            day = None
        if fault:
            raise _RowError(*fault, day)
        return day

    def _parse_day(self, record: _Record) -> date | None:
        """Return the day given by the record's puzzle number or else its date, or `None` if the table has no days.

        Raise `_RowError` if the day is missing, unreadable or out of range, or if the number and the date disagree.
        Raise `InputError`, which refuses the whole file, if the date is ambiguous.
        """
        text, number_text, rules = record.date, record.number_text, self.rules
        number = puzzle_number(number_text) if number_text else None
        days = possible_dates(text) if text else {}
        if number is not None and (day := rules.day_of(number)):
            if (days or is_yearless_date(text)) and not date_matches_number(text, number, rules):
                raise _RowError(
                    SkipReason.BAD_DAY, f"{rules.title} #{number} was on {day}, not {text[:40]} (check --mode)"
                )
        elif days:
            if len(candidates := set(days.values())) > 1:
                candidates = {days[order] for order in self._date_orders & days.keys()} or candidates
            if len(candidates) > 1:
                raise ambiguous_date_error(text, f"{self.path}, {self.table.location(record.row_number)}")
            day = candidates.pop()
        elif number_text:
            raise _RowError(SkipReason.BAD_DAY, f"{number_text[:40]!r} is not a puzzle number")
        elif text:
            problem = (
                "has no year, and the row no puzzle number" if is_yearless_date(text) else "is not a date (YYYY-MM-DD)"
            )
            raise _RowError(SkipReason.BAD_DAY, f"{text[:40]!r} {problem}")
        elif self._is_dated:
            raise _RowError(SkipReason.NO_DAY, "it has no date or number")
        else:
            return None
        if range_error := out_of_range_error(str(day), day, rules, self.today):
            raise _RowError(SkipReason.NO_PUZZLE, range_error.cause)
        return day

    @cached_property
    def _is_dated(self) -> bool:
        """Whether any row has a date or a puzzle number, in which case every row needs one."""
        return bool(self.date_columns or self.number_column) and any(
            one.date or one.number_text for one in self.records
        )

    @cached_property
    def _date_orders(self) -> set[DateOrder]:
        """The orders in which the table's dates may be written. A puzzle number beside a date settles that date."""
        dates = []
        for record in self.records:
            days, number = possible_dates(record.date), puzzle_number(record.number_text)
            dates.append({order: day for order, day in days.items() if number in (None, self.rules.number_on(day))})
        return consistent_orders(dates, self.today)


class _ExportReader(_TableReader):
    """Reads the games of one mode from a file written by `stats --csv`.

    A puzzle with several rows is taken once: from a row with all its answers, and then from the most trusted source.
    """

    _is_dated = is_inferred = False

    def _find_word_columns(self, kind: str) -> list[Column]:
        """Return no columns, since an export's answers are read by their heading."""
        return []

    def _parse_records(self) -> Iterator[_Record]:
        """Return the best record of each puzzle of this mode. Raise `InputError` if there is none.

        A game whose answers were typed may not be the puzzle of its day, so its record gets no date or number.
        """
        rules, headings = self.rules, [heading.lower() for heading in self.layout.headings]
        chosen: dict[str, tuple[tuple[bool, int], _Record]] = {}
        for number, cells in filter(self.layout.is_data, self.table.rows()):
            row = defaultdict(str, zip(headings, map(str.lower, cells), strict=False))
            if (row["game"], row["mode"]) != (rules.game, rules.mode):
                continue
            origin = trust_in(row["source"], Origin.__members__.get(row["origin"].upper()))
            answers, trust = split_entries(row["answers"]), origin if row["date"] and origin > Origin.TYPED else 0
            day, number_text = (row["date"], row["number"]) if trust else ("", "")
            record = _Record(number, day, number_text, answers, row["guesses"].split()[: rules.prefilled])
            key, rank = day or row["answers"], (len(answers) == rules.boards, trust)
            if key not in chosen or rank >= chosen[key][0]:
                chosen[key] = rank, record
        if not chosen:
            raise InputError(f"{self.path} holds no game of {rules.title}", fix="check the game and --mode")
        return (record for _, record in chosen.values())


def _words_in_columns(cells: list[str], columns: list[Column]) -> list[str]:
    """Return a row's entries from the given columns in lower case, splitting the cells that hold several words."""
    words = []
    for column in columns:
        if cell := cell_at(cells, column.index):
            words += split_entries(cell) if column.words_per_cell > 1 else [cell.lower()]
    return words
