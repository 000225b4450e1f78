"""Many mornings on the fake site and clock, with all that can go wrong. AUTORDLE_TEST_MORNINGS says how many."""

import errno
import json
import os
import random
import re
import shutil
from collections import Counter
from contextlib import ExitStack, closing, suppress
from datetime import date, datetime, time, timedelta
from pathlib import Path
from unittest import mock

import fake
import pytest
import requests
import time_machine
from rig import ANSWERS

from autordle.bot import Bot, BotError
from autordle.bot.core.errors import BrowserGoneError, ProfileBusyError, UnreachableError, disk_full
from autordle.bot.events import Changed, Finished, Opened, Turn
from autordle.bot.schedule.entry import Schedule
from autordle.bot.store import Store
from autordle.bot.store.database import Database, StoreUnavailableError
from autordle.configs.rules import rules_for

MORNINGS = int(os.environ.get("AUTORDLE_TEST_MORNINGS", "12"))
PER_HOME = 25
WORDLE, WORDS = rules_for("wordle"), ANSWERS["octordle"].split(",")
STARTS = Schedule("python", time(7, 15), {}, []).times
ADDRESSES = ("a", "b")
TROUBLES = ("", "", "kill", "kill in a send", "overlap", "late network", "no network", "full disk", "dead browser")
REPLIES = ("quick", "quick", "quick", "slow", "lost", "down", "failing")


class Killed(BaseException):
    pass


class World:
    """One computer. A kill puts its files back as they were at that moment, so no clean-up counts."""

    def __init__(self, home, seed, clock):
        self.home, self.rng, self.clock = home, random.Random(seed), clock
        (home.parent / "answers.txt").write_text(" ".join(WORDS))
        self.config = {
            "browser": {"headless": True},
            "solver": {"strategy": "weighted", "answer_list": str(home.parent / "answers.txt")},
            "sync": {"auto": False},
            "notify": {"urls": [f"json://127.0.0.1:9/{address}" for address in ADDRESSES], "detail": "grid"},
        }
        self.delivered, self.replies_lost, self.seen = Counter(), Counter(), Counter()
        self.failures_told, self.failures = set(), set()
        self.trouble, self.is_calm, self.is_playing, self.online_at = "", False, False, datetime.min

    def morning(self, day, *, is_calm):
        self.page, self.is_calm = (
            fake.FakePage(WORDLE, [self.rng.choice(WORDS)], stated=[WORDLE.number_on(day)]),
            is_calm,
        )
        for moment in STARTS:
            self.clock.move_to(datetime.combine(day, moment).astimezone())
            # By the last start of a day the computer is well, though the services need not be.
            self.trouble = "" if is_calm or moment == STARTS[-1] else self.rng.choice(TROUBLES)
            self.start()

    def start(self):
        late = {"late network": self.rng.uniform(5, 200), "no network": 3000}.get(self.trouble, 0)
        self.online_at, self.strikes_in = datetime.now() + timedelta(seconds=late), self.rng.randint(1, 7)
        with ExitStack() as faults:
            if self.trouble == "full disk":
                full = OSError(errno.ENOSPC, "No space left on device")
                faults.enter_context(mock.patch.object(Path, "write_bytes", side_effect=full))
                faults.enter_context(mock.patch.object(Database, "writing", side_effect=StoreUnavailableError("Full")))
            try:
                self.play(self.hear)
            except Killed:
                shutil.rmtree(self.home)
                self.home.with_name("as it was").rename(self.home)
        self.is_playing = False

    def play(self, hear):
        with suppress(BotError):
            Bot(self.config, on_event=hear, unattended=True).play("wordle")

    def hear(self, event):
        self.strikes_in -= isinstance(event, Opened | Changed | Turn | Finished)
        if self.strikes_in or self.trouble not in ("kill", "overlap", "dead browser"):
            return
        self.strikes_in = -1
        if self.trouble == "kill":
            self.kill()
        elif self.trouble == "overlap":
            self.seen["overlap"] += 1
            self.play(None)
        elif self.is_playing and not self.page.over:
            self.seen["dead browser"] += 1
            self.page.guesses, self.is_playing = self.page.guesses[:-1], False
            raise BrowserGoneError("The browser stopped answering", fix="run it again")

    def kill(self):
        self.seen[self.trouble] += 1
        shutil.copytree(self.home, self.home.with_name("as it was"))
        raise Killed

    def open_browser(self, _profile):
        if self.is_playing:
            raise ProfileBusyError("The profile is in use", fix="wait")
        if self.trouble == "full disk" and self.rng.random() < 0.5:
            self.failures.add(date.today())
            raise disk_full(self.home)
        if datetime.now() < self.online_at:
            self.seen[self.trouble] += 1
            if self.trouble == "no network":
                self.failures.add(date.today())
            raise UnreachableError("Could not reach the site", fix="check the network")
        self.is_playing = True
        return self.page

    def request(self, method, url, data, timeout, **_):
        address, reply = url[-1], "quick" if self.is_calm else self.rng.choice(REPLIES)
        if reply == "down" or datetime.now() < self.online_at:
            raise requests.ConnectionError("Failed to establish a new connection")
        self.seen[reply] += 1
        if reply == "failing":
            return mock.Mock(status_code=500, content=b"")
        text = json.loads(data)["message"]
        results = [(int(number.replace(",", "")), address) for number in re.findall(r"Wordle ([\d,]+) ./6", text)]
        self.delivered.update(results)
        for day in re.findall(r"(?:From (\S+):\s+)?Wordle failed", text):
            self.failures_told.add(date.fromisoformat(day) if day else date.today())
        is_lost = reply == "lost" or (reply == "slow" and self.rng.uniform(5, 25) > timeout[1])
        if reply == "lost" or self.trouble == "kill in a send":
            self.replies_lost.update(results)
        if self.trouble == "kill in a send":
            self.kill()
        if is_lost:
            raise requests.ReadTimeout("Read timed out.")
        return mock.Mock(status_code=200, content=b"")


@pytest.mark.parametrize("first", range(0, MORNINGS, PER_HOME))
def test_every_result_is_stored_once_and_reaches_every_address(first, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("AUTORDLE_HOME", str(home))
    days = [date(2023, 1, 1) + timedelta(days=count) for count in range(first, min(first + PER_HOME, MORNINGS))]
    with time_machine.travel(datetime.now().astimezone(), tick=False) as clock:
        world = World(home, first, clock)
        fake.install(monkeypatch, world.open_browser)
        monkeypatch.setattr("tenacity.nap.time", mock.Mock(sleep=clock.shift))
        monkeypatch.setattr("apprise.url.URLBase.throttle", lambda *_, **__: None)
        monkeypatch.setattr(requests.Session, "request", lambda _, **request: world.request(**request))
        for day in days:
            world.morning(day, is_calm=day in (days[0], days[-1]))
    with closing(Store()) as store:
        assert [(game.outcome.day, game.finished) for game in store.games()] == [(day, True) for day in days]
    for result in ((WORDLE.number_on(day), address) for day in days for address in ADDRESSES):
        assert world.delivered[result] in ((1, 2) if world.replies_lost[result] else (1,)), result
    assert world.failures_told <= world.failures
    twice = sum(count > 1 for count in world.delivered.values())
    print(json.dumps(world.seen | Counter(mornings=len(days), twice=twice, failures_told=len(world.failures_told))))
    assert len(world.seen) >= 6
