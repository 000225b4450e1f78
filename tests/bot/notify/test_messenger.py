"""Messages, against a local server."""

import errno
import json
import pathlib
import socket
import threading
from datetime import date, datetime, time, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import permutations
from unittest import mock

import fake
import pytest
import time_machine
from rig import ANSWERS, autordle, configure

from autordle.bot import Bot
from autordle.bot.core import paths
from autordle.bot.core.errors import (
    BrowserError,
    BrowserGoneError,
    NetworkError,
    PageError,
    PersonNeededError,
    ProfileBusyError,
    UnreachableError,
)
from autordle.bot.notify.outbox import pending_count
from autordle.bot.store import Store
from autordle.configs.rules import rules_for

pytestmark = pytest.mark.usefixtures("short_games")
WORDLE, SECRET = rules_for("wordle"), "s3cr3t"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        refused = any(path in self.path for path in self.server.refusing)
        if not refused:
            self.server.messages.append(message | {"path": self.path})
        if self.server.is_mute:
            return
        self.send_response(500 if refused else 200)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def chat(short_games):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.messages, server.refusing, server.is_mute = [], [], False
        server.url = f"json://127.0.0.1:{server.server_port}/{SECRET}"
        configure(notify={"urls": server.url, "detail": "grid"})
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def failing(page, error):
    def fail(*_):
        raise error

    page.open = fail


def test_thirty_days_give_the_right_streaks_and_each_result_once(chat, site):
    first, missed, site_down, chat_down = date(2026, 3, 1), 7, 14, 21
    for count in range(30):
        if count == missed:
            continue
        chat.refusing = [SECRET] if count == chat_down else []
        for hour in (7, 13):
            with time_machine.travel(datetime.combine(first + timedelta(days=count), time(hour)).astimezone()):
                page = site(WORDLE, [["metal", "crane", "light"][count % 3]])
                if down := (count, hour) == (site_down, 7):
                    failing(page, NetworkError("The site is down; try again later."))
                assert autordle("play", "wordle").code == (3 if down else 0)
    texts = [message["message"] for message in chat.messages]
    for count in range(30):
        title, streak = f"Wordle {1716 + count:,} 2/6", count + 1 if count < missed else count - missed
        parts = [text.partition(title)[2] for text in texts if title in text]
        assert [part.partition("Streak: ")[2].split()[0] for part in parts] == (
            [] if count == missed else [str(streak)]
        )
    assert [text for text in texts if "failed" in text] == ["Wordle failed. The site is down; try again later."]
    assert [text.count("/6") for text in texts if text.startswith("From 2026-03-22:")] == [2]
    assert len(texts) == 29


def test_a_run_sends_one_message_with_no_answer(chat, monkeypatch):
    pages = [fake.FakePage(rules_for(game), answers.split(",")) for game, answers in ANSWERS.items()]
    failing(pages[2], PageError("The page began a new game straight after METAL (its row held 'META'); watch."))
    fake.install(monkeypatch, lambda _: pages.pop(0))
    run = autordle("play", "--json")
    [message] = chat.messages
    assert run.code == 3
    assert message["title"] == "Wordle 2, Quordle 5, Octordle failed"
    assert message["type"] == "failure"
    for line in run.lines[:2]:
        assert f"{line['share']}\nStreak: 1" in message["message"].replace("\r\n", "\n")
        assert not [word for word in line["guesses"] if word in message["message"].lower()]
    assert message["message"].endswith("straight after … (its row held '…'); watch.")


def test_only_the_address_that_failed_gets_it_again_and_no_secret_shows(chat, site):
    configure(notify={"urls": [f"{chat.url}/a", f"{chat.url}/b", f"nonsense://{SECRET}"]})
    chat.refusing = ["/b"]
    site(WORDLE)
    run = autordle("play", "wordle", "--verbose")
    assert run.code == 0
    assert "Address 2 of notify.urls (JSON) answered with HTTP 500" in run.err
    assert "Address 3 of notify.urls is not one" in run.err
    chat.refusing = []
    autordle("play", "wordle")
    configure(notify={"urls": [f"{chat.url}/c", f"nonsense://{SECRET}"]})
    autordle("play", "wordle")
    assert [message["path"][-1] for message in chat.messages] == ["a", "b"]
    assert SECRET not in run.out + run.err + (paths.data_folder() / "outbox.json").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "notify: {urls: [[json://h/%s]]}",
        "notify:\n  json://h/%s:",
        "notify: {when: json://h/%s}",
        "notify: [a, json://h/%s",
    ],
)
def test_a_mistake_in_the_config_does_not_repeat_the_address(text):
    paths.config_file().write_text(text % SECRET)
    run = autordle("play", "--verbose")
    assert run.code == 2
    assert SECRET not in run.err


def test_when_chooses_the_results(chat, site):
    configure(notify={"urls": [chat.url], "when": ["lost", "failed"]})
    site(WORDLE)
    assert autordle("play", "wordle").code == 0
    assert chat.messages == []
    site(rules_for("quordle")).wall = "Verify you are human"
    assert autordle("play", "quordle").code == 4
    assert "complete it yourself" in chat.messages[0]["message"]


def test_a_scheduled_run_reports_a_fault_in_its_config_once(chat, home):
    (home / "typo.yaml").write_text(f"gamez: [wordle]\nnotify: {{urls: ['{chat.url}']}}")
    for _ in range(2):
        run = autordle("schedule", "run", "00:00", f"AUTORDLE_HOME={home}", "play", "--config", home / "typo.yaml")
        assert run.code == 2
    [message] = chat.messages
    assert "The run failed." in message["message"]
    assert "gamez is not a known key" in message["message"]


def test_another_kind_of_failure_is_news_and_a_mended_one_is_not(chat, site):
    for error in (NetworkError("Down; wait."), NetworkError("Still down; wait."), BrowserError("Full; make room.")):
        failing(site(WORDLE), error)
        autordle("play", "wordle")
    chat.refusing = [SECRET]
    failing(site(WORDLE), PageError("Odd; look."))
    autordle("play", "wordle")
    chat.refusing = []
    site(WORDLE, ["metal"])
    autordle("play", "wordle")
    assert [message["title"] for message in chat.messages] == ["Wordle failed"] * 2 + ["Wordle 2"]


def test_a_result_that_is_left_for_later_goes_with_the_next_run_of_any_game(chat, site):
    site(WORDLE, ["metal"])
    autordle("play", "wordle", "--send-later")
    assert chat.messages == []
    site(rules_for("quordle"), ANSWERS["quordle"].split(","))
    autordle("play", "quordle")
    assert ["Wordle" in one["message"] for one in chat.messages] == [True]


def test_doctor_sends_a_test(chat):
    assert autordle("doctor", "--notify").code == 0
    assert len(chat.messages) == 1
    chat.refusing = [SECRET]
    assert autordle("doctor", "--notify").code == 3
    configure()
    assert autordle("doctor", "--notify").code == 2


def test_a_game_elsewhere_does_not_end_the_dailys_failure(chat, site):
    chat.refusing = [SECRET]
    failing(site(WORDLE, ["metal"]), PageError("The board is gone; mend it."))
    assert autordle("play", "wordle").code == 3
    chat.refusing = []
    site(WORDLE, ["metal"])
    assert autordle("play", "wordle", "--url", "http://127.0.0.1:9/").code == 0
    assert ["The board is gone" in message["message"] for message in chat.messages] == [True]


def test_each_thing_that_the_person_must_do_is_sent_once(chat, site):
    for asked in ("Pass the check.", "Sign in.", "Sign in."):
        failing(site(WORDLE, ["metal"]), PersonNeededError(asked))
        assert autordle("play", "wordle").code == 4
    assert [one["message"] for one in chat.messages] == ["Wordle failed. Pass the check.", "Wordle failed. Sign in."]


@pytest.mark.parametrize(
    "content", [b"{", b"", b"\xff\x00", b"[]", b'{"format": 1, "items": [{}]}', b'{"format": "x"}']
)
def test_a_damaged_outbox_is_set_aside_and_the_result_is_sent_once(chat, site, home, content):
    (home / "outbox.json").write_bytes(content)
    site(WORDLE)
    first, second = autordle("play", "wordle"), autordle("play", "wordle")
    assert first.code == 0
    assert len(chat.messages) == 1
    assert "outbox.json is damaged" in first.err
    assert [file.read_bytes() for file in home.glob("outbox-damaged-*")] == [content]
    assert "damaged" not in second.err


def test_a_newer_outbox_is_untouched_and_the_result_is_sent_once(chat, site, home):
    (home / "outbox.json").write_text(newer := '{"format": 2, "letters": []}')
    site(WORDLE)
    runs = [autordle("play", "wordle") for _ in range(2)]
    assert (home / "outbox.json").read_text() == newer
    assert len(chat.messages) == 1
    assert "newer release" in runs[1].err


def test_a_message_that_gets_no_reply_is_repeated_once(chat, site):
    site(WORDLE)
    chat.is_mute = True
    runs = [autordle("play", "wordle") for _ in range(4)]
    assert len(chat.messages) == 2
    assert "may have arrived" in runs[0].err
    assert pending_count() == 0


def test_a_reply_is_waited_for_and_a_silent_service_is_not_a_dead_one(site):
    site(WORDLE)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        configure(notify={"urls": f"json://127.0.0.1:{silent.getsockname()[1]}/?rto=0.1"})
        assert "may have arrived" in autordle("play", "wordle").err
    for _ in range(3):
        assert "could not be reached" in autordle("play", "wordle").err
        assert pending_count() == 1
    configure(notify={"urls": "json://127.0.0.1:9/"})
    with mock.patch("requests.Session.request", return_value=mock.Mock(status_code=200)) as request:
        autordle("play", "wordle")
    assert request.call_args.kwargs["timeout"][1] == 30


def test_a_second_run_leaves_the_message_to_the_first(chat, site):
    failing(site(WORDLE), ProfileBusyError("The profile is in use", fix="wait"))
    assert autordle("play", "wordle").code == 3
    assert chat.messages == []


def test_each_profiles_result_is_sent_and_named(chat, site, home):
    for profile in ("work", "play", "play"):
        site(WORDLE, ["metal"])
        autordle("play", "wordle", "--profile", home / profile)
    assert [message["title"] for message in chat.messages] == ["Wordle 2", "Wordle 2 (play)"]
    assert chat.messages[1]["message"].startswith("Profile play:")


def test_a_result_is_sent_though_its_run_is_killed_on_the_last_row(chat, site):
    def kill(turn):
        if turn.game.over:
            raise SystemExit

    site(WORDLE, ["metal"])
    with time_machine.travel(datetime.now() - timedelta(days=1)), pytest.raises(SystemExit):
        site(WORDLE, ["crane"])
        Bot().play("wordle", on_turn=kill)
    site(WORDLE, ["metal"])
    autordle("play", "wordle")
    assert [(one["title"], one["message"].count("/6")) for one in chat.messages] == [("Wordle 2, and 1 earlier", 2)]


def test_a_full_disk_does_not_make_a_result_come_twice(chat, site):
    site(rules_for("quordle"), ANSWERS["quordle"].split(","))
    autordle("play", "quordle")
    site(WORDLE)
    with mock.patch.object(pathlib.Path, "write_bytes", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        autordle("play", "wordle")
        autordle("play", "wordle")
    autordle("play", "wordle")
    assert len(chat.messages) == 2


def test_by_default_a_message_shows_no_colour_and_no_notify_sends_nothing(chat, site):
    configure(notify={"urls": chat.url})
    site(WORDLE, ["metal"])
    assert autordle("play", "wordle", "--no-notify").code == 0
    assert chat.messages == []
    assert pending_count() == 0
    autordle("play", "wordle")
    number = WORDLE.number_on(date.today())
    assert [one["message"].splitlines() for one in chat.messages] == [[f"Wordle #{number}: won in 2 of 6", "Streak: 1"]]


def posted_to(address, monkeypatch, modes):
    """What a service is handed for Quordle's modes. Nothing leaves the process."""
    configure(notify={"urls": address, "detail": "grid"})
    deals = permutations(ANSWERS["quordle"].split(","))
    pages = [fake.FakePage(rules_for("quordle", mode), next(deals)) for mode in modes]
    fake.install(monkeypatch, lambda _: pages.pop(0))
    with mock.patch("requests.Session.request", return_value=mock.Mock(status_code=200, content=b"{}")) as request:
        monkeypatch.setattr("autordle.bot.play.planner.modes_to_play", lambda *_, **__: [one.rules for one in pages])
        assert autordle("play", "--opener", "world,mamma,geese,light").code == 0
    return [call.kwargs["data"] for call in request.call_args_list]


def test_games_stay_apart_on_telegram(monkeypatch):
    [posted] = posted_to("tgram://123456789:abcdefg_hijklmnop/100", monkeypatch, ["daily", "chill"])
    lines = json.loads(posted)["text"].splitlines()
    assert lines.count("———") == 1
    assert lines.count("\u2800") == 4


def test_no_message_is_too_long_for_ntfy(monkeypatch):
    modes = ["daily", "chill", "extreme", "sequence", "weekly", *["practice"] * 4]
    posted = posted_to("ntfy://127.0.0.1:9/topic", monkeypatch, modes)
    texts = [json.loads(one)["message"] for one in posted]
    assert len(posted) > 1
    assert max(map(len, posted)) < 8000
    assert "".join(texts).count("m-w.com") == 9


@pytest.mark.parametrize(
    ("flags", "late", "code"), [(["--unattended"], 200, 0), (["--unattended"], 900, 3), ([], 60, 3)]
)
def test_an_unattended_run_waits_for_the_network(chat, site, monkeypatch, flags, late, code):
    configure(notify={"urls": chat.url}, retries={"pause": 0}, sync={"auto": False})
    wordle, began = site(WORDLE), datetime.now()
    opened = wordle.open

    def open_page(*arguments):
        if datetime.now() < began + timedelta(seconds=late):
            raise UnreachableError("Could not reach the site", fix="check the network")
        return opened(*arguments)

    wordle.open = open_page
    with time_machine.travel(began.astimezone()) as clock:
        monkeypatch.setattr("tenacity.nap.time", mock.Mock(sleep=clock.shift))
        assert autordle("play", "wordle", *flags).code == code
        assert datetime.now() - began < timedelta(seconds=300)
    assert [one["type"] for one in chat.messages] == ["failure" if code else "success"]


@pytest.mark.parametrize("visible", [False, True])
def test_a_headless_browser_that_dies_is_replaced_and_the_day_is_stored_once(chat, site, visible):
    quordle = site(rules_for("quordle"), ANSWERS["quordle"].split(","), visible=visible)
    press = quordle.press

    def die(*arguments, **keywords):
        if len(quordle.guesses) == 3:
            quordle.press, quordle.guesses = press, quordle.guesses[:1]  # Its last rows were never written to disk.
            raise BrowserGoneError("The browser stopped answering", fix="run it again")
        press(*arguments, **keywords)

    quordle.press = die
    assert autordle("play", "quordle").code == (3 if visible else 0)
    autordle("play", "quordle")
    assert [game.finished for game in Store().games()] == [True]
    assert [one["title"] for one in chat.messages] == (["Quordle failed", "Quordle 5"] if visible else ["Quordle 5"])
