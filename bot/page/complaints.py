"""The messages and errors for a page that cannot be played. Each error gives the cause and a fix."""

from dataclasses import dataclass

from autordle.bot.core.errors import BotError, HalfLoadedError, PageError, PersonNeededError
from autordle.bot.page.continuity import GameLostError
from autordle.bot.page.look import Dismissal, Look, PageSummary
from autordle.bot.page.state import Covered, Ready, State
from autordle.bot.vision.palette import NO_WORD_FITS, Unreadable
from autordle.configs.rules import Rules, games
from autordle.solvers.history import History

WALL_REQUESTS = {
    "bot_check": "The site is showing a bot check; please complete it in the browser window.",
    "login": "The site wants a login; please sign in in the browser window.",
}
"""The request to the user for each kind of wall that can be passed in the browser window."""
OBSTACLE_REQUEST = "Something is in the way that the bot cannot clear; please deal with it in the browser window."
CONSENT_REQUEST = "The site asks for consent and offers no way to refuse; please decide in the browser window."
_LOOK_AND_RETRY = "run this again, or watch a visible run"
_WALL_ERRORS = {
    "consent": (
        "The site asks for consent and offers no way to refuse",
        "run without --headless and decide yourself, or set `consent: accept` in the config",
    ),
    "bot_check": ("The site is showing a bot check", "run without --headless on a display and complete it yourself"),
    "login": ("The site wants a login", "sign in with `autordle login`, then run this again"),
    "subscription": ("This puzzle needs a subscription", "sign in with `autordle login`, or replay it with --local"),
}
"""The cause and the fix for each kind of wall, for when the user cannot be asked to pass it."""


def person_needed(kind: str) -> PersonNeededError:
    """Return the error for a wall that the bot must not pass, and cannot ask the user to pass."""
    cause, fix = _WALL_ERRORS[kind]
    return PersonNeededError(cause, fix=fix)


def locked(rules: Rules) -> PageError:
    """Return the error for a mode that stays locked until another mode has been played."""
    return PageError(
        f"{rules.title} is locked until the day's {rules.unlocked_by} game is finished",
        fix=f"run `autordle play {rules.game} --mode {rules.unlocked_by}` first, in the same profile",
    )


def another_game(
    rules: Rules, rows: History, pending_word: str | None, page_age: float, *, has_left_route: bool
) -> GameLostError:
    """Return the error for a page that shows another game than the one that was asked for, or was being played."""
    if has_left_route and rules.unlocked_by and not rows:
        error = locked(rules)
        return GameLostError(error.cause, fix=error.fix, rows=rows)
    if has_left_route:
        return GameLostError(
            f"The page moved away from the address of {rules.title}, to another game",
            fix=f"watch a visible run, and check the address or sites.{rules.game}.modes in the config",
            rows=rows,
        )
    when = f"straight after {pending_word.upper()}" if pending_word else "in the middle of this one"
    cause = f"The page showed a new game {when}, so the result could not be confirmed"
    return GameLostError(cause, fix=_LOOK_AND_RETRY, rows=rows, rows_came_after=page_age)


def may_be_a_sample() -> PageError:
    """Return the error for a finished board that takes no letters, and is not the puzzle that was being played."""
    return PageError(
        "The only board on the page does not fit this puzzle's earlier rows, so the result could not be confirmed",
        fix="run this again, or raise timeouts.board in the config if the game is slow to load",
    )


def boards_gone(rows: History, pending_word: str | None, won_on_card: History | None) -> GameLostError:
    """Return the error for boards that vanished during a game and did not come back in time."""
    when = f"when {pending_word.upper()} was entered" if pending_word else "in the middle of the game"
    cause = f"The boards went away {when}, so the result could not be confirmed"
    return GameLostError(cause, fix=_LOOK_AND_RETRY, rows=rows, won_on_card=won_on_card)


def person_timed_out(kind: str, seconds: float) -> BotError:
    """Return the error for a wall that the user was asked to pass, and did not pass within `seconds`."""
    return PersonNeededError(
        f"Nobody dealt with the site's {kind.replace('_', ' ')} within {seconds:g} s",
        fix="run this again when you are at the computer",
    )


def another_language(summary: PageSummary, sign: str) -> PageError:
    """Return the error for a game that seems not to be in English. `sign` is a clause that gives the evidence."""
    language = summary.language or ""
    named = f" ({language})" if language.startswith("with") else f" (the page says {language!r})" if language else ""
    return PageError(
        f"This game {'is' if language else 'may be'} in another language{named}, as {sign}",
        fix="give its words, spelt with a to z, to --answer-list and --guess-list",
    )


@dataclass(frozen=True)
class Diagnosis:
    """The facts about a wait that has failed, from which `error` picks the likeliest cause."""

    state: State
    look: Look
    summary: PageSummary
    rules: Rules
    tried: list[str]
    """The ways of searching for the boards that found nothing."""
    garbled: str | None
    """What the row held when it last differed from what was typed."""
    last_try: Dismissal
    """The result of the last attempt to leave an unknown overlay."""
    load_timeout: float | None
    """The load timeout if the page's load exceeded it, and otherwise `None`."""

    def error(self, seconds: float) -> BotError:
        """Return the error that best explains why the page was not ready within `seconds`."""
        state, look = self.state, self.look
        key = f"sites.{self.rules.game}" if self.rules.game in games() else "sites"
        if self.last_try.offers_choice:
            return PersonNeededError(
                "An overlay offers a choice, and the bot knows no button on it that refuses",
                fix="run without --headless and choose yourself, or add that button to dialog_words in the config",
            )
        if self.summary.focus_thief and (isinstance(state, Covered) or (isinstance(state, Ready) and not self.garbled)):
            what = "An overlay" if look.covered else "The page"
            return PageError(
                f"{what} kept the keys from the game for {seconds:g} s, as {self.summary.focus_thief} holds the focus",
                fix="close that yourself in a run without --headless",
            )
        if self.load_timeout and not (look.shows_game or look.seen):
            return HalfLoadedError(
                f"The page did not load within {self.load_timeout:g} s",
                fix="check the network, or raise timeouts.load in the config",
            )
        if self.summary.language and state == Unreadable(NO_WORD_FITS):
            return another_language(self.summary, "no English word fits its colours")
        if isinstance(state, Unreadable):
            fix = (
                "check the game's language and theme"
                if state.reason == NO_WORD_FITS
                else "check the game and its theme"
            )
            return PageError(f"The boards cannot be read for sure, as {state.reason}", fix=f"{fix}, or finish by hand")
        if isinstance(state, Ready):
            return self._typing_error(seconds)
        if isinstance(state, Covered) or (self.last_try.found_nothing_to_click and not self.summary.canvas):
            name = f"The overlay {look.seen[0]!r}" if look.seen else "An overlay"
            return PageError(
                f"{name} did not go away within {seconds:g} s", fix=f"give it a rule under {key}.overlays in the config"
            )
        if look.shows_game:
            return PageError(f"The tiles did not settle within {seconds:g} s", fix=f"check {key}.layouts in the config")
        return self._no_boards_error(seconds, key)

    def _typing_error(self, seconds: float) -> BotError:
        """Return the error for boards that can be read, but do not show what is typed."""
        if self.garbled is not None and not self.look.covered:
            return PageError(
                f"The page garbled what was typed for {seconds:g} s (its row held {self.garbled.upper()!r}), "
                "even a key at a time",
                fix="try --pace 1, or close other programs",
            )
        if self.summary.language and not self.look.covered:
            return another_language(self.summary, "it takes no letters from a to z")
        cause = "An overlay kept keys from the page" if self.look.covered else "The page took no keys"
        ways = "key events or its on-screen keys" if self.summary.keyboard else "key events, and shows no keyboard"
        tried = "" if self.look.covered else f" by {ways}"
        return PageError(f"{cause} for {seconds:g} s{tried}", fix="watch a visible run, and clear what is in the way")

    def _no_boards_error(self, seconds: float, key: str) -> BotError:
        """Return the error for a page on which no board was found. `key` is the site's key in the config."""
        summary, tried = self.summary, self.tried
        if summary.canvas and "screenshots" in tried:
            return PageError(
                "The page is a canvas on which typed keys change no tile, so it may take only clicks or be finished",
                fix="play it yourself, with `autordle assist` for advice",
            )
        if summary.canvas:
            return PageError(
                "The page is a canvas, which only screenshots can read", fix="play it with --reader pixels"
            )
        if summary.language and tried:
            return another_language(summary, "it takes no letters from a to z")
        missing = f"No {'board' if self.rules.boards else 'game'} appeared within {seconds:g} s"
        asked = f", and typed letters showed nowhere (tried: {', '.join(tried)})" if tried else ""
        if summary.frames:
            return PageError(
                f"{missing} in the page or its frame from {summary.frames[0]}{asked}", fix="try the frame's own address"
            )
        or_mend = f", or mend {key}.layouts in the config" if self.rules.boards else ""
        return PageError(f"{missing}{asked}", fix=f"check the address{or_mend}")
