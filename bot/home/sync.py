"""Fetching Wordle's past answers on request."""

from dataclasses import dataclass
from datetime import date

from autordle.bot.answers.sync import fetch_and_store
from autordle.bot.home.context import Context
from autordle.bot.inputs.dates import parse_days
from autordle.configs.errors import InputError
from autordle.configs.rules import rules_for


@dataclass(frozen=True)
class SyncRequest:
    when: str | None = None
    """The default is every day up to yesterday."""


@dataclass(frozen=True)
class SyncResult:
    fetched: int
    failed: int
    """The number of days that were missing, and still are."""
    stored: int
    """The number of answers that the database now holds."""


def sync(context: Context, request: SyncRequest) -> SyncResult:
    config, wordle, today = context.config, rules_for("wordle"), date.today()
    days = [day for day in parse_days(request.when or "0..yesterday", wordle, today) if day < today]
    if not days:
        raise InputError("Today's answer is never fetched", fix="choose yesterday or earlier")
    before = context.store.wordle_answers()
    missing = [day for day in reversed(days) if wordle.number_on(day) not in before]
    fetch_and_store(missing, context.journal, config, context.tell)
    after = context.store.wordle_answers()
    failed = sum(wordle.number_on(day) not in after for day in missing)
    return SyncResult(len(missing) - failed, failed, len(after))
