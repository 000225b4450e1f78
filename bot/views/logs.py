"""The log, which `--verbose` shows."""

import logging

from autordle.bot.core.text import harmless

LOG = logging.getLogger("autordle")


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s.%(msecs)03d %(message)s", "%H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        return harmless(super().format(record))


def show_log(level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter())
    LOG.addHandler(handler)
    LOG.setLevel(level)
