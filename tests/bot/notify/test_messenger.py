"""Messages, against a local server."""

import json
import threading
from datetime import date, datetime, time, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import fake
import pytest
import time_machine
from rig import ANSWERS, autordle, configure

from autordle.bot.core import paths
from autordle.bot.core.errors import BrowserError, NetworkError, PageError, PersonNeededError
from autordle.configs.rules import rules_for

pytestmark = pytest.mark.usefixtures("short_games")
WORDLE, SECRET = rules_for("wordle"), "s3cr3t"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        refused = any(path in self.path for path in self.server.refusing)
        if not refused:
            self.server.messages.append(message | {"path": self.path})
        self.send_response(500 if refused else 200)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def chat(short_games):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.messages, server.refusing = [], []
        server.url = f"json://127.0.0.1:{server.server_port}/{SECRET}"
        configure(notify={"urls": server.url})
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
    assert (run.code, message["title"], message["type"]) == (3, "autordle: 2 won, 1 failed", "failure")
    for line in run.lines[:2]:
        assert f"{line['share']}\nStreak: 1" in message["message"].replace("\r\n", "\n")
        assert not [word for word in line["guesses"] if word in message["message"].lower()]
    assert message["message"].endswith("straight after … (its row held '…'); watch.")


def test_only_the_address_that_failed_gets_it_again_and_no_secret_shows(chat, site):
    configure(notify={"urls": [f"{chat.url}/a", f"{chat.url}/b", f"nonsense://{SECRET}"]})
    chat.refusing = ["/b"]
    site(WORDLE)
    run = autordle("play", "wordle", "--verbose")
    assert (run.code, "Address 2 of notify.urls (JSON) answered with HTTP 500" in run.err) == (0, True)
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
    assert (run.code, SECRET in run.err) == (2, False)


def test_when_chooses_the_results(chat, site):
    configure(notify={"urls": [chat.url], "when": ["lost", "failed"]})
    site(WORDLE)
    assert (autordle("play", "wordle").code, chat.messages) == (0, [])
    site(rules_for("quordle")).wall = "Verify you are human"
    assert autordle("play", "quordle").code == 4
    assert "complete it yourself" in chat.messages[0]["message"]


def test_a_scheduled_run_reports_a_fault_in_its_config_once(chat, home):
    (home / "typo.yaml").write_text(f"gamez: [wordle]\nnotify: {{urls: ['{chat.url}']}}")
    for _ in range(2):
        run = autordle("schedule", "run", "00:00", f"AUTORDLE_HOME={home}", "play", "--config", home / "typo.yaml")
        assert run.code == 2
    [message] = chat.messages
    assert ("The run failed." in message["message"], "gamez is not a known key" in message["message"]) == (True, True)


def test_another_kind_of_failure_is_news_and_a_mended_one_is_not(chat, site):
    for error in (NetworkError("Down; wait."), NetworkError("Still down; wait."), BrowserError("Full; make room.")):
        failing(site(WORDLE), error)
        autordle("play", "wordle")
    chat.refusing = [SECRET]
    failing(site(WORDLE), PageError("Odd; look."))
    autordle("play", "wordle")
    chat.refusing = []
    site(WORDLE)
    autordle("play", "wordle")
    assert [message["title"] for message in chat.messages] == ["autordle: 1 failed"] * 2 + ["autordle: 1 won"]


def test_a_damaged_outbox_is_left_alone_and_the_result_is_still_sent(chat, site):
    (paths.data_folder() / "outbox.json").write_text("{")
    site(WORDLE)
    run = autordle("play", "wordle")
    assert (run.code, len(chat.messages), "outbox.json is damaged" in run.err) == (0, 1, True)
    assert (paths.data_folder() / "outbox.json").read_text() == "{"


def test_doctor_sends_a_test(chat):
    assert (autordle("doctor", "--notify").code, len(chat.messages)) == (0, 1)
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
