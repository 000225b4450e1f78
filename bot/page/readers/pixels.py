"""The reader that needs nothing but screenshots."""

from collections.abc import Callable, Generator, Sequence

from autordle.bot.page.driver import Driver
from autordle.bot.page.state import Ready, Unreadable
from autordle.configs.rules import Rules
from autordle.solvers.history import History


class PixelReader:
    shape: tuple[int, int]
    """Boards, and rows on each; 0 rows if they appear one at a time."""

    def keys_sent(self, keys: str, now: float) -> None:
        raise NotImplementedError

    def read(self, driver: Driver, rules: Rules, fits: Callable[[History], bool]) -> Ready | Unreadable | None:
        raise NotImplementedError


def find_boards(
    driver: Driver, press: Callable[[str], None], stored: Sequence[Sequence[str]]
) -> Generator[float, None, PixelReader | None]:
    yield 0
    return None
