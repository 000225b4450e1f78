"""Turning the games, modes, days and profile that a user names into the stored games that they mean."""

from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import get_args

from autordle.bot.core.records import StoredGame
from autordle.bot.core.slot import Source
from autordle.bot.inputs.dates import parse_days
from autordle.bot.play.plan import modes_to_play
from autordle.bot.store import Store
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules, games, rules_for
from autordle.configs.schema import BrowserName


def modes_named(game: str | None, mode: str) -> list[Rules]:
    """Return the rules for `mode`, which may be "all", of one game or else of every game that has it."""
    return modes_to_play([game] if game else [*games()], mode, named=bool(game))


def days_by_mode(when: str, modes: Iterable[Rules]) -> dict[Rules, set[date]]:
    """Return the days that `when` names in each mode, since a puzzle number means another day in each.

    A mode that has no numbers, or that began too late, gets the days of the first mode that could read `when`.
    """
    named, faults, modes = {}, [], list(dict.fromkeys(modes))
    for rules in modes:
        try:
            named[rules] = parse_days(when, rules, date.today())
        except InputError as fault:
            faults.append(fault)
    if not named:
        raise faults[0]
    first = next(iter(named.values()))
    return {rules: set(map(rules.first_day, named.get(rules, first))) for rules in modes}


def stored_games(
    store: Store, names: Sequence[str], mode: str | None, profile: str | None, *sources: Source
) -> list[StoredGame]:
    """Return the stored games of the named games, mode, profile and sources. A filter that is empty matches all."""
    names = [rules_for(name).game for name in names]
    modes = {rules.mode for rules in modes_to_play(names or [*games()], mode, named=False)} if mode else None
    stored = store.games(None, *sources)
    return [
        entry
        for entry in (stored if profile is None else _games_of_profile(profile, stored))
        if (not names or entry.outcome.game.rules.game in names)
        and (not modes or entry.outcome.game.rules.mode in modes)
    ]


def _games_of_profile(profile: str, stored: list[StoredGame]) -> list[StoredGame]:
    """Return the games that count for a profile, which is given by its stored name or by its folder."""
    from autordle.bot.browser.profiles import profile_name_of_folder

    known = sorted({entry.profile for entry in stored if entry.profile})
    name = profile if profile in (*known, *get_args(BrowserName)) else profile_name_of_folder(Path(profile))
    chosen = [entry for entry in stored if entry.profile in (None, name)]
    if known and not chosen and not Path(profile).expanduser().is_dir():
        raise InputError(f"No game is stored for the profile {profile!r}", fix=f"choose from {', '.join(known)}")
    return chosen
