"""What only a person can do, and giving up."""

from collections.abc import Callable
from dataclasses import dataclass

from autordle.bot.page import complaints
from autordle.bot.page.remedies.page import Page
from autordle.bot.page.situation import Situation
from autordle.bot.page.state import Covered, Ready, Wall, boards_in
from autordle.bot.page.survey import LOCKED


@dataclass(frozen=True)
class _Errand:
    """Something that the person has been asked to do."""

    is_done: Callable[[Situation], bool]
    until: float
    failure: Exception


class Person:
    def __init__(self, page: Page) -> None:
        self._page, self._seconds = page, page.config.timeouts.person
        self._is_there = page.options.person_is_there
        self._errand: _Errand | None = None

    @property
    def has_the_page(self) -> bool:
        return self._errand is not None

    def thank(self) -> None:
        self._errand = None

    def wait(self, seen: Situation) -> bool:
        assert self._errand
        self._page.keyboard.rest()
        if self._errand.is_done(seen):
            self._errand = None
            self._page.timeline.mark("state", "look", "progress")
        elif seen.ages.now > self._errand.until:
            raise self._errand.failure
        return True

    def stop_at_a_wall(self, seen: Situation) -> bool:
        watcher = self._page.watcher
        kind = seen.state.kind if isinstance(seen.state, Wall) else watcher.read_text().wall
        if kind is None:
            return False
        if kind == LOCKED:
            raise complaints.locked(self._page.rules)
        if not self._is_there or kind not in complaints.PLEASE_PASS:
            raise complaints.nobody_to_pass(kind)
        failure = complaints.nobody_came(kind, self._seconds)
        return self._ask(complaints.PLEASE_PASS[kind], lambda _: watcher.read_text().wall != kind, failure)

    def ask_about_consent(self, seen: Situation) -> bool:
        if not self._is_there:
            raise complaints.nobody_to_pass("consent")
        failure = complaints.nobody_came("consent_notice", self._seconds)
        return self._ask(complaints.PLEASE_CONSENT, lambda now: now.look != seen.look, failure)

    def ask_or_give_up(self, seen: Situation, failure: Exception, *, overlay_stands: bool) -> bool:
        if not (self._is_there and (isinstance(seen.state, Covered | Ready) or overlay_stands)):
            raise failure

        def has_helped(now: Situation) -> bool:
            is_uncovered = seen.look.covered and not now.look.covered
            return (
                is_uncovered or type(now.state) is not type(seen.state) or boards_in(now.state) != boards_in(seen.state)
            )

        return self._ask(complaints.PLEASE_CLEAR, has_helped, failure)

    def _ask(self, request: str, is_done: Callable[[Situation], bool], failure: Exception) -> bool:
        self._errand = _Errand(is_done, self._page.driver.clock.now() + self._seconds, failure)
        self._page.options.notify(request)
        return True
