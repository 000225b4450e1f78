"""What every reader is given, and what it gives."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from autordle.bot.page.found import Found
from autordle.bot.page.keyboard import Typed
from autordle.bot.page.look import Look
from autordle.bot.page.state import Ready
from autordle.bot.vision.palette import Unreadable
from autordle.solvers.history import History


@dataclass(frozen=True)
class Context:
    known: History
    """The rows as they were last read."""
    found: Found
    typed: Typed

    @property
    def awaits_proof(self) -> bool:
        """Whether boards that could be a sample are to be left unread, until typed letters show which are real."""
        return self.found.needs_proof and not self.known


class Reading(NamedTuple):
    look: Look
    boards: Ready | Unreadable | None
    """`None` while they are missing, or between two states."""


class Reader(Protocol):
    def read(self, context: Context) -> Reading:
        """Look at the page, and change nothing."""
