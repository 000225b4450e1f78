"""One message for each run, with every result that has not been sent yet, and never an answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from autordle.bot.core.errors import PersonNeededError, ProfileBusyError, sentence
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.text import without_guesses
from autordle.bot.events import Changed, Event, Failed, Finished
from autordle.bot.notify import wording
from autordle.bot.notify.outbox import Item, Outbox
from autordle.bot.notify.services import NoReplyError, Service, services
from autordle.configs.errors import ConfigError
from autordle.configs.schema import NotifySettings

_TRIES_WITHOUT_REPLY = 2
"""A message that got no reply may have arrived, so it is repeated only once."""


class Messenger:
    """Listens to a run. Nothing that goes wrong here is more than a notice.

    `place` keeps the failures of a practice page or another site apart from those of the day's own game.
    `footer` gives a text for the end of a message that has a result.
    """

    def __init__(
        self, settings: NotifySettings, notify: Callable[[str], None], place: str = "", footer: Callable[[], str] = str
    ) -> None:
        self._settings, self._notify, self._place = settings, notify, place
        self._outbox, self._footer = Outbox(notify), cache(footer)
        self._early: Item | None = None
        """The result of the game in hand, from its last row until the game is known to be the right one."""

    def hear(self, event: Event) -> None:
        if not self._settings.urls:
            return
        match event:
            case Changed(slot, outcome) if outcome.game.over and not outcome.already_finished:
                # A run that is killed from here on still has its result sent, by the next.
                self._early = self._add_result(replace(outcome, streak=None), slot.profile)
            case Finished(outcome, profile):
                self._add_result(outcome, profile)
                self._early = None
            case Failed() if not isinstance(event.error, ProfileBusyError):
                title, message = event.rules.title, without_guesses(sentence(event.error))
                # Each thing that the person is asked to do is news; other messages differ in passing details.
                kind = message if isinstance(event.error, PersonNeededError) else type(event.error).__name__
                puzzle = wording.digest(title + self._place, event.day)
                self._add(wording.failure_item(puzzle, kind, title, message, event.profile))
                self._early = None

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Send at the end of the block. If it is interrupted, its results go with the next run."""
        try:
            yield
        except (Exception, GeneratorExit):
            self.send()
            raise
        self.send()

    def report_failed_run(self, message: str) -> None:
        """For a failure that is no single game's."""
        if self._settings.urls:
            self._add(wording.failure_item(wording.digest("The run"), message, "The run", message))
            self.send()

    def send(self) -> None:
        """Send what is due to each address."""
        if not self._settings.urls:
            return
        with self._outbox.opened() as items:
            due, usable = [item for item in items if not item.done], []
            for service in services(self._settings):
                try:
                    self._deliver([item for item in due if service.digest not in item.sent_to], service)
                except ConfigError as error:  # It would never take one, and must not hold up the record.
                    self._notify(f"The message was not sent: {error}")
                    continue
                except NoReplyError as error:
                    self._notify(f"{error} A message is repeated at most once.")
                except Exception as error:
                    self._notify(f"The message was not sent: {sentence(error)} It goes with the next run.")
                usable.append(service)
            for item in due:
                item.done = bool(usable) and all(service.digest in item.sent_to for service in usable)

    def _add_result(self, outcome: Outcome, profile: str) -> Item:
        item = wording.result_item(outcome, profile)
        self._add(item, ends=wording.digest(outcome.game.rules.title + self._place, outcome.day))
        return item

    def _add(self, new: Item, ends: str | None = None) -> None:
        """Failures whose key starts with `ends` are over, and need not be sent any more."""
        with self._outbox.opened() as items:
            if early := self._early:
                items[:] = [old for old in items if old.sent_to or old.unanswered or not old.is_the_same(early)]
            for old in items:
                old.done |= bool(ends and old.key.startswith(ends) and old.profile in (None, new.profile))
            same = next((old for old in items if old.is_the_same(new)), None)
            if same and new.result != "failed":  # By now its streak may be known.
                same.text, same.brief, same.score = new.text, new.brief, new.score
            elif not same and new.result in self._settings.when:
                items.append(new)

    def _deliver(self, items: list[Item], service: Service) -> None:
        """In one message, or in as few as the service has room for."""
        profiles = {item.profile for item in self._outbox.items if item.profile}
        # A run that was killed while it sent has left its try on the record too.
        for item in items:
            if item.unanswered.get(service.digest, 0) >= _TRIES_WITHOUT_REPLY:
                item.sent_to.add(service.digest)
        items = [item for item in items if service.digest not in item.sent_to]

        def message(batch: list[Item]) -> tuple[str, str]:
            parts = [wording.part_of(item, profiles, self._settings.detail) for item in batch]
            if batch[-1] is items[-1] and any(item.result != "failed" for item in batch):
                parts += filter(None, [self._footer()])
            return wording.title_of(batch, profiles), service.body_of(parts)

        while items:
            count = next((at for at in range(1, len(items)) if not service.fits(*message(items[: at + 1]))), len(items))
            self._send_one(items[:count], service, *message(items[:count]))
            items = items[count:]

    def _send_one(self, batch: list[Item], service: Service, title: str, body: str) -> None:
        address = service.digest
        for item in batch:
            item.unanswered[address] = item.unanswered.get(address, 0) + 1
        self._outbox.save()
        try:
            service.send(title, body, wording.worst_of(batch))
        except Exception as error:
            for item in batch:
                if not isinstance(error, NoReplyError):
                    item.unanswered[address] -= 1
                elif item.unanswered[address] >= _TRIES_WITHOUT_REPLY:
                    item.sent_to.add(address)
            raise
        for item in batch:
            item.sent_to.add(address)
            del item.unanswered[address]
