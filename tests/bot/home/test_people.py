"""A person's game is one thing however it arrived, and the standings follow from the games alone."""

import os
import random
import sqlite3
from contextlib import closing
from datetime import date, datetime, time, timedelta
from functools import cache

import pytest
import time_machine
from rig import autordle, configure

from autordle.bot.answers import sync
from autordle.bot.home import Home
from autordle.bot.home.advice import AdviceRequest, SavedGame
from autordle.bot.home.standings import StandingsRequest
from autordle.bot.store import Store
from autordle.bot.store.database import database_path
from autordle.configs.rules import rules_for
from autordle.solvers import Solver, feedback
from autordle.solvers.history import Row
from autordle.solvers.loop import Game, play
from autordle.solvers.referee import Puzzle, Referee

pytestmark = pytest.mark.usefixtures("quick_solver")
WORDLE, TODAY = rules_for("wordle"), date.today()
NUMBER = WORDLE.number_on(TODAY)
SQUARES = str.maketrans("gyb", "🟩🟨⬛")
MISSES = ["fuzzy", "vivid", "mamma", "geese", "plump"]


def run(*arguments, stdin=""):
    done = autordle(*arguments, stdin=stdin)
    assert done.code == 0, done.err
    return done


def rows(guesses, answer):
    return [f"{guess}:{feedback(guess, answer)}" for guess in guesses]


def grid(guesses, answer):
    return "\n".join(feedback(guess, answer).translate(SQUARES) for guess in guesses)


def post(name, text):
    return f"[22/12/2024, 07:41:03] {name}: {text}\n"


def learn(day, answer):
    with closing(Store()) as store:
        store.save_wordle_answer(WORDLE.number_on(day), answer)


def standings():
    """Each player's guesses and the bot's, by the day and by whether the game was assisted."""
    with closing(Home()) as home:
        table = home.standings(StandingsRequest())
    return {(row.player, one.day, row.assisted): (one.turns, one.bot_turns) for row in table.rows for one in row.days}


def turns():
    return {(player, assisted): own for (player, _, assisted), (own, _) in standings().items()}


def players():
    return {one["player"]: one["results"] for one in run("players", "--json").json["players"]}


def test_one_game_has_one_day_and_one_grade():
    guesses = ["crane", "moist", "lapse", "abuse"]
    told = run("assist", "wordle", *rows(guesses, "abuse"))
    assert told.out.startswith(f"Wordle #{NUMBER}, {TODAY} (assumed).\n")
    stored = run("review", "wordle", "--json").json
    run("players", "--remove", "me", "wordle")
    for arguments in ([], ["today"], ["--answers", "abuse"]):
        review = run("review", "wordle", *arguments, *guesses, "--json").json
        assert review["guesses"] == stored["guesses"]
        assert review["date"] == str(TODAY)
    assert run("review", "wordle", *guesses).out.startswith(f"Wordle #{NUMBER}, {TODAY} (assumed), ")
    advice = run("assist", "wordle", *rows(guesses[:2], "abuse"), "--strategy", "best", "--json").json
    assert advice["guess"] == stored["guesses"][2]["best"]
    assert advice["boards"][0]["words"] == stored["guesses"][2]["words_before"]


def test_a_share_text_weighs_words_as_on_its_own_day():
    text = f"Wordle 1,000 X/6\n\n{grid(['crane'], 'abuse')}"
    shared = run("assist", "wordle", "crane", "--json", stdin=text).json
    assert shared["date"] == "2024-03-15"
    assert shared["boards"] == run("assist", "wordle", *rows(["crane"], "abuse"), "--no-past", "--json").json["boards"]


@pytest.mark.parametrize("is_known_first", [True, False])
def test_a_game_that_contradicts_the_days_answer_is_practice(is_known_first):
    if is_known_first:
        learn(TODAY, "metal")
    told = run("assist", "wordle", *rows(["crane", "light"], "light"), "--json").json
    assert told["practice"] == is_known_first
    learn(TODAY, "metal")
    assert standings() == {}
    assert "Wordle, practice (it is not the puzzle of" in run("review", "wordle").out
    stored, given = (run("review", "wordle", *more, "--json").json for more in ([], ["crane,light", "--no-past"]))
    assert stored["guesses"] == given["guesses"]
    assert stored["date"] is None
    run("assist", "wordle", *rows(["crane", "petal", "metal"], "metal"))
    assert turns() == {("me", False): 3}


def test_the_versus_that_fetches_the_answer_already_leaves_practice_out(monkeypatch):
    with time_machine.travel(datetime(2024, 3, 15, 12).astimezone()):
        run("assist", "wordle", *rows(["light"], "light"))
    run("import", "--as", "Ann", stdin="Wordle 1,000 3/6")
    monkeypatch.setattr(sync._Fetcher, "answers", lambda _, days: ((day, "metal") for day in days))
    assert [row["player"] for row in run("versus", "--json").json["standings"]] == ["Ann"]


def test_a_game_without_the_past_is_neither_the_days_result_nor_its_answer():
    run("import", "--as", "Ann", stdin=f"Wordle {NUMBER} 3/6")
    assert run("assist", "wordle", *rows(["light"], "light"), "--no-past").out.startswith("Wordle, practice.")
    assert standings() == {}
    assert players() == {"Ann": 1}


def test_a_game_that_differs_from_the_imported_result_gives_no_answer():
    run("import", stdin=f"Wordle {NUMBER} 3/6")
    assert "Another result of yours counts" in run("assist", "wordle", *rows(["light"], "light")).err
    assert standings() == {}
    run("players", "--remove", "me", "wordle", "today")
    run("assist", "wordle", *rows(["light"], "light"))
    assert turns() == {("me", False): 1}


def test_a_review_takes_only_its_players_share():
    bobs = post("Bob", "Wordle 1,000 1/6")
    run("import", stdin=post("Ann", "Wordle 1,000 1/6") + bobs)
    autordle("review", "wordle", "light", "--as", "Ann", stdin=bobs).fails(2, "no result of Ann", "--as: Bob")
    assert "played by Bob" in run("review", "wordle", "light", stdin=bobs).out
    assert [one.guesses for one in Store().results(WORDLE)] == [(), ("light",)]
    run("players", "--merge", "Bob", "Robert")
    chat = bobs + post("Cy", "Wordle 1,000 2/6")
    autordle("review", "wordle", "light", stdin=chat).fails(2, "no result of yours", "Cy, Robert")
    assert "played by Robert" in run("review", "wordle", "light", "--as", "robert", stdin=chat).out
    assert "played by Cy" in run("review", "wordle", "crane,light", "--as", "Cy", stdin=chat).out


@pytest.mark.parametrize("order", ["advice, result", "result, advice"])
@pytest.mark.parametrize("result", ["imported", "imported under a name that is merged later", "told"])
def test_only_advice_before_the_games_end_counts(order, result):
    learn(TODAY, "metal")
    for step in order.split(", "):
        if step == "advice":
            run("assist", "wordle", *rows(["moist"], "metal"))
        elif result == "told":
            run("assist", "wordle", *rows(["crane", "metal"], "metal"))
        else:
            run("import", "--as", "me" if result == "imported" else "Ann", stdin=f"Wordle {NUMBER} 2/6")
    if "merged" in result:
        run("players", "--merge", "Ann", "me")
    assert turns() == {("me", order == "advice, result"): 2}
    for flag, assisted in (("--unaided", False), ("--assisted", True)):
        assert "Marked 1 result" in run("players", flag, "me", "wordle", "today").out
        assert turns() == {("me", assisted): 2}


@pytest.mark.parametrize(("before", "after"), [("light", "metal"), ("metal", "light")])
def test_advice_counts_only_if_its_own_rows_fit_the_puzzle(before, after):
    run("assist", "wordle", *rows(["moist"], before))
    run("import", stdin=f"Wordle {NUMBER} 2/6")
    run("assist", "wordle", *rows(["moist"], after))
    learn(TODAY, "metal")
    assert turns() == {("me", before == "metal"): 2}


@pytest.mark.parametrize("then", ["undo", "stork bbbbb"])
def test_advice_is_not_forgotten_with_its_rows(then):
    learn(TODAY, "metal")
    run("assist", "wordle", stdin=f"{rows(['moist'], 'metal')[0]}\n{then}\n")
    run("import", stdin=f"Wordle {NUMBER} 4/6")
    assert turns() == {("me", True): 4}


def test_a_game_keeps_the_day_on_which_it_began():
    game, saved = Game(WORDLE, ()), SavedGame()
    with closing(Home()) as home:
        for moment, row in (("2024-03-15 23:58", Row("fuzzy", ("bbbbb",))), ("2024-03-16", Row("light", ("ggggg",)))):
            with time_machine.travel(datetime.fromisoformat(moment).astimezone()):
                game = Game(WORDLE, (*game.history, row))
                saved = home.advise(AdviceRequest(game, suggestions=1, saved=saved)).saved
    assert [*standings()] == [("me", date(2024, 3, 15), True)]


def test_yesterdays_answer_is_not_taken_for_todays():
    learn(TODAY - timedelta(days=1), "light")
    assert run("assist", "wordle", *rows(["crane", "light"], "light"), "--json").json["practice"]
    assert standings() == {}


@pytest.mark.parametrize("star_from", ["import", "assist"])
def test_hard_mode_belongs_to_the_game_however_it_is_named(star_from):
    guesses = ["crane", "lapse", "abuse"]
    run("assist", "wordle", *rows(guesses, "abuse"), *["--hard"] * (star_from == "assist"))
    if star_from == "import":
        run("import", stdin=f"Wordle {NUMBER} 3/6*")
    ways = [[], ["today"], ["--id", 1], guesses, [*guesses, "--answers", "abuse"], ["today", *guesses], []]
    skills = {run("review", "wordle", *way, "--json").json["skill"] for way in ways}
    assert skills == {run("review", "wordle", *guesses, "--hard", "--json").json["skill"]}
    assert skills != {run("review", "wordle", *guesses, "--no-hard", "--json").json["skill"]}


@pytest.mark.parametrize("arrival", ["answer", "grid"])
def test_attached_guesses_that_no_longer_fit_are_named_and_left_out(arrival):
    run("import", stdin="Wordle 1,000 2/6\n\nWordle 1,001 2/6")
    for number in (1000, 1001):
        run("review", "wordle", number, "crane", "light")
    if arrival == "answer":
        learn(WORDLE.day_of(1000), "metal")
    else:
        run("import", stdin=f"Wordle 1,000 2/6\n\n{grid(['crane', 'metal'], 'metal')}")
    autordle("review", "wordle", 1000).fails(2, "2024-03-15 do not fit")
    period = run("review", "wordle", "1000..1001", "--json")
    assert period.json["dates"] == ["2024-03-16"]
    assert period.json["left_out"]["misfit"] == 1
    assert "2024-03-15" in period.err


def test_a_merge_loses_no_result_and_no_guess():
    run("import", stdin=post("Ann", "Wordle 1,000 1/6") + post("Anna", "Wordle 1,000 2/6"))
    run("review", "wordle", 1000, "crane", "light", "--as", "Anna")
    assert "the other is kept" in run("players", "--merge", "Anna", "Ann").err
    run("import", stdin=post("Anna", "Wordle 1,001 4/6"))
    assert players() == {"Ann": 2}
    autordle("players", "--unmerge", "Ann").fails(2, "no merged name 'Ann'", "Anna")
    run("players", "--unmerge", "anna")
    assert players() == {"Ann": 1, "Anna": 2}
    assert "won in 2" in run("review", "wordle", 1000, "--as", "Anna").out


def test_each_merge_of_a_chain_can_be_undone():
    run("import", stdin="".join(post(name, f"Wordle {at} 3/6") for at, name in enumerate("ABC", 1000)))
    before = []
    for name, target in ("AB", "BC", "CA"):
        before.append((name, run("players", "--json").json))
        run("players", "--merge", name, target)
    assert players() == {"A": 3}
    for name, listed in reversed(before):
        assert run("players", "--unmerge", name, "--json").json == listed


def test_a_name_stays_with_the_one_that_it_was_merged_with():
    run("import", stdin="".join(post(name, f"Wordle {at} 3/6") for at, name in enumerate("ABC", 1000)))
    run("players", "--merge", "A", "Me")
    run("players", "--merge", "C", "a")
    assert players() == {"B": 1, "me": 2}
    run("players", "--unmerge", "A")
    assert players() == {"A": 2, "B": 1}


def test_a_removed_result_stays_removed_until_it_is_restored_or_replaced():
    learn(WORDLE.day_of(1000), "metal")
    run("import", stdin=post("Ann", "Wordle 1,000 3/6"))
    run("players", "--remove", "Ann", "wordle", 1000)
    run("players", "--merge", "Ann", "Annie")
    again = run("import", stdin=post("Ann", "Wordle 1,000 3/6") + post("Annie", "Wordle 1,000 3/6"))
    assert "--restore" in again.err
    assert turns() == {}
    run("import", stdin=post("Ann", "Wordle 1,000 5/6"))
    assert turns() == {("Annie", False): 5}
    run("players", "--remove", "Annie", "wordle")
    run("players", "--restore", "Annie")
    assert turns() == {("Annie", False): 5}
    run("players", "--restore", "Annie")
    assert turns() == {("Annie", False): 3}
    autordle("players", "--restore", "Annie").fails(2, "no such removed result")


def test_removing_a_player_erases_every_name_from_the_file():
    run("import", stdin=post("Zebedee", "Wordle 1,000 3/6") + post("Quincy", "Wordle 1,001 3/6"))
    run("players", "--merge", "Zebedee", "Quincy")
    run("players", "--unmerge", "Zebedee")
    run("players", "--merge", "Zebedee", "Quincy")
    run("players", "--remove", "Quincy", "wordle", 1000)
    run("players", "--remove", "Quincy")
    assert b"Zebedee" not in database_path().read_bytes()
    assert b"Quincy" not in database_path().read_bytes()


def test_the_bots_score_is_played_again_when_it_learns_an_earlier_answer(home):
    (home / "two.txt").write_text("fight,light")
    (home / "mine.py").write_text("def play(history, words):\n    return words[0][0][0]\n")
    configure(solver={"strategy": f"{home}/mine.py:play", "answer_list": str(home / "two.txt")})
    run("import", stdin="Wordle 1,000 3/6")
    learn(WORDLE.day_of(1000), "light")
    standings()
    learn(WORDLE.day_of(999), "fight")
    standings()
    with closing(sqlite3.connect(database_path())) as connection:
        assert connection.execute("SELECT count(*) FROM bot_scores").fetchone() == (2,)


DAYS = {date(2024, 3, 1) + timedelta(days=at): word for at, word in enumerate(["fight", "light", "might", "night"])}
NAMES = ["me", "Ann", "Annie", "Bo"]


@cache
def bot_turns(strategy, answer, earlier):
    solver = Solver(WORDLE, strategy=strategy, past_answers=earlier)
    return min(7, len(play(WORDLE, Referee(WORDLE, Puzzle((answer,))), solver).history))


class Family:
    """Takes random steps, and keeps its own plain account of the games."""

    def __init__(self, rng, served):
        self.rng, self.served = rng, served
        self.results = []
        """Each result in the order stored, as a dictionary."""
        self.merged, self.advised, self.clock = {}, {}, 0

    def player(self, name):
        return self.merged.get(name, name)

    def of(self, player, day, removed=False):
        chosen = (one for one in self.results if self.player(one["name"]) == player and one["day"] == day)
        return sorted((one for one in chosen if bool(one["removed"]) == removed), key=lambda one: one["told"])

    def add(self, name, day, turns, *, told=False, removed=0):
        self.clock += 1
        facts = {"name": name, "day": day, "turns": turns, "told": told, "removed": removed}
        self.results.append(facts | {"at": self.clock, "mark": None})

    def expected(self, strategy="weighted"):
        scores = {}
        for player in {self.player(one["name"]) for one in self.results}:
            for day, answer in DAYS.items():
                own, users = self.of(player, day), self.of(self.player("me"), day)
                is_typed = any(one["told"] and one["turns"] == users[0]["turns"] for one in users)
                if own and (day in self.served or is_typed):
                    marks = [one["mark"] for one in own if one["turns"] == own[0]["turns"] and one["mark"] is not None]
                    advice = self.advised.get(day, 10**6) if own == users else 10**6
                    assisted = marks[0] if marks else advice < min(one["at"] for one in own)
                    earlier = tuple(word for other, word in DAYS.items() if other < day and other in self.served)
                    scores[player, day, assisted] = own[0]["turns"], bot_turns(strategy, answer, earlier)
        return scores

    def import_result(self, day):
        name, turns = self.rng.choice(NAMES), self.rng.randint(2, 4)
        run("import", "--as", name, stdin=f"Wordle {WORDLE.number_on(day)} {turns}/6")
        kept, gone = ([one for one in self.of(self.player(name), day, flag) if not one["told"]] for flag in (0, 1))
        if not any(one["name"] == name for one in kept + [one for one in gone if one["turns"] == turns]):
            alike = [one["removed"] for one in kept + gone if one["turns"] == turns]
            self.add(name, day, turns, removed=min(alike, default=0))

    def tell(self, day):
        turns = self.rng.randint(2, 4)
        with time_machine.travel(datetime.combine(day, time(12)).astimezone()):
            run("assist", "wordle", *rows([*MISSES[: turns - 1], DAYS[day]], DAYS[day]))
        if same := [one for one in self.results if (one["told"], one["day"], one["turns"]) == (True, day, turns)]:
            same[0]["removed"] = 0
        else:
            self.add("me", day, turns, told=True)

    def take_advice(self, day):
        with time_machine.travel(datetime.combine(day, time(12)).astimezone()):
            run("assist", "wordle", *rows(["stork"], DAYS[day]))
        self.clock += 1
        self.advised.setdefault(day, self.clock)

    def review(self, day):
        guesses = [*MISSES[: self.rng.randint(1, 3)], self.rng.choice([DAYS[day], "metal"])]
        few = ["--answer-list", "few.txt", "--as", self.rng.choice(NAMES)]
        assert autordle("review", "wordle", day, *guesses, *few).code in (0, 2)

    def sync(self, day):
        self.served[day] = DAYS[day]
        run("sync", day)

    def use_another_strategy(self, day):
        configure(solver={"strategy": "trish"})
        assert standings() == self.expected("trish")
        configure()
        autordle("replay", "wordle", day, "--no-browser", "--strategy", "trish", "--answers", "metal")

    def merge(self, _):
        name, target = self.rng.sample(NAMES, 2)
        is_known = name == "me" or any(one["name"] == name for one in self.results)
        if is_known and name not in {*self.merged, *self.merged.values()}:
            self.try_with_undo(["--merge", name, target], ["--unmerge", name])
            self.merged[name] = self.player(target)

    def unmerge(self, _):
        if self.merged:
            run("players", "--unmerge", self.merged.popitem()[0])

    def remove_or_restore(self, day):
        player = self.player(self.rng.choice(NAMES))
        which, kept, gone = [player, "wordle", day], self.of(player, day), self.of(player, day, removed=True)
        self.clock += 1
        if kept and (not gone or self.rng.random() < 0.5):
            self.try_with_undo(["--remove", *which], ["--restore", *which])
            for one in kept:
                one["removed"] = self.clock
        elif gone:
            run("players", "--restore", *which)
            latest = max(one["removed"] for one in gone)
            for one in gone:
                one["removed"] *= one["removed"] != latest

    def mark(self, day):
        player, assisted = self.player(self.rng.choice(NAMES)), self.rng.random() < 0.5
        if own := self.of(player, day):
            run("players", "--assisted" if assisted else "--unaided", player, "wordle", day)
        for one in own:
            one["mark"] = assisted

    def try_with_undo(self, change, undo):
        """Make a change, check that undoing it restores what was there, and make it again."""
        before = run("players", "--json").json, standings()
        run("players", *change)
        assert run("players", *undo, "--json").json == before[0]
        assert standings() == before[1]
        run("players", *change)


@pytest.mark.parametrize("seed", range(int(os.environ.get("AUTORDLE_TEST_FAMILIES", "4"))))
def test_the_standings_follow_from_the_games_in_any_order_of_steps(seed, home, monkeypatch):
    monkeypatch.chdir(home)
    (home / "few.txt").write_text(",".join([*DAYS.values(), *MISSES, "metal"]))
    family = Family(rng := random.Random(seed), served := {})
    monkeypatch.setattr(sync._Fetcher, "answers", lambda _, days: ((day, served.get(day)) for day in days))
    steps = [family.import_result] * 4 + [family.merge, family.remove_or_restore] * 2
    steps += [family.tell, family.take_advice, family.review, family.sync, family.use_another_strategy]
    for _ in range(50):
        rng.choice([*steps, family.unmerge, family.mark])(rng.choice([*DAYS]))
        assert standings() == family.expected()
