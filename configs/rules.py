"""The rules of each game and mode, from `games.yaml`."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

from autordle.configs.errors import ConfigError
from autordle.configs.files import shipped_yaml

ANY_THEME = "auto"


@dataclass(frozen=True)
class Rules:
    """One mode of one game; `games.yaml` explains the fields."""

    game: str
    mode: str
    boards: int
    guesses: int
    words: str
    epoch: date | None = None
    sequence: bool = False
    prefilled: int = 0
    daily: bool = True
    days: int = 1
    unlocked_by: str = ""
    heading: str = ""
    badge: str = ""
    share_number: str = "{}"
    share_line: str = ""
    share_grids: bool = True
    publishes_answers: bool = False

    @property
    def title(self) -> str:
        if self.game == "other":
            return "Word game"
        return (self.game if self.mode == "daily" else f"{self.game} {self.mode}").title()

    @property
    def arguments(self) -> str:
        """What names this game and mode on the command line."""
        return self.game if self.mode == "daily" else f"{self.game} --mode {self.mode}"

    def first_day(self, day: date) -> date:
        """The day on which the puzzle of `day` came out. Weeks are taken to start on Monday."""
        return day - timedelta(days=day.weekday() % self.days)

    def number_on(self, day: date) -> int | None:
        return (day - self.epoch).days // self.days if self.epoch else None

    def day_of(self, number: int) -> date | None:
        """The day on which that puzzle came out, if it is numbered and the calendar reaches so far."""
        try:
            return self.epoch + timedelta(days=number * self.days) if self.epoch else None
        except OverflowError:
            return None


@cache
def games() -> dict[str, dict[str, Rules]]:
    """Every game's modes, by name."""
    found = {}
    for game, entry in shipped_yaml("games.yaml").items():
        shared = {key: value for key, value in entry.items() if key not in ("modes", "themes")}
        found[game] = {mode: Rules(game, mode, **shared, **row) for mode, row in entry["modes"].items()}
    return found


@dataclass(frozen=True)
class Theme:
    game: str
    name: str
    colours: dict[str, tuple[int, int, int]]
    """The red, green and blue that it draws for "g" and for "y"."""


@cache
def themes() -> list[Theme]:
    """Every look of every game's themes."""

    def channels(colour: str) -> tuple[int, int, int]:
        red, green, blue = bytes.fromhex(colour.removeprefix("#"))
        return red, green, blue

    return [
        Theme(game, name, {"g": channels(green), "y": channels(yellow)})
        for game, entry in shipped_yaml("games.yaml").items()
        for name, looks in entry.get("themes", {}).items()
        for green, yellow in looks
    ]


def theme_names() -> list[str]:
    return list(dict.fromkeys(theme.name for theme in themes()))


def rules_for(game: str, mode: str = "daily") -> Rules:
    modes = games().get(game.lower())
    if modes is None:
        raise ConfigError(f"There is no game {game!r}", fix=f"choose from {', '.join(games())}")
    if mode.lower() not in modes:
        raise ConfigError(f"{game.title()} has no mode {mode!r}", fix=f"choose from {', '.join(modes)}")
    return modes[mode.lower()]


def other_rules(boards: int, guesses: int) -> Rules:
    """The rules of some other game of five-letter words, about whose word list nothing is known."""
    return Rules("other", "daily", boards, guesses, "unknown")


def rules_of_shape(boards: int, guesses: int, mode: str) -> Rules:
    """The game that has so many boards and guesses in `mode`, or else some other game."""
    known = (modes[mode] for modes in games().values() if mode in modes)
    # A Sequence page may draw only some of its boards.
    same = (rules for rules in known if rules.guesses == guesses and (rules.boards == boards or rules.sequence))
    return next(same, other_rules(boards, guesses))
