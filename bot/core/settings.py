"""Combining the config with a run's options, and checking that the options make sense together."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from autordle.bot.core import paths
from autordle.bot.core.options import BrowserOptions, FileName, SolverOptions, Where
from autordle.configs.errors import InputError
from autordle.configs.loader import load_config
from autordle.configs.rules import Rules
from autordle.configs.schema import STRATEGY_NAMES, Config, SolverSettings

ConfigSource = FileName | Mapping[str, Any] | None
Notify = Callable[[str], None]


def config_file(given: FileName | None) -> Path | None:
    """Return the config file that was given, or else the user's own if it exists."""
    return Path(given) if given else paths.config_file() if paths.config_file().exists() else None


def settings_from(
    config: ConfigSource,
    solver: SolverOptions = SolverOptions(),
    browser: BrowserOptions = BrowserOptions(),
    compared: Sequence[str] = (),
) -> Config:
    """Load the config, and override it with the options.

    In a comparison, `compared` names the strategies that play in place of the config's.
    """
    flags = solver.config_values() | browser.config_values()
    settings = load_config(config if isinstance(config, Mapping) else config_file(config), flags)
    if solver.effort not in (None, 1) and (simple := _simple_strategy(settings.solver, compared)):
        raise InputError(f"Only `best` searches, and {simple} does not", fix="drop --effort, or use --strategy best")
    # A list that is given for this run outranks those that the config has for single modes.
    given = {"answers": solver.answer_list or solver.words, "guesses": solver.guess_list or solver.words}
    replaced = {kind: None for kind, source in given.items() if source}
    lists = {
        game: {mode: own.model_copy(update=replaced) for mode, own in modes.items()}
        for game, modes in settings.solver.lists.items()
    }
    return settings.model_copy(update={"solver": settings.solver.model_copy(update={"lists": lists})})


def check_solver_options(
    options: SolverOptions,
    settings: SolverSettings,
    modes: Sequence[Rules],
    notify: Notify,
    compared: Sequence[str] = (),
) -> None:
    """Refuse or report a solver option that suits none of `modes`.

    The config is not checked in this way, because its settings are defaults for every game.
    """
    if options.hard and all(rules.boards > 1 for rules in modes):
        raise InputError("Only Wordle has a hard mode", fix="drop --hard")
    is_idle = _simple_strategy(settings, compared) or all(rules.boards == 1 for rules in modes)
    if options.objective and settings.objective == "score" and is_idle:
        notify("--objective has no effect here, as only `best` weighs it, and only on several boards.")


def check_browser_options(options: BrowserOptions, settings: Config, where: Where, notify: Notify) -> None:
    """Refuse or report the browser options that can have no effect on this run."""
    if where.no_browser and options.record:
        raise InputError("--record films the browser", fix="drop it or --no-browser")
    if where.no_browser:
        notify_no_effect(options.given_flags(), "with --no-browser", notify)
    elif settings.browser.attach:
        notify_no_effect(
            options.given_flags("headless", "profile", "keep_open"), "on a browser that you started", notify
        )
    elif settings.browser.headless:
        idle = options.given_flags("keep_open") if options.record else options.given_flags("panel", "keep_open")
        notify_no_effect(idle, "without a window", notify)


def notify_no_effect(flags: Sequence[str], reason: str, notify: Notify) -> None:
    """Tell the user that `flags` have no effect. This is not an error, because scripts may always pass them."""
    if flags:
        notify(f"{', '.join(flags)} {'has' if len(flags) == 1 else 'have'} no effect {reason}.")


def _simple_strategy(settings: SolverSettings, compared: Sequence[str]) -> str | None:
    """If none of the strategies that play can search, return the first one's name. A user's strategy may search."""
    playing = compared or [settings.strategy]
    return playing[0] if all(name != "best" and name in STRATEGY_NAMES for name in playing) else None
