"""A page as a table for the game loop: read it, give it a word, and the one loop that waits for it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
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
from autordle.bot.page.state import Covered, Loading, Ready, State, boards_in
from autordle.bot.page.watcher import Watcher
from autordle.configs.loader import dialog_words
from autordle.configs.rules import Rules
from autordle.configs.schema import Config, Site
from autordle.solvers.doubles import could_fit
from autordle.solvers.history import History, clues_of, unsolved
from autordle.solvers.lexicon import Lexicon
from autordle.solvers.loop import Game
from autordle.solvers.spelling import likeliest_spelling
from autordle.wordlists import WORD_LENGTH

_POLL_SECONDS = 0.02
_IDLE_POLL_SECONDS = 0.1
_POP_SECONDS = 1.0
"""The longest wait for typed letters to come to rest. An earlier Enter can leave a Wordle tile unturned for good."""
_VERDICT_SECONDS = 0.5
_STRANGERS_VERDICT_SECONDS = 1.2
"""A page that no layout describes may be asking a server about the word, and a second Enter would play it twice."""
_SAVING_SECONDS = 2.0
_STILL_SECONDS, _STILL_BY_EYE_SECONDS = 0.1, 1.0
"""How long a page with no end screen must stay unchanged. Only a layout can tell that a tile is still turning."""
_REFUSALS_OF_A_FINISHED_GAME = 3
"""A finished game may keep its text box. Once that has refused this many words, the boards beside it are read."""
_ENTERS = 3
_SILENT_REFUSALS = 2
"""A page that refuses a word without saying so may just have lost it, so the word gets a second try.
One that has dropped keys gets twice as many."""


@dataclass(frozen=True)
class Refusal:
    word: str
    history: History
    reason: str
    """In the page's own words; empty if it gave none."""


class PageTable:
    """One game on one page, as a table for the game loop. `opening.open_page` loads the page."""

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
        """Nobody has said which game it is."""
        self.has_opened = self.has_entered_a_word = False
        self.on_enter: Callable[[History, str], None] = lambda *_: None
        """It is called with the rows and the word just before the bot presses Enter."""
        self._entered: set[tuple[str, ...]] = set()
        """For each word that the bot has entered, the guesses up to and including it."""
        self._stored_games: Sequence[Sequence[str]] = ()
        self._timeline = Timeline(driver.clock)
        self._start_afresh(site, rules)

    def recall(self, stored_games: Sequence[Sequence[str]], entered: Iterable[tuple[str, ...]]) -> None:
        """Take over from earlier runs the guesses of their games, and the guesses up to each word that they entered."""
        self._stored_games = stored_games
        self._entered.update(entered)

    def forget_page(self) -> None:
        """Forget all that the page has shown, since it has just been opened."""
        self.has_opened = True
        self._start_afresh(self.site, self.rules)

    def _start_afresh(self, site: Site, rules: Rules) -> None:
        driver, options = self.driver, self.options
        self.keyboard = Keyboard(driver, options.pace, options.after_look)
        self.finder = Finder(driver, self.keyboard, self._timeline, self.config.reader, may_type=options.may_press_keys)
        self.finder.stored_games = [*sorted(self._entered), *self._stored_games]
        self.set_up(site, rules)

    def set_up(self, site: Site, rules: Rules) -> None:
        """Begin a game of these rules on the page as it is. Where the boards were found, and how to type, is kept."""
        driver, config, options = self.driver, self.config, self.options
        self.site, self.rules = site, rules
        lexicon = cache(partial(self._lexicon_for, rules))

        def fits(history: History) -> bool:
            if could_fit(lexicon(), rules, history):
                return True
            boards = unsolved(history, rules) if self.found.any_spelling else []
            return bool(boards) and all(
                likeliest_spelling(lexicon().dictionary, clues_of(history, at)) for at in boards
            )

        self.keyboard.rest()
        self._timeline.restart()
        driver.mouse.set_rules(
            ClickRules(
                words=dialog_words(config.dialog_words),
                vendors=site.consent_dialogs,
                mode=rules.mode,
                mode_words=routes.mode_words(site),
                official=self.address.official,
            )
        )
        self.watcher = Watcher(driver, self.address, site, rules, config, fits, options.notify)
        self.recovery = Recovery(
            Page(driver, site, rules, config, options, self.watcher, self.keyboard, self._timeline), self.finder
        )
        self.refusals: list[Refusal] = []
        self._state: State = Loading()
        self._shown: History | None = None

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

    def entered_last_row(self, history: History) -> bool:
        """Return whether it was the bot that entered the last row of `history`."""
        return tuple(row.guess for row in history) in self._entered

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
        deadline = started + seconds
        while True:
            last_started, started, state = started, clock.now(), self._look()
            if wanted(state):
                recovery.succeeded(need)
                return True
            # Board detection types letters of its own, so the guess's timeout is paused while it runs.
            if self.finder.is_searching and typing is not None:
                deadline += started - last_started
            if recovery.person.has_the_page or (insist and recovery.countdown.is_running):
                deadline = clock.now() + seconds
            overdue = started > deadline
            if overdue and not insist:
                return False
            treated = recovery.attend(self._situation(need, seconds if overdue else 0))
            if overdue:  # No error was raised, so a last resort was found, and it gets as much time again.
                deadline = clock.now() + seconds
            if typing is not None and isinstance(state, Ready) and not treated:
                self.keyboard.type_next_keys(typing, state, started)
            is_idle = need in (Need.NOTHING, Need.TIDINESS) or not self.watcher.look.shows_game
            # The page needs the processor too, the more so where a look is slow.
            rest = 0 if typing else min(clock.now() - started, 0.08)
            clock.sleep(_IDLE_POLL_SECONDS if is_idle or recovery.person.has_the_page else _POLL_SECONDS + rest)

    def _look(self) -> State:
        watcher, overlays = self.watcher, self.recovery.overlays
        found = self.finder.result(watcher.history)
        state = self._state = watcher.state(found, self.keyboard.typed, through_cover=overlays.cover_is_harmless)
        self._timeline.notice(state, watcher.look)
        overlays.notice(watcher.look)
        is_obstructed = watcher.look.covered or self.recovery.countdown.is_running
        self.keyboard.adapt(watcher.layout, by_eye=watcher.by_eye, is_obstructed=is_obstructed)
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
        """Stay a while, leaving the known overlays that come up."""
        self.wait(lambda _: False, seconds, Need.TIDINESS)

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

        self.wait(is_at_rest, _SAVING_SECONDS, Need.TIDINESS)

    def bring_into_view(self) -> None:
        """Let whoever is watching see every board, unless they could then not be read."""
        shrunk = self.options.is_watched and not self.found.pictured and self.driver.screen.show_boards()
        if shrunk and not self.wait(boards_in, RESUME_SECONDS, Need.TIDINESS):
            self.driver.screen.show_as_it_was()

    def draw_panel(self, facts: Mapping[str, object]) -> None:
        self.driver.screen.draw_panel(facts, reach=1 if self.finder.is_searching else self.watcher.reach)

    @property
    def activity(self) -> str:
        """What the last look found the bot doing, in words."""
        state = self._state
        if self.recovery.person.has_the_page:
            return "Waiting for you, in the browser window"
        if self.finder.is_searching:
            return "Typing a few letters, to see where the boards are"
        if Game(self.rules, self.watcher.history).over and self.watcher.has_read:
            return ""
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
        """What the boards say, as soon as that is plain."""
        self.wait(boards_in, seconds or self.config.timeouts.board, insist=True)
        return self._boards

    def ready(self) -> Ready:
        """The same, once the page also takes keys."""
        self.wait(lambda state: isinstance(state, Ready), self.config.timeouts.board, Need.KEYS, insist=True)
        return self._boards

    def read(self) -> History:
        if self._shown is not None and Game(self.rules, self.watcher.history).over:
            return self.watcher.history  # An end screen may have taken the boards' place by now.
        boards = self.boards()
        if self._shown is None and len(boards.draft) == WORD_LENGTH:
            boards = self._resolve_first_draft(boards)
        self._shown, self.watcher.is_following = boards.history, True
        return boards.history

    def submit(self, word: str) -> bool:
        history, reason = self._shown or (), ""
        if self.options.pause and not any(refusal.history == history for refusal in self.refusals):
            self.linger(self.options.pause)
        # An unknown game may refuse word after word, and once it has done so in silence it is believed sooner.
        refuses_silently = self.is_unnamed and any(not refusal.reason for refusal in self.refusals)
        tries = 2 * _SILENT_REFUSALS if self.keyboard.has_slipped else _SILENT_REFUSALS
        for _ in range(1 if refuses_silently else tries):
            if not self._write(word, history):
                return True
            verdict = self._enter(word, history)
            # Only a row that can be erased was really not played.
            if verdict is None or not self._write("", history):
                return True
            if reason := verdict:
                break
        self.driver.clock.note(f"the page refused {word}: {reason or 'no message'}")
        self.refusals.append(Refusal(word, history, reason))
        if len(self.refusals) == _REFUSALS_OF_A_FINISHED_GAME and self.finder.needs_proof:
            self.watcher.is_following = False
            self.finder.trust_boards()
        return False

    @property
    def _boards(self) -> Ready:
        boards = boards_in(self._state)
        assert boards
        return boards

    def _until_boards(self, wanted: Callable[[Ready], object], seconds: float) -> None:
        self.wait(lambda state: (boards := boards_in(state)) and wanted(boards), seconds)

    def _resolve_first_draft(self, found: Ready) -> Ready:
        """A full row found on arrival may be half-typed, or played and not coloured."""
        if found.maybe_played and self.options.may_press_keys:
            self.ready()
            self._probe()
        self._until_boards(lambda now: now.history != found.history, RESUME_SECONDS)
        return self.boards()

    def _write(self, word: str, history: History) -> bool:
        """Make the active row hold exactly `word`. False if the boards moved on from `history` meanwhile."""

        def settled(state: State) -> bool:
            return isinstance(state, Ready) and (state.history != history or state.draft == word)

        self.keyboard.set_target(word or None)
        if not isinstance(self._state, Ready):
            self.ready()
        seconds = self.config.timeouts.guess + self.options.pace * 10
        self.wait(settled, seconds, Need.KEYS, insist=True, typing=word)
        if self.watcher.look.moving and self._boards.history == history:
            self.wait(lambda _: not self.watcher.look.moving, _POP_SECONDS)
            if not settled(self._state):
                self.wait(settled, seconds, Need.KEYS, insist=True, typing=word)
        self.keyboard.rest()
        if self._boards.history != history:
            self.keyboard.set_target(None)
        return self._boards.history == history

    def _enter(self, word: str, history: History) -> str | None:
        """Press Enter on `word`. Returns `None` if the boards moved on, or else the page's reason, if any."""
        old_reason, reason = self._boards.refusal, ""

        def answered(now: Ready) -> bool:
            cleared = now.draft != word and not self.watcher.by_eye  # By eye, the played row may still be to come.
            return now.history != history or cleared or now.maybe_played or now.refusal not in ("", old_reason)

        self._entered.add((*(row.guess for row in history), word))
        self.has_entered_a_word = True
        self.on_enter(history, word)
        for attempt in range(_ENTERS):
            self.keyboard.enter(attempt)
            self._until_boards(answered, _STRANGERS_VERDICT_SECONDS if self.watcher.by_eye else _VERDICT_SECONDS)
            if self.watcher.history != history:
                return None
            boards = boards_in(self._state) or self.boards()
            if boards.maybe_played:
                self._probe()
                self._until_boards(boards.differs_from, _VERDICT_SECONDS)
                boards = self.boards()
            if boards.history == history:
                boards = self.ready()
            if boards.history != history:
                return None
            # A reason that was showing already may be the last word's, so it counts only if Enter keeps failing.
            reason = boards.refusal or reason
            if boards.refusal not in ("", old_reason) or boards.draft != word:
                break
            if not self._write(word, history):  # An overlay may have taken the key.
                return None
        return reason

    def _probe(self) -> None:
        """Type one letter. It lands in the next row only if the row in question was played."""
        self.keyboard.press("a")


class WatchedTable:
    """A page on which a person plays, and the bot only looks on."""

    def __init__(self, page: PageTable) -> None:
        self._page = page

    def read(self) -> History:
        return self._page.watcher.history

    def submit(self, word: str) -> bool:
        """Wait, for however long it takes, until the person has played this word or any other."""
        before = self.read()
        return self._page.wait(lambda _: self.read() != before, math.inf, Need.NOTHING)
