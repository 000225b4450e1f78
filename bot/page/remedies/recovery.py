"""Every remedy, in the order in which they are tried. Only remedies click an overlay or ask the person."""

from collections.abc import Callable
from typing import NamedTuple

from autordle.bot.page import complaints
from autordle.bot.page.discovery.finder import Finder
from autordle.bot.page.remedies.countdown import Countdown
from autordle.bot.page.remedies.overlays import Overlays
from autordle.bot.page.remedies.page import Page
from autordle.bot.page.remedies.person import PersonsHelp
from autordle.bot.page.remedies.reloads import Reloads
from autordle.bot.page.situation import RESUME_SECONDS, STALLED_AFTER, Need, Situation
from autordle.bot.page.state import AnotherGame, Revealing, Wall, boards_in
from autordle.bot.vision.palette import Unreadable

_UNREADABLE_SECONDS = 8.0
"""The bot gives up on boards that have been unreadable for this long."""


class Remedy(NamedTuple):
    applies: Callable[[Situation], bool]
    """The test of whether the remedy is due. It changes nothing, and does not touch the page."""
    act: Callable[[Situation], bool]
    """The action. It returns False if there turned out to be nothing to do."""


class Recovery:
    """Chooses a remedy for each look that was not what the bot is waiting for."""

    def __init__(self, page: Page, finder: Finder) -> None:
        self._page, self._finder = page, finder
        person = self.person = PersonsHelp(page)
        overlays = self.overlays = Overlays(page, person, finder.page_changed)
        reloads = self.reloads = Reloads(page, overlays)
        countdown = self.countdown = Countdown(page)
        self._closing_known = Remedy(overlays.can_close_known, overlays.close_known)
        self._while_counting = [
            Remedy(lambda _: person.is_awaited, person.wait),
            Remedy(self._may_be_at_a_wall, person.stop_at_a_wall),
            Remedy(finder.has_waited_for_proof, finder.trust_boards),
            Remedy(self._shows_another_game, self._report_another_game),
            Remedy(self._is_hopeless, self._give_up),
            self._closing_known,
            Remedy(countdown.may_be_running, countdown.check_for_tick),
            Remedy(overlays.may_be_at_the_menu, overlays.follow_the_menu),
            Remedy(overlays.popup_check_is_due, overlays.close_popups),
            Remedy(finder.needs_more_words, finder.allow_any_spelling),
            Remedy(finder.has_a_search, finder.go_on_searching),
            Remedy(overlays.something_is_in_the_way, overlays.close_unknown),
        ]
        self._remedies = [
            *self._while_counting,
            Remedy(finder.may_be_on_a_start_screen, finder.start_a_game),
            Remedy(finder.may_be_in_a_frame, finder.enter_a_frame),
            Remedy(finder.may_have_resized, finder.follow_resized_boards),
            Remedy(self._should_search, finder.begin_search),
            Remedy(finder.needs_screenshots, finder.try_screenshots),
            Remedy(reloads.reveal_is_frozen, reloads.redraw),
            Remedy(reloads.game_ignores_keys, reloads.reload_without_escape),
            Remedy(self._layout_may_be_blind, self._read_by_eye),
        ]

    def attend(self, seen: Situation) -> bool:
        """Apply the first remedy that suits, and return whether there was one."""
        # While an advertisement counts down, the game is not to blame, and a reload would start it again.
        remedies = self._while_counting if self.countdown.is_running else self._remedies
        allowed = {Need.NOTHING: [], Need.NO_KNOWN_OVERLAYS: [self._closing_known]}.get(seen.need, remedies)
        return any(remedy.applies(seen) and remedy.act(seen) for remedy in allowed)

    def succeeded(self, need: Need) -> None:
        """End the remedies that are under way, since the wait has got what it needed."""
        self.person.stop_waiting()
        self._finder.stop_searching()
        if need is Need.KEYS:
            self.overlays.keys_got_through()
            self.countdown.reset()

    def _may_be_at_a_wall(self, seen: Situation) -> bool:
        """A working page may hold an unused bot check, so one beside a board counts only once the game is blocked."""
        return isinstance(seen.state, Wall) or self.overlays.something_is_in_the_way(seen)

    def _shows_another_game(self, seen: Situation) -> bool:
        """A game that is being drawn again lacks rows for a moment, so the page must have come to rest."""
        return isinstance(seen.state, AnotherGame) and (seen.ages.look > RESUME_SECONDS or bool(seen.expired_timeout))

    def _report_another_game(self, seen: Situation) -> bool:
        watcher = self._page.watcher
        raise complaints.another_game(
            self._page.rules,
            watcher.history,
            watcher.pending_word,
            seen.ages.page,
            has_left_route=watcher.has_left_route,
        )

    def _is_hopeless(self, seen: Situation) -> bool:
        is_senseless = isinstance(seen.state, Unreadable) and seen.ages.state > _UNREADABLE_SECONDS
        return bool(seen.expired_timeout) or (
            is_senseless and not (self._finder.is_searching or self.countdown.is_running)
        )

    def _give_up(self, seen: Situation) -> bool:
        """Report boards that have gone. For any other obstacle, ask the person or raise the error that names it."""
        page, watcher, last_try = self._page, self._page.watcher, self.overlays.last_try
        if watcher.is_following and not boards_in(seen.state):
            card = watcher.win_claimed_by_card()
            if card or not (seen.look.shows_game or last_try.offers_choice):
                raise complaints.boards_gone(watcher.history, watcher.pending_word, card)
        if page.rules.unlocked_by and watcher.has_left_route:
            raise complaints.locked(page.rules)
        diagnosis = complaints.Diagnosis(
            seen.state,
            seen.look,
            page.driver.eyes.page_summary(),
            page.rules,
            self._finder.failed_ways,
            page.keyboard.garbled,
            last_try,
            page.config.timeouts.load if page.driver.window.load_timed_out else None,
        )
        failure = diagnosis.error(seen.expired_timeout)
        return self.person.ask_or_give_up(seen, failure, overlay_stands=last_try.found_nothing_to_click)

    def _should_search(self, seen: Situation) -> bool:
        """After Escape, an overlay's own control gets its try first."""
        return not (seen.is_stalled and self.overlays.click_is_next) and self._finder.should_search(seen)

    def _layout_may_be_blind(self, seen: Situation) -> bool:
        """Return whether the keys may be working, or the tiles may have settled, while the layout fails to show it."""
        patience = self._page.config.timeouts.board / 2
        is_unsettled = seen.state == Revealing() and not seen.look.busy and seen.ages.state > patience
        return bool(seen.look.boards) and (is_unsettled or (seen.all_keys_ignored and seen.ages.page > STALLED_AFTER))

    def _read_by_eye(self, _: Situation) -> bool:
        """Switch to the visual reader. A layout has found the boards, so they need no further proof."""
        return self._page.watcher.fall_back() and self._finder.trust_boards()
