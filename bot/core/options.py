"""The groups of options, which the commands and `Bot` share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from autordle.configs.errors import InputError

FileName = str | PathLike[str]
Words = str | Sequence[str]


@dataclass(frozen=True)
class Flag:
    """How an option is given on the command line."""

    kind: type
    metavar: str | None
    help: str
    key: str | None = None
    """The config key that the option overrides, if there is one."""
    opposite: str | None = None
    """The flag that switches the option off."""
    minimum: int | None = None
    panel: str | None = None
    """The option's heading in `--help`, if that differs from its group's."""


class OptionGroup:
    """A frozen dataclass whose fields each have a `Flag`. An option that is `None` leaves the config's value."""

    panel_title: ClassVar[str]
    __dataclass_fields__: ClassVar[dict[str, Any]]

    @classmethod
    @cache
    def flags(cls) -> dict[str, Flag]:
        return {name: hint.__metadata__[0] for name, hint in cls.__annotations__.items()}

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        """Build the group from those of `keywords` that belong to it, and ignore the rest."""
        return cls(**{name: value for name, value in keywords.items() if name in cls.flags() and value is not None})

    def given(self) -> dict[str, Any]:
        """Return the options that are not at their defaults, by name."""
        return {one.name: value for one in fields(self) if (value := getattr(self, one.name)) != one.default}

    def with_defaults(self, defaults: Self) -> Self:
        """Return these options, with the value from `defaults` for each one that was not given."""
        return replace(defaults, **self.given())

    def config_values(self) -> dict[str, object]:
        """Return the given options that override the config, by their dotted config keys."""
        return {key: value for name, value in self.given().items() if (key := self.flags()[name].key)}

    def given_flags(self, *names: str) -> list[str]:
        """Return the flags of the options that were given, such as `--no-hard`. Any `names` limit the choice."""
        return [self._flag(name) for name in self.given() if not names or name in names]

    def absolute(self) -> Self:
        """Return the same options with absolute paths."""
        paths = {name: Path(value) for name, value in self.given().items() if self.flags()[name].kind is Path}
        return replace(self, **{name: path.expanduser().absolute() for name, path in paths.items()})

    def arguments(self) -> Iterator[str]:
        """Yield the command-line arguments that give these options."""
        for name, value in self.given().items():
            yield self._flag(name)
            if self.flags()[name].kind is not bool:
                yield str(value)

    def _flag(self, name: str) -> str:
        opposite = self.flags()[name].opposite
        return opposite if opposite and getattr(self, name) is False else flag_of(name)


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def word_list(words: Words | None) -> tuple[str, ...] | None:
    """Return the words as a tuple. A string is split at commas and spaces."""
    if isinstance(words, str):
        return tuple(words.replace(",", " ").split())
    return None if words is None else tuple(words)


_STRATEGIES = "best, trish, trisha, patricia, weighted, expected-size, expected-size-fast, attempter, or FILE.py:NAME."


@dataclass(frozen=True)
class SolverOptions(OptionGroup):
    panel_title = "Solver"

    seed: Annotated[int | None, Flag(int, "N", "Seeds dealt puzzles and random choices.", panel="Options")] = None
    strategy: Annotated[Any, Flag(str, "NAME", _STRATEGIES, "solver.strategy")] = None
    hard: Annotated[bool | None, Flag(bool, None, "Wordle's hard mode.", "solver.hard", "--no-hard")] = None
    objective: Annotated[
        str | None, Flag(str, "NAME", "guesses, or score for the lowest sum of turns.", "solver.objective")
    ] = None
    opener: Annotated[
        Words | None, Flag(str, "W1,W2,...", "The first guess, or the first several.", "solver.opener")
    ] = None
    effort: Annotated[int | None, Flag(int, "N", "Let `best` search N times as long.", "solver.effort", minimum=1)] = (
        None
    )
    words: Annotated[str | None, Flag(str, "LIST", "classic: the original 2,315 answers.")] = None
    answer_list: Annotated[FileName | None, Flag(Path, "FILE", "Your own possible answers.", "solver.answer_list")] = (
        None
    )
    guess_list: Annotated[FileName | None, Flag(Path, "FILE", "Your own legal guesses.", "solver.guess_list")] = None
    past: Annotated[
        bool | None,
        Flag(bool, None, "Weigh Wordle's words by its earlier answers (the default).", opposite="--no-past"),
    ] = None

    @property
    def uses_past(self) -> bool:
        return self.past is None or bool(self.past)


@dataclass(frozen=True)
class BrowserOptions(OptionGroup):
    panel_title = "Browser"

    headless: Annotated[bool | None, Flag(bool, None, "Hide the window.", "browser.headless", "--visible")] = None
    browser: Annotated[str | None, Flag(str, "NAME", "chrome, chromium, edge or firefox.", "browser.name")] = None
    profile: Annotated[FileName | None, Flag(Path, "DIR", "The browser profile to use.", "browser.profile")] = None
    attach: Annotated[str | None, Flag(str, "HOST:PORT", "Play in a browser that you started.", "browser.attach")] = (
        None
    )
    reader: Annotated[
        str | None, Flag(str, "NAME", "auto, layout (selectors), visual (by eye) or pixels (screenshots).", "reader")
    ] = None
    theme: Annotated[
        str | None, Flag(str, "NAME", "usual or colour-blind, where the colours could be either.", "theme")
    ] = None
    pace: Annotated[float | None, Flag(float, "SECONDS", "Pause after each key; 0 for full speed.", "browser.pace")] = (
        None
    )
    panel: Annotated[
        bool | None, Flag(bool, None, "Show its thinking beside the game.", "browser.panel", "--no-panel")
    ] = None
    record: Annotated[FileName | None, Flag(Path, "FILE.gif", "Save the games as an animation.")] = None
    keep_open: Annotated[
        bool | None, Flag(bool, None, "Leave the finished boards up.", "browser.keep_open", "--no-keep-open")
    ] = None

    @property
    def asks_to_watch(self) -> bool:
        return self.headless is False or any([self.pace, self.panel, self.record, self.keep_open])

    @property
    def asks_for_a_browser(self) -> bool:
        return self.asks_to_watch or any([self.browser, self.profile, self.attach, self.reader, self.theme])


@dataclass(frozen=True)
class Where(OptionGroup):
    """Where a game is played: on the official site, unless one of these says otherwise."""

    panel_title = "Browser"

    site: Annotated[bool, Flag(bool, None, "Use the official site, even for known answers.", panel="Options")] = False
    no_browser: Annotated[bool, Flag(bool, None, "Play at once, from known answers.", panel="Options")] = False
    local: Annotated[bool, Flag(bool, None, "Use the built-in practice pages.")] = False
    url: Annotated[str | None, Flag(str, "URL", "Open this in place of the site.")] = None

    def __post_init__(self) -> None:
        url = self.url
        places = self.given_flags("local") + self.given_flags("url" if url else "site") + self.given_flags("no_browser")
        if len(places) > 1:
            raise InputError(f"{' and '.join(places)} name different places to play", fix="choose one")
        if url is not None and not url.lower().startswith(("http://", "https://", "file://")):
            raise InputError(f"{url[:80]!r} is not a web address", fix="start it with http:// or https://")

    @property
    def place(self) -> str:
        """A name that keeps these games apart from the official site's. It is empty for the official site."""
        return "local" if self.local else self.url or ""
