"""What the person is told when a page cannot be played: the cause, and the fix."""

from dataclasses import dataclass

from autordle.bot.core.errors import BotError, HalfLoadedError, PageError, PersonNeededError
from autordle.bot.page.look import Look, Sights
from autordle.bot.page.state import Covered, Ready, State
from autordle.bot.vision.palette import NO_WORD_FITS, Unreadable
from autordle.configs.rules import Rules, games

PLEASE_PASS = {
    "bot_check": "The site is showing a bot check; please complete it in the browser window.",
    "login": "The site wants a login; please sign in in the browser window.",
}
PLEASE_CLEAR = "Something is in the way that the bot cannot clear; please deal with it in the browser window."
PLEASE_CONSENT = "The site asks for consent and offers no way to refuse; please decide in the browser window."
_NOBODY_TO_PASS = {
    "consent": (
        "The site asks for consent and offers no way to refuse",
        "run without --headless and decide yourself, or set `consent: accept` in the config",
    ),
    "bot_check": ("The site is showing a bot check", "run without --headless on a display and complete it yourself"),
    "login": ("The site wants a login", "sign in with `autordle login`, then run this again"),
    "subscription": ("This puzzle needs a subscription", "sign in with `autordle login`, or replay it with --local"),
}


def nobody_to_pass(kind: str) -> PersonNeededError:
    """The error for a wall that only a person may pass, when there is nobody to ask."""
    cause, fix = _NOBODY_TO_PASS[kind]
    return PersonNeededError(cause, fix=fix)


def locked(rules: Rules) -> PageError:
    return PageError(
        f"{rules.title} is locked until the day's {rules.unlocked_by} game is finished",
        fix=f"run `autordle play {rules.game} --mode {rules.unlocked_by}` first, in the same profile",
    )


def nobody_came(kind: str, seconds: float) -> BotError:
    return PersonNeededError(
        f"Nobody dealt with the site's {kind.replace('_', ' ')} within {seconds:g} s",
        fix="run this again when you are at the computer",
    )


def another_language(sights: Sights, sign: str) -> PageError:
    """`sign` is what gave it away."""
    language = sights.language or ""
    named = f" ({language})" if language.startswith("with") else f" (the page says {language!r})" if language else ""
    return PageError(
        f"This game {'is' if language else 'may be'} in another language{named}, as {sign}",
        fix="give its words, spelt with a to z, to --answer-list and --guess-list",
    )


@dataclass(frozen=True)
class Plight:
    """All that is known when a wait has come to nothing."""

    state: State
    look: Look
    sights: Sights
    rules: Rules
    tried: list[str]
    """The ways of finding the boards that came to nothing."""
    garbled: str | None
    unanswered: str | None
    """A word that was entered, and whose colours were never read."""
    overlay_stands: bool
    load_seconds: float | None
    """Given if the page's load timed out."""

    def error(self, seconds: float) -> BotError:
        state, look = self.state, self.look
        key = f"sites.{self.rules.game}" if self.rules.game in games() else "sites"
        if self.unanswered and not (look.shows_game or look.seen):
            return PageError(
                f"The boards went away when {self.unanswered.upper()} was entered, so a win could not be confirmed",
                fix="look at the page, or watch a visible run",
            )
        if self.sights.focus_thief and (isinstance(state, Covered) or (isinstance(state, Ready) and not self.garbled)):
            what = "An overlay" if look.covered else "The page"
            return PageError(
                f"{what} kept the keys from the game for {seconds:g} s, as {self.sights.focus_thief} holds the focus",
                fix="close that yourself in a run without --headless",
            )
        if self.load_seconds and not (look.shows_game or look.seen):
            return HalfLoadedError(
                f"The page did not load within {self.load_seconds:g} s",
                fix="check the network, or raise timeouts.load in the config",
            )
        if self.sights.language and state == Unreadable(NO_WORD_FITS):
            return another_language(self.sights, "no English word fits its colours")
        if isinstance(state, Unreadable):
            fix = (
                "check the game's language and theme"
                if state.reason == NO_WORD_FITS
                else "check the game and its theme"
            )
            return PageError(f"The boards cannot be read for sure, as {state.reason}", fix=f"{fix}, or finish by hand")
        if isinstance(state, Ready):
            return self._no_typing(seconds)
        if isinstance(state, Covered) or (self.overlay_stands and not self.sights.canvas):
            name = f"The overlay {look.seen[0]!r}" if look.seen else "An overlay"
            return PageError(
                f"{name} did not go away within {seconds:g} s", fix=f"give it a rule under {key}.overlays in the config"
            )
        if look.shows_game:
            return PageError(f"The tiles did not settle within {seconds:g} s", fix=f"check {key}.layouts in the config")
        return self._no_boards(seconds, key)

    def _no_typing(self, seconds: float) -> BotError:
        if self.garbled is not None and not self.look.covered:
            return PageError(
                f"The page garbled what was typed for {seconds:g} s (its row held {self.garbled.upper()!r}), "
                "even a key at a time",
                fix="try --pace 1, or close other programs",
            )
        if self.sights.language and not self.look.covered:
            return another_language(self.sights, "it takes no letters from a to z")
        cause = "An overlay kept keys from the page" if self.look.covered else "The page took no keys"
        ways = "key events or its on-screen keys" if self.sights.keyboard else "key events, and shows no keyboard"
        tried = "" if self.look.covered else f" by {ways}"
        return PageError(f"{cause} for {seconds:g} s{tried}", fix="watch a visible run, and clear what is in the way")

    def _no_boards(self, seconds: float, key: str) -> BotError:
        sights, tried = self.sights, self.tried
        if sights.canvas and "screenshots" in tried:
            return PageError(
                "The page is a canvas on which typed keys change no tile, so it may take only clicks or be finished",
                fix="play it yourself, with `autordle assist` for advice",
            )
        if sights.canvas:
            return PageError(
                "The page is a canvas, which only screenshots can read", fix="play it with --reader pixels"
            )
        if sights.language and tried:
            return another_language(sights, "it takes no letters from a to z")
        missing = f"No {'board' if self.rules.boards else 'game'} appeared within {seconds:g} s"
        asked = f", and typed letters showed nowhere (tried: {', '.join(tried)})" if tried else ""
        if sights.frames:
            return PageError(
                f"{missing} in the page or its frame from {sights.frames[0]}{asked}", fix="try the frame's own address"
            )
        or_mend = f", or mend {key}.layouts in the config" if self.rules.boards else ""
        return PageError(f"{missing}{asked}", fix=f"check the address{or_mend}")
