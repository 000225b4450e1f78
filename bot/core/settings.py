"""Options as typed values, laid over the config. An option that is `None` leaves the config's value."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from autordle.bot.core import paths
from autordle.configs.errors import InputError
from autordle.configs.loader import load_config
from autordle.configs.rules import Rules
from autordle.configs.schema import STRATEGY_NAMES, Config, SolverSettings

if TYPE_CHECKING:
    from autordle.solvers.strategies import StrategyChoice

FileName = str | PathLike[str]
ConfigSource = FileName | Mapping[str, Any] | None


class SolverOptions(TypedDict, total=False):
    strategy: "StrategyChoice | None"
    objective: str | None
    hard: bool | None
    opener: str | Sequence[str] | None
    effort: int | None
    answer_list: FileName | None
    guess_list: FileName | None


class Options(SolverOptions, total=False):
    browser: str | None
    headless: bool | None
    profile: FileName | None
    attach: str | None
    reader: str | None
    pace: float | None
    keep_open: bool | None
    panel: bool | None


_KEYS = (
    {name: f"browser.{name}" for name in Options.__annotations__}
    | {name: f"solver.{name}" for name in SolverOptions.__annotations__}
    | {"browser": "browser.name", "reader": "reader"}
)
_LIST_OPTIONS = {"answers": "answer_list", "guesses": "guess_list"}


def config_file(given: FileName | None) -> Path | None:
    """The file that was given, or else the user's own if there is one."""
    return Path(given) if given else paths.config_file() if paths.config_file().exists() else None


def settings_from(config: ConfigSource, **options: Unpack[Options]) -> Config:
    if unknown := options.keys() - _KEYS.keys():
        raise TypeError(f"There is no option {min(unknown)!r}; choose from {', '.join(_KEYS)}.")
    flags = {_KEYS[name]: value for name, value in options.items()}
    settings = load_config(config if isinstance(config, Mapping) else config_file(config), flags)
    solver = settings.solver
    if options.get("effort") not in (None, 1) and solver.strategy != "best" and solver.strategy in STRATEGY_NAMES:
        raise InputError(f"Only `best` searches, and {solver.strategy} does not", fix="drop --effort, or --strategy")
    # A list that is given for this run outranks those that the config has for single modes.
    replaced = {kind: None for kind in ("answers", "guesses") if options.get(_LIST_OPTIONS[kind])}
    lists = {
        game: {mode: own.model_copy(update=replaced) for mode, own in modes.items()}
        for game, modes in solver.lists.items()
    }
    return settings.model_copy(update={"solver": solver.model_copy(update={"lists": lists})})


def check_hard(hard: bool | None, modes: Iterable[Rules]) -> None:
    """Hard mode may stand in a config for Wordle's sake, but must not be asked of games that lack it."""
    if hard and all(rules.boards > 1 for rules in modes):
        raise InputError("Only Wordle has a hard mode", fix="drop --hard")


def idle_objective(objective: str | None, settings: SolverSettings, modes: Iterable[Rules]) -> str | None:
    """A sentence, if an objective was asked for that can change nothing."""
    is_simple = settings.strategy != "best" and settings.strategy in STRATEGY_NAMES
    idle = objective and settings.objective == "score" and (is_simple or all(rules.boards == 1 for rules in modes))
    return "--objective has no effect here, as only `best` weighs it, and only on several boards." if idle else None
