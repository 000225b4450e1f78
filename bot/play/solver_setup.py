"""Making solvers from the settings."""

import hashlib
import inspect
import sys
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

from autordle.bot.core.options import SolverOptions
from autordle.bot.core.settings import Notify
from autordle.configs.rules import Rules
from autordle.configs.schema import SolverSettings
from autordle.solvers import Solver
from autordle.solvers.lexicon import Lexicon, lexicon_for

SolverMaker = partial[Solver]
"""Makes a solver when it is called. Any argument, such as `past_answers`, overrides the settings."""


def solver_maker(
    settings: SolverSettings, rules: Rules, options: SolverOptions = SolverOptions(), notify: Notify | None = None
) -> SolverMaker:
    """Return a maker of solvers for one mode. `notify` is told of entries left out of the user's word lists."""
    arguments = {name: value for name, value in settings if name not in ("answer_list", "guess_list", "lists")}
    arguments["hard"] = bool(settings.hard) and rules.boards == 1
    answers, guesses = _word_lists(settings, rules, notify)
    return partial(Solver, rules, answers=answers, guesses=guesses, seed=options.seed, words=options.words, **arguments)


def lexicon_of(settings: SolverSettings, rules: Rules) -> Lexicon:
    """Return the words of a game, including those of the user's own lists."""
    return lexicon_for(rules, None, *_word_lists(settings, rules))


def fingerprint(make: SolverMaker) -> str:
    """Return a hash of all that affects the solver's play: its settings, word lists and any user's strategy code."""
    digest = hashlib.sha256(repr(sorted(make.keywords.items())).encode())
    if source := _source_of(make.keywords["strategy"]):
        for file in sorted({source, *_helpers_in(source.parent)}):
            digest.update(file.read_bytes() if file.is_file() else b"")
    return digest.hexdigest()


def _helpers_in(folder: Path) -> Iterator[Path]:
    """Yield the files of the modules and packages that have been imported from a strategy's folder."""
    for name, module in [*sys.modules.items()]:
        if inspect.ismodule(module) and (file := vars(module).get("__file__")):
            path, package = Path(file), name.partition(".")[0]
            if path.parent == folder or path.is_relative_to(folder / package):
                yield path


def _source_of(strategy: object) -> Path | None:
    """Return the source file of a user's strategy, which must be loaded already, or `None` for a built-in one."""
    if isinstance(strategy, str):
        place = strategy.rpartition(":")[0]
        if place.lower().endswith(".py"):
            return Path(place).expanduser().resolve()
        module = sys.modules.get(place)
    else:
        module = inspect.getmodule(strategy)
    file = getattr(module, "__file__", None)
    return Path(file) if file else None


def _word_lists(settings: SolverSettings, rules: Rules, notify: Notify | None = None) -> list[tuple[str, ...] | None]:
    """Read the user's list of answers and list of guesses. Each is `None` if the settings name no file."""
    own = settings.lists_for(rules)
    if not (own.answers or own.guesses):
        return [None, None]
    from autordle.bot.inputs.word_list import read_words  # It is slow to import.

    return [tuple(read_words(path, notify)) if path else None for path in (own.answers, own.guesses)]


@lru_cache(maxsize=4)
def cached_solver(make: SolverMaker, earlier: tuple[str, ...], hard: bool) -> Solver:
    """A solver remembers its guesses, so reusing it lets the hints of a turn, or many games, share a search."""
    return make(past_answers=earlier, hard=hard or make.keywords["hard"])
