"""A program written against `Bot` as release f5b0398 documented it. Never edit this to make it pass.

Its argument is the address of the practice pages. The user's config names a browser, and an answer list that holds
the answers below.
"""

import os
import sys
from datetime import date
from importlib.metadata import entry_points
from pathlib import Path
from typing import get_args

from selenium import webdriver

from autordle.bot import Bot, BotError, Outcome, PersonNeededError, Turn, events
from autordle.bot.cli.app import main
from autordle.solvers import InputError

PAGES, FOUR = sys.argv[1], ["plump", "crane", "vivid", "fuzzy"]
WORDLE = f"{PAGES}/wordle/index.html?speed=10&answers=metal"
CONFIG = Path(os.environ["AUTORDLE_HOME"], "config.yaml")
EVENTS = {
    events.Planned: "games skipped",
    events.Begun: "rules",
    events.Opened: "game day number words_left likeliest",
    events.Chose: "guess strategy why is_advice",
    events.Turn: "number guess game strategy why colours words_left likeliest",
    events.Finished: "outcome",
    events.Failed: "rules day error evidence",
    events.Notice: "text",
    events.Busy: "text",
    events.Progress: "task done total",
    events.Changed: "",
    events.Looked: "",
}
GAME_KEYS = "game mode won guesses feedback solved_at seconds score date number hard already_finished share strategy"
heard, turns = [], []


def raised(kind, call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except kind as error:
        return error
    raise AssertionError(f"{kind} was not raised")


def first(history, candidates):
    return next(board for board in candidates if board)[0][0]


def stop(turn):
    raise KeyError(turn.guess)


Path("likely.txt").write_text("\n".join([*FOUR, "metal", "light", "moist"]))
Path("legal.txt").write_text("stale\nround\nswear\nskulk")
Path("days.csv").write_text("date,word\n2026-03-01,metal\n2026-03-02,light\n")
Path("rescue.csv").write_text("date,word1,word2,word3,word4\n2026-03-01,plump,crane,vivid,fuzzy\n")
Path("rows.csv").write_text("date,row1,row2\n2026-03-01,swear,skulk\n")
SOLVER = {"strategy": "weighted", "objective": "guesses", "hard": False, "opener": "stale", "effort": 1}
SOLVER |= {"answer_list": "likely.txt", "guess_list": Path("legal.txt")}

# The settings: from the user's file, another file or a mapping, with the keywords on top.
settings = Bot().config
assert settings.solver.strategy == Bot(CONFIG).config.solver.strategy == "weighted"
mapped = Bot(config={"solver": {"effort": 2}, "consent": "accept"}, browser="firefox", hard=True, pace=0.5).config
assert (mapped.solver.effort, mapped.solver.hard, mapped.consent) == (2, True, "accept")
assert (mapped.browser.name, mapped.browser.pace) == ("firefox", 0.5)

# Replays with no browser, and all that an outcome holds.
bot = Bot(on_event=heard.append)
[one] = bot.replay("wordle", "2026-03-01", browser=False, answers="metal", seed=1, on_turn=turns.append, **SOLVER)
assert isinstance(one, Outcome)
assert (one.won, one.guesses, one.day, one.number) == (True, ["stale", "metal"], date(2026, 3, 1), 1716)
assert (one.hard, one.already_finished, one.player, one.strategy, one.streak) == (False, False, "bot", "weighted", None)
assert (one.game.rules.game, list(one.game.solved_at), one.game.score) == ("wordle", [2], 2)
assert one.seconds >= 0
assert one.share == one.share_text()
assert one.share.splitlines()[-2:] == ["⬛🟨🟨🟨🟨", "🟩🟩🟩🟩🟩"]
assert "won in 2" in one.headline()
assert {*GAME_KEYS.split(), "streak"} <= one.as_json().keys()
assert (one.as_json()["date"], one.as_json()["feedback"]) == ("2026-03-01", [["byyyy"], ["ggggg"]])
assert [(turn.number, turn.guess, *turn.colours, *turn.words_left) for turn in turns] == [
    (1, "stale", "byyyy", 1),
    (2, "metal", "ggggg", 0),
]
assert Turn is events.Turn
assert turns == [event for event in heard if isinstance(event, Turn)]
assert [event.outcome.guesses for event in heard if isinstance(event, events.Finished)] == [one.guesses]

days = bot.replay(game="wordle", when=None, puzzles="days.csv", browser=False, past=False, strategy=first, hard=True)
assert [(one.number, one.guesses[-1], one.hard) for one in days] == [(1716, "metal", True), (1717, "light", True)]
[one] = bot.replay(
    "quordle", date(2026, 3, 1), mode="rescue", browser=False, puzzles="rescue.csv", prefilled="rows.csv"
)
assert (one.won, one.guesses[:2]) == (True, ["swear", "skulk"])
dull = ["fuzzy", "buzzy", "muzzy", "fizzy", "dizzy"]
[lost] = Bot({}, strategy="weighted").replay(
    "wordle", 1716, browser=False, answers=["crane"], words="classic", opener=dull
)
assert (lost.won, lost.guesses[:5], len(lost.guesses)) == (False, dull, 6)
assert raised(KeyError, list, bot.replay("wordle", 1716, browser=False, answers="metal", on_turn=stop))
assert "nerdle" in str(raised(InputError, bot.play, "nerdle"))
assert raised(InputError, Bot, {"no_such_key": 1})
bot.close()

# One browser of the bot's own, for every way to name a game.
options = {"headless": True, "browser": settings.browser.name, "profile": "profile", "reader": "layout", "pace": 0}
with Bot(str(CONFIG), keep_open=False, panel=False, unattended=True, on_event=heard.append, **options, **SOLVER) as bot:
    turns.clear()
    keywords = {"answers": FOUR, "seed": 3, "past": False, "on_turn": turns.append, "opener": "plump"}
    one = bot.play(game="quordle", mode="chill", local=True, **keywords)
    assert (one.won, one.practice, one.game.rules.mode) == (True, True, "chill")
    assert ([turn.guess for turn in turns], turns[-1].words_left) == (one.guesses, [0, 0, 0, 0])
    turns.clear()
    keywords = {"url": None, "answers": ",".join(FOUR), "seed": 4, "words": None, "past": True, "on_turn": turns.append}
    two = bot.play_all(games=["quordle"], mode="practice", count=2, local=True, **keywords, **SOLVER)
    assert not turns  # Games are played as you iterate.
    one = next(two)
    two.close()
    assert (one.won, one.guesses) == (True, [turn.guess for turn in turns])
    assert [event.games for event in heard if isinstance(event, events.Planned)][-1] == 2
    assert raised(InputError, list, bot.play_all(["wordle"], mode="all", local=True, url=WORDLE))
    [one] = bot.replay("wordle", "2026-03-01", site=True, local=False, url=WORDLE + "&date={date}", opener="metal")
    assert (one.guesses, one.number) == (["metal"], 1716)
    error = raised(PersonNeededError, bot.play, "wordle", url=f"{WORDLE}&wall=login")
    assert isinstance(error, BotError)
    assert [str(event.error) for event in heard if isinstance(event, events.Failed)] == [str(error)]

# A browser of the program's own, lent and attached to. It outlives both.
own = webdriver.ChromeOptions()
own.binary_location = str(settings.browser.binary)
for argument in ("--headless", "--no-sandbox", *settings.browser.arguments):
    own.add_argument(argument)
with webdriver.Chrome(own, webdriver.ChromeService(str(settings.browser.driver))) as driver:
    bot = Bot(driver=driver, pace=0, record="game.gif", on_event=heard.append)
    assert bot.play("wordle", url=WORDLE, words=None, **SOLVER).guesses == ["stale", "metal"]
    bot.close()
    assert Path("game.gif").read_bytes().startswith(b"GIF")
    with Bot(attach=driver.capabilities["goog:chromeOptions"]["debuggerAddress"], pace=0, opener="metal") as bot:
        assert bot.play("wordle", url=WORDLE).won
    assert driver.current_url.startswith(PAGES)

# Events that these games need not cause are made here.
heard += [events.Progress(task="sync", done=1, total=2), events.Notice(text="Hello"), events.Busy()]
assert set(EVENTS) <= set(get_args(events.Event))
assert get_args(events.Listener)[0] == [events.Event]
for kind, fields in EVENTS.items():
    example = next(event for event in heard if isinstance(event, kind))
    assert all(hasattr(example, field) for field in fields.split()), kind

[script] = entry_points(group="console_scripts", name="autordle")
assert script.load() is main
sys.argv = ["autordle", "--version"]
assert not raised(SystemExit, main).code
