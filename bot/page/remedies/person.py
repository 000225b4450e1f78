"""Asks the user to deal with what the bot cannot, such as a bot check, or raises an error if nobody is there."""

from collections.abc import Callable
from dataclasses import dataclass

from autordle.bot.page import complaints
from autordle.bot.page.remedies.page import Page
from autordle.bot.page.situation import Situation
from autordle.bot.page.state import Covered, Ready, Wall, boards_in
from autordle.bot.page.survey import LOCKED


@dataclass(frozen=True)
class _Request:
    """Something that the user has been asked to do. `failure` is raised if it is not done by `deadline`."""

    is_done: Callable[[Situation], bool]
    deadline: float
    failure: Exception


class PersonsHelp:
    """Hands the page over to the user, and waits until the obstacle has gone or `timeouts.person` has expired."""

    def __init__(self, page: Page) -> None:
        self._page, self._timeout = page, page.config.timeouts.person
        self._is_there = page.options.person_is_there
        self._request: _Request | None = None

    @property
    def is_awaited(self) -> bool:
        """Whether the bot is waiting for the user to do something in the browser."""
        return self._request is not None

    def stop_waiting(self) -> None:
        """Stop waiting for the user, since the page is now in the state that the bot wanted."""
        self._request = None

    def wait(self, seen: Situation) -> bool:
        """Check whether the user has done what was asked. Raise the request's error if its deadline has passed."""
        assert self._request
        self._page.keyboard.reset_tries()
        if self._request.is_done(seen):
            self._request = None
            self._page.timeline.mark("state", "look", "progress")
        elif seen.ages.now > self._request.deadline:
            raise self._request.failure
        return True

    def stop_at_a_wall(self, seen: Situation) -> bool:
        """Ask the user to pass the page's wall, or raise an error if that is impossible.

        Return False if the page shows no wall.
        """
        watcher = self._page.watcher
        kind = seen.state.kind if isinstance(seen.state, Wall) else watcher.read_text().wall
        if kind is None:
            return False
        if kind == LOCKED:
            raise complaints.locked(self._page.rules)
        if not self._is_there or kind not in complaints.WALL_REQUESTS:
            raise complaints.person_needed(kind)
        failure = complaints.person_timed_out(kind, self._timeout)
        return self._ask(complaints.WALL_REQUESTS[kind], lambda _: watcher.read_text().wall != kind, failure)

    def ask_about_consent(self, seen: Situation) -> bool:
        """Ask the user to answer a consent dialog that cannot be refused, or raise an error if nobody is there."""
        if not self._is_there:
            raise complaints.person_needed("consent")
        failure = complaints.person_timed_out("consent_notice", self._timeout)
        return self._ask(complaints.CONSENT_REQUEST, lambda now: now.look != seen.look, failure)

    def ask_or_give_up(self, seen: Situation, failure: Exception, *, overlay_stands: bool) -> bool:
        """Ask the user to clear the way, or raise `failure` if nobody is there or there is nothing to clear.

        `overlay_stands` says that the last attempt to leave an overlay found one, but nothing on it to click.
        """
        if not (self._is_there and (isinstance(seen.state, Covered | Ready) or overlay_stands)):
            raise failure

        def has_helped(now: Situation) -> bool:
            is_uncovered = seen.look.covered and not now.look.covered
            return (
                is_uncovered or type(now.state) is not type(seen.state) or boards_in(now.state) != boards_in(seen.state)
            )

        return self._ask(complaints.OBSTACLE_REQUEST, has_helped, failure)

    def _ask(self, message: str, is_done: Callable[[Situation], bool], failure: Exception) -> bool:
        self._request = _Request(is_done, self._page.driver.clock.now() + self._timeout, failure)
        self._page.options.notify(message)
        return True
