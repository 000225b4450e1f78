"""A table of past puzzles, however it was published. Each row gives a puzzle, or a reason why it gives none."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from autordle.bot.core.slot import ORIGINS, Origin
from autordle.bot.inputs.cells import cell_at, entries_of, holds_words, kind_named, puzzle_number
from autordle.bot.inputs.columns import Column, SheetOutline, date_in, is_day_of, labels
from autordle.bot.inputs.dates import Order, ambiguity, orders_of, out_of_range, readings, yearless
from autordle.bot.inputs.skips import LACKS_WORDS, Reason, Skips
from autordle.bot.inputs.sums import Sums
from autordle.bot.inputs.tables import Sheet, tables_in
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules, games
from autordle.solvers.referee import Puzzle, puzzle_of
from autordle.wordlists import is_word

_EXPORTED = {"game", "mode", "source", "date", "guesses", "answers"}
_PARTS = {"year", "month", "day"}
MOST_ROWS, MOST_DATES = 15_000, 4_000
_SHORTEN = "keep only the puzzles to play"


@dataclass(frozen=True)
class PuzzleFile:
    puzzles: list[Puzzle] = field(default_factory=list)
    """In the order of the file."""
    skips: Skips = field(default_factory=Skips)
    remarks: list[str] = field(default_factory=list)
    """Sentences on what was inferred, and what else was left unread."""
    disputed: dict[date, str] = field(default_factory=dict)
    """The days that have two different puzzles, and for each a clause that names both and their places."""

    @property
    def incomplete(self) -> list[date | None]:
        """The days of the rows that were skipped for lack of an answer."""
        return self.skips.days(*LACKS_WORDS)

    @property
    def notices(self) -> list[str]:
        """Sentences for the user on all that was left out."""
        return self.remarks + self.skips.on(None)[1]

    def skipped_on(self, days: Collection[date] | None) -> tuple[int, list[str]]:
        """How many rows for `days` were skipped, and sentences that say why.

        `days` holds the day on which each puzzle came out, or is `None` for all. It is an error if the file gives two
        puzzles for one of them.
        """
        for day, dispute in self.disputed.items():
            if days is None or day in days:
                raise InputError(dispute, fix="remove the wrong one")
        count, notices = self.skips.on(days)
        return count, self.remarks + notices


class _Record(NamedTuple):
    number: int
    date: str
    numeral: str
    words: list[str]
    rows: list[str]
    mode: str = ""
    is_sum: bool = False


class _RowError(Exception):
    def __init__(self, reason: Reason, detail: str, day: date | None = None) -> None:
        self.reason, self.detail, self.day = reason, detail, day


def read_puzzles(path: Path, rules: Rules, prefilled: Path | None = None) -> PuzzleFile:
    """The puzzles in `path`. Rescue's pre-filled rows may be in its columns row1, row2... or in a second file."""
    file, rows_by_day = PuzzleFile(skips=Skips(path)), {}
    if prefilled:
        if not rules.prefilled:
            raise InputError(f"{rules.title} has no pre-filled rows", fix="drop --prefilled, or add --mode rescue")
        second = PuzzleFile(skips=Skips(prefilled), disputed=file.disputed)
        rows_by_day = {day: words for day, words, _ in _read(prefilled, rules, "row", second)}
        if None in rows_by_day:
            raise InputError(
                f"{prefilled} does not say which day each row is for", fix="add a column of dates or numbers"
            )
        file.remarks.extend(second.notices)
    make, drawn, are_given = cache(partial(puzzle_of, rules)), 0, bool(prefilled)
    for day, words, rows in _read(path, rules, "answer", file):
        known = rows if len(rows) == rules.prefilled else rows_by_day.get(day, ())
        drawn, are_given = drawn + (not known), are_given or bool(rows)
        file.puzzles.append(make(words, day, known))
    if drawn and are_given:
        file.remarks.append(
            f"For {drawn:,} of the {len(file.puzzles):,} puzzles in {path}, not all pre-filled rows are given."
        )
    file.puzzles[:] = (one for one in file.puzzles if not one.day or rules.first_day(one.day) not in file.disputed)
    return file


def _read(
    path: Path, rules: Rules, kind: str, file: PuzzleFile
) -> Iterator[tuple[date | None, tuple[str, ...], tuple[str, ...]]]:
    """The day, words and pre-filled rows of each sound row. The others are noted in `file`."""
    seen: dict[date, tuple[tuple[str, ...], str]] = {}
    found, readers = 0, _readers(path, rules, kind, file.remarks)
    for reader in readers:
        for record in reader.records:
            place = reader.table.place(record.number)
            try:
                day, words = reader.checked(record), tuple(record.words)
            except _RowError as fault:
                file.skips.add(fault.reason, fault.day and rules.first_day(fault.day), place, fault.detail)
                continue
            if day and (first := rules.first_day(day)) in seen:
                earlier, there = seen[first]
                if earlier == words:
                    file.skips.add(Reason.REPEAT, first, place, f"it repeats {there}")
                elif first not in file.disputed:
                    file.disputed[first] = (
                        f"{path} gives {' '.join(earlier).upper()} at {there} and {' '.join(words).upper()} at "
                        f"{place} for {first}"
                    )
                continue
            if day:
                seen[first] = words, place
            found += 1
            yield day, words, tuple(record.rows)
    if not found:
        raise InputError(
            f"{path} holds no complete puzzle", fix=file.skips.first() or "add a row of words below the headings"
        )
    if inferred := next((reader for reader in readers if reader.is_inferred), None):
        span = " to ".join(map(str, sorted({min(seen), max(seen)}))) if seen else "no day"
        rows = "row" if found == 1 else "rows"
        file.remarks.append(f"Read {found:,} {rows} of {path}, for {span}: {inferred.description}.")


def _readers(path: Path, rules: Rules, kind: str, remarks: list[str]) -> "list[_Reader]":
    """A reader for each table that holds puzzles. Several tables are joined only if they have dates or numbers."""
    tables, readers, faults = tables_in(path), [], []
    for table in tables:
        try:
            outline = SheetOutline(table)
            is_exported = {heading.lower() for heading in outline.headings} >= _EXPORTED and kind == "answer"
            readers.append((_ExportReader if is_exported else _Reader)(path, outline, rules, kind))
        except InputError as fault:
            faults.append(fault)
        if sum(len(reader.records) for reader in readers) > MOST_ROWS:
            raise InputError(f"{path} has more than the limit of {MOST_ROWS:,} rows", fix=_SHORTEN)
    if len({record.date for reader in readers for record in reader.records}) > MOST_DATES:
        raise InputError(f"{path} has more than the limit of {MOST_DATES:,} different dates", fix=_SHORTEN)
    if not readers:
        raise faults[0] if faults else _no_words(path, kind)
    chosen = [reader for reader in readers if reader.dates or reader.numbers]
    if not chosen:
        chosen = [reader for reader in readers if kind_named(reader.table.name) == kind] or readers
        if len(chosen) > 1:
            names = " and ".join(repr(reader.table.name[:30]) for reader in chosen[:2])
            raise InputError(f"{path} has words under both {names}", fix="keep one, or name it `answers`")
    if unread := [repr(table.name[:30]) for table in tables if all(table is not one.table for one in chosen)]:
        remarks.append(f"In {path}, no puzzle of {rules.title} was taken from {', '.join(unread[:5])}.")
    for reader in chosen:
        if reader.modes and rules.mode not in reader.modes:
            remarks.append(f"{path} is marked as {min(reader.modes)}, and is played as {rules.mode}; check --mode.")
    return chosen


def _no_words(path: Path, kind: str) -> InputError:
    name = "word" if kind == "answer" else "row"
    return InputError(f"{path} has no column of words", fix=f"give it the headings date, {name}1, {name}2 and so on")


class _Reader:
    """One table's rows."""

    def __init__(self, path: Path, outline: SheetOutline, rules: Rules, kind: str) -> None:
        self.path, self.outline, self.rules, self.today = path, outline, rules, date.today()
        self.table: Sheet = outline.table
        self.wanted = rules.boards if kind == "answer" else rules.prefilled
        self.is_list = self.wanted == 1 and outline.is_list
        self.kind = kind
        self.words = outline.columns[:1] if self.is_list else self._word_columns(kind)
        dates = [] if self.is_list else outline.date_columns(rules)
        self._refuse_several([parts[0] for parts in dates], "date")
        self.dates = dates[0] if dates else []
        numbers = [] if self.is_list else outline.number_columns(self.dates, self.words, rules)
        self._refuse_several(numbers, "number")
        self.numbers = numbers[0] if numbers else None
        if self.numbers and not self.dates and outline.may_hold_days_of_a_month(self.numbers, self.words):
            raise InputError(
                f"In {path}, column {self.numbers.label} could hold days of a month or puzzle numbers",
                fix="write whole dates (YYYY-MM-DD), or head it `number`",
            )
        self._mode = [column for column in outline.columns if column.heading.lower() == "mode"][:1]

    def _refuse_several(self, columns: list[Column], heading: str) -> None:
        if len(columns) > 1:
            raise InputError(
                f"In {self.path}, the puzzle's {heading} could be in column {labels(columns, ' or ')}",
                fix=f"head only the right one `{heading}`",
            )

    @property
    def _days(self) -> list[Column]:
        """The columns that give the day. Numbers beside whole dates only confirm them."""
        return self.dates or ([self.numbers] if self.numbers else [])

    @property
    def _unused_numbers(self) -> list[Column]:
        """Columns that were not taken for puzzle numbers, with no heading to say what they are."""
        columns = self.outline.columns if self.rules.epoch and not self._days else []
        return [one for one in columns if one.numbers and not one.repeats and not one.names_a_count]

    @property
    def is_inferred(self) -> bool:
        """Whether anything but a known heading chose a column. A plain list has none to choose."""
        unnamed = [one for one in self.words if kind_named(one.heading) != self.kind]
        unnamed += [one for one in self._days if not kind_named(one.heading) and one.heading.lower() not in _PARTS]
        return not self.is_list and bool(unnamed or self._unused_numbers)

    @property
    def description(self) -> str:
        """Which columns were read."""
        text = f"words from column {labels(self.words)}"
        if self._days:
            return f"{text}; {'dates' if self.dates else 'puzzle numbers'} from column {labels(self._days)}"
        if unused := self._unused_numbers:
            return f"{text}; if column {labels(unused, ' or ')} holds puzzle numbers, head it `number`"
        return text

    @cached_property
    def modes(self) -> set[str]:
        """The game's modes that appear in the table's `mode` column."""
        named = {record.mode for record in self.records} if self._mode else set()
        return named & games().get(self.rules.game, {}).keys()

    def _word_columns(self, kind: str) -> list[Column]:
        columns = self.outline.word_columns(kind, self.wanted)
        if all(column.is_played and kind == "answer" for column in columns):
            if others := [column for column in self.outline.columns if column.words]:
                raise InputError(
                    f"{self.path} has words only in column {labels(others)}, which may not be the {kind}s",
                    fix=f"head the right one `{kind}`",
                )
            raise _no_words(self.path, kind)
        if (count := sum(column.words or 1 for column in columns)) != self.wanted:
            fix = "check the game" + (f", or head only the right ones `{kind}`" if count > self.wanted else "")
            noun = "columns" if count > 1 else "column"
            raise InputError(
                f"{self.path} has {count} {kind} {noun} ({labels(columns)}) and {self.rules.title} needs {self.wanted}",
                fix=fix,
            )
        return columns

    @cached_property
    def records(self) -> list[_Record]:
        """The rows, as far as one past the limit."""
        return list(islice(self._records(), MOST_ROWS + 1))

    def _records(self) -> Iterator[_Record]:
        rows = [one for one in self.outline.named("row") if one not in self.words] if self.rules.prefilled else []
        is_data = partial(self.outline.is_data, words=self.words, days=[*self.dates, *filter(None, [self.numbers])])
        sums = Sums(self.outline)
        for number, cells in filter(is_data, self.table.rows()):
            if (number, cells) in sums:
                yield _Record(number, "", "", [" ".join(filter(None, cells))], [], is_sum=True)
                continue
            if self.is_list:
                line = " ".join(cells).lower().strip()
                entries = entries_of(line) if holds_words(line) else [line]
                yield from (_Record(number, "", "", [entry], []) for entry in entries)
                continue
            numeral = cell_at(cells, self.numbers.place) if self.numbers else ""
            words, mode = _words(cells, self.words), " ".join(_words(cells, self._mode))
            yield _Record(number, date_in(cells, self.dates), numeral, words, _words(cells, rows), mode)

    def checked(self, record: _Record) -> date | None:
        """Check that the row can be played, and return its day if it has one."""
        if record.is_sum:
            raise _RowError(Reason.NOT_DATA, repr(record.words[0][:40]))
        if record.mode != self.rules.mode and {record.mode, self.rules.mode} <= self.modes:
            raise _RowError(Reason.OTHER_MODE, f"it is marked as {record.mode}")
        odd = next((word for word in (*record.words, *record.rows) if not is_word(word)), None)
        fault = None
        if odd is not None:
            fault = Reason.BAD_WORD, f"{odd[:40]!r} is not five letters"
        elif len(record.words) != self.wanted:
            fault = Reason.NO_ANSWER, f"it has {len(record.words)} of {self.wanted} words"
        try:
            day = self._day(record)
        except _RowError:
            if fault is None:
                raise
            day = None
        if fault:
            raise _RowError(*fault, day)
        return day

    def _day(self, record: _Record) -> date | None:
        text, numeral, rules = record.date, record.numeral, self.rules
        number = puzzle_number(numeral) if numeral else None
        days = readings(text) if text else {}
        if number is not None and (day := rules.day_of(number)):
            if (days or yearless(text)) and not is_day_of(text, number, rules):
                raise _RowError(Reason.BAD_DAY, f"{rules.title} #{number} was on {day}, not {text[:40]} (check --mode)")
        elif days:
            if len(meant := set(days.values())) > 1:
                meant = {days[order] for order in self._orders & days.keys()} or meant
            if len(meant) > 1:
                raise ambiguity(text, f"{self.path}, {self.table.place(record.number)}")
            day = meant.pop()
        elif numeral:
            raise _RowError(Reason.BAD_DAY, f"{numeral[:40]!r} is not a puzzle number")
        elif text:
            lack = "has no year, and the row no puzzle number" if yearless(text) else "is not a date (YYYY-MM-DD)"
            raise _RowError(Reason.BAD_DAY, f"{text[:40]!r} {lack}")
        elif self._is_dated:
            raise _RowError(Reason.NO_DAY, "it has no date or number")
        else:
            return None
        if beyond := out_of_range(str(day), day, rules, self.today):
            raise _RowError(Reason.NO_PUZZLE, beyond.cause)
        return day

    @cached_property
    def _is_dated(self) -> bool:
        return bool(self.dates or self.numbers) and any(one.date or one.numeral for one in self.records)

    @cached_property
    def _orders(self) -> set[Order]:
        """The orders that the table's dates may be in. A puzzle number beside a date settles that date."""
        dates = []
        for record in self.records:
            days, number = readings(record.date), puzzle_number(record.numeral)
            dates.append({order: day for order, day in days.items() if number in (None, self.rules.number_on(day))})
        return orders_of(dates, self.today)


class _ExportReader(_Reader):
    """Reads the games of one mode from a file written by `stats --csv`.

    A puzzle with several rows is taken once: from a row with all its answers, and then from the most trusted source.
    """

    _is_dated = is_inferred = False

    def _word_columns(self, kind: str) -> list[Column]:
        return []

    def _records(self) -> Iterator[_Record]:
        rules, headings = self.rules, [heading.lower() for heading in self.outline.headings]
        origins = {source.value: origin for source, origin in ORIGINS.items()}
        chosen: dict[str, tuple[tuple[bool, int], _Record]] = {}
        for number, cells in filter(self.outline.is_data, self.table.rows()):
            row = defaultdict(str, zip(headings, map(str.lower, cells), strict=False))
            if (row["game"], row["mode"]) != (rules.game, rules.mode):
                continue
            origin = Origin.TYPED if row["origin"] == "typed" else origins.get(row["source"], Origin.TYPED)
            answers, trust = entries_of(row["answers"]), origin if row["date"] and origin > Origin.TYPED else 0
            day, numeral = (row["date"], row["number"]) if trust else ("", "")
            record = _Record(number, day, numeral, answers, row["guesses"].split()[: rules.prefilled])
            key, rank = day or row["answers"], (len(answers) == rules.boards, trust)
            if key not in chosen or rank >= chosen[key][0]:
                chosen[key] = rank, record
        if not chosen:
            raise InputError(f"{self.path} holds no game of {rules.title}", fix="check the game and --mode")
        return (record for _, record in chosen.values())


def _words(cells: list[str], columns: list[Column]) -> list[str]:
    words = []
    for column in columns:
        if cell := cell_at(cells, column.place):
            words += entries_of(cell) if column.words > 1 else [cell.lower()]
    return words
