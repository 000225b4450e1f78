"""The protocol that all readers share, with its input and its result."""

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
    """What the bot already knows when it asks a reader for the boards."""

    known: History
    """The rows as they were last read."""
    found: Found
    typed: Typed

    @property
    def awaits_proof(self) -> bool:
        """Whether boards that could be samples must be left unread until typed letters show which are real."""
        return self.found.needs_proof and not self.known


class Reading(NamedTuple):
    """A look at the page, and the boards that a reader made of it."""

    look: Look
    boards: Ready | Unreadable | None
    """The boards, or `None` while they are missing or changing."""


class Reader(Protocol):
    def read(self, context: Context) -> Reading:
        """Look at the page and return its boards, without changing anything on it."""
