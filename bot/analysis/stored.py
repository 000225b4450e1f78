"""Looking back: which stored games a command is about, and the answers that they had."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import get_args

from autordle.bot.browser.profiles import name_of_folder
from autordle.bot.core.slot import Source
from autordle.bot.play.plan import modes_to_play
from autordle.bot.store.games import Store, StoredGame
from autordle.bot.store.journal import Journal
from autordle.configs.errors import InputError
from autordle.configs.rules import games, rules_for
from autordle.configs.schema import BrowserName
from autordle.solvers.colours import feedback
from autordle.solvers.history import clues_of

DATED_SOURCES = (Source.DAILY, Source.ARCHIVE, Source.REPLAY)
"""Their games are the puzzle of their day. Any other game was only played on it."""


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


def answers_by_id(stored: Iterable[StoredGame], journal: Journal) -> dict[int, list[str | None]]:
    """Each game's answers. An unsolved board gets the one stored for its day, if that fits its colours."""
    puzzles, answers = cache(journal.every_puzzle), {}
    for entry in stored:
        game, day = entry.outcome.game, entry.outcome.day
        answers[entry.id] = words = game.answers
        if None in words and day and entry.source in DATED_SOURCES and (puzzle := puzzles(game.rules).get(day)):
            clues = (
                (word, clue) for board, word in enumerate(puzzle.answers) for clue in clues_of(game.history, board)
            )
            if all(feedback(guess, word) == colours for word, (guess, colours) in clues):
                answers[entry.id] = [*puzzle.answers]
    return answers
