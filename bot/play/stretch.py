"""Working out which days a replay's WHEN names in each of its games."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from autordle.bot.core.spans import span
from autordle.bot.core.text import listed
from autordle.bot.inputs.dates import names_its_last_puzzle, parse_days, year_hint
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules


def days_of_stretch(when: str, modes: Sequence[Rules], notify: Callable[[str], None]) -> dict[Rules, list[date]]:
    """Return the days on which each mode's puzzles of `when` came out. A mode that has none is left out, with a notice.

    Raise `InputError` if no mode has any.
    """
    today, named, faults = date.today(), {}, {}
    for rules in modes:
        try:
            named[rules] = parse_days(when, rules, today)
        except InputError as fault:
            faults[rules] = fault
    if not named:
        raise faults[modes[0]]
    if hint := year_hint(when, today):
        rules, days = next(iter(named.items()))
        notify(f"A bare number names a puzzle, so {when} is {rules.title} of {span(days)}; {hint}.")
    for rules, reason in faults.items():
        with suppress(InputError):  # A range of dates may begin before one of several games did.
            days = parse_days(when, replace(rules, epoch=None), today)
            named[rules] = [day for day in days if day >= (rules.epoch or day)]
        if not named.get(rules):
            notify(f"Leaving out {rules.title}, as {reason.cause}.")
    puzzles = {rules: [*dict.fromkeys(map(rules.first_day, named[rules]))] for rules in modes if named.get(rules)}

    # A puzzle that can still be played is spoiled by a replay, so it must have been asked for by name.
    current = [rules for rules, days in puzzles.items() if days[-1] == rules.first_day(today)]
    if current and not names_its_last_puzzle(when, today):
        puzzles = {rules: days[:-1] if rules in current else days for rules, days in puzzles.items()}
        titles, fix = listed([rules.title for rules in current]), "end the range with ..today to add it"
        if not any(puzzles.values()):
            raise InputError(f"That names only the current {titles}, which a replay would spoil", fix=fix)
        notify(f"Leaving out the current {titles}, which a replay would spoil; {fix}.")
    return {rules: days for rules, days in puzzles.items() if days}
