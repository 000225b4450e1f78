"""Carries out one run that a scheduler started, and saves the result that `schedule status` shows.

The run's lock, log and saved result are all optional: if they cannot be written, it still plays and sends its message.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from io import BufferedReader
from pathlib import Path
from typing import Annotated

from filelock import FileLock, Timeout
from pydantic import AfterValidator, BaseModel, ValidationError

from autordle.bot.core.errors import BotError, Exit, exit_code, sentence
from autordle.bot.core.settings import config_file
from autordle.bot.core.text import without_guesses
from autordle.bot.notify.messenger import Messenger
from autordle.bot.schedule.entry import Schedule
from autordle.bot.schedule.run_log import RunLog, last_line, logs_folder, write_stderr
from autordle.configs.loader import load_notify

_RUN_TIMEOUT_SECONDS = 2 * 3600
_WINDOW_TIMEOUT_SECONDS = 20 * 60
"""A game in a window takes about half a minute, so this leaves room for every mode of every game."""
_TERMINATE_TIMEOUT_SECONDS = 15
_READER_TIMEOUT_SECONDS = 5
_CHUNK_BYTES = 65_536
_EARLY_START_TOLERANCE = timedelta(minutes=1)
"""A scheduler may start a run a moment before its time."""


class GameResult(BaseModel):
    """One game's result: the fields of a line of `play --json` that give no answer away."""

    game: str
    mode: str
    won: bool | None = None
    turns: int = 0
    error: Annotated[str, AfterValidator(without_guesses)] | None = None

    def __str__(self) -> str:
        result = self.error or f"{'won in' if self.won else 'lost after'} {self.turns} guesses"
        return f"{self.game} {self.mode}: {result}"


class RunResult(BaseModel):
    """The result of one scheduled run. The latest is saved in last.json."""

    started: datetime
    ended: datetime | None = None
    play: list[str]
    log: Path
    exit: int = Exit.FAILED
    games: list[GameResult] = []
    error: str | None = "The run has not ended, or was cut short."
    """A failure of the whole run, as opposed to one game."""
    no_window: str | None = None
    """Why a run that should have shown a window played headless, as a sentence."""

    def completed(self, schedule: Schedule, day: date) -> bool:
        """Return whether this run played all of `schedule` on `day`, winning or losing but with no failure."""
        return self.started.date() == day and self.play == list(schedule.play) and self.exit <= Exit.LOST

    def covered_until(self, schedule: Schedule, now: datetime) -> datetime:
        """Return the time up to which this run accounts for the scheduled starts, so that none counts as missed.

        That is the end of its day if it played everything, `now` if it may still be running, and otherwise the time at
        which it ended.
        """
        if self.completed(schedule, self.started.date()):
            return datetime.combine(self.started, time.max)
        may_be_running = not self.ended and now - self.started < timedelta(seconds=_RUN_TIMEOUT_SECONDS)
        return now if may_be_running else max(self.started + _EARLY_START_TOLERANCE, self.ended or self.started)

    def lines(self) -> list[str]:
        """Return the run's summary: a line for each game, and one each for a missing window and a failed run."""
        return [*map(str, self.games), *filter(None, [self.no_window, self.error])]


def last_result() -> RunResult | None:
    """Return the saved result of the latest run, or `None` if there is none or it cannot be read."""
    try:
        return RunResult.model_validate_json(_result_file().read_bytes())
    except (OSError, ValidationError):
        return None


def run(schedule: Schedule) -> RunResult | str:
    """Play the scheduled games and return the result, or return a sentence on why this start was skipped.

    Once a run has played all of a day's games, later starts on that day do not replace its saved result.
    """
    now = datetime.now().replace(microsecond=0)
    log = RunLog(now.date())
    _close_orphans(log)
    with ExitStack() as cleanup:
        try:
            logs_folder().mkdir(parents=True, exist_ok=True)
            cleanup.enter_context(FileLock(logs_folder() / "run.lock", timeout=0))
        except Timeout:
            return "An earlier run is still going."
        except (OSError, NotImplementedError) as error:  # The profile's own lock still prevents overlapping runs.
            log.write_line(f"Going on without a lock: {sentence(error)}")
        cleanup.callback(_prune_logs_and_evidence, log)
        last = last_result()
        completed_run = last if last and last.completed(schedule, now.date()) else None
        if reason := _reason_to_skip(schedule, completed_run, now):
            _send_messages(schedule, None, log)
            return reason
        result = RunResult(started=now, play=list(schedule.play), log=log.path)
        was_start_saved = not completed_run and _save(result)
        # Only the day's first run shows a window, so that retries do not interrupt the user all day.
        is_first = not (last and last.started.date() == now.date() and last.play == result.play)
        _play_and_report(schedule, result, log, with_window=schedule.visible and is_first)
        if not completed_run and not _save(result) and was_start_saved:
            with suppress(OSError):
                _result_file().unlink()  # The saved result would wrongly say that the run has not ended.
        return result


def _reason_to_skip(schedule: Schedule, completed_run: RunResult | None, now: datetime) -> str | None:
    """Return why this start should play nothing, or `None` if it should play.

    `completed_run` is the run that has already played all of today's games, if there is one.
    """
    if now + _EARLY_START_TOLERANCE < datetime.combine(now, schedule.at):
        # The scheduler is catching up on a run that it missed yesterday.
        return f"Today's puzzles are left until {schedule.at:%H:%M}."
    if completed_run and schedule.deals_new_games:
        return "Today's games have been played."
    return None


def _result_file() -> Path:
    return logs_folder() / "last.json"


def _save(result: RunResult) -> bool:
    """Save `result` atomically as the latest run's, and return whether that worked."""
    draft = _result_file().with_suffix(".tmp")
    try:
        draft.write_text(result.model_dump_json(), encoding="utf-8")
        draft.replace(_result_file())
    except OSError as error:
        write_stderr(f"The run's record is not kept: {sentence(error)}")
        return False
    return True


def _play_and_report(schedule: Schedule, result: RunResult, log: RunLog, *, with_window: bool) -> None:
    """Play the games, fill in `result`, log it, and send a message if the run as a whole failed."""
    log.write_line(f"--- {result.started} autordle {' '.join(schedule.play)}")
    try:
        if not (with_window and _play_in_window(schedule, result, log)):
            spent = (datetime.now().replace(microsecond=0) - result.started).total_seconds()
            _play(schedule.headless(), result, log, _RUN_TIMEOUT_SECONDS - spent)
    except subprocess.TimeoutExpired:
        result.error = f"The run was stopped after {_RUN_TIMEOUT_SECONDS // 3600} hours; see its log."
    except Exception as error:
        result.exit, result.error = exit_code(error), sentence(error)
    if result.error:
        # Bad input is refused before any game starts, so its message cannot give an answer away.
        is_safe = result.exit == Exit.BAD_INPUT and not result.games
        _send_messages(schedule, result.error if is_safe else without_guesses(result.error), log)
    result.ended = datetime.now().replace(microsecond=0)
    log.write_line("\n".join([*result.lines(), f"exit code {result.exit}"]))


def _play_in_window(schedule: Schedule, result: RunResult, log: RunLog) -> bool:
    """Play in a window if the desktop allows one, and return whether that leaves nothing for a headless run to do.

    Dailies are always followed by a headless run. It plays what is left and sends the message, so a window that
    fails neither loses a game nor is reported as a failure.
    """
    from autordle.bot.schedule import desktop  # A run must be able to report that the browser's packages are missing.

    if obstacle := desktop.obstacle():
        result.no_window = f"The games were played headless, as {obstacle}."
        return False
    flags = ["--no-keep-open", *([] if schedule.deals_new_games else ["--send-later"])]
    try:
        _play(replace(schedule, play=[*schedule.play, *flags]), result, log, _WINDOW_TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        log.write_line(f"The window was closed after {_WINDOW_TIMEOUT_SECONDS // 60} minutes.")
    if schedule.deals_new_games and any(game.error is None for game in result.games):
        return True  # A headless run would play the finished games again.
    if result.exit > Exit.LOST:
        result.no_window = "The run in a window did not finish, so the rest was played headless; the log says why."
    result.games, result.exit = [], Exit.FAILED
    return False


def _play(schedule: Schedule, result: RunResult, log: RunLog, seconds: float) -> None:
    """Run `autordle play` as a subprocess, and fill in `result` from its output.

    The output comes through pipes, which work even on a full disk.
    """
    python, no_window = sys.executable, 0
    if sys.platform == "win32":
        # Under pythonw, each console program would open a window. Under python they share one hidden window.
        python, no_window = str(Path(python).with_name("python.exe")), subprocess.CREATE_NO_WINDOW
    stdout, stderr_tail = bytearray(), bytearray()

    def on_stderr(data: bytes) -> None:
        stderr_tail[:] = (stderr_tail + data)[-_CHUNK_BYTES:]
        log.write(data)

    child = subprocess.Popen(
        [*schedule.play_command(python), "--json"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=_working_folder(schedule, log),
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        creationflags=no_window,
    )
    with _reading_in_background(child.stdout, stdout.extend), _reading_in_background(child.stderr, on_stderr):
        try:
            code = child.wait(seconds)
        finally:
            child.terminate()
            with suppress(subprocess.TimeoutExpired):
                child.wait(_TERMINATE_TIMEOUT_SECONDS)
            child.kill()
    for line in stdout.splitlines():
        with suppress(ValueError, AttributeError, TypeError):  # A user's own strategy may print.
            game = json.loads(line)
            result.games.append(GameResult(turns=len(game.get("guesses", [])), **game))
    result.exit, result.error = _exit_code_and_error(
        code, result.games, last_line(stderr_tail.decode(errors="replace"))
    )


def _exit_code_and_error(code: int, games: list[GameResult], last_error: str) -> tuple[int, str | None]:
    """Return the run's exit code, and an error message if the games' results do not explain that code.

    `code` is the subprocess's exit code, and `last_error` is the last line of its error output.
    """
    if code not in list(Exit):
        advice = "see its log, or try `autordle play --verbose`"
        return Exit.FAILED, f"The run was cut short, with exit code {code}; {advice}."
    if any(game.error for game in games) or (games and code == any(not game.won for game in games)):
        return code, None
    # Python itself exits with 1, which here would mean a lost game.
    failure = last_error or f"The run ended with exit code {code} and gave no reason; try `autordle play --verbose`."
    return code if code > Exit.LOST else Exit.FAILED, failure


@contextmanager
def _reading_in_background(pipe: object, on_data: Callable[[bytes], None]) -> Iterator[None]:
    """Pass each chunk from `pipe` to `on_data`, on a background thread, while the block runs.

    The final wait for that thread has a timeout, since a process that outlives the run may keep the pipe open.
    """

    def read(stream: BufferedReader) -> None:
        with stream:
            while data := stream.read1(_CHUNK_BYTES):
                on_data(data)

    reader = threading.Thread(target=read, args=[pipe], daemon=True)
    reader.start()
    try:
        yield
    finally:
        reader.join(_READER_TIMEOUT_SECONDS)


def _working_folder(schedule: Schedule, log: RunLog) -> Path | None:
    """Return the folder to play in: the one that the schedule records, or else the home folder if it exists.

    Raise `BotError` if the recorded folder is gone and the schedule's relative paths depend on it.
    """
    if (wanted := schedule.environment.get("PWD")) and Path(wanted).is_dir():
        return Path(wanted)
    if wanted:
        from autordle.bot.schedule.preparing import needs_working_folder

        cause = f"The folder {wanted}, in which the schedule was installed, is gone"
        if needs_working_folder(schedule):
            raise BotError(cause, fix="put it back, or run `autordle schedule install` again")
        log.write_line(f"{cause}, so the run uses the home folder.")
    return Path.home() if Path.home().is_dir() else None


def _send_messages(schedule: Schedule, failure: str | None, log: RunLog) -> None:
    """Send the unsent messages, and any `failure` that `play` could not report because it did not get that far."""
    try:
        messenger = Messenger(load_notify(config_file(schedule.option("--config"))), log.write_line)
        if failure:
            messenger.report_failed_run(failure)
        else:
            messenger.send()
    except Exception as error:
        log.write_line(f"No message could be sent: {sentence(error)}")


# The two functions below import lazily, since a run must be able to report that the browser's packages are missing.


def _close_orphans(log: RunLog) -> None:
    """End any browser that a killed run left behind. A failure here is only logged."""
    try:
        from autordle.bot.browser.orphans import close_orphans

        close_orphans(log.write_line)
    except Exception as error:
        log.write_line(f"Cannot look for a browser that was left behind: {sentence(error)}")


def _prune_logs_and_evidence(log: RunLog) -> None:
    with suppress(OSError, ImportError):
        log.prune()
        from autordle.bot.page.evidence import prune_evidence

        prune_evidence()
