"""Which stored games a command is about."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import get_args

from autordle.bot.browser.profiles import name_of_folder
from autordle.bot.core.slot import Source
from autordle.bot.inputs.dates import days_in
from autordle.bot.play.plan import modes_to_play
from autordle.bot.store.games import Store, StoredGame
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules, games, rules_for
from autordle.configs.schema import BrowserName


def stored_games(names: Sequence[str], mode: str | None, profile: str | None, *sources: Source) -> list[StoredGame]:
    """Whatever is not given narrows nothing."""
    names = [rules_for(name).game for name in names]
    modes = {rules.mode for rules in modes_to_play(names or [*games()], mode, named=False)} if mode else None
    with closing(Store()) as store:
        stored = store.games(None, *sources)
    return [
        entry
        for entry in (stored if profile is None else games_of(profile, stored))
        if (not names or entry.outcome.game.rules.game in names)
        and (not modes or entry.outcome.game.rules.mode in modes)
    ]


def games_of(profile: str, stored: list[StoredGame]) -> list[StoredGame]:
    """The games that count for a profile, which is given as it is stored or as its folder."""
    known = sorted({entry.profile for entry in stored if entry.profile})
    name = profile if profile in (*known, *get_args(BrowserName)) else name_of_folder(Path(profile))
    chosen = [entry for entry in stored if entry.profile in (None, name)]
    if known and not chosen and not Path(profile).expanduser().is_dir():
        raise InputError(f"No game is stored for the profile {profile!r}", fix=f"choose from {', '.join(known)}")
    return chosen


def days_by_mode(when: str, modes: Iterable[Rules]) -> dict[Rules, set[date]]:
    """Each mode numbers its own puzzles. One that has no numbers, or began too late, takes the first mode's days."""
    named, faults, modes = {}, [], list(dict.fromkeys(modes))
    for rules in modes:
        try:
            named[rules] = days_in(when, rules, date.today())
        except InputError as fault:
            faults.append(fault)
    if not named:
        raise faults[0]
    first = next(iter(named.values()))
    return {rules: set(map(rules.first_day, named.get(rules, first))) for rules in modes}
