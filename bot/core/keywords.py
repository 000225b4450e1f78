"""The keywords of `Bot` and its calls, as types. A type checker cannot derive them from the option groups.

A keyword that is `None` is the same as one that is left out.
"""

from typing import TypedDict

from autordle.bot.core.options import FileName, Words
from autordle.solvers.strategies import StrategyChoice


class SolverKeywords(TypedDict, total=False):
    """The fields of `SolverOptions`. `Bot` takes them as defaults, and each call can override them."""

    seed: int | None
    strategy: StrategyChoice | None
    hard: bool | None
    objective: str | None
    opener: Words | None
    effort: int | None
    words: str | None
    answer_list: FileName | None
    guess_list: FileName | None
    past: bool | None


class BotKeywords(SolverKeywords, total=False):
    """The solver's keywords, and the fields of `BrowserOptions`, which only `Bot` itself takes."""

    headless: bool | None
    browser: str | None
    profile: FileName | None
    attach: str | None
    reader: str | None
    theme: str | None
    pace: float | None
    panel: bool | None
    record: FileName | None
    keep_open: bool | None
