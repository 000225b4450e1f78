"""Recording the games as an animated GIF, for `--record`."""

import io
import time
from itertools import pairwise
from pathlib import Path

from autordle.bot.core.files import check_destination, replacing
from autordle.bot.events import Event, Failed, Finished, Looked, Opened

_WIDTH = 900
_FRAME_SECONDS = 0.1
_LONGEST_PAUSE = 1.5
_MOST_FRAMES = 1500
"""Past this many frames, every other frame is dropped, so a long run takes no more memory than a short one."""


class Recorder:
    """Listens to a run, and takes screenshots while a game is being played."""

    def __init__(self, path: Path) -> None:
        check_destination(path, [".gif"])
        self.path = path
        self._frames: list[tuple[float, bytes]] = []
        """When each screenshot was taken, and its PNG."""
        self._every, self._taken = _FRAME_SECONDS, 0.0
        self._is_recording = False
        self._saved = 0.0
        """When the last screenshot that is in the file was taken."""

    def hear(self, event: Event) -> None:
        if isinstance(event, Opened | Finished | Failed):
            self._is_recording = isinstance(event, Opened)
        elif isinstance(event, Looked) and self._is_recording and time.monotonic() - self._taken >= self._every:
            self._add(event.screenshot())

    def _add(self, png: bytes) -> None:
        self._taken = time.monotonic()
        if png and (not self._frames or png != self._frames[-1][1]):
            self._frames.append((self._taken, png))
        if len(self._frames) > _MOST_FRAMES:
            self._frames, self._every = self._frames[::2], self._every * 2

    def save(self) -> bool:
        """Write the file if anything new was recorded, and return whether it was written."""
        from PIL import Image

        if not self._frames or self._frames[-1][0] == self._saved:
            return False
        width, height = Image.open(io.BytesIO(self._frames[0][1])).size
        size = _WIDTH, height * _WIDTH // width
        images = (
            Image.open(io.BytesIO(png))
            .convert("RGB")
            .resize(size, Image.Resampling.LANCZOS)
            .quantize(64, Image.Quantize.FASTOCTREE)
            for _, png in self._frames
        )
        pauses = [min(later - earlier, _LONGEST_PAUSE) for (earlier, _), (later, _) in pairwise(self._frames)]
        durations = [max(20, round(1000 * pause)) for pause in [*pauses, 2 * _LONGEST_PAUSE]]
        with replacing(self.path) as draft:
            next(images).save(draft, save_all=True, append_images=images, duration=durations, loop=0, optimize=True)
        self._saved = self._frames[-1][0]
        return True
