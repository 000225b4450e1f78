"""What a message says: each game's part of it, and its title."""

import hashlib
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date
from pathlib import PurePath

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.text import harmless, without_mentions
from autordle.bot.notify.outbox import Item
from autordle.configs.schema import Result

_WORST_FIRST: tuple[Result, ...] = ("failed", "lost", "won")


def digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def result_item(outcome: Outcome, profile: str) -> Item:
    game, turns = outcome.game, len(outcome.game.history)
    title = f"Practice {game.rules.title}" if outcome.practice and game.rules.daily else game.rules.title
    number = "" if outcome.number is None or outcome.practice else f" #{outcome.number}"
    streak = "" if outcome.streak is None else f"\nStreak: {outcome.streak}"
    ending = f"won in {turns} of {game.rules.guesses}" if outcome.won else "lost"
    return Item(
        key=digest(game.rules.title, outcome.day, outcome.practice, outcome.guesses, game.solved_at),
        day=date.today(),
        result="won" if outcome.won else "lost",
        text=outcome.share + streak,
        score=f"{title} {turns if outcome.won else 'lost'}",
        brief=f"{title}{number}: {ending}{streak}",
        profile=profile,
    )


def failure_item(puzzle: str, kind: str, name: str, message: str, profile: str = "") -> Item:
    """A game that fails again on the same day is news only if the failure is of another `kind`."""
    key, text = puzzle + digest(date.today(), kind), harmless(f"{name} failed. {message}")
    return Item(key=key, day=date.today(), result="failed", text=text, score=f"{name} failed", profile=profile)


def title_of(items: Sequence[Item], profiles: Collection[str]) -> str:
    """The scores of the latest day. `profiles` are all that have results."""
    latest = [item for item in items if item.day == max(one.day for one in items)]
    scores = [*dict.fromkeys(item.score + _whose(item, profiles, " ({})") for item in latest if item.score)]
    scores += [f"{count} {result}" for result, count in Counter(one.result for one in latest if not one.score).items()]
    earlier = f", and {len(items) - len(latest)} earlier" if len(latest) < len(items) else ""
    return ", ".join(scores) + earlier


def part_of(item: Item, profiles: Collection[str], detail: str) -> str:
    text = item.text
    if detail == "score" and item.result != "failed":
        text = item.brief or item.text.partition("\n")[0]
    dated = "" if item.day == date.today() else f"From {item.day}:\n"
    return dated + _whose(item, profiles, "Profile {}:\n") + text


def worst_of(items: Sequence[Item]) -> Result:
    return min((item.result for item in items), key=_WORST_FIRST.index)


def _whose(item: Item, profiles: Collection[str], form: str) -> str:
    """A profile is named where there are several: by its folder, or by its path if two folders have one name."""
    if not item.profile or len(profiles) < 2:
        return ""
    name = PurePath(item.profile).name
    is_clear = [PurePath(profile).name for profile in profiles].count(name) == 1
    return form.format(without_mentions(name if is_clear else item.profile))
