"""`Bot`: the public face, and the owner of all that a run opens."""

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
from typing import TYPE_CHECKING, Any, Self
from weakref import WeakSet

from autordle.bot.analysis.bot_scores import BotScores
from autordle.bot.analysis.standings import peoples_days, share_of, standings_of
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.options import BrowserOptions, FileName, SolverOptions, Where, Words, word_list
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.settings import ConfigSource, check_browser_options, settings_from
from autordle.bot.events import Event, Listener, Turn
from autordle.bot.notify.messenger import Messenger
from autordle.bot.page.driver import Address
from autordle.bot.page.table import PageTable
from autordle.bot.play.listeners import Listeners
from autordle.bot.play.panel import Panel
from autordle.bot.play.plan import Plan
from autordle.bot.play.planner import Planner, place_of
from autordle.bot.play.recording import Recorder
from autordle.bot.play.request import PastDays, Request
from autordle.bot.play.runner import Runner
from autordle.bot.play.session import Borrowed, Session
from autordle.bot.practice.server import PracticeServer
from autordle.bot.store.journal import Journal
from autordle.configs.errors import InputError
from autordle.configs.rules import rules_for
from autordle.configs.schema import Config

if TYPE_CHECKING:
    from selenium.webdriver.remote.webdriver import WebDriver

OnTurn = Callable[[Turn], object] | None
Run = Generator[Outcome, None, None]


class Bot:
    """Plays games, in one browser for the length of a `with` block. Outside one, each call has its own.

    It may be called from any thread, and plays one game at a time.

    Args:
        config: a YAML file, or a mapping of the same shape. The default is the user's own file, if there is one.
        driver: a WebDriver of yours to play in, in its current tab. It is never quit.
        on_event: is told everything that happens; see `events.py`.
        unattended: nobody is waiting, so all of Wordle's missing past answers are fetched at the end.
        browser_options: the browser's options as one value.
        options: as the command's flags: `headless`, `record`, `strategy` and so on.
    """

    def __init__(
        self,
        config: ConfigSource = None,
        *,
        driver: "WebDriver | None" = None,
        on_event: Listener | None = None,
        unattended: bool = False,
        browser_options: BrowserOptions = BrowserOptions(),
        **options: Any,
    ) -> None:
        names = [*SolverOptions.flags(), *BrowserOptions.flags()]
        if unknown := options.keys() - names:
            raise TypeError(f"There is no option {min(unknown)!r}; choose from {', '.join(names)}.")
        self._source, self._solver_options = config, SolverOptions.among(options)
        given = self._browser_options = BrowserOptions.among(options).over(browser_options)
        self.config = settings_from(config, self._solver_options, given)
        if driver and (own := [name for name in ("browser", "profile", "attach", "keep_open") if getattr(given, name)]):
            raise InputError(f"{own[0]} is for a browser that the bot starts", fix="drop it, or drop driver")
        listeners = self._listeners = Listeners()
        self._browser = Borrowed(driver, self.config) if driver else Session(self.config, listeners.notify)
        self._journal = Journal(listeners.notify)
        self._recorder = Recorder(Path(given.record)) if given.record else None
        self._runner = Runner(self._browser, self._journal, listeners, filmed=bool(given.record), unattended=unattended)
        if self._runner.is_watched if self.config.browser.panel is None else self.config.browser.panel:
            listeners.add(Panel().hear)  # It is drawn before a recording takes its picture.
        for listener in filter(None, [self._journal.hear, self._recorder.hear if self._recorder else None, on_event]):
            listeners.add(listener)
        self._server: PracticeServer | None = None
        self._serving, self._one_game_at_a_time = ExitStack(), threading.RLock()
        self._runs: WeakSet[Run] = WeakSet()
        self._blocks: list[ExitStack] = []
        """How to leave each open `with` block."""
        self._users = 0
        """The open blocks and the runs that have begun. The last to leave ends the browser."""

    def play(self, game: str | None = None, *, mode: str = "daily", **keywords: Any) -> Outcome:
        """Play today's puzzle. It takes the keywords of `play_all`. With `url`, the page may show which game it is.

        Raises:
            InputError: an argument, the config or your own strategy is at fault.
            BotError: the browser, the network or the page failed, or a person is needed.
        """
        if not (game or keywords.get("url")) or mode.lower() == "all" or "count" in keywords:
            raise InputError("play takes one game in one mode", fix="name them, or use play_all")
        [outcome] = self.play_all([game] if game else [], mode=mode, **keywords)
        return outcome

    def play_all(
        self,
        games: Sequence[str] = (),
        *,
        mode: str | None = None,
        count: int = 1,
        notify: bool = True,
        local: bool = False,
        url: str | None = None,
        answers: Words | None = None,
        on_turn: OnTurn = None,
        **solver: Any,
    ) -> Iterator[Outcome]:
        """Play several of today's puzzles as you iterate. A failure stops no other game, and is raised at the end."""
        names, where = (games,) if isinstance(games, str) else tuple(games), Where(local=bool(local), url=url)
        request = Request(names, mode, where, _solver_options(solver), word_list(answers), count, notify)
        yield from self.run(request, on_turn)

    def replay(
        self,
        game: str,
        when: str | int | date | None = None,
        *,
        mode: str = "daily",
        browser: bool = True,
        site: bool = False,
        local: bool = False,
        url: str | None = None,
        puzzles: FileName | None = None,
        prefilled: FileName | None = None,
        answers: Words | None = None,
        on_turn: OnTurn = None,
        **solver: Any,
    ) -> Iterator[Outcome]:
        """Play past puzzles as you iterate, as the command `replay` does. A failure is raised at the end."""
        where = Where(bool(site), not browser, bool(local), url)
        days = PastDays(None if when is None else str(when), _path(puzzles), _path(prefilled))
        request = Request((game,), mode, where, _solver_options(solver), word_list(answers), past_days=days)
        yield from self.run(request, on_turn)

    def run(self, request: Request, on_turn: OnTurn = None) -> Iterator[Outcome]:
        """Play a request as you iterate. Leaving the `with` block ends a run that is half read."""
        run = self._run(request, on_turn)
        self._runs.add(run)
        return run

    @property
    def can_be_seen(self) -> bool:
        return self._browser.visible

    @contextmanager
    def table(self, request: Request, *, may_press_keys: bool = True) -> Iterator[tuple[PageTable, Address]]:
        """The page of one game, not yet opened, for `assist` and `doctor` to use by hand."""
        with self:
            [job] = self._plan(request, self.config).jobs
            assert job.address
            yield self._runner.new_table(job, self.config, may_press_keys=may_press_keys), job.address

    def tell(self, event: Event) -> None:
        """Pass on what happens at a `table`."""
        self._listeners.tell(event)

    def evidence(self, error: Exception) -> Path | None:
        """Save what the latest page looked like, if `error` is the page's doing."""
        return self._runner.evidence(error)

    def _run(self, request: Request, on_turn: OnTurn) -> Run:
        solver = request.solver.over(self._solver_options)
        config = settings_from(self._source, solver, self._browser_options) if request.solver.given() else self.config
        self._check_browser(request, config)
        # Options of the bot itself are defaults, like the config's, and need not suit every game.
        request = replace(request, solver=replace(solver, hard=request.solver.hard, objective=request.solver.objective))
        own: list[Listener] = [lambda event: on_turn and isinstance(event, Turn) and on_turn(event)]
        with self._in_use(), ExitStack() as ending:
            if request.notifies and not request.past_days:
                messenger = Messenger(
                    config.notify, self._listeners.notify, request.where.place, partial(self._standings, config)
                )
                ending.enter_context(messenger.reporting())
                own.append(messenger.hear)
            games = ending.enter_context(closing(self._games(request, config)))
            while True:
                # Other runs may go on between two games, and this one's listeners must not hear them.
                with self._one_game_at_a_time, self._listeners.joined_by(*own):
                    outcome = next(games, None)
                if outcome is None:
                    return
                yield outcome

    def _standings(self, config: Config) -> str:
        """For the message, which goes out without them if they cannot be had."""
        if not config.notify.standings:
            return ""
        try:
            bot = BotScores(self._journal, KnownAnswers(self._journal), config.solver)
            return share_of(standings_of(peoples_days(self._journal), bot))
        except InputError as error:
            self._listeners.notify(f"The message has no standings: {error}")
            return ""

    def _games(self, request: Request, config: Config) -> Run:
        yield from self._runner.run(self._plan(request, config), config)

    def _plan(self, request: Request, config: Config) -> Plan:
        return Planner(request, config, self._journal, self._listeners.tell, self._practice_url).plan()

    def _check_browser(self, request: Request, config: Config) -> None:
        where = place_of(request)
        check_browser_options(self._browser_options, config, where, self._listeners.notify)
        if request.past_days and where.is_remote:
            rules = rules_for(request.games[0], request.mode or "daily")
            # A page that is shown another date would break the streak of any profile that it is opened in.
            if config.sites[rules.game].follows_clock and (self._browser.is_the_users or self._browser_options.profile):
                raise InputError(
                    f"Replaying {rules.title} on a site needs a throwaway profile", fix="drop --attach and --profile"
                )

    def _practice_url(self, game: str, route: str, **query: object) -> str:
        if self._server is None:
            # A page's saved games belong to its port, so a lasting profile always gets the same one.
            profile = self.config.browser.profile
            port = 20000 + zlib.crc32(bytes(profile)) % 10000 if profile else 0
            self._server = self._serving.enter_context(PracticeServer(port))
        return self._server.url(game, route, **query)

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        with self._one_game_at_a_time:
            self._users += 1
            atexit.register(self._close_at_exit)  # A program may end with a run half read.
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
        try:
            if error is None and self._browser.stays_open:
                self._runner.keep_open()
            if isinstance(error, Exception | None):
                self._runner.finish_backlog()
        finally:
            self._release()

    def _half_read(self) -> list[Run]:
        return [run for run in self._runs if inspect.getgeneratorstate(run) == inspect.GEN_SUSPENDED]

    def _end_runs(self) -> None:
        """End those that are half read, which sends their results."""
        for run in self._half_read():
            run.close()

    def _close_at_exit(self) -> None:
        """Sending needs threads, which cannot start now. The results of an interrupted run go with the next one."""
        for run in self._half_read():
            with suppress(SystemExit):
                run.throw(SystemExit)
        self.close()

    def _release(self) -> None:
        atexit.unregister(self._close_at_exit)
        self._server = None
        with self._serving, closing(self._journal):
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
        """End any run that is half read and the browser, unless it is yours, and save any recording."""
        try:
            self._end_runs()
        finally:
            self._release()


def _solver_options(keywords: Mapping[str, Any]) -> SolverOptions:
    if unknown := {name for name, value in keywords.items() if value is not None} - SolverOptions.flags().keys():
        raise TypeError(f"{min(unknown)!r} is not an option of a game; give it to Bot, if it is the browser's.")
    return SolverOptions.among(keywords)


def _path(name: FileName | None) -> Path | None:
    return Path(name) if name else None
