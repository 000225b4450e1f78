"""`Bot`: it has a run planned and played, and keeps the browser and the listeners for it."""

import hashlib
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from datetime import date
from functools import cache, partial
from itertools import compress
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Self, Unpack, cast

from autordle.bot.answers.sync import fetch_and_store
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.settings import (
    ConfigSource,
    FileName,
    Options,
    SolverOptions,
    check_hard,
    idle_objective,
    settings_from,
)
from autordle.bot.events import Busy, Event, Listener, Turn
from autordle.bot.notify.messenger import Messenger
from autordle.bot.page.driver import Address
from autordle.bot.page.table import PageTable
from autordle.bot.play.listeners import Audience
from autordle.bot.play.panel import Panel
from autordle.bot.play.plan import Plan, Planner, Where
from autordle.bot.play.recording import Recorder
from autordle.bot.play.runner import Runner
from autordle.bot.play.session import Borrowed, Session
from autordle.bot.play.solver_setup import check_answers, past_answers, solvable, solver_maker, word_lists
from autordle.bot.practice.server import PracticeServer
from autordle.bot.store.journal import Journal
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules, rules_for
from autordle.configs.schema import Config
from autordle.solvers import Solver

if TYPE_CHECKING:
    from selenium.webdriver.remote.webdriver import WebDriver

OnTurn = Callable[[Turn], object] | None
Words = str | Sequence[str] | None


class Bot:
    """Plays games, in one browser for the length of a `with` block. Outside one, each call has its own.

    Args:
        config: a YAML file, or a mapping of the same shape. The default is the user's own file, if there is one.
        driver: a WebDriver of yours to play in, in its current tab. It is never quit.
        record: a GIF file to save the games in.
        on_event: is told everything that happens; see `events.py`.
        unattended: nobody is waiting, so all of Wordle's missing past answers are fetched at the end.
        options: as the command's flags: `headless`, `profile`, `strategy` and so on.
    """

    def __init__(
        self,
        config: ConfigSource = None,
        *,
        driver: "WebDriver | None" = None,
        record: FileName | None = None,
        on_event: Listener | None = None,
        unattended: bool = False,
        **options: Unpack[Options],
    ) -> None:
        self._source, self._options = config, options
        self.config = settings_from(config, **options)
        if driver and (own := [name for name in ("browser", "profile", "attach", "keep_open") if options.get(name)]):
            raise InputError(f"{own[0]} is for a browser that the bot starts", fix="drop it, or drop driver")
        audience = self._audience = Audience()
        self._browser = Borrowed(driver, self.config) if driver else Session(self.config, audience.notify)
        self._journal = Journal(audience.notify)
        self._recorder = Recorder(Path(record)) if record else None
        audience.listeners += filter(
            None, [self._journal.hear, self._recorder.hear if self._recorder else None, on_event]
        )
        self._runner = Runner(self._browser, self._journal, audience, filmed=bool(record), unattended=unattended)
        if self._runner.is_watched if self.config.browser.panel is None else self.config.browser.panel:
            audience.listeners.insert(0, Panel().hear)  # It is drawn before a recording takes its picture.
        self._cleanup, self._depth = ExitStack(), 0
        self._server: PracticeServer | None = None
        self._warm: set[object] = set()

    def play(
        self,
        game: str | None = None,
        *,
        mode: str = "daily",
        local: bool = False,
        url: str | None = None,
        answers: Words = None,
        seed: int | None = None,
        words: str | None = None,
        past: bool = True,
        on_turn: OnTurn = None,
        **solver: Unpack[SolverOptions],
    ) -> Outcome:
        """Play today's puzzle. With `url`, the game may be left for the page to show.

        Raises:
            InputError: an argument, the config or your own strategy is at fault.
            BotError: the browser, the network or the page failed, or a person is needed.
        """
        if not (game or url) or mode.lower() == "all":
            raise InputError("play takes one game in one mode", fix="name them, or use play_all")
        [outcome] = self.play_all(
            [game] if game else [],
            mode=mode,
            local=local,
            url=url,
            answers=answers,
            seed=seed,
            words=words,
            past=past,
            on_turn=on_turn,
            **solver,
        )
        return outcome

    def play_all(
        self,
        games: Sequence[str] = (),
        *,
        mode: str | None = None,
        count: int = 1,
        local: bool = False,
        url: str | None = None,
        answers: Words = None,
        seed: int | None = None,
        words: str | None = None,
        past: bool = True,
        on_turn: OnTurn = None,
        **solver: Unpack[SolverOptions],
    ) -> Iterator[Outcome]:
        """Play several of today's puzzles as you iterate. A failure stops no other game, and is raised at the end."""
        where, config = Where(local, url), self._config_with(solver)
        where.check()
        messenger = Messenger(config.notify, self._audience.notify, "local" if local else url or "")
        with (
            self,
            self._telling_turns(on_turn),
            self._audience.joined_by(messenger.hear),
            messenger.reporting(),
        ):
            names = [games] if isinstance(games, str) else games
            plan = Planner(config, where, seed, self._practice_url).today(names, mode, count, _listed(answers))
            self._check(solver, config, [job.rules for job in plan.jobs])

            def earlier(rules: Rules, day: date | None) -> list[str]:
                return self._journal.past_answers(rules, day) if past and where == Where() and rules.daily else []

            yield from self._runner.run(plan, config, self._solvers(plan, config, seed, words, earlier))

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
        answers: Words = None,
        seed: int | None = None,
        words: str | None = None,
        past: bool = True,
        on_turn: OnTurn = None,
        **solver: Unpack[SolverOptions],
    ) -> Iterator[Outcome]:
        """Play past puzzles as you iterate, as the command `replay` does. A failure is raised at the end."""
        rules, config = rules_for(game, mode), self._config_with(solver)
        self._check(solver, config, [rules])
        local_by_default = browser and not (site or url) and bool(rules.game == "wordle" or puzzles or answers)
        where = Where(local or local_by_default, url, browser)
        where.check(site=site)
        if prefilled and not puzzles:
            raise InputError("--prefilled goes with the answers of a file", fix="add --puzzles")
        if self._recorder and not browser:
            raise InputError("--record films the browser", fix="drop it or --no-browser")
        # A page that is shown another date would break the streak of any profile that it is opened in.
        moves_clock = where.is_remote and config.sites[rules.game].follows_clock
        if moves_clock and (self._browser.is_the_users or self._options.get("profile")):
            raise InputError(
                f"Replaying {rules.title} on a site needs a throwaway profile", fix="drop --attach and --profile"
            )
        with self, self._telling_turns(on_turn):
            plan = Planner(config, where, seed, self._practice_url).past(
                rules,
                None if when is None else str(when),
                Path(puzzles) if puzzles else None,
                Path(prefilled) if prefilled else None,
                _listed(answers),
                self._journal,
                lambda days: fetch_and_store(days, self._journal, config, self._audience.tell),
            )
            for notice in plan.notices:
                self._audience.notify(notice)
            if puzzles and not where.is_remote:
                judge = solver_maker(config.solver, rules, words=words)()
                kept = solvable(judge, [job.puzzle for job in plan.jobs if job.puzzle], self._audience.notify)
                plan = replace(plan, jobs=list(compress(plan.jobs, kept)), skipped=plan.skipped + kept.count(False))

            def earlier(rules: Rules, day: date | None) -> list[str]:
                return past_answers(rules, day, plan.dated_answers) if past else []

            solver_for = self._solvers(plan, config, seed, words, earlier)
            # The same request finds the games that an interrupted run of it finished.
            request = where, config.solver, seed, words, past, [replace(job, address=None) for job in plan.jobs]
            key = hashlib.sha256(repr(request).encode()).hexdigest()
            batch = self._journal.begin_replay(key)
            jobs = [replace(job, place=f"replay {batch}.{index}") for index, job in enumerate(plan.jobs)]
            yield from self._runner.run(replace(plan, jobs=jobs), config, solver_for, is_range=True)
            self._journal.end_replay(key)

    @property
    def can_be_seen(self) -> bool:
        return self._browser.visible

    @contextmanager
    def table(
        self, rules: Rules, where: Where, *, seed: int | None = None, answers: Words = None, may_press_keys: bool = True
    ) -> Iterator[tuple[PageTable, Address]]:
        """A page to use by hand, not yet opened, for `assist` and `doctor`."""
        where.check()
        with self:
            planner = Planner(self.config, where, seed, self._practice_url)
            [job] = planner.today([rules.game], rules.mode, 1, _listed(answers)).jobs
            assert job.address
            yield self._runner.new_table(job, self.config, may_press_keys=may_press_keys), job.address

    def tell(self, event: Event) -> None:
        """Pass on what happens at a `table`."""
        self._audience.tell(event)

    def evidence(self, error: Exception) -> Path | None:
        """Save what the latest page looked like, if `error` is the page's doing."""
        return self._runner.evidence(error)

    def _solvers(
        self,
        plan: Plan,
        config: Config,
        seed: int | None,
        words: str | None,
        earlier: Callable[[Rules, date | None], list[str]],
    ) -> Callable[[Rules, date | None], Solver]:
        """Makes the solver for each game. Any fault in its settings or the given answers is raised now."""
        maker = cache(partial(solver_maker, config.solver, seed=seed, words=words))
        for rules in dict.fromkeys(job.rules for job in plan.jobs):
            word_lists(config.solver, rules, self._audience.notify)
            check_answers(maker(rules)(), (job.puzzle for job in plan.jobs if job.puzzle))

        def solver_for(rules: Rules, day: date | None) -> Solver:
            solver = maker(rules)(past_answers=earlier(rules, day))
            if (kind := (type(solver.strategy), rules.boards)) not in self._warm:
                self._audience.tell(Busy("Preparing the solver, which takes some seconds the first time"))
                solver.warm_up()
                self._audience.tell(Busy())
                self._warm.add(kind)
            return solver

        return solver_for

    def _check(self, solver: SolverOptions, config: Config, modes: list[Rules]) -> None:
        check_hard(solver.get("hard"), modes)
        if idle := idle_objective(solver.get("objective"), config.solver, modes):
            self._audience.notify(idle)

    def _config_with(self, solver: SolverOptions) -> Config:
        given = {name: value for name, value in solver.items() if value is not None}
        if unknown := given.keys() - SolverOptions.__annotations__.keys():
            raise TypeError(f"{min(unknown)!r} is not an option of a game; give it to Bot, if it is the browser's.")
        return settings_from(self._source, **cast(Options, self._options | given)) if given else self.config

    def _practice_url(self, game: str, route: str, **query: object) -> str:
        if self._server is None:
            # A page's saved games belong to its port, so a lasting profile always gets the same one.
            profile = self.config.browser.profile
            port = 20000 + zlib.crc32(bytes(profile)) % 10000 if profile else 0
            self._server = self._cleanup.enter_context(PracticeServer(port))
        return self._server.url(game, route, **query)

    def _telling_turns(self, on_turn: OnTurn) -> AbstractContextManager[None]:
        return self._audience.joined_by(lambda event: on_turn and isinstance(event, Turn) and on_turn(event))

    def __enter__(self) -> Self:
        self._depth += 1
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._depth -= 1
        if not self._depth:
            try:
                if kind is None and self._browser.stays_open:
                    self._runner.keep_open()
                if isinstance(error, Exception | None):
                    self._runner.finish_backlog()
            finally:
                self.close()

    def close(self) -> None:
        """End the browser, unless it is yours, and save any recording."""
        self._server = None
        with self._cleanup:
            self._cleanup.callback(self._journal.close)
            self._runner.close()
        if self._recorder and self._recorder.save():
            self._audience.notify(f"The recording is in {self._recorder.path}")


def _listed(words: Words) -> list[str] | None:
    return None if words is None else words.replace(",", " ").split() if isinstance(words, str) else list(words)
