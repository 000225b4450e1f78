"""No option is ignored in silence."""

import pytest
from rig import FOUR, autordle, configure

pytestmark = pytest.mark.usefixtures("quick_solver")
REPLAY = ["replay", "wordle", "1600", "--no-browser", "--answers", "metal"]


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ([*REPLAY, "--prefilled", "rows.csv"], "add --puzzles"),
        (["bench", "wordle", "--prefilled", "rows.csv"], "add --puzzles"),
        (["bench", "wordle", "--strategy", "all,bogus"], "no strategy 'bogus'"),
        (["game", "--all-words", "--answer-list", "mine.txt"], "choose one"),
        ([*REPLAY, "--effort", "2"], "drop --effort"),
        ([*REPLAY, "--opener", "stale,,ro"], "words of five letters"),
    ],
)
def test_options_that_conflict_are_refused(arguments, phrase):
    autordle(*arguments).fails(2, phrase)


@pytest.mark.parametrize(
    ("arguments", "notice"),
    [
        ([*REPLAY, "--visible", "--reader", "pixels"], "--visible, --reader have no effect with --no-browser."),
        (
            [*REPLAY, "--opener", "irate", "--opener=adieu"],
            "only the last, 'adieu', counts",
        ),
        ([*REPLAY, "--hard", "--no-hard"], "--hard/--no-hard is given more than once"),
        (["schedule", "install", "--at", "6", "--at", "7", "--print"], "--at is given more than once"),
        ([*REPLAY, "--objective", "score"], "--objective has no effect"),
        (["assist", "quordle", "--json", "--objective", "score"], "--objective has no effect"),
    ],
)
def test_options_that_do_nothing_are_named(arguments, notice):
    run = autordle(*arguments)
    assert (run.code, notice in run.err) == (0, True)


def test_several_openers_and_an_effort_reach_the_solver(home):
    (home / "keen.py").write_text("""
from autordle.solvers.strategies.base import Greedy

class Keen(Greedy):
    def rewards(self, position):
        assert position.effort == 3
        return position.chance
""")
    run = autordle(*REPLAY, "--opener", "round,chimp", "--effort", "3", "--strategy", f"{home}/keen.py:Keen", "--json")
    assert (run.code, run.json["guesses"][:2]) == (0, ["round", "chimp"])
    bench = ["bench", "wordle", "-n", 2, "--effort", 3, "--strategy"]
    run = autordle(*bench, f"{home}/keen.py:Keen", "--strategy", "trish")
    assert (run.code, run.err) == (0, "")
    autordle(*bench, "trish").fails(2, "trish does not")


def test_a_modes_own_list_is_for_that_mode_and_gives_way_to_a_flag(home):
    (home / "bank.txt").write_text(f"{FOUR},metal")
    (home / "other.txt").write_text(FOUR)
    configure(solver={"strategy": "weighted", "lists": {"quordle": {"extreme": {"answers": str(home / "bank.txt")}}}})

    def words(*flags):
        return autordle("assist", "quordle", "--json", *flags).json["boards"][0]["words"]

    assert (words("--mode", "extreme"), words("--mode", "extreme", "--answer-list", home / "other.txt")) == (5, 4)
    assert words() > 2000
    (home / "config.yaml").write_text("solver: {lists: {quordle: {extrem: {answers: x}}}}")
    autordle("assist").fails(2, "no mode 'extrem'")
    (home / "config.yaml").write_text("solver: {lists: {quordle: {extreme: {answer: x}}}}")
    autordle("assist").fails(2, "the keys there are answers, guesses")


def test_a_flag_outranks_a_modes_own_list(tmp_path):
    (bank := tmp_path / "bank.txt").write_text("crane\nmoist\n")
    configure(solver={"lists": {"wordle": {"daily": {"answers": str(bank)}}}})
    advice = [autordle("assist", "wordle", "--json", *flags).json for flags in ([], ["--words", "classic"])]
    assert [one["boards"][0]["words"] for one in advice] == [2, 2315]


def test_report_compares_strategies_after_the_given_openers(tmp_path):
    (days := tmp_path / "days.csv").write_text("date,word\n2026-03-01,metal\n")
    asked = ["report", "wordle", "--opener", "stale,round", "--output", tmp_path / "page.html"]
    autordle(*asked).fails(2, "add --strategy")
    [compared] = autordle(*asked, "--strategy", "weighted,trish", "--puzzles", days, "--json").json["comparisons"]
    assert [one["worst"][0]["guesses"][:2] for one in compared["results"]] == [["stale", "round"]] * 2
    autordle("bench", "wordle", "--strategy", ",").fails(2, "names nothing")
