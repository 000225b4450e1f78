"""Runs every example that the README, the manual and `--help` gave at release 7c178df.

The examples are frozen in `released/examples.md`. They run with the default solver, on sites in memory, with a
crontab in memory, and with a loopback server in place of the NYT's answers and of a notification service. The tables
below say what an example needs, what it must print, and where it is made smaller. A key in a table is the start of a
command line, and the longest key that fits is used.
"""

import doctest
import io
import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import threading
import time
import zipfile
from datetime import date, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit
from urllib.request import ProxyHandler, build_opener

import fake
import pytest
import rig
import time_machine
from PIL import Image, ImageDraw, ImageFont
from rig import ANSWERS, EIGHT, FOUR, autordle, configure

from autordle.bot.schedule import schedulers
from autordle.configs.loader import load_config
from autordle.configs.rules import rules_for
from autordle.solvers import feedback
from autordle.wordlists import load

HERE = Path(__file__).parent
EXAMPLES = HERE / "released" / "examples.md"
TODAY = date(2026, 9, 1)
"""Later than every day that an example names."""


def blocks(*languages):
    return re.findall(rf"```(?:{'|'.join(languages)})\n(.*?)```", EXAMPLES.read_text(encoding="utf-8"), re.DOTALL)


LINES = sorted({line.partition(" #")[0].strip() for block in blocks("sh", "console") for line in block.splitlines()})
COMMANDS = [line.removeprefix("autordle ") for line in LINES if line.startswith("autordle ")]
RUN_PY = [line for line in LINES if not line.startswith("autordle ")]

PLACEHOLDERS = {
    "COMMAND": "play",
    "GAME": "quordle",
    "MODE": "chill",
    "READER": "visual",
    "FILE": "wordle.csv",
    "URL": "{site}/quordle/#/classic",
    "https://example.org/some-clone/": "{site}/wordle/index.html",
}

IMPORT = "import chat.zip"
OWN_GAME = "review wordle 2026-03-01 crane moist light"
PREPARATION = {
    "bench wordle --when": ["sync 2026-03-01..2026-03-03"],
    "players": [IMPORT],
    "replay wordle today": ["play wordle"],
    "report": ["replay wordle 2026-03-01..2026-03-02 --no-browser"],
    "review quordle yesterday": [f"replay quordle yesterday --no-browser --answers {FOUR}"],
    "review wordle": ["play wordle", "assist wordle metal:ggggg"],
    "review wordle 1282": [IMPORT, "import shares.txt"],
    "review wordle 2026-03": ["import shares.txt", OWN_GAME],
    "review wordle crane": [],
    "review wordle yesterday": ["sync yesterday"],
    "schedule remove": ["schedule install"],
    "schedule status": ["schedule install"],
    "stats": ["play wordle --browser firefox"],
    "versus": [IMPORT],
}
"""The commands that store what an example works on."""

FEW_GAMES = "--sample 4 --jobs 1"
FEW_WORDS = "--answer-list answers.txt"
ADDED_OPTIONS = {
    "bench": FEW_GAMES,
    "bench wordle --puzzles": "--jobs 1",
    "bench wordle --when": "--jobs 1",
    "game octordle --watch": "--seed 7",
    "game wordle": "--seed 7",
    "openers quordle": FEW_WORDS,
    "tree crane": "--width 2",
}
"""These keep a benchmark or a search short, and give a game the same answers on every run."""

OUTPUT = {
    "--help": r"Usage.*replay",
    "COMMAND --help": r"Usage.*--local",
    "assist": r"Words left",
    "assist octordle --browser": r"Words left.*Solved in 8",
    "assist quordle --hints-only": r"chance of winning",
    "assist wordle crane moist light": r"Solved in 3",
    "assist wordle salet:bybbg --hint 3": r"letter",
    "assist wordle salet:bybbg --json": r'"guess": "[a-z]{5}"',
    "bench": r"Mean.*\d\.\d\d",
    "doctor": r"ok +one guess",
    "doctor --notify": r"ok +notify",
    "doctor --site": r"ok +boards",
    "game": r"Solved in \d+",
    "import chat.zip": r"Added 5",
    "import shares.txt": r"Added 2",
    "letters": r"(?i)\bq\b",
    "login": r"Sign in",
    "openers": r"(?i)\b[a-z]{5}\b +[+-]?\d+\.\d",
    "play": r"Wordle.*won in.*Quordle.*won in.*Octordle.*won in",
    "play --mode all": r'(?:"won": true.*){12}',
    "play --strategy weighted --json": r'(?:"won": true.*"strategy": "weighted".*){3}',
    "play --url": r"won in",
    "play GAME": r"Quordle.*won in",
    "play octordle": r"Octordle.*won in",
    "play quordle": r"Quordle.*won in",
    "play quordle --mode practice --count 5": r"(?:won in.*){5}",
    "play wordle": r"Wordle.*won in",
    "players": r"Ann +2",
    "players --merge": r"now counts as Ann",
    "players --remove": r"Removed 1 result",
    "replay octordle": r"Octordle.*won in",
    "replay quordle": r"Quordle.*won in",
    "replay quordle 2026-03-01..2026-03-07": r"(?:won in.*){7}",
    "replay wordle": r"Wordle.*won in",
    "replay wordle 1500..1510": r"#1500: won in.*#1510: won in",
    "report": r"\.html",
    "review": r"(?i)skill",
    "review wordle 2026-03": r"Costliest",
    "schedule install": r"Installed in cron",
    "schedule install --mode all --print": r"schedule run 07:15 .*--mode all",
    "schedule remove": r"removed from cron",
    "schedule status": r"07:15",
    "serve": r"http://127\.0\.0\.1:\d+/",
    "stats": r"(?i)wordle.*streak",
    "stats --all --csv": r"",  # It is judged by its file.
    "stats wordle": r'"won": true',
    "sync": r"Fetched [1-9]",
    "tree crane": r"(?i)crane",
    "tree salet": r"7,?920",
    "versus": r"Ann",
    "versus quordle": r"Bo +1",
}
"""A regular expression that standard output, followed by standard error, must match."""

WRITING_OPTIONS = {"--csv", "--export", "--output", "--plot", "--record"}


def entry_for(line, table, default=None):
    keys = [key for key in table if line.startswith(key)]
    return table[max(keys, key=len)] if keys else default


class Services(BaseHTTPRequestHandler):
    """Stands in for the NYT's past answers, which are all LIGHT, and for a notification service."""

    def do_GET(self):
        self.reply({"solution": "light", "print_date": self.path[1:11]})

    def do_POST(self):
        self.server.messages.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.reply({})

    def reply(self, body):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


class SiteInMemory(fake.FakePage):
    """A fake page that becomes the game, mode and day of the address that is opened in it."""

    def __init__(self, person_plays):
        super().__init__(rules_for("wordle"))
        self.person_plays = person_plays

    def open(self, url, clock=None):
        address = urlsplit(url)
        game, _, path = address.path.lstrip("/").partition("/")
        route, query = f"#{address.fragment}" if address.fragment else path, dict(parse_qsl(address.query))
        modes = {route: mode for mode, route in load_config().sites[game].modes.items()}
        rules = rules_for(game, modes.get(route, "daily"))
        day = clock or date.fromisoformat(query.get("date", str(TODAY)))
        answers = query.get("answers", ANSWERS[game]).split(",")
        super().__init__(rules, answers, stated=[rules.number_on(day) or "none"])
        self.guesses = ["swear", "skulk", "round", "chimp"][: rules.prefilled]
        if self.person_plays:
            for turn, answer in enumerate(answers, 1):
                self.later(10 * turn, lambda answer=answer: [self.key(key) for key in answer + fake.ENTER])
        return super().open(url, clock)

    def screenshot(self):
        Image.new("RGB", (90, 60), (len(self.guesses) * 10, 0, 0)).save(picture := io.BytesIO(), "png")
        return picture.getvalue()


def quordle_screenshot(guesses):
    picture, fills = Image.new("RGB", (480, 480), "white"), {"g": "#6aaa64", "y": "#c9b458", "b": "#787c7e"}
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(22)
    for board, answer in enumerate(FOUR.split(",")):
        for row, guess in enumerate(guesses):
            for column, (letter, colour) in enumerate(zip(guess.upper(), feedback(guess, answer), strict=True)):
                left, top = 20 + board % 2 * 230 + column * 40, 20 + board // 2 * 230 + row * 40
                pen.rectangle([left, top, left + 36, top + 36], fills[colour])
                pen.text((left + 18, top + 18), letter, "white", font, "mm")
    return picture


def write_users_files(folder):
    """Write the files that the examples name."""
    wordles = "Wordle 1,282 3/6", "Wordle 1,716 3/6"
    quordle = f"Daily Quordle {rules_for('quordle').number_on(date(2026, 3, 1))}\n4️⃣5️⃣\n6️⃣7️⃣"
    posts = [("Ann", wordles[0]), ("Ann", wordles[1]), ("Annie B", "Wordle 1,717 4/6")]
    posts += [("+44 7700 900123", "Wordle 1,718 4/6"), ("Bo", quordle)]
    with zipfile.ZipFile(folder / "chat.zip", "w") as chat:
        chat.writestr("_chat.txt", "".join(f"[03/03/2026, 07:41:03] {name}: {text}\n" for name, text in posts))
    files = {
        "answers.txt": "\n".join([*EIGHT.split(","), "metal"]),
        "guesses.txt": "\n".join(load("classic_answers")),
        "share.txt": "Wordle 1,282 3/6\n\n⬛⬛⬛⬛⬛\n⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩",
        "shares.txt": "\n\n".join(wordles),
        "wordle.csv": "number,word\n1564,metal\n1890,light\n",
        "quordle.csv": f"date,word1,word2,word3,word4\n2026-03-01,{FOUR}\n",
        "octordle.csv": f"date,{','.join(f'word{board}' for board in range(1, 9))}\n2026-03-01,{EIGHT}\n",
        "eager.py": blocks("python")[0],
        "mine.py": "def first(history, candidates):\n    return next(board for board in candidates if board)[0][0]\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    quordle_screenshot(["crate", "moist"]).save(folder / "screenshot.png")
    (folder / "docs").mkdir()


@pytest.fixture
def crontab(monkeypatch, home):
    """Makes cron the only scheduler, and keeps its table in memory."""
    table, real_run, real_which = SimpleNamespace(text=b""), subprocess.run, shutil.which

    def run(command, **keywords):
        assert command[0] not in ("systemctl", "launchctl", "schtasks")
        if command[0] != "crontab":
            return real_run(command, **keywords)
        if command[1] not in ("-l", "-e"):
            table.text = keywords["input"] or b""
        return subprocess.CompletedProcess(command, 0, table.text, b"")

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(shutil, "which", lambda name, **how: name if name == "crontab" else real_which(name, **how))
    monkeypatch.setattr(schedulers, "_NATIVE", ["cron"])
    monkeypatch.setattr(schedulers.Cron, "fault", lambda _: None)
    return table


@pytest.fixture
def user(monkeypatch, home, tmp_path, crontab):
    """A user's folder and config, in which every address is that of a loopback server."""
    write_users_files(tmp_path)
    monkeypatch.chdir(tmp_path)
    fake.install(monkeypatch, lambda _: SiteInMemory(person_plays=False))
    with ThreadingHTTPServer(("127.0.0.1", 0), Services) as server, travel_to(TODAY):
        server.messages, host = [], f"127.0.0.1:{server.server_port}"
        settings = {
            "sites": {game: {"base": f"http://{host}/{game}/", "visit_base_first": False} for game in ANSWERS},
            "sync": {"url": f"http://{host}/{{date}}.json", "pause": 0, "auto": False},
        }
        configure(**settings)
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        yield SimpleNamespace(host=host, settings=settings, messages=server.messages, crontab=crontab)
        server.shutdown()


def travel_to(day):
    return time_machine.travel(datetime(day.year, day.month, day.day, 12).astimezone())


def run_example(line, user, *, stdin="", env=None):
    """Run a command line with its preparation, and check its exit code, what it prints and the files that it writes."""
    for command in entry_for(line, PREPARATION, []):
        prepared = autordle(*command.split())
        assert prepared.code == 0, prepared.err
    command, _, piped = line.partition(" < ")
    words = [PLACEHOLDERS.get(word, word).format(site=f"http://{user.host}") for word in shlex.split(command)]
    stdin = Path(piped).read_text(encoding="utf-8") if piped else stdin
    run = autordle(*words, *entry_for(line, ADDED_OPTIONS, "").split(), stdin=stdin, env=env)
    assert run.code == 0, run.err
    assert re.search(entry_for(line, OUTPUT), run.out + run.err, re.DOTALL), run.out + run.err
    for option, file in pairwise(words):
        if option in WRITING_OPTIONS:
            assert Path(file).stat().st_size > 0
    return run


UNCLAIMED = set(COMMANDS)


def examples(pattern):
    """Parametrizes a test by those command lines that start with `pattern` and that no earlier test has taken."""
    lines = sorted(line for line in UNCLAIMED if re.match(pattern, line))
    assert lines, pattern
    UNCLAIMED.difference_update(lines)
    return pytest.mark.parametrize("line", lines)


needs_posix = pytest.mark.skipif(os.name == "nt", reason="needs cron or a POSIX shell")


@examples(r"game (?!.*--watch)")
def test_a_person_wins_in_the_terminal(line, user):
    same_deal = autordle(*line.split(), "--seed", 7, "--watch", "--strategy", "weighted", "--json").json
    run_example(line, user, stdin="\n".join(same_deal["answers"]) + "\n")


@examples(r"assist wordle$|assist quordle --hints-only")
def test_assist_answers_at_its_prompt(line, user):
    run_example(line, user, stdin="hint 1\n")


@examples(r"assist .*--browser")
def test_assist_follows_a_person_in_the_browser(line, user, monkeypatch):
    fake.install(monkeypatch, lambda _: SiteInMemory(person_plays=True), visible=True)
    run_example(line, user)


@needs_posix
@examples(r"login")
def test_login_opens_the_site(line, user, tmp_path):
    """A script that notes its arguments stands in for the window that a person would close."""
    name = "firefox" if "firefox" in line else "chromium"
    browser = tmp_path / name
    browser.write_text(f'#!/bin/sh\necho "$@" > {shlex.quote(str(tmp_path))}/arguments\n')
    browser.chmod(0o755)
    configure(browser={"name": name, "binary": str(browser)}, **user.settings)
    run_example(line, user, env={"DISPLAY": ":99"})
    assert f"http://{user.host}/" in (tmp_path / "arguments").read_text()


@examples(r"serve")
def test_serve_gives_the_pages_until_ctrl_c(line, user, monkeypatch):
    """The person opens the printed address and then presses Ctrl-C, so the documented exit code is 130."""
    pages = []

    def visit_and_interrupt(_):
        [address] = re.findall(r"http://127\.0\.0\.1:\d+/", sys.stdout.buffer.getvalue().decode())
        with build_opener(ProxyHandler({})).open(address) as reply:
            pages.append(reply.read().decode())
        raise KeyboardInterrupt

    monkeypatch.setattr(time, "sleep", visit_and_interrupt)
    run = autordle(*line.split())
    assert run.code == 130, run.err
    assert 'href="/quordle/' in pages[0]


@examples(r"sync$")
def test_sync_fetches_every_day(line, user):
    """The clock is set back to Wordle's first week, so that there are few days to fetch."""
    with travel_to(rules_for("wordle").day_of(0) + timedelta(days=7)):
        assert "Fetched 7" in run_example(line, user).out


@pytest.mark.browser
@examples(r"doctor( --notify)?$")
def test_doctor_finds_the_browser(line, user):
    configure(notify={"urls": [f"json://{user.host}"]}, **user.settings)
    run_example(line, user)
    assert len(user.messages) == ("--notify" in line)


@examples(r"play --local( --no-notify)?$")
def test_play_sends_a_message_unless_told_not_to(line, user):
    configure(notify={"urls": [f"json://{user.host}"]}, **user.settings)
    run_example(line, user)
    assert len(user.messages) == ("--no-notify" not in line)


@needs_posix
@examples(r"schedule")
def test_schedule_keeps_one_entry(line, user):
    run_example(line, user)
    entries = 0 if "remove" in line or "--print" in line else 1
    assert user.crontab.text.count(b"schedule run") == entries


@examples(r"")
def test_every_other_command(line, user):
    run_example(line, user)


@needs_posix
@pytest.mark.parametrize("line", RUN_PY)
def test_run_py_starts_the_command_or_the_tests(line, user):
    """It installs nothing here, and the command that it would become runs in this process. The tests do not rerun."""

    class ReplacedError(Exception):
        pass

    def execv(_, command):
        raise ReplacedError(*command[1:])

    main = runpy.run_path(str(HERE.parents[1] / "run.py"))["main"]
    main.__globals__.update(
        dict.fromkeys(["make_environment", "install_into", "get_browser"], lambda *_: None),
        os=SimpleNamespace(name=os.name, execv=execv, chdir=lambda _: None),
    )
    arguments = line.split()[2:]
    with pytest.raises(ReplacedError) as replaced:
        main(arguments)
    _, module, *passed = replaced.value.args
    if arguments[:1] == ["test"]:
        assert module == "pytest"
        assert set(arguments[1:]) <= set(passed)
    else:
        assert module == "autordle.bot"
        run_example(shlex.join(passed), user)


@pytest.mark.parametrize("example", blocks("yaml"), ids=lambda example: example.partition(":")[0])
def test_a_config_is_accepted(example, tmp_path):
    """`letters` opens no site and sends no message, so the addresses in these configs are never used."""
    (tmp_path / "example.yaml").write_text(example, encoding="utf-8")
    run = autordle("letters", "--json", "--config", tmp_path / "example.yaml")
    assert run.code == 0, run.err
    assert "q" in run.json


def test_the_python_examples(server, chromium):
    """These play in a real browser, on the practice pages."""

    class SharedDriver:
        """The tests' shared browser, which an earlier example starts."""

        def __getattr__(self, name):
            return getattr(chromium.on_loan, name)

    configure(sync={"url": server.url() + "{date}.json", "auto": False})
    given = {"my_webdriver": SharedDriver(), "address_of_a_game": rig.page(server, "wordle")}
    result = doctest.testfile(str(EXAMPLES), module_relative=False, encoding="utf-8", globs=given)
    assert result.failed == 0
    assert result.attempted > 0
