"""Parses dates and puzzle numbers as people write them, including the WHEN argument of commands such as `replay`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from dateutil import parser
from dateutil.relativedelta import relativedelta

from autordle.configs.errors import InputError
from autordle.configs.rules import Rules

_NUMBER = re.compile(r"(?:#|no\.? ?)?(\d{1,7}|\d{1,3}(?:[,.' \u00a0\u202f]\d{3})+)(?:[.,]0{1,2})?", re.IGNORECASE)
_SPREADSHEET_SERIAL = re.compile(r"([4-6]\d{4})(?:\.0+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_PARSER_INFO = parser.parserinfo()
_UNIX_TIME = re.compile(r"([12]\d{9})(?:000|\.0)?")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?\b"
_DAY_AND_MONTH = rf"(?:{_MONTH}[ -]+{_DAY}|{_DAY}\.?(?: of)?[ -]+{_MONTH})"
DATE_WITH_MONTH_NAME = rf"\b{_DAY_AND_MONTH}(?![-/])(?:,? +20\d\d\b(?![-/]))?"
"""A pattern for a date that names its month, with or without the year."""
_YEARLESS = re.compile(rf"(?:[a-z]+\.?,? )?{_DAY_AND_MONTH}|\d{{1,2}}/\d{{1,2}}", re.IGNORECASE)
_NUMERIC_DATE = re.compile(
    r"(?:[a-z]+\.?,? )?(\d{1,2})[-/. ] ?(\d{1,2})[-/. ] ?(\d{4}|\d{2})(?:[ T,].*)?", re.IGNORECASE
)
_NAMED_MONTH = re.compile(
    r"(?:[a-z]+,? )?(?:(?P<before>[a-z]+)\.? (?P<second>\d\d?),?|(?P<first>\d\d?) (?P<after>[a-z]+)) (?P<year>\d{4})",
    re.IGNORECASE,
)
_RELATIVE_PERIOD = re.compile(r"(last|this) (week|month|year)")
_YEAR_PERIOD = re.compile(r"year ([12]\d{3})")
_MONTH_PERIOD = re.compile(rf"([12]\d{{3}})-(0?[1-9]|1[0-2])|({_MONTH}),? ([12]\d{{3}})")
_FIRST_YEAR = 2021
WAYS_TO_NAME_DAYS = 'a date (YYYY-MM-DD), a month, a number, yesterday, "last week", "year 2025", or a range A..B'


class DateOrder(Enum):
    """Which part of a date is written first."""

    DAY = auto()
    MONTH = auto()
    YEAR = auto()


def mentions_month_or_year(text: str) -> bool:
    """Return whether `text` is a month or a year, contains a month with its year, or is "month" or "year" itself."""
    alone = rf"^(month|year|{_MONTH}|20[2-9]\d([/-]\d\d?)?|\d\d?[/-]20[2-9]\d)$"
    return bool(re.search(rf"{alone}|\b{_MONTH}[ ,-]+20[2-9]\d", text, re.IGNORECASE))


def is_month_name(word: str) -> bool:
    return _PARSER_INFO.month(word) is not None


def parse_number(text: str) -> int | None:
    """Return the whole number in text such as `1282`, `#1,282`, `No. 1282` or `1282.0`, or `None` if it is not one."""
    if re.fullmatch(r"\d[.,]\d+e\+0?[0-3]", text, re.IGNORECASE):  # A spreadsheet's scientific format
        text = f"{float(text.replace(',', '.')):g}"
    match = _NUMBER.fullmatch(text)
    return int(re.sub(r"\D", "", match[1])) if match else None


def is_yearless_date(text: str) -> bool:
    """Return whether `text` is a date that lacks its year, such as `March 2` or `3/2`."""
    return _YEARLESS.fullmatch(text) is not None


@lru_cache(maxsize=8192)
def possible_dates(text: str) -> Mapping[DateOrder, date]:
    """Return the date that `text` means in each order in which it can be read. The result is empty if it is no date.

    An unambiguous form, such as an ISO date or a spreadsheet's serial number, gives the same date for every order.
    """
    if len(text) > 60 or len(re.findall(r"\d", text)) < 3:
        return {}
    # Only midnight UTC is taken, as the day of any other time depends on the time zone.
    if (unix := _UNIX_TIME.fullmatch(text)) and int(unix[1]) % 86_400 == 0:
        return dict.fromkeys(DateOrder, date(1970, 1, 1) + timedelta(seconds=int(unix[1])))
    with suppress(ValueError):  # Try the commonest forms first, as the general parser is slow.
        if re.match(r"\d{4}-\d\d-", text):
            return dict.fromkeys(DateOrder, datetime.fromisoformat(text).date())
        if (named := _NAMED_MONTH.fullmatch(text)) and (index := _PARSER_INFO.month(named["before"] or named["after"])):
            return dict.fromkeys(DateOrder, date(int(named["year"]), index, int(named["first"] or named["second"])))
    if serial := _SPREADSHEET_SERIAL.fullmatch(text):
        return dict.fromkeys(DateOrder, _SPREADSHEET_EPOCH + timedelta(days=int(serial[1])))
    if (parts := _NUMERIC_DATE.fullmatch(text)) and not _PARSER_INFO.month(text.split()[0]):
        first, second, third = map(int, parts.groups())
        orders = {DateOrder.DAY: (third, second, first), DateOrder.MONTH: (third, first, second)}
        if third < 100 and _FIRST_YEAR <= 2000 + first <= date.today().year:
            orders[DateOrder.YEAR] = first, second, third
        days = {}
        for order, (year, month, day) in orders.items():
            with suppress(ValueError):
                days[order] = date(year + 2000 if year < 100 else year, month, day)
        return days
    # The parser fills missing parts from a default. If two defaults give the same date, no part was missing.
    with suppress(ValueError, OverflowError):
        one, other = (
            parser.parse(text, default=datetime(year, year % 10, year % 10), ignoretz=True) for year in (2001, 2003)
        )
        if one == other and not re.match(r"\d{4}\D(1[3-9]|[2-9]\d)", text):
            return dict.fromkeys(DateOrder, one.date())
    return {}


def consistent_orders(dates: Sequence[Mapping[DateOrder, date]], today: date) -> set[DateOrder]:
    """Return the orders in which all the dates can be read. Each item of `dates` is a result of `possible_dates`.

    If the year could be either first or last, prefer the order that gives more days that can have had a puzzle, and
    then the one that gives more consecutive days.
    """

    def plausibility(order: DateOrder) -> tuple[int, int]:
        """Count the days that can have had a puzzle in this order, and the consecutive pairs among them."""
        days = [one[order] for one in dates if order in one]
        past = [day for day in days if day.year >= _FIRST_YEAR and day <= today]
        return len(past), sum(abs((after - before).days) == 1 for before, after in pairwise(past))

    orders = set(DateOrder).intersection(*filter(None, dates))
    if DateOrder.YEAR not in orders or not (others := orders - {DateOrder.YEAR}):
        return orders
    year_first, year_last = plausibility(DateOrder.YEAR), max(map(plausibility, others))
    return orders if year_first == year_last else {DateOrder.YEAR} if year_first > year_last else others


def ambiguous_date_error(text: str, place: str = "") -> InputError:
    """Return the error for a date that could be either of two days. `place` says where it is in a file."""
    one, other = sorted(set(possible_dates(text).values()))[-2:]
    where = f"{place}: " if place else ""
    return InputError(f"{where}{text!r} is ambiguous, as it could be {one} or {other}", fix="write it as YYYY-MM-DD")


def parse_days(when: str, rules: Rules, today: date) -> list[date]:
    """Return the days that `when` names: one day, a week, a month or a year, or a range `A..B` of those.

    Raise `InputError` if it is malformed or ambiguous, runs backwards, or names a day that has had no puzzle.
    """
    first, last = _ends_of(when)
    start, end = _parse_span(first, rules, today)[0], _parse_span(last, rules, today)[1]
    if start > end:
        raise InputError(f"The range {when!r} runs backwards", fix=f"write it as {last}..{first}")
    return [start + timedelta(days=offset) for offset in range((end - start).days + 1)]


def names_its_last_puzzle(when: str, today: date) -> bool:
    """Return whether `when` ends in a puzzle's number or in today, and not in a period or an earlier day."""
    last = _ends_of(when)[1]
    return last.lower() == "today" or parse_number(last) is not None or today in possible_dates(last).values()


def year_hint(when: str, today: date) -> str:
    """Say how to name the years, if `when` has only bare numbers that could be meant as years. Otherwise return ""."""
    ends, years = dict.fromkeys(_ends_of(when)), map(str, range(_FIRST_YEAR, today.year + 1))
    return f'write "{"..".join(f"year {end}" for end in ends)}" for the year' if ends.keys() <= set(years) else ""


def _ends_of(when: str) -> tuple[str, str]:
    first, dots, last = " ".join(when.split()).partition("..")
    return first.strip(), (last if dots else first).strip()


def _period(text: str, today: date) -> tuple[date, date] | None:
    """Return the first and last day of the calendar week, month or year that `text` names, if it names one."""
    week, month, year = relativedelta(weeks=1), relativedelta(months=1), relativedelta(years=1)
    if named := _RELATIVE_PERIOD.fullmatch(text.lower()):
        start, length = {
            "week": (today - timedelta(days=today.weekday()), week),
            "month": (today.replace(day=1), month),
            "year": (today.replace(month=1, day=1), year),
        }[named[2]]
        start = start - length if named[1] == "last" else start
    elif named := _YEAR_PERIOD.fullmatch(text.lower()):
        start, length = date(int(named[1]), 1, 1), year
    elif named := _MONTH_PERIOD.fullmatch(text.lower()):
        start, length = (
            date(int(named[1] or named[4]), int(named[2] or _PARSER_INFO.month(named[3][:3]) or 0), 1),
            month,
        )
    else:
        return None
    return start, start + length - timedelta(days=1)


def _parse_span(text: str, rules: Rules, today: date) -> tuple[date, date]:
    """Return the first and last day that `text` names. A period is clipped to the days that have had a puzzle."""
    start, end = _period(text, today) or [_parse_day(text, rules, today)] * 2
    if error := out_of_range_error(text, start if start > today else min(end, today), rules, today):
        if text.isdecimal():
            hint = year_hint(text, today)
            raise InputError(f"{rules.title} #{error.cause}", fix=f"{hint}, or {error.fix}" if hint else error.fix)
        raise error
    return max(start, rules.epoch or start), min(end, today)


def _parse_day(text: str, rules: Rules, today: date) -> date:
    """Return the one day that `text` names. Raise `InputError` if it is no day, or is ambiguous."""
    if text.lower() in ("today", "yesterday"):
        return today - timedelta(days=text.lower() == "yesterday")
    if (number := parse_number(text)) is not None:
        if not rules.epoch:
            raise InputError(f"{rules.title} puzzles have no numbers", fix=year_hint(text, today) or "give a date")
        return rules.day_of(number) or date.max
    readings = possible_dates(text)
    days = {readings[order] for order in consistent_orders([readings], today) & readings.keys()}
    if not days:
        raise InputError(f"{text!r} is not a day", fix=f"give {WAYS_TO_NAME_DAYS}")
    if len(days) > 1:
        raise ambiguous_date_error(text)
    return days.pop()


def day_words(words: Sequence[str]) -> list[int]:
    """Return the places of the words of a command line that can only be naming days, and not a game or a guess."""
    lower, relative = ["", *(word.lower() for word in words)], ("last", "this", "next")
    return [
        at
        for at, (before, word) in enumerate(pairwise(lower))
        if not word.isalpha()
        or word in ("yesterday", "tomorrow", "year", *relative)
        or before.rpartition("..")[2] in relative
    ]


def out_of_range_error(text: str, day: date, rules: Rules, today: date) -> InputError | None:
    """Return an error if `day` is in the future or before the game began, or else `None`.

    The error's message refers to the day as `text`.
    """
    if day > today:
        latest = f"{today} (#{rules.number_on(today)})" if rules.epoch else today
        return InputError(f"{text} is in the future", fix=f"choose {latest} or earlier")
    if rules.epoch and day < rules.epoch:
        return InputError(f"{text} is before {rules.title} began", fix=f"choose {rules.epoch} or later")
    return None
