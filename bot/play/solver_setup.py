"""Solvers as the settings describe them."""

import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress
from pathlib import Path

from autordle.bot.core.options import SolverOptions
from autordle.bot.core.settings import ConfigSource, Notify, check_solver_options, settings_from
from autordle.bot.inputs.word_list import read_words
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.configs.schema import SolverSettings
from autordle.solvers import Solver
from autordle.solvers.lexicon import Lexicon, lexicon_for

SolverMaker = partial[Solver]
"""Makes solvers; call it with `past_answers` or any other argument to change."""


def solver_maker(
    settings: SolverSettings, rules: Rules, options: SolverOptions = SolverOptions(), notify: Notify | None = None
) -> SolverMaker:
    """`notify` is told of entries that were left out of the user's word lists."""
    arguments = {name: value for name, value in settings if name not in ("answer_list", "guess_list", "lists")}
    arguments["hard"] = bool(settings.hard) and rules.boards == 1
    answers, guesses = _word_lists(settings, rules, notify)
    return partial(Solver, rules, answers=answers, guesses=guesses, seed=options.seed, words=options.words, **arguments)


def checked_maker(
    config: ConfigSource,
    options: SolverOptions,
    rules: Rules,
    notify: Notify,
    compared: Sequence[str] = (),
    *,
    all_words: bool = False,
) -> SolverMaker:
    """For a command about one mode of one game. Options that do not suit it are refused or named.

    With `all_words`, every legal word but the offensive ones is as likely an answer as any other.
    """
    if all_words and options.answer_list:
        raise InputError("--all-words and --answer-list name different answers", fix="choose one")
    settings = settings_from(config, options, compared=compared).solver
    check_solver_options(options, settings, [rules], notify, compared)
    make = solver_maker(settings, rules, options, notify)
    if not all_words:
        return make
    lexicon = make().lexicon
    return partial(make, answers=tuple(compress(lexicon.dictionary.words, lexicon.decent)))


def legal_in(solver: Solver) -> Callable[[str], bool]:
    return solver.lexicon.dictionary.index.__contains__


def lexicon_of(settings: SolverSettings, rules: Rules) -> Lexicon:
    """The words of a game, the user's own included."""
    return lexicon_for(rules, None, *_word_lists(settings, rules))


def fingerprint(make: SolverMaker) -> str:
    """It changes with whatever changes the solver's play: a setting, a word list, or the code of a user's strategy."""
    digest = hashlib.sha256(repr(sorted(make.keywords.items())).encode())
    if source := _source_of(make.keywords["strategy"]):
        for file in sorted({source, *_helpers_in(source.parent)}):
            digest.update(file.read_bytes() if file.is_file() else b"")
    return digest.hexdigest()


def _helpers_in(folder: Path) -> Iterator[Path]:
    """The files of the modules and packages that have been imported from a strategy's folder."""
    for name, module in [*sys.modules.items()]:
        if inspect.ismodule(module) and (file := vars(module).get("__file__")):
            path, package = Path(file), name.partition(".")[0]
            if path.parent == folder or path.is_relative_to(folder / package):
                yield path


def _source_of(strategy: object) -> Path | None:
    """The file of a user's strategy, which has been loaded."""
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
    own = settings.lists_for(rules)
    return [tuple(read_words(path, notify)) if path else None for path in (own.answers, own.guesses)]
