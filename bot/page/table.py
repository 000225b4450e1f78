"""A page as a table for the game loop: reading its rows, and playing a word on it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from autordle.bot.page.situation import RESUME_SECONDS, Need
from autordle.bot.page.state import AnotherGame, Ready, State, boards_in
from autordle.bot.page.visit import PageVisit
from autordle.configs.rules import Rules
from autordle.configs.schema import Site
from autordle.solvers.history import History
from autordle.solvers.loop import Game
from autordle.wordlists import WORD_LENGTH

_POP_SECONDS = 1.0
"""The longest wait for typed letters to come to rest. An earlier Enter can leave a Wordle tile unturned for good."""
_VERDICT_SECONDS = 0.5
"""How long the page gets to accept or refuse a word, before Enter is pressed again."""
_VERDICT_BY_EYE_SECONDS = 1.2
"""A page that no layout describes may be asking a server about the word, and a second Enter would play it twice."""
_REFUSALS_OF_A_FINISHED_GAME = 3
"""A finished game may keep its text box. Once that has refused this many words, the boards beside it are read."""
_ENTERS = 3
_SILENT_REFUSALS = 2
"""A page that refuses a word without saying so may just have lost it, so the word gets a second try.
One that has dropped keys gets twice as many."""


@dataclass(frozen=True)
class Refusal:
    """A word that the page did not accept after the rows of `history`."""

    word: str
    history: History
    reason: str
    """The page's own message, or "" if it gave none."""


class PageTable(PageVisit):
    """One game on one page, as a table for the game loop. `opening.open_page` loads the page."""

    has_entered_a_word = False
    _entered: frozenset[tuple[str, ...]] = frozenset()
    """For each word that the bot has entered, in this run or an earlier one, the guesses up to and including it."""
    refusals: tuple[Refusal, ...] = ()
    """They are kept when the page is opened again, since they may be the only proof of hard mode."""
    on_enter: Callable[[History, str], None] | None = None
    """It is called with the rows and the word just before the bot presses Enter."""

    def set_up(self, site: Site, rules: Rules) -> None:
        super().set_up(site, rules)
        self._shown: History | None = None
        """The rows that `read` returned last, for which the next word was chosen."""

    def recall(self, stored_games: Sequence[Sequence[str]], entered: Iterable[tuple[str, ...]]) -> None:
        """Take over from earlier runs the guesses of their games, and the guesses up to each word that they entered."""
        self._entered |= set(entered)
        self._known_games += [*sorted(self._entered), *stored_games]

    def entered_last_row(self, history: History) -> bool:
        """Return whether it was the bot that entered the last row of `history`."""
        return tuple(row.guess for row in history) in self._entered

    def read(self) -> History:
        """Return the rows on the boards. From the first call on, every later look must extend them."""
        if self._shown is None:
            boards = self.boards()
            history = (self._resolve_first_draft(boards) if len(boards.draft) == WORD_LENGTH else boards).history
        else:
            # An end screen may have taken the boards' place by now, so a finished game is not looked at again.
            history = self.watcher.history if Game(self.rules, self.watcher.history).over else self.boards().history
            self._confirm_if_not_ours(history)
        self._shown, self.watcher.is_following = history, True
        return history

    def _confirm_if_not_ours(self, history: History) -> None:
        """Reload a page on which somebody else's row has ended the game, or is among its first rows.

        The page may have switched to another game with the same start. The reloaded boards must extend `history`.
        """
        is_foreign = history != self._shown and not self.entered_last_row(history)
        is_doubtful = is_foreign and (Game(self.rules, history).over or not self._shown)
        reason = f"the bot did not type row {len(history)}"
        if is_doubtful and not self.is_unknown_game and self.recovery.reloads.once(reason):
            self.boards()

    def submit(self, word: str) -> bool:
        """Type and enter `word`. Return False if the page refused it, and True if the boards gained any row."""
        history, reason = self._shown or (), ""
        if self.options.pause and not any(refusal.history == history for refusal in self.refusals):
            self.linger(self.options.pause)
        # An unknown game may refuse word after word, and once it has done so in silence it is believed sooner.
        refuses_silently = self.is_unnamed and any(not refusal.reason for refusal in self.refusals)
        tries = 2 * _SILENT_REFUSALS if self.keyboard.has_garbled_keys else _SILENT_REFUSALS
        for _ in range(1 if refuses_silently else tries):
            if not self._write(word, history):
                return True
            verdict = self._enter(word, history)
            if verdict == "" and not (history or self._boards.draft or self.is_unknown_game):
                # The empty boards may be another game's, and there is no earlier row to tell by.
                self.recovery.reloads.once("the first word vanished")
            # Only a row that can be erased was really not played.
            if verdict is None or not self._write("", history):
                return True
            if reason := verdict:
                break
        self.driver.clock.note(f"the page refused {word}: {reason or 'no message'}")
        self.refusals += (Refusal(word, history, reason),)
        if len(self.refusals) >= _REFUSALS_OF_A_FINISHED_GAME and self.finder.needs_proof:
            self.watcher.is_following = False
            self.finder.trust_boards()
        return False

    def _note_entry(self, history: History, word: str) -> None:
        guesses = (*(row.guess for row in history), word)
        self._entered, self.has_entered_a_word = self._entered | {guesses}, True
        self._known_games.insert(0, guesses)
        if self.on_enter:
            self.on_enter(history, word)

    def _until_boards(self, wanted: Callable[[Ready], object], seconds: float) -> None:
        self.wait(lambda state: (boards := boards_in(state)) and wanted(boards), seconds)

    def _resolve_first_draft(self, found: Ready) -> Ready:
        """Find out whether a full row that was there on arrival is only typed, or is played and not yet coloured."""
        if found.maybe_played and self.options.may_press_keys:
            self.ready()
            self._probe()
        self._until_boards(lambda now: now.history != found.history, RESUME_SECONDS)
        return self.boards()

    def _write(self, word: str, history: History) -> bool:
        """Make the active row hold exactly `word`. Return False if the boards moved on from `history` meanwhile."""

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
        self.keyboard.reset_tries()
        if self._boards.history != history:
            self.keyboard.set_target(None)
        return self._boards.history == history

    def _enter(self, word: str, history: History) -> str | None:
        """Press Enter on `word`. Return `None` if the boards moved on, or else the page's reason or ""."""
        old_reason, reason = self._boards.refusal, ""

        def answered(now: Ready) -> bool:
            cleared = now.draft != word and not self.by_eye  # By eye, the played row may still be to come.
            return now.history != history or cleared or now.maybe_played or now.refusal not in ("", old_reason)

        self._note_entry(history, word)
        for attempt in range(_ENTERS):
            self.keyboard.enter(attempt)
            self._until_boards(answered, _VERDICT_BY_EYE_SECONDS if self.by_eye else _VERDICT_SECONDS)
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
        before, page = self.read(), self._page
        while self.read() == before:
            page.wait(lambda state: self.read() != before or isinstance(state, AnotherGame), math.inf, Need.NOTHING)
            # A game that is being drawn again lacks rows for a moment.
            if not page.wait(lambda state: not isinstance(state, AnotherGame), RESUME_SECONDS, Need.NOTHING):
                page.options.notify("The page shows another game; the advice goes on once this one is back.")
                page.wait(lambda state: not isinstance(state, AnotherGame), math.inf, Need.NOTHING)
        return True
