"""One run that a scheduler started, and the result that `schedule status` shows.

Its lock, log and record are all optional: without them it still plays, and still sends its message.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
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
from autordle.bot.schedule.run_log import RunLog, complain, last_line, logs_folder
from autordle.configs.loader import load_notify

_RUN_SECONDS = 2 * 3600
_CLOSING_SECONDS = 15
_READING_SECONDS = 5
_CHUNK_BYTES = 65_536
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
    ended: datetime | None = None
    play: list[str]
    log: Path
    exit: int = Exit.FAILED
    games: list[GameResult] = []
    error: str | None = "The run has not ended, or was cut short."
    """A failure of the whole run, as opposed to one game."""

    def settles(self, schedule: Schedule, day: date) -> bool:
        """Whether this run left nothing of `schedule` to play on `day`."""
        return self.started.date() == day and self.play == list(schedule.play) and self.exit <= Exit.LOST

    def covers_until(self, schedule: Schedule, now: datetime) -> datetime:
        """The time up to which this run made other starts needless."""
        if self.settles(schedule, self.started.date()):
            return datetime.combine(self.started, time.max)
        may_be_going = not self.ended and now - self.started < timedelta(seconds=_RUN_SECONDS)
        return now if may_be_going else max(self.started + _EARLY, self.ended or self.started)

    def lines(self) -> list[str]:
        return [*map(str, self.games), *filter(None, [self.error])]


def last_result() -> RunResult | None:
    try:
        return RunResult.model_validate_json(_record().read_bytes())
    except (OSError, ValidationError):
        return None


def run(schedule: Schedule) -> RunResult | str:
    """Play, or say why not."""
    now = datetime.now().replace(microsecond=0)
    log = RunLog(now.date())
    _reclaim(log)
    with ExitStack() as ending:
        try:
            logs_folder().mkdir(parents=True, exist_ok=True)
            ending.enter_context(FileLock(logs_folder() / "run.lock", timeout=0))
        except Timeout:
            return "An earlier run is still going."
        except (OSError, NotImplementedError) as error:  # The profile's own lock still keeps two runs apart.
            log.note(f"Going on without a lock: {sentence(error)}")
        ending.callback(_prune, log)
        last = last_result()
        settled = last if last and last.settles(schedule, now.date()) else None
        if reason := _reason_to_rest(schedule, settled, now):
            _send(schedule, None, log)
            return reason
        result = RunResult(started=now, play=list(schedule.play), log=log.path)
        is_recorded = not settled and _save(result)
        _play_and_report(schedule, result, log)
        if not settled and not _save(result) and is_recorded:
            with suppress(OSError):
                _record().unlink()  # It says that the run has not ended.
        return result


def _reason_to_rest(schedule: Schedule, settled: RunResult | None, now: datetime) -> str | None:
    if now + _EARLY < datetime.combine(now, schedule.at):
        # The scheduler is catching up on a run that it missed yesterday.
        return f"Today's puzzles are left until {schedule.at:%H:%M}."
    is_elsewhere = any(word.partition("=")[0] in ("--local", "--url") for word in schedule.play)
    # A later run skips stored dailies and only sends unsent messages, so it is harmless. But it would play a practice
    # game, or one at another address, a second time.
    if settled and (is_elsewhere or any(game.mode == "practice" for game in settled.games)):
        return "Today's games have been played."
    return None


def _record() -> Path:
    return logs_folder() / "last.json"


def _save(result: RunResult) -> bool:
    draft = _record().with_suffix(".tmp")
    try:
        draft.write_text(result.model_dump_json(), encoding="utf-8")
        draft.replace(_record())
    except OSError as error:
        complain(f"The run's record is not kept: {sentence(error)}")
        return False
    return True


def _play_and_report(schedule: Schedule, result: RunResult, log: RunLog) -> None:
    log.note(f"--- {result.started} autordle {' '.join(schedule.play)}")
    try:
        _play(schedule, result, log)
    except subprocess.TimeoutExpired:
        result.error = f"The run was stopped after {_RUN_SECONDS // 3600} hours; see its log."
    except Exception as error:
        result.exit, result.error = exit_code(error), sentence(error)
    if result.error:
        # Bad input is refused before any game starts, so its message cannot give an answer away.
        is_safe = result.exit == Exit.BAD_INPUT and not result.games
        _send(schedule, result.error if is_safe else without_guesses(result.error), log)
    result.ended = datetime.now().replace(microsecond=0)
    log.note("\n".join([*result.lines(), f"exit code {result.exit}"]))


def _play(schedule: Schedule, result: RunResult, log: RunLog) -> None:
    """Run `play`, and fill in `result`. Its output comes through pipes, which need no room on a disk."""
    python, no_window = sys.executable, 0
    if sys.platform == "win32":
        # Under pythonw, each console program would open a window. Under python they share one hidden window.
        python, no_window = str(Path(python).with_name("python.exe")), subprocess.CREATE_NO_WINDOW
    printed, said = bytearray(), bytearray()

    def hear(data: bytes) -> None:
        said[:] = (said + data)[-_CHUNK_BYTES:]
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
    with _reading(child.stdout, printed.extend), _reading(child.stderr, hear):
        try:
            code = child.wait(_RUN_SECONDS)
        finally:
            child.terminate()
            with suppress(subprocess.TimeoutExpired):
                child.wait(_CLOSING_SECONDS)
            child.kill()
    for line in printed.splitlines():
        with suppress(ValueError, AttributeError, TypeError):  # A user's own strategy may print.
            game = json.loads(line)
            result.games.append(GameResult(turns=len(game.get("guesses", [])), **game))
    result.exit, result.error = _ending(code, result.games, last_line(said.decode(errors="replace")))


def _ending(code: int, games: list[GameResult], said: str) -> tuple[int, str | None]:
    """The run's exit code, and its failure if the games do not account for that code."""
    if code not in list(Exit):
        advice = "see its log, or try `autordle play --verbose`"
        return Exit.FAILED, f"The run was cut short, with exit code {code}; {advice}."
    if any(game.error for game in games) or (games and code == any(not game.won for game in games)):
        return code, None
    # Python itself exits with 1, which here would mean a lost game.
    failure = said or f"The run ended with exit code {code} and gave no reason; try `autordle play --verbose`."
    return code if code > Exit.LOST else Exit.FAILED, failure


@contextmanager
def _reading(pipe: object, hear: Callable[[bytes], None]) -> Iterator[None]:
    """Pass on what comes through `pipe`. A process that outlives the run may hold it open, so the wait is limited."""

    def read(stream: BufferedReader) -> None:
        with stream:
            while data := stream.read1(_CHUNK_BYTES):
                hear(data)

    reader = threading.Thread(target=read, args=[pipe], daemon=True)
    reader.start()
    try:
        yield
    finally:
        reader.join(_READING_SECONDS)


def _working_folder(schedule: Schedule, log: RunLog) -> Path | None:
    if (wanted := schedule.environment.get("PWD")) and Path(wanted).is_dir():
        return Path(wanted)
    if wanted:
        from autordle.bot.schedule.preparing import needs_working_folder

        gone = f"The folder {wanted}, in which the schedule was installed, is gone"
        if needs_working_folder(schedule):
            raise BotError(gone, fix="put it back, or run `autordle schedule install` again")
        log.note(f"{gone}, so the run uses the home folder.")
    return Path.home() if Path.home().is_dir() else None


def _send(schedule: Schedule, failure: str | None, log: RunLog) -> None:
    """Send what is unsent, and any failure that `play` could not send because it did not get that far."""
    try:
        messenger = Messenger(load_notify(config_file(schedule.option("--config"))), log.note)
        if failure:
            messenger.report_failed_run(failure)
        else:
            messenger.send()
    except Exception as error:
        log.note(f"No message could be sent: {sentence(error)}")


# These two import late, as a run must be able to report that the browser's packages are gone.


def _reclaim(log: RunLog) -> None:
    try:
        from autordle.bot.browser.orphans import reclaim_orphans

        reclaim_orphans(log.note)
    except Exception as error:
        log.note(f"Cannot look for a browser that was left behind: {sentence(error)}")


def _prune(log: RunLog) -> None:
    with suppress(OSError, ImportError):
        log.prune()
        from autordle.bot.page.evidence import prune_evidence

        prune_evidence()
