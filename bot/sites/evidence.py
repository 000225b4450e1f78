"""What a failed page looked like, saved for a bug report. No cookie or storage is read."""

import json
import logging
import platform
import tempfile
from collections import deque
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from autordle.bot import paths
from autordle.bot.errors import BotError, sentence
from autordle.bot.sites.observer import Observer
from autordle.bot.terminal.logs import LOG, Formatter
from autordle.configs.errors import ConfigError


class RecentLog(logging.Handler):
    """Keeps the latest lines of the log, whether or not they are being shown."""

    def __init__(self) -> None:
        super().__init__(logging.INFO)
        self.lines: deque[str] = deque(maxlen=1000)
        self.setFormatter(Formatter())
        LOG.addHandler(self)
        LOG.setLevel(min(LOG.getEffectiveLevel(), logging.INFO))

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append(self.format(record))


def save_evidence(observer: Observer, error: Exception, recent: RecentLog) -> Path:
    parent = paths.data_folder() / "evidence"
    parent.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=f"{datetime.now():%Y%m%d-%H%M%S}-{observer.rules.game}-", dir=parent))
    driver = observer.page.tab.driver
    facts = {
        "error": sentence(error),
        "autordle": version("autordle"),
        "system": f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
        "browser": f"{driver.name} {driver.caps.get('browserVersion')}",
        "game": observer.rules.title,
        "reader": "visual" if observer.readers.is_visual else observer.snapshot.layout,
        "history": observer.history,
        "overlays": sorted(observer.overlays_met),
        "last_look": observer.snapshot.model_dump(exclude={"message"}),
    }
    (folder / "reading.json").write_text(json.dumps(facts) + "\n", encoding="utf-8")
    (folder / "log.txt").write_text("\n".join(recent.lines) + "\n", encoding="utf-8")
    page = observer.page
    if page.tab.crashed:
        return folder
    with suppress(BotError, ConfigError):  # A dead page leaves only the two files above.
        (folder / "board.html").write_text(page.call("markup") or "", encoding="utf-8", errors="replace")
        if page.call("mask", on=True):
            (folder / "screenshot.png").write_bytes(page.tab.screenshot())
            page.call("mask", on=False)
    return folder
