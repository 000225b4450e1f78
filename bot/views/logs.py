"""The log, which `--verbose` shows."""

import logging

from autordle.bot.core.text import harmless

LOG = logging.getLogger("autordle")


class Formatter(logging.Formatter):
    """Adds the time, and replaces the control characters that a page may have put into a message."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s.%(msecs)03d %(message)s", "%H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        return harmless(super().format(record))


def show_log(level: int) -> None:
    """Send the program's log to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter())
    LOG.addHandler(handler)
    LOG.setLevel(level)
