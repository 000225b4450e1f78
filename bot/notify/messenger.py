"""Sends one message for each run, holding every result that has not been sent yet. A message never holds an answer."""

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

_MAX_UNANSWERED_TRIES = 2
"""A message that got no reply may have arrived, so it is retried only once."""


class Messenger:
    """Queues a run's results and failures in the outbox, and sends them to the configured addresses.

    A failure to send never fails the run: it is only reported through `notify`.

    `place` identifies a practice page or another site, so that its failures are kept apart from those of the official
    daily game. `footer` returns text to append to a message that holds a result.
    """

    def __init__(
        self, settings: NotifySettings, notify: Callable[[str], None], place: str = "", footer: Callable[[], str] = str
    ) -> None:
        self._settings, self._notify, self._place = settings, notify, place
        self._outbox, self._footer = Outbox(notify), cache(footer)
        self._provisional: Item | None = None
        """The current game's result, from its last row until the game is confirmed to be the right one."""

    def hear(self, event: Event) -> None:
        """Queue the result or failure that `event` reports, if any."""
        if not self._settings.urls:
            return
        match event:
            case Changed(slot, outcome) if outcome.game.over and not outcome.already_finished:
                # Queue the result now, so that if this run is killed, the next one still sends it.
                self._provisional = self._add_result(replace(outcome, streak=None), slot.profile)
            case Finished(outcome, profile):
                self._add_result(outcome, profile)
                self._provisional = None
            case Failed() if not isinstance(event.error, ProfileBusyError):
                title, message = event.rules.title, without_guesses(sentence(event.error))
                # Each different request to the user is worth a message of its own. Other failures are grouped by type,
                # since their messages differ only in incidental details.
                kind = message if isinstance(event.error, PersonNeededError) else type(event.error).__name__
                puzzle_key = wording.digest(title + self._place, event.day)
                self._add(wording.failure_item(puzzle_key, kind, title, message, event.profile))
                self._provisional = None

    @contextmanager
    def sending_at_end(self) -> Iterator[None]:
        """Send the pending items when the block ends, even if it raises an error.

        If the block is interrupted, as by Ctrl-C, nothing is sent, and the next run sends its results.
        """
        try:
            yield
        except (Exception, GeneratorExit):
            self.send()
            raise
        self.send()

    def report_failed_run(self, message: str) -> None:
        """Queue and send a failure of the whole run, as opposed to that of one game."""
        if self._settings.urls:
            self._add(wording.failure_item(wording.digest("The run"), message, "The run", message))
            self.send()

    def send(self) -> None:
        """Send each address the items that it has not received, and mark as done those that all have received."""
        if not self._settings.urls:
            return
        with self._outbox.opened() as items:
            pending, usable = [item for item in items if not item.done], []
            for service in services(self._settings):
                try:
                    self._deliver([item for item in pending if service.digest not in item.sent_to], service)
                except ConfigError as error:
                    # An invalid address will never accept a message, so it must not keep items pending.
                    self._notify(f"The message was not sent: {error}")
                    continue
                except NoReplyError as error:
                    self._notify(f"{error} A message is repeated at most once.")
                except Exception as error:
                    self._notify(f"The message was not sent: {sentence(error)} It goes with the next run.")
                usable.append(service)
            for item in pending:
                item.done = bool(usable) and all(service.digest in item.sent_to for service in usable)

    def _add_result(self, outcome: Outcome, profile: str) -> Item:
        """Queue a game's result, cancel the unsent failures of the same puzzle, and return the new item."""
        item = wording.result_item(outcome, profile)
        self._add(item, resolves=wording.digest(outcome.game.rules.title + self._place, outcome.day))
        return item

    def _add(self, new: Item, resolves: str | None = None) -> None:
        """Add `new` to the outbox, unless it is there already or `notify.when` excludes its kind of result.

        The provisional result is removed first, unless it may have been sent. Failures whose key starts with `resolves`
        are marked as done, since they are over and need not be sent any more.
        """
        with self._outbox.opened() as items:
            if provisional := self._provisional:
                items[:] = [
                    old for old in items if old.sent_to or old.unanswered or not old.is_same_result(provisional)
                ]
            for old in items:
                old.done |= bool(resolves and old.key.startswith(resolves) and old.profile in (None, new.profile))
            existing = next((old for old in items if old.is_same_result(new)), None)
            if existing and new.result != "failed":  # Update the text, since the streak may be known by now.
                existing.text, existing.brief, existing.score = new.text, new.brief, new.score
            elif not existing and new.result in self._settings.when:
                items.append(new)

    def _deliver(self, items: list[Item], service: Service) -> None:
        """Send `items` to `service` in one message, or in as few as its size limit allows."""
        profiles = {item.profile for item in self._outbox.items if item.profile}
        # Give up on items that have used all their tries. A try counts even if its run was killed while sending.
        for item in items:
            if item.unanswered.get(service.digest, 0) >= _MAX_UNANSWERED_TRIES:
                item.sent_to.add(service.digest)
        items = [item for item in items if service.digest not in item.sent_to]

        def message(batch: list[Item]) -> tuple[str, str]:
            """Return the title and body for `batch`. Only the last batch can get the footer."""
            parts = [wording.item_text(item, profiles, self._settings.detail) for item in batch]
            if batch[-1] is items[-1] and any(item.result != "failed" for item in batch):
                parts += filter(None, [self._footer()])
            return wording.message_title(batch, profiles), service.join_parts(parts)

        while items:
            count = next((at for at in range(1, len(items)) if not service.fits(*message(items[: at + 1]))), len(items))
            self._send_batch(items[:count], service, *message(items[:count]))
            items = items[count:]

    def _send_batch(self, batch: list[Item], service: Service, title: str, body: str) -> None:
        """Send one message, and record on each item of `batch` whether it arrived.

        The try is saved as unanswered before sending, so that it counts even if the run is killed meanwhile.
        """
        address = service.digest
        for item in batch:
            item.unanswered[address] = item.unanswered.get(address, 0) + 1
        self._outbox.save()
        try:
            service.send(title, body, wording.worst_result(batch))
        except Exception as error:
            for item in batch:
                if not isinstance(error, NoReplyError):
                    item.unanswered[address] -= 1
                elif item.unanswered[address] >= _MAX_UNANSWERED_TRIES:
                    item.sent_to.add(address)
            raise
        for item in batch:
            item.sent_to.add(address)
            del item.unanswered[address]
