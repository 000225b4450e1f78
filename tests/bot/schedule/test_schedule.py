"""The daily run. The schedulers' tools are stood in for, so no test touches this machine's own entries."""

import json
import os
import plistlib
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import datetime, time
from pathlib import Path
from xml.etree import ElementTree

import pytest
import time_machine
from filelock import FileLock
from rig import autordle

from autordle.bot.browser import orphans
from autordle.bot.notify.messenger import Messenger
from autordle.bot.page import evidence
from autordle.bot.schedule import desktop, health, places, scheduled_run, schedulers, systemd
from autordle.bot.schedule.entry import DESKTOP_VARIABLES, Schedule

posix = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell and user")
AWKWARD = ["Zoë B", "100% $HOME ${x} %h", "it's", 'a "b" & c; `d` #e <f>', "back\\slash\\\\%\\", "%%$$"]
THEIRS = b"MAILTO=zo\xeb\r\n\n# autordle-daily is below\n0 6 * * * autordle play | tr -d '\\r'  \n\n"
POSIX = pytest.mark.skipif(os.name == "nt", reason="Windows has no cron, and cannot decode this crontab")
WON = {"game": "wordle", "mode": "daily", "won": True, "guesses": ["salet", "metal"]}
FAILED = {"game": "quordle", "mode": "daily", "error": "The site is down.", "exit": 3}


class System:
    def __init__(self):
        self.tools, self.refused, self.calls = {"crontab"}, set(), []
        self.crontab = self.task = None

    def run(self, command, input, **_):
        self.calls.append(" ".join(command))
        code, out, err = 0, b"", b""
        match command:
            case _ if self.refused & set(command):
                code, err = 1, b"Permission denied\n"
            case "crontab", "-l" if self.crontab is None:
                code, err = 1, b"no crontab for zoe"
            case "crontab", "-l":
                out = self.crontab.replace(b"\r", rb"\r")  # as Debian's does
            case "crontab", "-e":
                out = self.crontab
            case "crontab", action:
                self.crontab = None if action == "-r" else input
            case "schtasks", "/Create", *_, file:
                self.task = Path(file).read_text("utf-16")
            case "schtasks", "/Query", *_:
                code, out = (1, b"") if self.task is None else (0, self.task.encode("cp850", "replace"))
            case "schtasks", "/Delete", *_:
                self.task = None
        return subprocess.CompletedProcess(command, code, out, err)


@pytest.fixture(autouse=True)
def system(monkeypatch, home, quick_solver):
    system, run = System(), subprocess.run
    tools = ("crontab", "systemctl", "launchctl", "schtasks")
    monkeypatch.setattr(subprocess, "run", lambda call, **how: (system.run if call[0] in tools else run)(call, **how))
    monkeypatch.setattr(shutil, "which", lambda name, **_: name if name in system.tools else None)
    monkeypatch.setattr(schedulers, "_NATIVE", ["systemd", "cron"])
    monkeypatch.setattr(schedulers.Cron, "fault", lambda _: None)
    monkeypatch.setattr(systemd, "_units_folder", lambda: home / "units")
    monkeypatch.setattr(Path, "home", lambda: home)
    return system


@pytest.fixture
def play(monkeypatch):
    """Sets what the scheduled `play` prints and exits with."""

    def will(*games, code=0, says="", before=""):
        lines = "\n".join(map(json.dumps, games))
        program = f"import sys, os, time; {before}\nprint({lines!r}); sys.stderr.write({says!r}); sys.exit({code})"
        monkeypatch.setattr(Schedule, "play_command", lambda _, python: [python, "-Sc", program])

    return will


def schedule(*arguments, **how):
    return autordle("schedule", *arguments, **how)


def at(moment):
    return time_machine.travel(datetime.fromisoformat(f"2026-03-{moment}").timestamp(), tick=True)


def fire():
    """Start the installed entry as its scheduler would, with no AUTORDLE_HOME."""
    [(_, command)] = schedulers.entries(print)
    return autordle(*command[command.index("schedule") :], env={"AUTORDLE_HOME": ""})


@POSIX
@pytest.mark.parametrize("before", [None, b"", THEIRS, b"0 6 * * * no final newline"])
def test_a_crontab_gains_one_line_and_is_left_as_it_was(system, before):
    system.crontab = before
    assert schedule("install").code == schedule("install", "wordle", "--at", "6:30pm").code == 0
    ours, _, others = system.crontab.partition(b"\n")
    assert ours.startswith(b"30 18,19,21 * * * ")
    assert others == (before or b"")
    assert "removed from cron" in schedule("remove").out
    assert system.crontab == before
    assert schedule("remove").out == schedule("status").out == "No daily run is installed.\n"


@POSIX
def test_lines_added_later_outlive_ours(system):
    schedule("install")
    system.crontab = THEIRS + b"#" + system.crontab + THEIRS
    schedule("remove")
    assert system.crontab == THEIRS * 2


@pytest.mark.parametrize("command", ["install", "remove", "status"])
def test_an_unreadable_crontab_is_not_written(system, command):
    system.crontab, system.refused = THEIRS, {"-l"}
    schedule(command).fails(3, "crontab -l", "Permission denied")
    assert system.crontab == THEIRS


@POSIX
def test_one_entry_across_systemd_and_cron(system, home):
    system.crontab = THEIRS
    schedule("install")
    system.tools.add("systemctl")
    theirs = home / "units" / "autordle.timer"
    theirs.parent.mkdir()
    theirs.touch()
    system.refused = {"enable"}
    schedule("install").fails(3, "Permission denied")
    assert schedule("status", "--json").json["scheduler"] == "cron"
    assert [*theirs.parent.iterdir()] == [theirs]
    system.refused = set()
    assert "Installed in systemd" in schedule("install").out
    assert system.crontab == THEIRS
    assert "systemctl --user restart autordle-daily.timer" in system.calls
    assert "Persistent=true" in (home / "units" / "autordle-daily.timer").read_text()
    system.refused = {"show-environment"}
    assert "not active" in schedule("status", "--json").json["problem"]
    assert "Installed in cron" in schedule("install").out
    assert [*theirs.parent.iterdir()] == [theirs]


def test_no_scheduler(system):
    system.tools = set()
    schedule("install").fails(3, "cron scheduler is not installed")
    assert "* * *" in schedule("install", "--print").out


@pytest.mark.parametrize(
    ("name", "tool"),
    [
        ("cron", "crontab"),
        ("systemd", "systemctl"),
        pytest.param("launchd", "launchctl", marks=posix),
        ("windows", "schtasks"),
    ],
)
def test_every_scheduler_gives_back_what_it_was_given(system, monkeypatch, name, tool):
    system.tools, scheduler = {tool}, schedulers.SCHEDULERS[name]
    monkeypatch.setattr(schedulers, "_NATIVE", [name])
    assert schedule("install", "--print").out
    assert scheduler.installed() is None
    wanted = Schedule("/a b/é/python", time(7, 15), {"AUTORDLE_HOME": AWKWARD[1]}, ["play", *AWKWARD])
    scheduler.install(wanted)
    assert Schedule.from_command(scheduler.installed()) == wanted
    assert "/a b/é/python is gone" in schedule("status").out
    assert schedule("remove").code == 0
    assert scheduler.installed() is None


@posix
@pytest.mark.parametrize("unescaped", [r"%", r"%\\"], ids=["cronie", "debian"])
def test_a_cron_line_survives_cron_and_the_shell(tmp_path, unescaped):
    program = tmp_path / " ".join(AWKWARD)
    program.write_text("#!/bin/sh\nprintf '%s\\n' \"$@\" >&2")
    program.chmod(0o755)
    wanted = Schedule(str(program), time(7), {}, ["play", *AWKWARD])
    line = schedulers.Cron().entry(wanted).split(" ", 5)[5]
    assert "%" not in re.sub(r"\\.", "", line)
    shell = subprocess.run(["/bin/sh", "-c", re.sub(rf"\\([{unescaped}])", r"\1", line)], capture_output=True)
    assert shell.stderr.decode().splitlines() == wanted.command()[1:]


def test_systemd_is_given_no_specifier_or_variable():
    entry = schedulers.Systemd().entry(Schedule('/%h/$x/"é\\', time(7), {}, ["play", ";"]))
    assert r' autordle "/%%h/$$x/\"é\\" -P ' in entry
    assert ' play ";"\n' in entry


def test_the_windows_task_has_no_console_and_runs_on_battery_and_late():
    wanted = Schedule(r"C:\Zoë & co\python.exe", time(22, 5), {"AUTORDLE_HOME": "D:\\50% off\\"}, ["play"])
    task = ElementTree.fromstring(schedulers.TaskScheduler().entry(wanted))
    assert task.findtext(".//{*}Command") == r'"C:\Zoë & co\pythonw.exe"'
    assert task.findtext(".//{*}Arguments").endswith(r'22:05 "AUTORDLE_HOME=D:\50% off\\" play')
    settings = ["DisallowStartIfOnBatteries", "StopIfGoingOnBatteries", "StartWhenAvailable"]
    assert [task.findtext(f".//{{*}}{name}") for name in settings] == ["false", "false", "true"]
    assert [start.text[10:] for start in task.findall(".//{*}StartBoundary")] == ["T22:05:00", "T23:05:00"]


def test_the_launch_agent_tries_again_even_in_the_last_hour():
    agent = plistlib.loads(schedule("install", "--at", "23:30", "--scheduler", "launchd", "--print").out.encode())
    assert agent["StartCalendarInterval"] == [{"Hour": 23, "Minute": 30}, {"Hour": 23, "Minute": 45}]
    assert agent["ProgramArguments"][0] == sys.executable
    assert agent["RunAtLoad"] is True


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--at", "24:00"], "not a time of day"),
        (["wordel"], "wordel"),
        (["wordle", "--mode", "rescue"], "rescue"),
        (["quordle", "--hard"], "hard mode"),
        (["--opener", "zzzzz"], "zzzzz"),
        (["--browser", "lynx"], "lynx"),
        (["--config", "missing.yaml"], "missing.yaml"),
        (["--scheduler", "at"], "choose from"),
        (["--scheduler", "windows"], "no windows scheduler"),
        (["--profile", "a\n* * * * * b"], "no scheduler takes"),
        (["--profile", "long/" * 200], "990 bytes"),
        (["--profile", "%Path%", "--scheduler", "windows", "--print"], "%Path%"),
    ],
)
def test_what_could_never_run_is_refused_at_once(system, arguments, cause):
    schedule("install", *arguments).fails(2, cause)
    assert system.crontab is None


def test_paths_and_options_reach_the_run(system, home, monkeypatch):
    monkeypatch.chdir(home)
    Path("my.yaml").write_text("solver: {strategy: weighted}")
    schedule("install", "wordle", "--config", "my.yaml", "--profile", "p", "--no-hard")
    paths = ["--profile", str(Path.cwd() / "p"), "--config", str(Path.cwd() / "my.yaml")]
    wanted = ["play", "wordle", "--mode", "daily", "--no-hard", *paths, "--headless", "--unattended"]
    assert schedule("status", "--json").json["play"] == wanted
    assert b"PWD=" not in system.crontab
    Path("my.yaml").write_text("browser: {profile: relative}")
    schedule("install", "wordle", "--config", "my.yaml", "--strategy", "weighted")
    assert Schedule.from_command(schedulers.Cron().installed()).environment["PWD"] == str(Path.cwd())


def test_a_day_with_a_failure_and_its_retry(play, home):
    def status():
        return schedule("status", "--json", env={"AUTORDLE_HOME": str(home / "other")}).json

    schedule("install")
    play(WON, FAILED, code=3)
    with at("01 06:00"):
        assert fire().out == "Today's puzzles are left until 07:15.\n"
        assert status()["next_run"][8:16] == "01T07:15"
        assert status()["last_run"] is None
    with at("01 07:15"):
        assert fire().code == 3
        assert status()["next_run"][8:16] == "01T08:15"
        assert status()["last_run"]["exit"] == 3
        assert "wordle daily: won in 2 guesses\n  quordle daily: The site is down." in schedule("status").out
    play(WON, WON | {"game": "quordle", "won": False}, code=1)
    for hour in ("08", "10"):
        with at(f"01 {hour}:15"):
            assert fire().code == 1
            assert status()["next_run"][8:16] == "02T07:15"
            assert status()["last_run"]["exit"] == 1
            assert "Last run: 2026-03-01 08:15" in schedule("status").out
    log = (home / "logs" / "2026-03-01.log").read_text()
    assert log.count("--- 2026-03-01") == 3
    assert "metal" not in log


def test_practice_is_played_once_a_day_and_runs_do_not_overlap(play, home):
    schedule("install", "--mode", "practice", "--at", "0")
    play(WON | {"mode": "practice"})
    with at("01 12:00"):
        assert ["won in" in fire().out for _ in range(2)] == [True, False]
    with at("02 12:00"):
        with FileLock(home / "logs" / "run.lock"):
            assert "still going" in fire().out
        assert "won in" in fire().out


@pytest.mark.parametrize(
    ("ending", "code", "cause"),
    [
        ({"code": 2, "says": "The config is wrong.\n"}, 2, "The config is wrong."),
        ({"code": 1, "before": "import missing"}, 3, "No module named 'missing'"),
        ({"code": 143}, 3, "cut short"),
        ({"before": "time.sleep(60)"}, 3, "was stopped"),
    ],
)
def test_a_run_with_no_game_is_a_failure(play, monkeypatch, ending, code, cause):
    monkeypatch.setattr(scheduled_run, "_RUN_TIMEOUT_SECONDS", 0.1 if cause == "was stopped" else 60)
    schedule("install", "--at", "0")
    play(**ending)
    assert fire().code == code
    assert cause in schedule("status").out


def test_logs_are_bounded(play, home):
    (logs := home / "logs").mkdir()
    for name in ["notes.log", *(f"2025-{month:02}-{day}.log" for month in (1, 3) for day in range(10, 30))]:
        (logs / name).touch()
    schedule("install")
    play(WON, before="sys.stderr.write('noise\\n' * 300_000)")
    with at("01 08:00"):
        fire()
    kept = sorted(logs.glob("20*.log"))
    assert len(kept) == 30
    assert kept[0].name == "2025-01-21.log"
    assert (logs / "notes.log").exists()
    assert kept[-1].stat().st_size <= 1_000_000
    assert kept[-1].read_text().endswith("exit code 0\n")


def test_only_our_old_evidence_is_pruned(home):
    ours = [f"20260301-0000{second:02}-wordle-abcd_123" for second in range(35)]
    theirs = ["20200101-000000-wordle-abcd_123 keep", "mine"]
    for name in [*ours, *theirs]:
        (home / "evidence" / name).mkdir(parents=True)
        (home / "evidence" / name / "reading.json").touch()
    (home / "evidence" / (lookalike := "20200101-000000-wordle-holidays")).mkdir()
    for day, left in ((datetime(2026, 3, 30), ours[5:]), (datetime(2026, 4, 3), [])):
        with time_machine.travel(day):
            evidence.prune_evidence()
        assert {folder.name for folder in (home / "evidence").iterdir()} == {*left, *theirs, lookalike}


def test_a_real_run_with_no_streams_as_under_pythonw(home):
    schedule("install", "--at", "0")
    (home / "config.yaml").write_text("nonsense: 1")
    [(_, command)] = schedulers.entries(print)
    program = "import sys; sys.stdin = sys.stdout = sys.stderr = None; from autordle.bot.cli.app import main; main()"
    bare = {name: value for name, value in os.environ.items() if name != "AUTORDLE_HOME"}
    assert subprocess.run([sys.executable, "-c", program, *command[4:]], env=bare).returncode == 2
    assert "nonsense is not a known key" in schedule("status", "--json").json["last_run"]["error"]


@pytest.fixture
def sent(monkeypatch):
    """Each failure that a run reports itself, and None each time that it only sends what is unsent."""
    sent = []
    monkeypatch.setattr(Messenger, "report_failed_run", lambda _, text: sent.append(text))
    monkeypatch.setattr(Messenger, "send", lambda _: sent.append(None))
    return sent


def problem(moment):
    with at(moment):
        return schedule("status", "--json").json["problem"]


@pytest.mark.parametrize("name", ["", "run.lock", "2026-03-01.log", "last.json", "last.tmp", "full"])
def test_a_run_that_cannot_write_still_plays_and_tells_only_the_truth(play, sent, home, name):
    schedule("install")
    if not name:
        (home / "logs").touch()
    elif name != "full":
        (home / "logs" / name).mkdir(parents=True)
    elif Path("/dev/full").exists():
        (home / "logs").mkdir()
        for file in ("2026-03-01.log", "last.tmp"):
            (home / "logs" / file).symlink_to("/dev/full")
    with at("01 07:15"):
        play(WON, says="A notice.\n")
        assert fire().out == "wordle daily: won in 2 guesses\n"
        assert sent == []
        play(code=2, says="A notice.\nThe config is wrong.\n\n")
        assert fire().code == 2
        assert sent == ["The config is wrong."]


@pytest.mark.parametrize(
    ("games", "code", "failures"),
    [([FAILED | {"error": "The profile is in use."}], 3, []), ([WON], 3, ["It broke."]), ([WON], 1, ["It broke."])],
)
def test_only_a_failure_that_no_game_accounts_for_is_the_runs(play, sent, games, code, failures):
    schedule("install", "--at", "0")
    play(*games, code=code, says="It broke.\n")
    assert fire().code == 3
    assert sent == failures


@pytest.mark.parametrize(("profile", "code"), [("null", 0), ("relative", 3)])
def test_a_folder_that_is_gone_stops_only_a_run_that_needs_it(play, sent, home, profile, code):
    (home / "config.yaml").write_text(f"browser: {{profile: {profile}}}")
    play(WON)
    result = scheduled_run.run(Schedule(sys.executable, time(0), {"PWD": str(home / "gone")}, ["play"]))
    assert result.exit == code
    assert ["was installed, is gone" in text for text in sent] == ([True] if code else [])


def test_a_start_with_nothing_to_play_reclaims_and_sends(play, sent, monkeypatch):
    reclaimed = []
    monkeypatch.setattr(orphans, "close_orphans", reclaimed.append)
    schedule("install", "--local")
    play(WON)
    for moment in ("06:00", "07:15", "08:15"):
        with at(f"01 {moment}"):
            fire()
    assert len(reclaimed) == 3
    assert sent == [None, None]


def test_a_run_reports_that_its_packages_are_gone(home):
    (broken := home / "broken").mkdir()
    for name in ("typer", "rich", "selenium", "psutil"):
        (broken / f"{name}.py").write_text(f"raise ImportError('{name} is gone')")
    command = Schedule(sys.executable, time(0), {"AUTORDLE_HOME": str(home)}, ["play"]).command()
    assert subprocess.run(command, env=os.environ | {"PYTHONPATH": str(broken)}).returncode == 3
    assert re.fullmatch(r"ImportError: \w+ is gone", scheduled_run.last_result().error)


def test_a_start_with_no_record_is_a_problem_until_one_makes_up_for_it(play, home):
    with at("01 07:30"):
        schedule("install")
    assert problem("01 08:20") is None
    assert "due at 2026-03-01 08:15 left no record. The computer may" in problem("01 08:30")
    (errors := home / "scheduler-errors.log").write_text("noise\n" * 20_000 + "No module named autordle\n")
    assert problem("01 10:16").endswith("ends with: No module named autordle")
    assert errors.stat().st_size <= 64_000
    with at("01 10:16"):
        assert "Next run: 2026-03-01 13:15\nProblem: The start" in schedule("status").out
        play(FAILED, code=3)
        fire()
    assert problem("01 13:20") is None
    assert "03-01 13:15" in problem("01 13:30")
    with at("01 16:15"):
        play(WON)
        fire()
    assert problem("02 07:20") is None
    assert "03-02 07:15" in problem("02 07:30")


@pytest.mark.parametrize("tool", ["crontab", "systemctl"])
def test_an_entry_with_no_date_can_miss_a_start(system, tool):
    system.tools = {tool}
    schedulers.choose(None).install(Schedule(sys.executable, time(7, 15), {}, ["play"]))
    now = datetime.now().timestamp()
    for days, is_missed in ((-3650, False), (2, True)):
        with time_machine.travel(now + days * 86_400):
            assert ("left no record" in schedule("status").out) == is_missed


def test_a_waiting_message_is_a_problem(monkeypatch):
    schedule("install")
    monkeypatch.setattr(health, "pending_count", lambda: 2)
    status = schedule("status", "--json").json
    assert status["problem"].startswith("2 results are waiting")
    assert status["next_run"]


@posix
@pytest.mark.parametrize("name", ["cron", "systemd"])
def test_error_output_is_kept_and_its_file_is_not_needed(home, name):
    (program := home / "python").write_text("#!/bin/sh\necho broken >&2; exit 7")
    program.chmod(0o755)
    scheduler, errors = schedulers.SCHEDULERS[name], home / "it's $x; y"
    wanted = Schedule(str(program), time(7), {}, ["play"])
    for file in (errors, errors, home / "gone" / "errors"):
        entry = scheduler.entry(replace(wanted, errors=file))
        if name == "cron":
            command = ["/bin/sh", "-c", entry.split(" ", 5)[5]]
        else:
            command = shlex.split(re.search("ExecStart=(.*)", entry)[1].replace("$$", "$"))
        assert subprocess.run(command).returncode == 7
        assert errors.read_text() == "broken\n"


@posix
@pytest.mark.parametrize("folder", ["Documents", "desktop", "Library/Mobile Documents/com~apple~CloudDocs"])
@pytest.mark.parametrize("what", ["config", "profile", "package", "working folder"])
def test_a_place_that_macos_closes_is_refused(system, home, monkeypatch, folder, what):
    system.tools = {"launchctl"}
    monkeypatch.setattr(schedulers, "_NATIVE", ["launchd"])
    (home / folder).mkdir(parents=True)
    (link := home / "link").symlink_to(home / folder)
    (link / "my.yaml").write_text("reader: auto")
    arguments = {"config": ["--config", str(link / "my.yaml")], "profile": ["--profile", str(link)]}.get(what, [])
    if what == "package":
        monkeypatch.setattr(places, "_PACKAGE", link / "bot")
    if what == "working folder":
        monkeypatch.chdir(link)
        (home / "config.yaml").write_text(f"browser: {{profile: {os.path.relpath(home / 'p')}}}")
    schedule("install", *arguments).fails(2, what.replace("package", "pipx install"), "does not let launchd read")
    shown = schedule("install", "--print", *arguments)
    assert shown.code == 0
    assert "StandardErrorPath" in shown.out
    assert "would not run" in shown.err
    assert schedulers.Launchd().installed() is None


@pytest.mark.parametrize("prefix", ["uv/archive-v0/x", ".cache/pipx/x", ".local/pipx/.cache/x", "tagged/x"])
def test_a_temporary_environment_is_refused(system, home, monkeypatch, prefix):
    (home / "tagged").mkdir()
    (home / "tagged" / "CACHEDIR.TAG").touch()
    monkeypatch.setattr(sys, "prefix", str(home / prefix))
    schedule("install").fails(2, "a temporary environment", "uv tool install")
    assert system.crontab is None
    monkeypatch.setattr(sys, "prefix", str(home / "tagged"))  # uv tags its lasting environments too.
    assert schedule("install").code == 0


@posix
@pytest.mark.parametrize(("platform", "is_copied"), [("darwin", True), ("linux", False)])
def test_run_py_schedules_a_copy_on_a_mac(monkeypatch, home, platform, is_copied):
    main, steps = runpy.run_path(str(Path(__file__).parents[3] / "run.py"))["main"], []
    main.__globals__.update(VENV=home, step=lambda command, _: steps.append(command), can_use_apt=lambda: False)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr("platform.machine", lambda: "arm64")  # An Intel Mac is refused on the newest Pythons.
    monkeypatch.setattr(os, "execv", lambda python, _: sys.exit(python))
    with pytest.raises(SystemExit) as started:
        main(["schedule", "install"])
    assert started.value.code == steps[-1][0]
    assert ("Application Support" in steps[-1][0]) == is_copied
    assert ("--editable" in steps[-1]) == (not is_copied)


@pytest.fixture
def windowed(monkeypatch, home):
    """Installs a visible schedule on display :7, and gives the arguments and the display of each `play` that it starts.

    `in_window` is Python code that a `play` with a window runs before it wins.
    """

    def install(*arguments, in_window="pass", locked=False):
        def command(self, python):
            started.append((" ".join(self.play), os.environ.get("DISPLAY")))
            return [python, "-Sc", f"{in_window if self.visible else 'pass'}; print({json.dumps(WON)!r})"]

        started = []
        monkeypatch.setattr(Schedule, "play_command", command)
        monkeypatch.setattr(desktop, "_is_locked", lambda: locked)
        for name in DESKTOP_VARIABLES:
            monkeypatch.delenv(name, raising=False)
        assert schedule("install", "wordle", "--visible", "--at", "0", *arguments, env={"DISPLAY": ":7"}).code == 0
        return started

    return install


IN_A_WINDOW = "play wordle --mode daily --visible --unattended --no-keep-open --send-later"
HEADLESS = "play wordle --mode daily --headless --unattended"


def test_a_window_that_fails_after_a_practice_game_does_not_play_it_again(windowed):
    started = windowed("--local", in_window=f"print({json.dumps(WON)!r}); raise SystemExit(3)")
    fire()
    assert len(started) == 1


def test_a_visible_schedule_shows_one_window_a_day_and_a_headless_run_sends_the_message(windowed):
    started = windowed()
    assert fire().out == "wordle daily: won in 2 guesses\n"
    fire()
    assert started == [(IN_A_WINDOW, ":7"), (HEADLESS, ":7"), (HEADLESS, ":7")]
    assert schedule("status", "--json").json["visible"] is True
    assert "It plays in a window" in schedule("status").out


def test_the_schedulers_own_display_outranks_the_recorded_one(windowed, monkeypatch):
    started = windowed()
    monkeypatch.setenv("DISPLAY", ":8")
    fire()
    assert started[0] == (IN_A_WINDOW, ":8")


@pytest.mark.parametrize("in_window", ["raise SystemExit(3)", "import time; time.sleep(60)"], ids=["fails", "hangs"])
def test_a_window_that_goes_wrong_costs_no_game(windowed, monkeypatch, in_window):
    windowed(in_window=in_window)
    monkeypatch.setattr(scheduled_run, "_WINDOW_TIMEOUT_SECONDS", 0.5)
    assert fire().code == 0
    assert "won in 2 guesses\n  The run in a window did not finish" in schedule("status").out


@pytest.mark.parametrize(("locked", "cause"), [(True, "the screen is locked"), (False, "there is no desktop")])
def test_no_window_is_tried_where_nobody_would_see_it(windowed, monkeypatch, locked, cause):
    started = windowed(locked=locked)
    monkeypatch.setattr(desktop, "has_display", lambda: locked)
    fire()
    assert [arguments for arguments, _ in started] == [HEADLESS]
    assert f"played headless, as {cause}." in scheduled_run.last_result().log.read_text()


def test_a_practice_game_that_was_won_in_a_window_is_not_played_again(windowed):
    started = windowed("--local")
    assert fire().code == 0
    assert started == [("play wordle --mode daily --local --visible --unattended --no-keep-open", ":7")]


def test_a_headless_entry_holds_no_display():
    assert "DISPLAY" not in schedule("install", "--print", env={"DISPLAY": ":7"}).out
