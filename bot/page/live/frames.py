"""Which frame of a publisher's page the game is in, and finding that frame again when it has been replaced."""

from collections.abc import Iterator
from dataclasses import dataclass

from selenium.webdriver.remote.webelement import WebElement

from autordle.bot.browser.tab import FramePath
from autordle.bot.page.live.bridge import Bridge

_DEEPEST = 3


@dataclass(frozen=True)
class _Frame:
    element: WebElement
    host: str
    name: str


_Chain = tuple[_Frame, ...]
"""A frame, after the frames that it is in."""


class Frames:
    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._held: _Chain = ()
        self._wanted: _Chain = ()
        self._tried: set[FramePath] = set()
        self.showed_game = False

    @property
    def path(self) -> FramePath:
        """The way to the game; empty if it is in the page itself."""
        return _path(self._held)

    @property
    def around(self) -> list[FramePath]:
        """The documents that hold the game's frame, outermost first."""
        return [self.path[:depth] for depth in range(len(self._held))]

    @property
    def hosts(self) -> list[str]:
        return [frame.host for frame in self._held]

    @property
    def missing(self) -> bool:
        """The game was in a frame that has gone."""
        return bool(self._wanted and not self._held)

    def enter_next(self) -> str | None:
        """Move to the likeliest frame that has not had its turn, and give its host; after the last, to the page."""
        if self._held and self.showed_game:  # It may only be loading again, so it gets another turn.
            self.showed_game = False
            return self.hosts[-1]
        likeness = {chain: self._bridge.try_call(_path(chain), "likenessToGame") or 0 for chain in self._chains(())}
        waiting = [chain for chain in likeness if likeness[chain] >= 0 and _path(chain) not in self._tried]
        self._wanted = max(waiting, key=likeness.__getitem__, default=())
        self._hold(self._wanted)
        self._tried = self._tried | {self.path} if self._held else set()
        return self.hosts[-1] if self._held else None

    def find_again(self) -> None:
        """Take the frame that stands where the game's did. While there is none, the page itself is read."""
        chain: _Chain = ()
        for old in self._wanted:
            frames = self._within(chain)
            alike = [new for key in ("element", "name") for new in frames if getattr(new, key) == getattr(old, key)]
            if not alike:
                self._hold(())
                return
            chain += (alike[0],)
        self._hold(chain)

    def lose(self) -> None:
        """The page is being loaded again."""
        self._held, self._tried = (), set()

    def _hold(self, chain: _Chain) -> None:
        for path in self.around:
            self._bridge.call(path, "holdFrame", frame=None)
        self._held = chain
        for path, frame in zip(self.around, chain, strict=True):
            self._bridge.call(path, "holdFrame", frame=frame.element)

    def _within(self, chain: _Chain) -> list[_Frame]:
        return [_Frame(**found) for found in self._bridge.try_call(_path(chain), "gameFrames") or []]

    def _chains(self, outer: _Chain) -> Iterator[_Chain]:
        for frame in self._within(outer) if len(outer) < _DEEPEST else []:
            yield (*outer, frame)
            yield from self._chains((*outer, frame))


def _path(chain: _Chain) -> FramePath:
    return tuple(frame.element for frame in chain)
