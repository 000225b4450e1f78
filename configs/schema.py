"""The shape of the settings. Their defaults are in the YAML files, and only there."""

import re
from pathlib import Path
from re import Pattern
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, StrictBool, StrictStr

from autordle.configs.errors import ConfigError
from autordle.configs.rules import ANY_THEME, Rules, games, theme_names

STRATEGY_NAMES = ("best", "weighted", "expected-size", "expected-size-fast", "attempter", "trish", "trisha", "patricia")


def _strategy(choice: object) -> object:
    """A name; or from Python, a function or a `Strategy`."""
    if isinstance(choice, str) and choice.lower() in STRATEGY_NAMES:
        return choice.lower()
    if (isinstance(choice, str) and ":" in choice) or callable(choice) or hasattr(choice, "choose"):
        return choice
    raise ValueError(f"Input should be one of {', '.join(map(repr, STRATEGY_NAMES))}, or FILE.py:NAME or MODULE:NAME")


def _web_address(text: str) -> str:
    if not text.startswith(("http://", "https://")):
        raise ValueError("Input should be an address that starts with http:// or https://")
    return text


def _host_and_port(text: str) -> str:
    if not re.fullmatch(r"([\w.-]+|\[[\da-f:]+\]):\d{1,5}", text):
        raise ValueError("Input should be HOST:PORT, such as 127.0.0.1:9222")
    return text


def _absolute(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError as error:
        raise ValueError("Input should be a path whose ~ names a known user") from error


def _game(name: str) -> str:
    if name not in games():
        raise ValueError(f"Input should be one of {', '.join(map(repr, games()))}")
    return name


def _theme(name: str) -> str:
    names, spelt = [ANY_THEME, *theme_names()], name.lower().replace("color", "colour").replace("-", "")
    if known := next((one for one in names if one.replace("-", "") == spelt), None):
        return known
    raise ValueError(f"Input should be one of {', '.join(map(repr, names))}")


def _known_modes(lists: dict[str, dict[str, Any]]) -> object:
    for game, modes in lists.items():
        if unknown := modes.keys() - games()[game].keys():
            raise ValueError(f"{game} has no mode {min(unknown)!r}, only {', '.join(games()[game])}")
    return lists


def _openers(given: object) -> str:
    words = given.replace(",", " ").split() if isinstance(given, str) else given
    if not (
        isinstance(words, list | tuple) and words and all(re.fullmatch("[A-Za-z]{5}", str(word)) for word in words)
    ):
        raise ValueError("Input should be one or more words of five letters, such as stale,round")
    return ",".join(map(str, words))


def _phrase(text: str) -> str:
    if not re.search(r"[^\W_]", text) or text.count("...") + text.count("*") > 4:
        raise ValueError("Input should be a label of one or more words, with at most four of ... and *")
    return text


def _without_nulls(rules: object) -> object:
    """A rule set to null is removed."""
    return {name: rule for name, rule in rules.items() if rule is not None} if isinstance(rules, dict) else rules


ThemeName = Annotated[StrictStr, AfterValidator(_theme)]
GameName = Annotated[str, AfterValidator(_game)]
BrowserName = Literal["chrome", "chromium", "edge", "firefox"]
Result = Literal["won", "lost", "failed"]
Seconds = Annotated[float, Field(gt=0, le=86400, strict=True)]
Pause = Annotated[float, Field(ge=0, le=600, strict=True)]
Pixels = Annotated[int, Field(ge=200, le=10000)]
UserPath = Annotated[Path, AfterValidator(_absolute)]
WebAddress = Annotated[StrictStr, AfterValidator(_web_address)]
Selector = Annotated[StrictStr, Field(min_length=1)]
"""CSS, in which `a >>> b` looks for b inside the shadow root of a."""
_ANY_CASE = BeforeValidator(lambda name: name.lower() if isinstance(name, str) else name)
_REMOVABLE = BeforeValidator(_without_nulls)
_ONE_OR_MORE = BeforeValidator(lambda given: [given] if isinstance(given, str) else [] if given is None else given)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class WordLists(Section):
    answers: UserPath | None = None
    guesses: UserPath | None = None


class SolverSettings(Section):
    strategy: Annotated[Any, AfterValidator(_strategy)]
    objective: Annotated[Literal["guesses", "score"], _ANY_CASE]
    hard: StrictBool | None
    opener: Annotated[StrictStr, BeforeValidator(_openers)] | None
    effort: Annotated[int, Field(ge=1, le=1000, strict=True)]
    answer_list: UserPath | None
    guess_list: UserPath | None
    lists: Annotated[dict[GameName, dict[str, WordLists]], AfterValidator(_known_modes)]

    def lists_for(self, rules: Rules) -> WordLists:
        """A mode's own lists outrank those for all."""
        own = self.lists.get(rules.game, {}).get(rules.mode, WordLists())
        return WordLists(answers=own.answers or self.answer_list, guesses=own.guesses or self.guess_list)


class BrowserSettings(Section):
    name: Annotated[Literal["auto", BrowserName], _ANY_CASE]
    binary: UserPath | None
    driver: UserPath | None
    download: StrictBool
    arguments: Annotated[list[StrictStr], _ONE_OR_MORE]
    headless: StrictBool
    profile: UserPath | None
    window: tuple[Pixels, Pixels]
    pace: Pause | None
    panel: StrictBool | None
    keep_open: StrictBool
    attach: Annotated[StrictStr, AfterValidator(_host_and_port)] | None


class Timeouts(Section):
    download: Seconds
    start: Seconds
    load: Seconds
    board: Seconds
    guess: Seconds
    person: Seconds


class Retries(Section):
    attempts: Annotated[int, Field(ge=1, le=10, strict=True)]
    pause: Pause
    network: Pause


class NotifySettings(Section):
    urls: Annotated[list[SecretStr], _ONE_OR_MORE]
    when: Annotated[list[Annotated[Result, _ANY_CASE]], _ONE_OR_MORE]
    detail: Annotated[Literal["grid", "score"], _ANY_CASE]
    standings: StrictBool


class SyncSettings(Section):
    auto: StrictBool
    url: Annotated[WebAddress, Field(pattern=r"\{date\}")]
    pause: Pause
    longest_wait: Pause


class Overlay(Section):
    """Something in the way: `control` is clicked whenever it shows, and no key is sent while `present` shows."""

    control: Selector
    present: Selector | None = None


class Wall(Section):
    """Something that only a person may pass, known by an element or by the page's text."""

    kind: Literal["bot_check", "login", "subscription"]
    selector: Selector | None = None
    text: Pattern[str] | None = None


class ConsentDialog(Section):
    """One vendor's consent dialog. Controls that have no selector here are still known by their English names."""

    dialog: Selector
    reject: Selector | None = None
    manage: Selector | None = None
    tabs: Selector | None = None
    allowing: Selector | None = None
    object: Selector | None = None
    save: Selector | None = None
    accept: Selector | None = None
    acknowledge: Selector | None = None
    never: Selector | None = None


WordKind = Literal[
    "never", "agree", "refuse", "cancel", "proceed", "close", "menu", "start", "deal", "filler", "conjunctions",
    "consent_text", "selling_text",
]  # fmt: skip
"""The lists of `dialog_words.yaml`."""
Phrase = Annotated[StrictStr, Field(max_length=100), AfterValidator(_phrase)]


class Keys(Section):
    letter: Selector
    enter: Selector
    backspace: Selector


class HardMode(Section):
    settings: Selector
    switch: Selector
    checked: Selector
    toggle: Selector | None = None
    storage: StrictStr | None = None


class WideLayout(Section):
    """A site's offer to put its boards side by side: `control` accepts it, in a viewport of at least `width` pixels."""

    control: Selector
    width: Pixels


class Layout(Section):
    """Where one build of a site keeps its tiles. A tile takes the first state whose selector it matches."""

    board: Selector | None = None
    row: Selector
    tile: Selector
    letter_attribute: StrictStr | None = None
    green: Selector
    yellow: Selector
    black: Selector | None = None
    typed: Selector | None = None
    busy: Selector | None = None
    popping: Selector | None = None
    refusal: Selector | None = None
    finished: Selector | None = None
    keys: Keys | None = None
    hard_mode: HardMode | None = None
    wide: WideLayout | None = None


class Site(Section):
    base: WebAddress
    modes: dict[str, StrictStr]
    archive: dict[str, StrictStr]
    follows_clock: StrictBool
    slow_start: Pause
    visit_base_first: StrictBool
    menu_link: Selector | None
    next_game: Selector | None
    number_pattern: Pattern[str] | None
    overlays: Annotated[dict[str, Overlay], _REMOVABLE]
    consent_dialogs: Annotated[dict[str, ConsentDialog], _REMOVABLE]
    walls: Annotated[dict[str, Wall], _REMOVABLE]
    layouts: Annotated[dict[str, Layout], _REMOVABLE]

    def has_past_days(self, mode: str) -> bool:
        """Return whether the site can show a mode's past puzzles, from an archive or by being shown the date."""
        return mode in (self.modes if self.follows_clock else self.archive)


class Config(Section):
    games: Annotated[list[GameName], _ONE_OR_MORE, Field(min_length=1)]
    reader: Annotated[Literal["auto", "layout", "visual", "pixels"], _ANY_CASE]
    theme: ThemeName
    consent: Annotated[Literal["reject", "accept"], _ANY_CASE]
    dialog_words: dict[WordKind, Annotated[list[Phrase], _ONE_OR_MORE]]
    solver: SolverSettings
    browser: BrowserSettings
    timeouts: Timeouts
    retries: Retries
    notify: NotifySettings
    sync: SyncSettings
    sites: dict[GameName, Site]

    def site(self, game: str) -> Site:
        """Return a game's site. One with no layout, or a game with no site, gets the overlays and walls of them all."""
        own, sites = self.sites.get(game), list(self.sites.values())
        if own and own.layouts:
            return own
        shared = {
            kind: {name: rule for site in [*sites, own] if site for name, rule in getattr(site, kind).items()}
            for kind in ("overlays", "walls", "consent_dialogs")
        }
        unknown = sites[0].model_copy(update={"layouts": {}, "archive": {}, "number_pattern": None})
        return (own or unknown).model_copy(update=shared)

    def site_to_open(self, game: str, url: str | None) -> Site:
        """Return a game's site, to open it or else `url`. Raise `ConfigError` if there is no address either way."""
        if game not in self.sites and not url:
            raise ConfigError(
                f"No official page of {game.title()} is known",
                fix=f"give a page's address with --url or as sites.{game}.base in the config, "
                f"or watch it here with `autordle game {game} --watch`",
            )
        return self.site(game)
