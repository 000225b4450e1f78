"""The bot's runs that the page starts. Each is an `autordle play` process, so that it can be stopped at any moment."""

import json
import logging
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from autordle.bot.browser.orphans import close_orphans
from autordle.bot.core.errors import Exit, sentence
from autordle.bot.core.text import without_guesses
from autordle.bot.schedule.run_log import last_line
from autordle.bot.views.app import RunState
from autordle.configs.rules import Rules

log = logging.getLogger(__name__)

_STOP_SECONDS = 15


class Runs:
    """Plays today's puzzles headless, one after another, since they share the bot's browser profile."""

    def __init__(self, config: Path | None) -> None:
        self._config, self._queue = config, ThreadPoolExecutor(1, "run")
        self._runs: dict[Rules, _Run] = {}

    @property
    def states(self) -> dict[Rules, RunState]:
        """The runs that are waiting or going on, and those that failed or were stopped."""
        return {rules: state for rules, run in [*self._runs.items()] if (state := run.state)}

    def start(self, rules: Rules) -> None:
        if not (rules in self._runs and self._runs[rules].is_active):
            run = self._runs[rules] = _Run(rules, self._config)
            self._queue.submit(run.play)

    def stop(self, rules: Rules) -> None:
        if run := self._runs.get(rules):
            run.stop()

    def close(self) -> None:
        self._queue.shutdown(wait=False, cancel_futures=True)
        for run in self._runs.values():
            run.stop()
        self._queue.shutdown()


class _Run:
    """One game. It keeps nothing of the process's output that could give an answer away."""

    def __init__(self, rules: Rules, config: Path | None) -> None:
        self._command = [sys.executable, "-P", "-m", "autordle.bot", "play", rules.game, "--mode", rules.mode]
        self._command += ["--headless", "--no-notify", "--events", *(["--config", str(config)] if config else [])]
        self._child: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()
        self.state: RunState | None = RunState("Waiting for its turn")
        """It is `None` once the game has been played to its end."""

    @property
    def is_active(self) -> bool:
        return bool((state := self.state) and state.is_active)

    def play(self) -> None:
        try:
            failure = self._run_process()
            close_orphans(log.debug)  # On Windows, a process that is stopped cannot close its browser.
        except Exception as error:
            log.debug("the run failed", exc_info=True)
            failure = sentence(error)
        if failure:
            self._update(text=without_guesses(failure), is_active=False, has_failed=True)
        elif self.is_active:
            self.state = None

    def stop(self) -> None:
        """End the process, and wait for that. A later run goes on from the rows that this one has played."""
        self._update(text="The run was stopped.", is_active=False)
        if self._child:
            self._child.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(_STOP_SECONDS)
            self._child.kill()

    def _update(self, **changes: Any) -> None:
        with self._lock:
            if self.state and self.state.is_active:
                self.state = replace(self.state, **changes)

    def _run_process(self) -> str | None:
        """Play the game, unless it was stopped while it waited, and return any failure as a sentence."""
        self._update(text="Starting")
        with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as errors:
            with self._lock:
                if not self.is_active:
                    return None
                child = self._child = subprocess.Popen(
                    self._command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8"
                )
            failure = None
            with child:
                for line in child.stdout or ():
                    with suppress(ValueError, TypeError, KeyError):  # A user's own strategy may print.
                        failure = self._hear(json.loads(line)) or failure
            if failure or child.returncode in (Exit.OK, Exit.LOST):
                return failure
            errors.seek(0)
            return last_line(errors.read()) or "The run was cut short; try `autordle play --verbose`."

    def _hear(self, event: dict[str, Any]) -> str | None:
        """Note the progress that one line of `play --events` reports, and return its failure if it is one."""
        if event["event"] == "turn":
            self._update(rows=event["number"])
        elif event["event"] == "busy" and event["text"]:
            self._update(text=without_guesses(event["text"]))
        return event["error"] if event["event"] == "failed" else None
