"""One run that a scheduler started: its dated log, and the result that `schedule status` shows."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, BinaryIO

from filelock import FileLock, Timeout
from pydantic import AfterValidator, BaseModel, ValidationError

from autordle.bot.core import paths
from autordle.bot.core.errors import Exit, sentence
from autordle.bot.core.settings import config_file
from autordle.bot.core.text import without_guesses
from autordle.bot.notify.messenger import Messenger
from autordle.bot.page.evidence import prune_evidence
from autordle.bot.schedule.entry import Schedule
from autordle.configs.errors import InputError
from autordle.configs.loader import load_notify

LOGS_KEPT = 30
LOG_BYTES = 1_000_000
_RUN_SECONDS = 2 * 3600
_CLOSING_SECONDS = 15
_EARLY = timedelta(minutes=1)
"""A scheduler may start a run a moment before its time."""


class GameResult(BaseModel):
    """The part of a line of `play --json` that gives no answer away."""

    game: str
    mode: str
    won: bool | None = None
    turns: int = 0
    error: Annotated[str, AfterValidator(without_guesses)] | None = None

    def __str__(self) -> str:
        result = self.error or f"{'won in' if self.won else 'lost after'} {self.turns} guesses"
        return f"{self.game} {self.mode}: {result}"


class RunResult(BaseModel):
    started: datetime
    play: list[str]
    log: Path
    exit: int = Exit.FAILED
    games: list[GameResult] = []
    error: str | None = "The run has not ended, or was cut short."
    """A failure of the whole run, as opposed to one game."""

    def settles(self, schedule: Schedule, day: date) -> bool:
        """Whether this run left nothing of `schedule` to play on `day`."""
        return self.started.date() == day and self.play == list(schedule.play) and self.exit <= Exit.LOST

    def lines(self) -> list[str]:
        return [*map(str, self.games), *filter(None, [self.error])]


def enter(schedule: Schedule) -> None:
    """Take on the environment that the schedule was installed from."""
    path = os.pathsep.join(filter(None, [schedule.environment.get("PATH"), *os.get_exec_path()]))
    # NUMBA_CACHE_DIR was derived from AUTORDLE_HOME when this process started.
    for name in ("AUTORDLE_HOME", "NUMBA_CACHE_DIR"):
        os.environ.pop(name, None)
    os.environ.update({**schedule.environment, "PATH": path})


def last_result() -> RunResult | None:
    try:
        return RunResult.model_validate_json((_folder() / "last.json").read_bytes())
    except (FileNotFoundError, ValidationError):
        return None


def run(schedule: Schedule) -> RunResult | str:
    """Play, or say why not."""
    now = datetime.now().replace(microsecond=0)
    if now + _EARLY < datetime.combine(now, schedule.at):
        # The scheduler is catching up on a run that it missed yesterday.
        return f"Today's puzzles are left until {schedule.at:%H:%M}."
    _folder().mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(_folder() / "run.lock", timeout=0):
            last = last_result()
            is_settled = last is not None and last.settles(schedule, now.date())
            is_elsewhere = any(word.partition("=")[0] in ("--local", "--url") for word in schedule.play)
            # A later run skips stored dailies and only sends unsent messages, so it is harmless. But it would play a
            # practice game, or one at another address, a second time.
            if is_settled and last and (is_elsewhere or any(game.mode == "practice" for game in last.games)):
                return "Today's games have been played."
            result = RunResult(started=now, play=list(schedule.play), log=_folder() / f"{now.date()}.log")
            if not is_settled:
                _save(result)
            _play_into_log(schedule, result)
            if not is_settled:
                _save(result)
            return result
    except Timeout:
        return "An earlier run is still going."


def _folder() -> Path:
    return paths.data_folder() / "logs"


def _save(result: RunResult) -> None:
    draft = _folder() / "last.tmp"
    draft.write_text(result.model_dump_json(), encoding="utf-8")
    draft.replace(_folder() / "last.json")


def _play_into_log(schedule: Schedule, result: RunResult) -> None:
    try:
        with result.log.open("ab", buffering=0) as log:
            log.write(f"--- {result.started} autordle {' '.join(schedule.play)}\n".encode())
            try:
                _play(schedule, result, log)
            except subprocess.TimeoutExpired:
                result.error = f"The run was stopped after {_RUN_SECONDS // 3600} hours; see its log."
            except OSError as error:
                result.error = sentence(error)
            if result.error:
                # Bad input is refused before any game starts, so its message cannot give an answer away.
                failure = result.error if result.exit == Exit.BAD_INPUT else without_guesses(result.error)
                _report(schedule, failure, lambda text: log.write(f"{text}\n".encode()))
            log.write("\n".join([*result.lines(), f"exit code {result.exit}\n"]).encode())
    finally:
        _prune(result.log)


def _play(schedule: Schedule, result: RunResult, log: BinaryIO) -> None:
    python, no_window = sys.executable, 0
    if sys.platform == "win32":
        # Under pythonw, each console program would open a window. Under python they share one hidden window.
        python, no_window = str(Path(python).with_name("python.exe")), subprocess.CREATE_NO_WINDOW
    with tempfile.TemporaryFile() as output:
        child = subprocess.Popen(
            [*schedule.play_command(python), "--json"],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=log,
            cwd=schedule.environment.get("PWD", Path.home()),
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            creationflags=no_window,
        )
        try:
            code = child.wait(_RUN_SECONDS)
        finally:
            child.terminate()
            with suppress(subprocess.TimeoutExpired):
                child.wait(_CLOSING_SECONDS)
            child.kill()
        output.seek(0)
        for line in output:
            with suppress(ValueError, AttributeError):  # A user's own strategy may print.
                game = json.loads(line)
                result.games.append(GameResult(turns=len(game.get("guesses", [])), **game))
    if code not in list(Exit):
        result.error = f"The run was cut short, with exit code {code}; see its log, or try `autordle play --verbose`."
    elif result.games:
        result.exit, result.error = code, None
    else:  # Python itself exits with 1, which here would mean a lost game.
        result.exit = code if code > Exit.LOST else Exit.FAILED
        result.error = result.log.read_text(encoding="utf-8", errors="replace").splitlines()[-1]


def _report(schedule: Schedule, failure: str, note: Callable[[str], Any]) -> None:
    """Send a failure that `play` could not send. It sends each game's result itself, but only if it gets that far."""
    named = next((value for flag, value in pairwise(schedule.play) if flag == "--config"), None)
    try:
        Messenger(load_notify(config_file(named)), note).report_failed_run(failure)
    except InputError as error:
        note(f"No message could be sent: {error}")


def _prune(log: Path) -> None:
    if log.exists() and log.stat().st_size > LOG_BYTES:
        log.write_bytes(log.read_bytes()[-LOG_BYTES:].partition(b"\n")[2])
    others = set(_folder().glob("[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].log")) - {log}
    for old in sorted(others, reverse=True)[LOGS_KEPT - 1 :]:
        with suppress(OSError):  # Windows cannot delete a file that is open in a viewer.
            old.unlink()
    prune_evidence()
