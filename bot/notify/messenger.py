"""One message for each run, with every result that has not been sent yet, and never an answer."""

import hashlib
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date

from autordle.bot.core.errors import PersonNeededError, sentence
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.text import harmless, without_guesses
from autordle.bot.events import Event, Failed, Finished
from autordle.bot.notify.outbox import Item, outbox
from autordle.bot.notify.services import services
from autordle.configs.errors import ConfigError
from autordle.configs.schema import NotifySettings, Result

log = logging.getLogger(__name__)

_WORST_FIRST: tuple[Result, ...] = ("failed", "lost", "won")


class Messenger:
    """Collects a run's results and sends them. A failure here gives a notice, and never stops the run.

    `place` keeps the failures of a practice page or another site apart from those of the day's own game.
    """

    def __init__(self, settings: NotifySettings, notify: Callable[[str], None], place: str = "") -> None:
        self._settings, self._notify, self._place = settings, notify, place
        self._unsaved: list[Item] = []

    def hear(self, event: Event) -> None:
        if isinstance(event, Finished):
            outcome = event.outcome
            self._add(_item_of(outcome), ends=_digest(outcome.game.rules.title + self._place, outcome.day))
        elif isinstance(event, Failed):
            title, message = event.rules.title, without_guesses(sentence(event.error))
            # Each different request to the person is worth a message. Other failures are told apart by their type
            # alone, as their messages differ in unimportant details.
            kind = message if isinstance(event.error, PersonNeededError) else type(event.error).__name__
            self._add(_failure(_digest(title + self._place, event.day), kind, f"{title} failed. {message}"))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Send at the end of the block. If it is interrupted, its results go with the next run."""
        try:
            yield
        except (Exception, GeneratorExit):
            self._send()
            raise
        self._send()

    def report_failed_run(self, message: str) -> None:
        """Send a failure of the whole run, as opposed to one game."""
        with self.reporting():
            self._add(_failure(_digest("The run"), message, f"The run failed. {message}"))

    def _add(self, item: Item, ends: str | None = None) -> None:
        """Put `item` in the outbox. Earlier failures whose key starts with `ends` are over, and will not be sent."""
        if not self._settings.urls:
            return
        if item.result in self._settings.when:
            self._unsaved.append(item)
        try:
            with outbox(self._notify) as items:
                for old in items:
                    old.done |= bool(ends and old.key.startswith(ends))
                items += [new for new in self._unsaved if new.key not in {old.key for old in items}]
            self._unsaved = []
        except Exception:
            log.debug("the outbox cannot be used", exc_info=True)

    def _send(self) -> None:
        if not self._settings.urls:
            return
        try:
            with outbox(self._notify) as items:
                self._deliver([item for item in items if not item.done], "It goes with the next run.")
        except Exception as error:
            self._notify(f"Results may be sent twice or not at all: {sentence(error)}")
        self._deliver(self._unsaved, "It is not kept.")

    def _deliver(self, items: list[Item], fate: str) -> None:
        everyone = services(self._settings)
        usable = list(everyone)
        for service in everyone:
            if due := [item for item in items if service.digest not in item.sent_to]:
                counts = Counter(item.result for item in due)
                title = ", ".join(f"{counts[result]} {result}" for result in reversed(_WORST_FIRST) if counts[result])
                body = "\n\n".join(_dated(item) for item in due)
                try:
                    service.send(f"autordle: {title}", body, next(filter(counts.get, _WORST_FIRST)))
                except Exception as error:
                    # This address can never work, so items must not stay in the outbox waiting for it.
                    if isinstance(error, ConfigError):
                        usable.remove(service)
                    what_next = f" {fate}" if service in usable or not usable else ""
                    self._notify(f"The message was not sent: {sentence(error)}{what_next}")
                    continue
                for item in due:
                    item.sent_to.add(service.digest)
        for item in items:
            item.done = all(service.digest in item.sent_to for service in usable or everyone)


def _item_of(outcome: Outcome) -> Item:
    streak = "" if outcome.streak is None else f"\nStreak: {outcome.streak}"
    facts = outcome.game.rules.title, outcome.day, outcome.practice, outcome.guesses, outcome.game.solved_at
    return _item(_digest(*facts), "won" if outcome.won else "lost", outcome.share + streak)


def _failure(puzzle: str, kind: str, text: str) -> Item:
    """A failure's item. If the game fails again on the same day, that is sent only if its `kind` differs."""
    return _item(puzzle + _digest(date.today(), kind), "failed", harmless(text))


def _item(key: str, result: Result, text: str) -> Item:
    return Item(key=key, day=date.today(), result=result, text=text)


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _dated(item: Item) -> str:
    return item.text if item.day == date.today() else f"From {item.day}:\n{item.text}"
