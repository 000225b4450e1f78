"""The browser side of a run: one browser, the practice server if it is needed, and each job's address."""

import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import Self

from autordle.bot.browser.session import Session
from autordle.bot.errors import BotError, PageError, PersonNeededError, TabCrashedError, sentence
from autordle.bot.jobs import Job, Venue
from autordle.bot.practice.server import PracticeServer
from autordle.bot.recording import Recorder
from autordle.bot.sites.evidence import RecentLog, save_evidence
from autordle.bot.sites.game import Address, Visit
from autordle.bot.sites.table import PageTable
from autordle.configs.errors import ConfigError
from autordle.configs.rules import Rules
from autordle.configs.schema import Config, Site

_END_DIALOG_SECONDS = 8


class Stage:
    """Args:
    throwaway: use a throwaway profile on the official site too.
    """

    def __init__(
        self,
        config: Config,
        notify: Callable[[str], None],
        venue: Venue,
        *,
        url: str | None = None,
        seed: int | None = None,
        throwaway: bool = False,
        record: Path | None = None,
    ) -> None:
        self._url, self._seed, self._cleanup = url, seed, ExitStack()
        self._server: PracticeServer | None = None
        self._visit: Visit | None = None
        self._log, self._recorder = RecentLog(), Recorder(record) if record else None
        self._cleanup.callback(self._save_recording)
        local = venue is Venue.LOCAL
        if local:
            # A page's saved games belong to its port, so a lasting profile always gets the same one.
            profile = config.browser.profile
            port = 20000 + zlib.crc32(bytes(profile)) % 10000 if profile else 0
            self._server = self._cleanup.enter_context(PracticeServer(port))
        session = Session(config, notify, throwaway=throwaway or venue is not Venue.SITE, offline=local)
        self.session = self._cleanup.enter_context(session)

    def visit(self, job: Job) -> Visit:
        site, self._visit = self.session.config.site(job.rules.game), None
        if job.past_day and not site.follows_clock:
            site = site.model_copy(update={"menu_link": None})  # It would lead to today's puzzle.
        self._visit = Visit(self.session, site, job.rules, self._address(job, site))
        return self._visit

    def rules_found(self, rules: Rules) -> Rules:
        """`rules`, or if they left the game open, those of the game that the page showed."""
        return self._visit.observer.rules if self._visit and not rules.boards else rules

    @contextmanager
    def filming(self, table: PageTable) -> Iterator[None]:
        """Record the block, if a recording was asked for."""
        recorder, observer = self._recorder, table.observer
        if recorder:
            observer.on_look = lambda: recorder.add(observer.page.tab.screenshot()) if recorder.is_due else None
        yield
        if recorder:
            observer.until(lambda _: False, 1)  # Let the last tiles turn.
            observer.on_look = None

    def _save_recording(self) -> None:
        if self._recorder and self._recorder.save():
            self.session.notify(f"The recording is in {self._recorder.path}")

    def evidence(self, error: Exception) -> Path | None:
        """Save what the page looked like, if `error` is the page's doing."""
        if not (self._visit and isinstance(error, PageError | PersonNeededError | TabCrashedError)):
            return None
        try:
            folder = save_evidence(self._visit.observer, error, self._log)
        except OSError as failure:
            self.session.notify(sentence(failure))
            return None
        self.session.notify(f"What the page looked like is saved in {folder}")
        return folder

    def _address(self, job: Job, site: Site) -> Address:
        rules, puzzle = job.rules, job.puzzle
        day = job.slot.day if job.past_day else None
        dated = bool(day) and not self._server and not site.follows_clock
        routes, key = (site.archive, "archive") if dated else (site.modes, "modes")
        if not self._url and rules.mode not in routes:
            raise ConfigError(
                f"No {'archive ' * dated}address is known for {rules.title}; "
                f"use --local, or add sites.{rules.game}.{key}.{rules.mode} to the config."
            )
        if self._server:
            given = {"answers": ",".join(puzzle.answers), "prefilled": " ".join(puzzle.prefilled)} if puzzle else {}
            return Address(self._server.url(rules.game, routes[rules.mode], seed=self._seed, date=day, **given))
        url = self._url or site.base + routes[rules.mode]
        if day:
            url = url.replace("{date}", day.isoformat()).replace("{number}", str(rules.number_on(day)))
        return Address(url, official=not self._url, clock=day if site.follows_clock else None)

    def _keep_open(self) -> None:
        tab = self.session.open_tab
        if not tab or self.session.config.browser.attach:
            return
        self.session.notify("Close the browser window, or press Ctrl-C, when you have seen enough.")
        with suppress(KeyboardInterrupt):
            with suppress(BotError):
                if self._visit:  # The dialog that follows a game would hide the board.
                    self._visit.observer.until(lambda _: False, _END_DIALOG_SECONDS)
            while tab.is_open():
                time.sleep(0.25)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        with self._cleanup:
            if kind is None and self.session.config.browser.keep_open and self.session.visible:
                self._keep_open()
