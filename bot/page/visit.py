"""A visit to one game's page: looking at it, and waiting for it while the remedies do their work."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial

from autordle.bot.core.errors import PageError
from autordle.bot.page import complaints, routes
from autordle.bot.page.discovery.finder import Finder
from autordle.bot.page.driver import Address, ClickRules, Driver
from autordle.bot.page.found import Found
from autordle.bot.page.keyboard import Keyboard
from autordle.bot.page.remedies.page import Page, TableOptions
from autordle.bot.page.remedies.recovery import Recovery
from autordle.bot.page.situation import RESUME_SECONDS, Need, Situation, Timeline
from autordle.bot.page.state import AnotherGame, Covered, Loading, Ready, State, boards_in
from autordle.bot.page.watcher import Watcher
from autordle.configs.loader import dialog_words
from autordle.configs.rules import Rules
from autordle.configs.schema import Config, Site
from autordle.solvers.doubles import could_fit
from autordle.solvers.history import History, clues_of, unsolved
from autordle.solvers.lexicon import Lexicon
from autordle.solvers.loop import Game
from autordle.solvers.spelling import likeliest_spelling

_POLL_SECONDS = 0.02
_IDLE_POLL_SECONDS = 0.1
_SAVING_SECONDS = 2.0
_STILL_SECONDS, _STILL_BY_EYE_SECONDS = 0.1, 1.0
"""How long a page with no end screen must stay unchanged. Only a layout can tell that a tile is still turning."""


class PageVisit:
    """Holds the parts that act on one game's page, and the one loop that looks at the page and waits for it."""

    def __init__(
        self,
        driver: Driver,
        address: Address,
        config: Config,
        site: Site,
        rules: Rules,
        options: TableOptions,
        lexicon_for: Callable[[Rules], Lexicon],
    ) -> None:
        self.driver, self.address, self.config, self.options = driver, address, config, options
        self._lexicon_for = lexicon_for
        self.is_unnamed = not rules.boards
        """The user has not said which game the page holds."""
        self.has_opened = False
        """The site has been opened in this tab, so its front page need not be visited again."""
        self._known_games: list[Sequence[str]] = []
        """The guesses of the games that the page may show, from the store and from this visit."""
        self._timeline = Timeline(driver.clock)
        self._start_afresh(site, rules)

    def forget_page(self) -> None:
        """Forget all that the page has shown, since it has just been opened."""
        self.has_opened = True
        self._start_afresh(self.site, self.rules)

    def _start_afresh(self, site: Site, rules: Rules) -> None:
        driver, options = self.driver, self.options
        self.keyboard = Keyboard(driver, options.pace, options.after_look)
        self.finder = Finder(driver, self.keyboard, self._timeline, self.config.reader, may_type=options.may_press_keys)
        self.finder.stored_games = self._known_games
        self.set_up(site, rules)

    def set_up(self, site: Site, rules: Rules) -> None:
        """Begin a game of these rules on the page as it is. Where the boards were found, and how to type, is kept."""
        driver, config, options = self.driver, self.config, self.options
        self.site, self.rules = site, rules
        lexicon = cache(partial(self._lexicon_for, rules))

        def fits(history: History) -> bool:
            """Return whether every open board still has a word that could be its answer."""
            if could_fit(lexicon(), rules, history):
                return True
            boards = unsolved(history, rules) if self.found.any_spelling else []
            return bool(boards) and all(
                likeliest_spelling(lexicon().dictionary, clues_of(history, at)) for at in boards
            )

        self.keyboard.reset_tries()
        self._timeline.restart()
        driver.mouse.set_rules(
            ClickRules(
                words=dialog_words(config.dialog_words),
                vendors=site.consent_dialogs,
                game=rules.game,
                mode=rules.mode,
                mode_words=routes.mode_words(site),
                official=self.address.official,
            )
        )
        self.watcher = Watcher(driver, self.address, site, rules, config, fits, options.notify)
        self.recovery = Recovery(
            Page(driver, site, rules, config, options, self.watcher, self.keyboard, self._timeline), self.finder
        )
        self._state: State = Loading()

    @property
    def found(self) -> Found:
        return self.finder.found

    @property
    def by_eye(self) -> bool:
        """Whether the boards are read by their looks, because no layout fits the page or the user chose so."""
        return self.watcher.by_eye

    @property
    def is_unknown_game(self) -> bool:
        """Whether the page is neither an official site nor a build that a layout describes."""
        return self.by_eye and not self.address.official

    @property
    def took_boards_on_trust(self) -> bool:
        """Whether the boards were read although no letter was seen to land in them, so that they may be a sample."""
        return self.finder.trusts_boards

    def another_language_error(self, sign: str) -> PageError:
        """Return the error for a game that seems not to be in English. `sign` says what gave that away."""
        return complaints.another_language(self.driver.eyes.page_summary(), sign)

    def wait(
        self,
        wanted: Callable[[State], object],
        seconds: float,
        need: Need = Need.BOARDS,
        *,
        insist: bool = False,
        typing: str | None = None,
    ) -> bool:
        """Look until the page is as `wanted`. Meanwhile apply remedies, and type any word given as `typing`.

        After `seconds` it returns false or, with `insist`, asks the person or raises. The person's time is not counted.
        """
        clock, recovery = self.driver.clock, self.recovery
        started = clock.now()
        deadline, took_letters = started + seconds, self.found.takes_letters
        while True:
            last_started, started, state = started, clock.now(), self._look()
            if wanted(state):
                recovery.succeeded(need)
                return True
            # Board detection types letters of its own, so the guess's timeout is paused while it runs.
            if self.finder.is_searching and typing is not None:
                deadline += started - last_started
            # Boards that are found at the last moment still need time to be read.
            is_newly_found, took_letters = self.found.takes_letters and not took_letters, self.found.takes_letters
            if recovery.person.is_awaited or (insist and (recovery.countdown.is_running or is_newly_found)):
                deadline = clock.now() + seconds
            overdue = started > deadline
            if overdue and not insist:
                return False
            treated = recovery.attend(self._situation(need, seconds if overdue else 0))
            if overdue:  # No error was raised, so a last resort was found, and it gets as much time again.
                deadline = clock.now() + seconds
            if typing is not None and isinstance(state, Ready) and not treated:
                self.keyboard.type_next_keys(typing, state, started)
            is_idle = need in (Need.NOTHING, Need.NO_KNOWN_OVERLAYS) or not self.watcher.look.shows_game
            # The page needs the processor too, the more so where a look is slow.
            rest = 0 if typing else min(clock.now() - started, 0.08)
            clock.sleep(_IDLE_POLL_SECONDS if is_idle or recovery.person.is_awaited else _POLL_SECONDS + rest)

    def _look(self) -> State:
        watcher, overlays = self.watcher, self.recovery.overlays
        found = self.finder.result(watcher.history)
        state = self._state = watcher.state(found, self.keyboard.typed, through_cover=overlays.cover_is_harmless)
        self._timeline.notice(state, watcher.look)
        overlays.notice(watcher.look)
        is_obstructed = watcher.look.covered or self.recovery.countdown.is_running
        self.keyboard.note_page(watcher.layout, by_eye=watcher.by_eye, is_obstructed=is_obstructed)
        self.options.after_look()
        return state

    def _situation(self, need: Need, overdue: float) -> Situation:
        watcher = self.watcher
        return Situation(
            self._state,
            watcher.look,
            need,
            overdue,
            self.rules,
            watcher.history,
            has_read=watcher.has_read,
            by_eye=watcher.by_eye,
            is_unnamed=self.is_unnamed,
            ignored_tries=self.keyboard.ignored_tries,
            ages=self._timeline.ages(),
        )

    def linger(self, seconds: float) -> None:
        """Stay on the page for some seconds, and close any known overlay that comes up."""
        self.wait(lambda _: False, seconds, Need.NO_KNOWN_OVERLAYS)

    def keep_clear(self) -> None:
        """Look at the page once, and take a step toward leaving any overlay. The caller is busy with something else."""
        self._look()
        self.recovery.attend(self._situation(Need.KEYS, 0))

    def wait_until_saved(self) -> None:
        """Stay on a finished game until its last tile has landed and any call to its server has ended.

        A page may count the streak only then.
        """

        def is_at_rest(_: State) -> bool:
            look, still_for = self.watcher.look, self._timeline.ages().look
            has_landed = look.finished or still_for > (_STILL_BY_EYE_SECONDS if self.by_eye else _STILL_SECONDS)
            return has_landed and not (look.busy or look.moving or look.saving)

        self.wait(is_at_rest, _SAVING_SECONDS, Need.NO_KNOWN_OVERLAYS)

    def bring_into_view(self) -> None:
        """Let a person or a recording see every board: on the page if they are legible there, or else in the panel."""
        screen, layout = self.driver.screen, self.watcher.layout
        if not self.options.is_watched or self.found.pictured:
            return

        def can_be_read() -> bool:
            return self.wait(boards_in, RESUME_SECONDS, Need.NO_KNOWN_OVERLAYS)

        if layout and layout.wide:
            screen.widen_to(layout.wide.width)
            self.wait(lambda state: isinstance(state, Ready), RESUME_SECONDS, Need.NO_KNOWN_OVERLAYS)
            if self.driver.mouse.click(layout.wide.control):
                self.driver.clock.note("chose the wide layout")
                can_be_read()  # The tiles to measure are those of the last look.
        if screen.zoom_to_boards() and can_be_read():
            return
        screen.move_boards_to_panel(narrow_page=True)
        if not can_be_read():  # The visual reader knows the boards by their spacing, which a narrower page may change.
            screen.move_boards_to_panel(narrow_page=False)

    def draw_panel(self, facts: Mapping[str, object]) -> None:
        is_persons_dialog = isinstance(self._state, Covered) and not self.options.may_press_keys
        self.driver.screen.draw_panel(
            facts,
            reach=1 if self.finder.is_searching else self.watcher.reach,
            yields=is_persons_dialog or self.recovery.person.is_awaited,
        )

    @property
    def activity(self) -> str:
        """What the bot is doing as of the last look, in words for the user."""
        state = self._state
        if self.recovery.person.is_awaited:
            return "Waiting for you, in the browser window"
        if self.finder.is_searching:
            return "Typing a few letters, to see where the boards are"
        if Game(self.rules, self.watcher.history).over and self.watcher.has_read:
            return ""
        if isinstance(state, AnotherGame):
            return "Waiting for the game to come back"
        if self.recovery.countdown.is_running or (isinstance(state, Covered) and "advert" in (state.name or "")):
            return "Waiting out an advertisement"
        if isinstance(state, Covered):
            return f"Clearing the way ({state.name or 'an overlay'})"
        if not self.watcher.has_read:
            return "Waiting for the boards"
        return (
            "Typing" if self.keyboard.typed.typing else "Thinking" if isinstance(state, Ready) else "Reading the tiles"
        )

    def boards(self, seconds: float | None = None) -> Ready:
        """Wait until the boards can be read, and return what they say."""
        self.wait(boards_in, seconds or self.config.timeouts.board, insist=True)
        return self._boards

    def ready(self) -> Ready:
        """Wait until the boards can be read and the page takes keys, and return what they say."""
        self.wait(lambda state: isinstance(state, Ready), self.config.timeouts.board, Need.KEYS, insist=True)
        return self._boards

    @property
    def _boards(self) -> Ready:
        boards = boards_in(self._state)
        assert boards
        return boards
