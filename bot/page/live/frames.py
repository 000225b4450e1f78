"""Tracks which frame of a page holds the game, and finds that frame again after the page has replaced it."""

from collections.abc import Iterator
from dataclasses import dataclass

from selenium.webdriver.remote.webelement import WebElement

from autordle.bot.browser.tab import FramePath
from autordle.bot.page.live.bridge import Bridge

_MAX_DEPTH = 3


@dataclass(frozen=True)
class _Frame:
    element: WebElement
    host: str
    name: str
    """The host and path of the frame's address, by which a replacement for it is recognised."""


_Chain = tuple[_Frame, ...]
"""The frames that lead to a frame, outermost first, ending with that frame itself."""


class Frames:
    """Chooses the frame in which to look for the game."""

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._current: _Chain = ()
        """The frame in which the game is read now. It is empty for the top page."""
        self._chosen: _Chain = ()
        """The frame that was last chosen. It is remembered after the frame has gone, in order to find it again."""
        self._tried: set[FramePath] = set()
        self.showed_game = False
        """Whether a game has been seen in a frame since `enter_next` was last called."""

    @property
    def path(self) -> FramePath:
        """The path to the game's frame. It is empty if the game is in the top page."""
        return _path(self._current)

    @property
    def around(self) -> list[FramePath]:
        """The paths of the documents that enclose the game's frame, outermost first."""
        return [self.path[:depth] for depth in range(len(self._current))]

    @property
    def hosts(self) -> list[str]:
        return [frame.host for frame in self._current]

    @property
    def missing(self) -> bool:
        """Whether the chosen frame has gone, and has not been found again."""
        return bool(self._chosen and not self._current)

    def enter_next(self) -> str | None:
        """Move to the untried frame that looks most like a game, and return its host.

        When every frame has been tried, go back to the top page and return `None`.
        """
        if self._current and self.showed_game:  # The game was here and may only be reloading, so stay for another turn.
            self.showed_game = False
            return self.hosts[-1]
        likeness = {
            chain: self._bridge.try_call(_path(chain), "likenessToGame") or 0 for chain in self._chains_below(())
        }
        untried = [chain for chain in likeness if likeness[chain] >= 0 and _path(chain) not in self._tried]
        self._chosen = max(untried, key=likeness.__getitem__, default=())
        self._select(self._chosen)
        self._tried = self._tried | {self.path} if self._current else set()
        return self.hosts[-1] if self._current else None

    def find_again(self) -> None:
        """Move to the chosen frame or its replacement. If there is neither, read the top page for now."""
        chain: _Chain = ()
        for old in self._chosen:
            frames = self._frames_in(chain)
            alike = [new for key in ("element", "name") for new in frames if getattr(new, key) == getattr(old, key)]
            if not alike:
                self._select(())
                return
            chain += (alike[0],)
        self._select(chain)

    def reset(self) -> None:
        """Go back to the top page and forget which frames were tried, since a reload is about to destroy them."""
        self._current, self._tried = (), set()

    def _select(self, chain: _Chain) -> None:
        """Make `chain` the current frame, and tell each enclosing document which of its frames leads to the game."""
        for path in self.around:
            self._bridge.call(path, "holdFrame", frame=None)
        self._current = chain
        for path, frame in zip(self.around, chain, strict=True):
            self._bridge.call(path, "holdFrame", frame=frame.element)

    def _frames_in(self, chain: _Chain) -> list[_Frame]:
        """Return the frames directly inside `chain` that could hold a game, largest first."""
        return [_Frame(**found) for found in self._bridge.try_call(_path(chain), "gameFrames") or []]

    def _chains_below(self, outer: _Chain) -> Iterator[_Chain]:
        """Yield every frame below `outer` that could hold a game, down to `_MAX_DEPTH` levels from the top page."""
        for frame in self._frames_in(outer) if len(outer) < _MAX_DEPTH else []:
            yield (*outer, frame)
            yield from self._chains_below((*outer, frame))


def _path(chain: _Chain) -> FramePath:
    return tuple(frame.element for frame in chain)
