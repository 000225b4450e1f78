"""Writes the text of a notification: each game's part of the body, and the title."""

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
    """Return a short hash of `facts`, for use in an outbox item's key."""
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def result_item(outcome: Outcome, profile: str) -> Item:
    """Return the outbox item for a finished game."""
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


def failure_item(puzzle_key: str, kind: str, name: str, message: str, profile: str = "") -> Item:
    """Return the outbox item for a failure of the game or run called `name`.

    Its key is `puzzle_key` followed by a hash of today's date and `kind`. So a game that fails again on the same day is
    reported again only if the failure is of another kind.
    """
    key, text = puzzle_key + digest(date.today(), kind), harmless(f"{name} failed. {message}")
    return Item(key=key, day=date.today(), result="failed", text=text, score=f"{name} failed", profile=profile)


def message_title(items: Sequence[Item], profiles: Collection[str]) -> str:
    """Return a message's title: the scores of the latest day in `items`, and the number of earlier items.

    `profiles` holds every profile that has results. Items from an old outbox have no score, so they are counted by
    result.
    """
    latest = [item for item in items if item.day == max(one.day for one in items)]
    scores = [*dict.fromkeys(item.score + _profile_label(item, profiles, " ({})") for item in latest if item.score)]
    scores += [f"{count} {result}" for result, count in Counter(one.result for one in latest if not one.score).items()]
    earlier = f", and {len(items) - len(latest)} earlier" if len(latest) < len(items) else ""
    return ", ".join(scores) + earlier


def item_text(item: Item, profiles: Collection[str], detail: str) -> str:
    """Return one item's part of a message's body. A `detail` of "score" leaves out the coloured squares.

    The text is headed by its date if that is not today, and by its profile if there are several.
    """
    text = item.text
    if detail == "score" and item.result != "failed":
        text = item.brief or item.text.partition("\n")[0]
    dated = "" if item.day == date.today() else f"From {item.day}:\n"
    return dated + _profile_label(item, profiles, "Profile {}:\n") + text


def worst_result(items: Sequence[Item]) -> Result:
    return min((item.result for item in items), key=_WORST_FIRST.index)


def _profile_label(item: Item, profiles: Collection[str], template: str) -> str:
    """Return `template` filled in with the name of the item's profile, or "" unless there are several profiles.

    A profile is named by its folder's name, or by its whole path if two folders have the same name.
    """
    if not item.profile or len(profiles) < 2:
        return ""
    name = PurePath(item.profile).name
    is_unique = [PurePath(profile).name for profile in profiles].count(name) == 1
    return template.format(without_mentions(name if is_unique else item.profile))
