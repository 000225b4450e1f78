"""`Bot`, the public API. It owns the browser, the practice server and all else that a run opens."""

import atexit
import inspect
import threading
import zlib
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Self, Unpack
from weakref import WeakSet

from autordle.bot.core.errors import BrowserGoneError, PersonNeededError
from autordle.bot.core.keywords import BotKeywords, SolverKeywords
from autordle.bot.core.options import BrowserOptions, FileName, SolverOptions, Where, Words, word_list
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.settings import ConfigSource, check_browser_options, settings_from
from autordle.bot.events import Listener, Turn
from autordle.bot.home import Home
from autordle.bot.notify.messenger import Messenger
from autordle.bot.page.table import PageTable
from autordle.bot.play.advising import Adviser, advise_on_page
from autordle.bot.play.listeners import Listeners
from autordle.bot.play.panel import Panel
from autordle.bot.play.plan import Plan
from autordle.bot.play.planner import Planner
from autordle.bot.play.recording import Recorder
from autordle.bot.play.replay import Replay
from autordle.bot.play.replay_planner import ReplayPlanner
from autordle.bot.play.request import PastDays, Request
from autordle.bot.play.runner import Runner
from autordle.bot.play.session import Borrowed, Session
from autordle.bot.practice.server import PracticeServer
from autordle.configs.errors import InputError
from autordle.configs.schema import Config

if TYPE_CHECKING:
    from selenium.webdriver.remote.webdriver import WebDriver

OnTurn = Callable[[Turn], object] | None
Run = Generator[Outcome, None, None]


class Bot:
    """Plays games. Inside a `with` block one browser serves every call, and outside one each call has its own.

    It may be called from any thread, and plays one game at a time.

    Args:
        config: a YAML file, or a mapping of the same shape. The default is the user's own file, if there is one.
        driver: a WebDriver of yours to play in, in its current tab. It is never quit.
        on_event: is called with every event; see `events.py`.
        unattended: nobody is waiting, so the bot waits for the network and fetches all missing past answers.
        options: the same as the command's flags: `headless`, `record`, `strategy` and so on.

    Raises:
        TypeError: a keyword is not one of the options.
        InputError: the config or an option's value is not allowed.
    """

    def __init__(
        self,
        config: ConfigSource = None,
        *,
        driver: "WebDriver | None" = None,
        on_event: Listener | None = None,
        unattended: bool = False,
        **options: Unpack[BotKeywords],
    ) -> None:
        names = [*SolverOptions.flags(), *BrowserOptions.flags()]
        if unknown := options.keys() - names:
            raise TypeError(f"There is no option {min(unknown)!r}; choose from {', '.join(names)}.")
        self._config_source, self._solver_options = config, SolverOptions.from_keywords(options)
        given = self._browser_options = BrowserOptions.from_keywords(options)
        self.config = settings_from(config, self._solver_options, given)
        if driver and (own := [name for name in ("browser", "profile", "attach", "keep_open") if getattr(given, name)]):
            raise InputError(f"{own[0]} is for a browser that the bot starts", fix="drop it, or drop driver")
        listeners = self._listeners = Listeners()
        self._home = Home(config, listeners.tell)
        self._browser = Borrowed(driver, self.config) if driver else Session(self.config, listeners.notify)
        self._recorder = Recorder(Path(given.record)) if given.record else None
        journal = self._home.journal
        self._runner = Runner(self._browser, journal, listeners, recorded=bool(given.record), unattended=unattended)
        if self._runner.is_watched if self.config.browser.panel is None else self.config.browser.panel:
            listeners.add(Panel().hear)  # The panel listens first, so that it is drawn before a recording's screenshot.
        for listener in filter(None, [journal.hear, self._recorder.hear if self._recorder else None, on_event]):
            listeners.add(listener)
        self._server: PracticeServer | None = None
        self._serving, self._one_game_at_a_time = ExitStack(), threading.RLock()
        self._runs: WeakSet[Run] = WeakSet()
        self._blocks: list[ExitStack] = []
        """The clean-up of each `with` block that is open."""
        self._users = 0
        """The number of open `with` blocks and started runs. The last of them to end closes the browser."""

    def play(
        self,
        game: str | None = None,
        *,
        mode: str | None = None,
        notify: bool | None = None,
        local: bool | None = None,
        url: str | None = None,
        answers: Words | None = None,
        on_turn: OnTurn = None,
        **solver: Unpack[SolverKeywords],
    ) -> Outcome:
        """Play today's puzzle of one game. With `url` the game may be left out, and is then recognised on the page.

        Raises:
            InputError: an argument, the config or your own strategy is at fault.
            BotError: the browser, the network or the page failed, or a person is needed.
        """
        if not (game or url) or (mode or "").lower() == "all" or "count" in solver:
            raise InputError("play takes one game in one mode", fix="name them, or use play_all")
        games = [game] if game else []
        [outcome] = self.play_all(
            games, mode=mode, notify=notify, local=local, url=url, answers=answers, on_turn=on_turn, **solver
        )
        return outcome

    def play_all(
        self,
        games: Sequence[str] | None = None,
        *,
        mode: str | None = None,
        count: int | None = None,
        notify: bool | None = None,
        local: bool | None = None,
        url: str | None = None,
        answers: Words | None = None,
        on_turn: OnTurn = None,
        **solver: Unpack[SolverKeywords],
    ) -> Iterator[Outcome]:
        """Play several of today's puzzles as you iterate. A failure stops no other game, and is raised at the end."""
        request = Request(
            games=_names(games),
            mode=mode,
            where=Where(local=bool(local), url=url),
            solver=_solver_options(solver),
            answers=word_list(answers),
            count=1 if count is None else count,
            notifies=notify is None or notify,
        )
        yield from self.run(request, on_turn)

    def replay(
        self,
        game: str | Sequence[str] | None = None,
        when: str | int | date | None = None,
        *,
        mode: str | None = None,
        browser: bool | None = None,
        site: bool | None = None,
        local: bool | None = None,
        url: str | None = None,
        puzzles: FileName | None = None,
        prefilled: FileName | None = None,
        answers: Words | None = None,
        on_turn: OnTurn = None,
        **solver: Unpack[SolverKeywords],
    ) -> Iterator[Outcome]:
        """Play past puzzles as you iterate, as the command `replay` does. A failure is raised at the end.

        `game` may be several games, or `None` for the config's. With `browser=False` only known answers are played, in
        memory, and with `browser=True` even a long stretch of them is played in the browser.
        """
        if browser not in (None, True, False):
            raise InputError(
                f"replay's browser is True or False, not {browser!r}", fix=f"choose one with Bot(browser={browser!r})"
            )
        where = Where(bool(site), browser is not None and not browser, bool(local), url)
        days = PastDays(None if when is None else str(when), _path(puzzles), _path(prefilled), bool(browser))
        request = Request(_names(game), mode, where, _solver_options(solver), word_list(answers), past_days=days)
        yield from self.run(request, on_turn)

    def run(self, request: Request, on_turn: OnTurn = None) -> Iterator[Outcome]:
        """Play a request as you iterate. Leaving the `with` block ends a run that was not iterated to its end."""
        run = self._run(request, on_turn)
        self._runs.add(run)
        return run

    def advise(self, request: Request, adviser_for: Callable[[bool], Adviser]) -> None:
        """Open one game for a person to play, and advise them until it is over or they close the window."""
        if not self._browser.visible:
            raise PersonNeededError("--browser needs a window and there is no display", fix="enter the colours instead")
        with suppress(BrowserGoneError), self.table(request, may_press_keys=False) as table:
            advise_on_page(table, adviser_for, self._listeners.tell)

    @contextmanager
    def table(self, request: Request, *, may_press_keys: bool = True) -> Iterator[PageTable]:
        """Yield a `PageTable` for the request's one game, to a caller that opens and drives the page itself."""
        with self:
            [job] = self._plan(request, self.config).jobs
            yield self._runner.new_table(job, self.config, may_press_keys=may_press_keys)

    @property
    def is_storing(self) -> bool:
        """Whether the database has taken the games so far."""
        return self._home.journal.works

    def save_evidence(self, error: Exception) -> Path | None:
        """If the latest page caused `error`, save what it looked like, and return the folder."""
        return self._runner.save_evidence(error)

    def _run(self, request: Request, on_turn: OnTurn) -> Run:
        """Yield a request's outcomes, and send its notification at the end."""
        solver = request.solver.with_defaults(self._solver_options)
        has_own_options = request.solver.given()
        config = settings_from(self._config_source, solver, self._browser_options) if has_own_options else self.config
        # The bot's own `hard` and `objective` are defaults, like the config's, so they need not suit every game.
        request = replace(request, solver=replace(solver, hard=request.solver.hard, objective=request.solver.objective))
        own: list[Listener] = [lambda event: on_turn and isinstance(event, Turn) and on_turn(event)]
        with self._in_use(), ExitStack() as ending:
            if request.notifies and not request.past_days:
                footer = partial(self._standings_text, config)
                messenger = Messenger(config.notify, self._listeners.notify, request.where.place, footer)
                if not request.sends_later:
                    ending.enter_context(messenger.sending_at_end())
                own.append(messenger.hear)
            games = ending.enter_context(closing(self._plan_and_play(request, config)))
            while True:
                # Other runs may go on between two games, and this one's listeners must not hear them.
                with self._one_game_at_a_time, self._listeners.joined_by(*own):
                    outcome = next(games, None)
                if outcome is None:
                    return
                yield outcome

    def _standings_text(self, config: Config) -> str:
        """Return the standings for the notification, or "" if they are not wanted or cannot be worked out."""
        if not config.notify.standings:
            return ""
        from autordle.bot.home.standings import StandingsRequest

        try:
            return self._home.standings(StandingsRequest()).share_text()
        except InputError as error:
            self._listeners.notify(f"The message has no standings: {error}")
            return ""

    def _plan_and_play(self, request: Request, config: Config) -> Run:
        """Yield a request's outcomes. As this is a generator, the planning too waits for the first `next`."""
        yield from self._runner.run(self._plan(request, config), config)

    def _plan(self, request: Request, config: Config) -> Plan:
        """Plan a request, and refuse or report the browser options that do not suit the plan."""
        options, notify, days = self._browser_options, self._listeners.notify, request.past_days
        check_browser_options(options, config, request.where, notify)
        planner = Planner(request, config, self._home.known_answers(), self._listeners.tell, self._practice_url)
        if not days:
            return planner.plan_today()
        in_browser = days.in_browser or options.asks_for_a_browser or isinstance(self._browser, Borrowed)
        planned = ReplayPlanner(planner, replace(days, in_browser=in_browser, is_watched=options.asks_to_watch))
        # A page that is shown another date would break the streak of any profile that it is opened in.
        shifted = next((job.rules for job in planned.jobs if job.address and job.address.clock), None)
        if shifted and (self._browser.is_the_users or options.profile):
            raise InputError(
                f"Replaying {shifted.title} on a site needs a throwaway profile", fix="drop --attach and --profile"
            )
        return Replay(planned, self._home.journal, has_window=self._runner.has_window)

    def _practice_url(self, game: str, route: str, **query: object) -> str:
        """Return the address of a practice page, and start the practice server if it is not running."""
        if self._server is None:
            # A page's saved games belong to its port, so a lasting profile always gets the same one.
            profile = self.config.browser.profile
            port = 20000 + zlib.crc32(bytes(profile)) % 10000 if profile else 0
            self._server = self._serving.enter_context(PracticeServer(port))
        return self._server.url(game, route, **query)

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        """Count one more user of the browser for the length of a block. The last user to leave closes it."""
        with self._one_game_at_a_time:
            self._users += 1
            atexit.register(self._close_at_exit)  # A program may end without iterating a run to its end.
        error: BaseException | None = None
        try:
            yield
        except BaseException as raised:
            error = raised
            raise
        finally:
            with self._one_game_at_a_time:
                self._users -= 1
                if not self._users:
                    self._finish(error)

    def _finish(self, error: BaseException | None) -> None:
        """Close everything, after two waits: for a window that is kept open, and for past answers to be fetched.

        Any `error` skips the first wait, and Ctrl-C skips both.
        """
        try:
            if error is None and self._browser.stays_open:
                self._runner.keep_open()
            if isinstance(error, Exception | None):
                self._runner.finish_backlog()
        finally:
            self._release()

    def _unfinished_runs(self) -> list[Run]:
        """Return the runs that the caller began to iterate and left before their end."""
        return [run for run in self._runs if inspect.getgeneratorstate(run) == inspect.GEN_SUSPENDED]

    def _end_runs(self) -> None:
        """Close the unfinished runs, which sends the results that they have so far."""
        for run in self._unfinished_runs():
            run.close()

    def _close_at_exit(self) -> None:
        """Close as Python exits. The next run sends the notification, as that needs threads, which cannot start now."""
        for run in self._unfinished_runs():
            with suppress(SystemExit):
                run.throw(SystemExit)
        self.close()

    def _release(self) -> None:
        """Close the browser, the database and the practice server, and save any recording."""
        atexit.unregister(self._close_at_exit)
        self._server = None
        with self._serving, closing(self._home):
            self._runner.close()
        if self._recorder and self._recorder.save():
            self._listeners.notify(f"The recording is in {self._recorder.path}")

    def __enter__(self) -> Self:
        block = ExitStack()
        block.enter_context(self._in_use())
        if not self._blocks:
            block.callback(self._end_runs)
        self._blocks.append(block)
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._blocks.pop().__exit__(kind, error, traceback)

    def close(self) -> None:
        """End any unfinished run, close the browser unless it is yours, and save any recording."""
        try:
            self._end_runs()
        finally:
            self._release()


def _solver_options(keywords: Mapping[str, object]) -> SolverOptions:
    """Return the solver's options from a call's extra keywords. Raise `TypeError` for any other keyword."""
    if unknown := keywords.keys() - SolverOptions.flags().keys():
        raise TypeError(f"{min(unknown)!r} is not an option of a game; give it to Bot, if it is the browser's.")
    return SolverOptions.from_keywords(keywords)


def _names(games: str | Sequence[str] | None) -> tuple[str, ...]:
    return (games,) if isinstance(games, str) else tuple(games or ())


def _path(name: FileName | None) -> Path | None:
    return Path(name) if name else None
