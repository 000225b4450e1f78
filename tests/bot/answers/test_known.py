"""`replay`, `bench`, `report`, `review` and `stats` agree on a day's answers."""

import csv
import sys
from datetime import date

import pytest
from rig import FOUR, autordle

from autordle.bot import Bot
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import Origin, Slot, Source
from autordle.bot.home import Home
from autordle.bot.store import Store
from autordle.bot.store.journal import Journal
from autordle.configs.rules import rules_for
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee
from autordle.wordlists import load

pytestmark = pytest.mark.usefixtures("quick_solver")
WORDLE, RESCUE, DAY = rules_for("wordle"), rules_for("quordle", "rescue"), date(2026, 3, 1)
QUORDLE = rules_for("quordle")
STUBBORN = "def play(history, candidates):\n    return 'qajaq'\n"


def save(rules, source, guesses, answers, place=""):
    referee = Referee(rules, Puzzle(tuple(answers.split(","))))
    for guess in guesses.split(","):
        referee.submit(guess)
    Store().save(Slot(rules, source, DAY, place), Outcome(Game(rules, referee.read()), day=DAY))


def replayed(*arguments):
    return autordle("replay", *arguments, "--no-browser", "--json")


def benched(*arguments):
    return list(csv.DictReader(autordle("bench", *arguments, "--csv", "-").out.splitlines()))


def compared(home, *arguments):
    run = autordle("report", *arguments, "--strategy", "weighted", "--output", home / "page.html", "--json")
    return run.json["comparisons"][0]["results"][0]


def test_a_files_earlier_answers_weigh_in_every_command_but_not_on_a_live_daily(home):
    words = load("classic_answers")[::4][:402]
    (home / "days.csv").write_text("".join(f"{number},{word}\n" for number, word in enumerate(words, 1000)))
    days = ["wordle", "1392..1401"]
    played = [line["guesses"] for line in replayed(*days, "--puzzles", home / "days.csv").lines]
    assert [row["guesses"].split() for row in benched("wordle", "--when", days[1])] == played
    assert compared(home, *days)["total"] == sum(map(len, played))
    assert [line["guesses"] for line in replayed(*days).lines] == played
    known, day = KnownAnswers(Journal(Store(), print)), WORDLE.day_of(1401)
    assert (known.before(WORDLE, day), known.before(WORDLE, day, live=True)) == (list(words[:401]), [])


def test_a_lost_replay_keeps_its_answer(home):
    (home / "days.csv").write_text(f"{DAY},metal\n")
    (home / "mine.py").write_text(STUBBORN)
    assert replayed("wordle", "--puzzles", home / "days.csv", "--strategy", f"{home}/mine.py:play").code == 1
    assert replayed("wordle", "5", "--answers", "vivid", "--strategy", f"{home}/mine.py:play").code == 1
    rows = csv.DictReader(autordle("stats", "--all", "--csv", "-").out.splitlines())
    assert [(row["answers"], row["origin"]) for row in rows] == [("metal", "file"), ("vivid", "typed")]
    assert compared(home, "wordle", DAY)["worst"][0]["answers"] == ["metal"]
    autordle("report", "--output", home / "all.html")
    assert '"answer":"vivid"' in (home / "all.html").read_text("utf-8")
    assert autordle("review", "wordle", "crane", "vivid", "--id", 2, "--json").json["won"]


def test_a_lost_game_in_the_terminal_keeps_its_answer(home):
    (home / "mine.py").write_text(STUBBORN)
    assert autordle("game", "--watch", "--answers", "vivid", "--strategy", f"{home}/mine.py:play").code == 1
    assert autordle("review", "wordle", "crane", "vivid", "--id", 1, "--json").json["won"]


def test_a_row_that_was_skipped_as_no_word_is_not_remembered(home):
    for word in ("metal", "mteal"):
        (home / "days.csv").write_text(f"{DAY},{word}\n2026-03-02,light\n")
        replayed("wordle", "--puzzles", home / "days.csv")
    assert [row["answers"] for row in benched("wordle", "--when", "2026-03")] == ["metal", "light"]


def test_answers_made_up_for_one_game_are_no_days():
    assert replayed("quordle", DAY, "--answers", FOUR).code == 0
    replayed("quordle", DAY).fails(2, "No answers are known")
    autordle("bench", "quordle", "--when", DAY).fails(2, "No answers are stored")
    autordle("report", "quordle", DAY, "--strategy", "weighted").fails(2, "No answers are stored")
    autordle("review", "quordle", DAY, "crane").fails(2, "with --answers")


def test_an_export_does_not_make_them_the_days_either(home):
    replayed("quordle", DAY, "--answers", FOUR)
    autordle("stats", "--all", "--csv", home / "games.csv")
    assert replayed("quordle", "--puzzles", home / "games.csv").json["date"] is None
    replayed("quordle", DAY).fails(2, "No answers are known")


def test_a_better_origin_wins_whichever_came_last(home):
    def known():
        puzzle, origin = Home().known_answers().days(WORDLE)[DAY]
        assert [row["answers"] for row in benched("wordle", "--when", DAY)] == [*puzzle.answers]
        assert replayed("wordle", DAY).json["guesses"][-1] == puzzle.answers[0]
        return puzzle.answers[0], origin

    save(WORDLE, Source.ASSIST, "moist", "moist")
    save(WORDLE, Source.ASSIST, "world", "world", place="local")
    assert known() == known() == ("moist", Origin.TYPED)
    assert "told `assist`" in autordle("bench", "wordle", "--when", DAY).err
    (home / "days.csv").write_text(f"{DAY},metal\n")
    replayed("wordle", "--puzzles", home / "days.csv")
    assert known() == ("metal", Origin.FILE)
    save(WORDLE, Source.DAILY, "light", "light")
    again = replayed("wordle", "--puzzles", home / "days.csv")
    assert (again.json["guesses"][-1], "not the official site's" in again.err) == ("metal", True)
    assert known() == ("light", Origin.OFFICIAL)


@pytest.mark.parametrize("rest", [FOUR, "metal"], ids=["won", "unfinished"])
def test_rescue_is_played_with_its_real_rows_wherever_they_are_known(home, rest):
    (home / "days.csv").write_text(f"date,word1,word2,word3,word4\n{DAY},{FOUR}\n")
    rescue, file = ["quordle", "--mode", "rescue"], ["--puzzles", home / "days.csv"]
    assert "words are drawn" in replayed(*rescue, *file).err
    save(RESCUE, Source.DAILY, f"swear,skulk,{rest}", FOUR)
    for more in (file, []):
        assert compared(home, *rescue, *more)["worst"][0]["guesses"][:2] == ["swear", "skulk"]
        assert benched(*rescue, "--when", DAY, *more)[0]["guesses"].startswith("swear skulk")
        run = replayed(*rescue, DAY, *more)
        assert (run.json["guesses"][:2], run.err) == (["swear", "skulk"], "")
    reviews = [autordle("review", *rescue, DAY, FOUR, "--json", *more).json for more in ([], ["--answers", FOUR])]
    assert [[mark["guess"] for mark in review["guesses"]] for review in reviews] == [FOUR.split(",")] * 2


def test_a_game_is_exported_with_the_share_text_that_was_printed(site, home):
    site(WORDLE, ["metal"], stated=[WORDLE.number_on(DAY)])
    (home / "days.csv").write_text(f"{DAY},metal\n")
    command = ["replay", "wordle", "--puzzles", home / "days.csv", "--json"]
    printed = [autordle(*command, *more).json["share"] for more in (["--no-browser"], ["--opener", "crane"])]
    assert [game["share"] for game in autordle("stats", "--all", "--json").json["games"]] == printed
    assert [text.split()[0] for text in printed] == ["Wordle", "Practice"]


def test_only_the_days_real_puzzle_is_shared_under_its_number(home):
    def title(*arguments):
        return replayed(*arguments).json["share"].splitlines()[0]

    assert title("wordle", DAY, "--answers", "metal").startswith("Practice Wordle")
    assert "1,716" not in autordle("review", "wordle", DAY, "--share").out
    assert autordle("review", "wordle", DAY, "--json").json["practice"]
    save(WORDLE, Source.DAILY, "light", "light")
    assert title("wordle", DAY, "--answers", "metal").startswith("Practice Wordle")
    assert title("wordle", DAY, "--answers", "light").startswith("Wordle 1,716")
    (home / "days.csv").write_text(f"{DAY},metal\n")
    assert title("wordle", "--puzzles", home / "days.csv").startswith("Practice Wordle")
    (home / "days.csv").write_text(f"{DAY},{FOUR}\n")
    assert title("quordle", "--puzzles", home / "days.csv") == "🙂 Daily Quordle 1497"
    assert title("quordle", "--puzzles", home / "days.csv", "--mode", "rescue") == "Practice Quordle Rescue"


@pytest.mark.usefixtures("short_games")
class TestAShiftedClock:
    OTHERS = ("geese", "light", "mamma", "world")
    DIFFERS = "the site dealt other words for Quordle of 1 March 2026"

    @pytest.fixture
    def shifted(self, site):
        def replay():
            site(QUORDLE, self.OTHERS, stated=[QUORDLE.number_on(DAY)])
            return autordle("replay", "quordle", DAY, "--site", "--json")

        return replay

    @pytest.fixture
    def file(self, home):
        (home / "days.csv").write_text(f"{DAY},{FOUR}\n")
        return home / "days.csv"

    def known(self):
        puzzle, origin = Home().known_answers().days(QUORDLE)[DAY]
        return ",".join(puzzle.answers), origin

    def test_it_gives_the_answers_where_nothing_better_does_and_replaying_them_adds_no_trust(self, shifted):
        assert shifted().err == ""
        replayed("quordle", DAY, "--opener", "round")
        assert self.known() == (",".join(self.OTHERS), Origin.SHIFTED)

    def test_it_does_not_displace_a_file(self, shifted, file):
        replayed("quordle", "--puzzles", file)
        assert self.DIFFERS in shifted().err
        assert self.known() == (FOUR, Origin.FILE)

    def test_it_does_not_displace_a_daily(self, shifted):
        save(QUORDLE, Source.DAILY, FOUR, FOUR)
        assert self.DIFFERS in shifted().err
        assert self.known() == (FOUR, Origin.OFFICIAL)

    @pytest.mark.parametrize("command", [["replay", "quordle", "--no-browser"], ["versus", "quordle"]])
    def test_a_later_file_displaces_it(self, shifted, file, command):
        shifted()
        autordle("import", "--as", "Ann", stdin="Daily Quordle 1497\n4️⃣5️⃣\n6️⃣7️⃣")
        said = autordle(*command, "--puzzles", file).err
        assert self.DIFFERS in said
        assert "not the official site's" not in said
        assert self.known() == (FOUR, Origin.FILE)

    def test_an_export_prefers_the_files_game_to_it(self, shifted, file, home):
        replayed("quordle", "--puzzles", file)
        shifted()
        autordle("stats", "--all", "--csv", home / "games.csv")
        replayed("quordle", "--puzzles", home / "games.csv")
        assert self.known() == (FOUR, Origin.FILE)

    def test_it_does_not_turn_a_persons_game_into_practice(self, shifted):
        save(QUORDLE, Source.ASSIST, FOUR, FOUR)
        shifted()
        assert [row["days"] for row in autordle("versus", "--json").json["standings"]] == [1]


@pytest.mark.parametrize("edited", [None, "mine.py", "beside.py", "kit/deep.py", "answers.txt"])
def test_a_replay_resumes_only_if_its_solver_is_the_same(home, edited, monkeypatch):
    for name in ("beside", "kit", "kit.deep"):
        monkeypatch.delitem(sys.modules, name, raising=False)
    (home / "kit").mkdir()
    (home / "kit/deep.py").write_text("FIRST = 0\n")
    (home / "days.csv").write_text("10,crane\n11,moist\n")
    (home / "answers.txt").write_text("crane\nmoist\n")
    (home / "beside.py").write_text("from kit.deep import FIRST\n")
    (home / "mine.py").write_text(
        "from beside import FIRST\ndef play(history, words):\n    return words[0][FIRST][0]\n"
    )
    asked = {"puzzles": home / "days.csv", "strategy": f"{home}/mine.py:play", "answer_list": home / "answers.txt"}
    with Bot() as bot:
        next(bot.replay("wordle", browser=False, **asked))
    if edited:
        (home / edited).write_text((home / edited).read_text() + ("# edited" if ".py" in edited else "light"))
    assert [one.already_finished for one in Bot().replay("wordle", browser=False, **asked)] == [not edited, False]
