"""A program that uses what the text and tables of docs/api.md promised at release 7c178df.

Never edit it to make a test pass. Its argument is the address of the practice pages. The user's config names a
browser, and an answer list that holds the answers below.
"""

import os
import sys
from pathlib import Path

import yaml
from selenium import webdriver

from autordle.bot import Bot, BotError, Outcome, PersonNeededError, events
from autordle.solvers import ContradictionError, HistoryError, InputError, Solver, StrategyError
from autordle.solvers.explain import explain
from autordle.solvers.loop import play
from autordle.solvers.reason import Reason
from autordle.solvers.referee import Puzzle, Referee
from autordle.solvers.strategies.base import Greedy, Strategy

PAGES, FOUR = sys.argv[1], ["plump", "crane", "vivid", "fuzzy"]
WORDLE = f"{PAGES}/wordle/index.html?speed=10&answers=metal"
CONFIG = Path(os.environ["AUTORDLE_HOME"], "config.yaml")
SETTINGS = yaml.safe_load(CONFIG.read_text())
BROWSER = SETTINGS["browser"]
EVENTS = {
    events.Planned: "games skipped",
    events.Begun: "rules",
    events.Opened: "game day number words_left likeliest",
    events.Chose: "guess strategy why detail",
    events.Turn: "number guess game strategy why detail colours words_left likeliest",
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


def heard_of(kind):
    return [event for event in heard if isinstance(event, kind)]


def first(history, candidates):
    return next(board for board in candidates if board)[0][0]


def stop(turn):
    raise KeyError(turn.guess)


class Likeliest(Greedy):
    def rewards(self, position):
        return position.chance

    def reason_for(self, position, word):
        return Reason("It is the likeliest.")


class TableWithoutSalet:
    def __init__(self, inner):
        self.inner = inner

    def read(self):
        return self.inner.read()

    def submit(self, word):
        return word != "salet" and self.inner.submit(word)


class Player:
    def next_guess(self, history, *, refused):
        return "metal" if refused else "salet"


# The solver's keywords and methods.
solver = Solver("wordle", mode="daily", strategy="weighted", words="classic", hard=False, seed=0, objective="guesses")
solver.warm_up()
assert solver.next_guess([]) == "salet"
assert solver.next_guess([], refused={"salet"}) != "salet"
history = [("salet", ["byyyy"])]
assert set("alet") <= set(solver.next_guess(history, hard=True))
assert [word for word, _ in solver.candidates(history, 0)][:2] == ["elate", "fetal"]
own_words = Solver("wordle", opener=["crane"], effort=2, answers=["light"], guesses=["crane"], past_answers=["moist"])
assert own_words.next_guess([]) == "crane"
four = Solver("quordle", strategy="weighted", answers=FOUR)
assert four.next_guess([("plump", ["ggggg", "bbbbb", "bbbbb", "bbybb"]), ("crane", [None, "ggggg", "bbbbb", "bbbbb"])])

# A strategy, a table and a player of the program's own.
assert issubclass(Likeliest, Strategy)
mine = Solver("wordle", words="classic", strategy=Likeliest())
assert explain(mine, (), mine.next_guess([])).why == "It is the likeliest."
table = TableWithoutSalet(Referee(solver.rules, Puzzle(("metal",))))
assert play(solver.rules, table, Player()).guesses == ["metal"]

# The solver's errors.
error = raised(ContradictionError, solver.next_guess, [("crane", ["gbbbb"]), ("civic", ["bbbbb"])])
assert error.board == 1
assert error.rows == (1, 2)
assert str(error).rstrip(".") == error.cause.rstrip(".")
assert error.fix == ""
assert all(isinstance(error, kind) for kind in (HistoryError, InputError, ValueError))
assert raised(HistoryError, solver.next_guess, [("metal", ["ggggg"])])
assert isinstance(raised(StrategyError, Solver("wordle", strategy=lambda *_: "qqqqq").next_guess, []), InputError)

Path("likely.txt").write_text("\n".join([*FOUR, "metal", "light", "moist"]))
Path("legal.txt").write_text("stale\nround\nswear\nskulk")
Path("days.csv").write_text("date,word\n2026-03-01,metal\n2026-03-02,light\n")
Path("rescue.csv").write_text("date,word1,word2,word3,word4\n2026-03-01,plump,crane,vivid,fuzzy\n")
Path("rows.csv").write_text("date,row1,row2\n2026-03-01,swear,skulk\n")
SOLVER = {"strategy": "weighted", "objective": "guesses", "hard": False, "opener": "stale", "effort": 1}
SOLVER |= {"answer_list": "likely.txt", "guess_list": Path("legal.txt")}

# The settings come from the user's file, another file or a mapping, and keywords override them.
for bot, strategy in [
    (Bot(), SETTINGS["solver"]["strategy"]),
    (Bot(CONFIG), SETTINGS["solver"]["strategy"]),
    (Bot(config=SETTINGS | {"solver": {"strategy": "trish"}}), "trish"),
    (Bot(CONFIG, strategy="trisha"), "trisha"),
]:
    [one] = bot.replay("wordle", "2026-03-01", browser=False, answers="metal")
    assert one.as_json()["strategy"] == strategy

# Replays with no browser, and what an outcome holds.
bot = Bot(on_event=heard.append)
[one] = bot.replay("wordle", "2026-03-01", browser=False, answers="metal", seed=1, on_turn=turns.append, **SOLVER)
assert isinstance(one, Outcome)
assert one.won
assert one.guesses == ["stale", "metal"]
assert one.number == 1716
assert one.share.splitlines()[-2:] == ["⬛🟨🟨🟨🟨", "🟩🟩🟩🟩🟩"]
assert {*GAME_KEYS.split(), "streak"} <= one.as_json().keys()
assert one.as_json()["date"] == "2026-03-01"
assert one.as_json()["feedback"] == [["byyyy"], ["ggggg"]]
assert [turn.number for turn in turns] == [1, 2]
assert [list(turn.colours) for turn in turns] == [["byyyy"], ["ggggg"]]
assert [turn.words_left for turn in turns] == [[1], [0]]
assert turns == heard_of(events.Turn)
assert [event.outcome.guesses for event in heard_of(events.Finished)] == [one.guesses]

[one] = bot.replay("quordle", "2026-03-02", browser=False, answers=",".join(FOUR), strategy="trisha")
detail = next(turn.detail for turn in heard_of(events.Turn) if turn.strategy == "trisha" and turn.detail)
assert all(hasattr(detail, field) for field in ("total", "unit", "letters", "boards", "bonus", "runner_up", "margin"))
assert all(hasattr(detail.boards[0], field) for field in ("board", "words", "part", "weight"))

days = list(
    bot.replay(game="wordle", when=None, puzzles="days.csv", browser=False, past=False, strategy=first, hard=True)
)
assert [one.guesses[-1] for one in days] == ["metal", "light"]
assert all(one.as_json()["hard"] for one in days)
[one] = bot.replay("quordle", "2026-03-01", mode="rescue", browser=False, puzzles="rescue.csv", prefilled="rows.csv")
assert one.won
assert one.guesses[:2] == ["swear", "skulk"]
dull = ["fuzzy", "buzzy", "muzzy", "fizzy", "dizzy"]
classic = Bot(SETTINGS | {"solver": {}}, strategy="weighted")
[lost] = classic.replay("wordle", 1716, browser=False, answers="crane", words="classic", opener=dull)
assert not lost.won
assert lost.guesses[:5] == dull
assert raised(KeyError, list, bot.replay("wordle", 1716, browser=False, answers="metal", on_turn=stop))
assert "nerdle" in raised(InputError, bot.play, "nerdle").cause
assert raised(InputError, Bot, {"no_such_key": 1})

# One browser of the bot's own, for every way to name a game.
options = {"headless": True, "browser": BROWSER["name"], "profile": "profile", "reader": "layout", "pace": 0}
with Bot(str(CONFIG), keep_open=False, panel=False, unattended=True, on_event=heard.append, **options, **SOLVER) as bot:
    turns.clear()
    keywords = {"answers": FOUR, "seed": 3, "past": False, "on_turn": turns.append, "opener": "plump"}
    one = bot.play(game="quordle", mode="chill", local=True, **keywords)
    assert one.won
    assert one.as_json()["mode"] == "chill"
    assert [turn.guess for turn in turns] == one.guesses
    turns.clear()
    keywords = {"url": None, "answers": ",".join(FOUR), "seed": 4, "words": None, "past": True, "on_turn": turns.append}
    two = bot.play_all(games=["quordle"], mode="practice", count=2, local=True, notify=False, **keywords, **SOLVER)
    assert not turns  # Games are played as you iterate. This iterator stays half read.
    one = next(two)
    assert one.won
    assert [turn.guess for turn in turns] == one.guesses
    assert heard_of(events.Planned)[-1].games == 2
    [one] = bot.replay("wordle", "2026-03-01", site=True, local=False, url=WORDLE + "&date={date}", opener="metal")
    assert one.guesses == ["metal"]
    assert one.number == 1716
    error = raised(PersonNeededError, bot.play, "wordle", url=f"{WORDLE}&wall=login")
    assert isinstance(error, BotError)
    assert error.cause
    assert error.fix
    assert [str(event.error) for event in heard_of(events.Failed)] == [str(error)]

# A browser of the program's own, which the bot first borrows and then attaches to. It outlives both.
own = webdriver.ChromeOptions()
own.binary_location = BROWSER["binary"]
for argument in ("--headless", "--no-sandbox", *BROWSER["arguments"]):
    own.add_argument(argument)
with webdriver.Chrome(own, webdriver.ChromeService(BROWSER["driver"])) as driver:
    with Bot(driver=driver, pace=0, record="game.gif", on_event=heard.append) as bot:
        assert bot.play("wordle", url=WORDLE, words=None, **SOLVER).guesses == ["stale", "metal"]
    assert Path("game.gif").read_bytes().startswith(b"GIF")
    with Bot(attach=driver.capabilities["goog:chromeOptions"]["debuggerAddress"], pace=0, opener="metal") as bot:
        assert bot.play("wordle", url=WORDLE).won
    assert driver.current_url.startswith(PAGES)

for kind, fields in EVENTS.items():
    assert all(hasattr(heard_of(kind)[0], field) for field in fields.split()), kind
