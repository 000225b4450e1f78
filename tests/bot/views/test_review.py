"""A review as a person reads it: its words for luck, the best word that it names, and its text to share."""

import random
import re
from dataclasses import replace
from datetime import date

import pytest
from rig import FOUR, autordle

from autordle.bot.analysis.review import GameReview, ReviewedGame
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.slot import TakenDay
from autordle.bot.inputs.share_text import game_in_title, parse_shares
from autordle.bot.views.output import Output
from autordle.bot.views.review import sentence, show_review
from autordle.configs.rules import rules_for
from autordle.solvers import Solver
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee, deal
from autordle.solvers.review import grades
from autordle.wordlists import load


def reviewed(solver, history):
    game = Game(solver.rules, history)
    return GameReview(ReviewedGame(Outcome(game), TakenDay(), game.answers), "", tuple(grades(solver, game)), None, ())


def played(solver, answers, guesses):
    return reviewed(solver, Referee(solver.rules, Puzzle(tuple(answers.split()), tuple(guesses.split()))).read())


@pytest.fixture(scope="module")
def reviews():
    """Seeded games, won and lost, on a short list of everyday and obscure words."""
    rng, found = random.Random(6), []
    words = [*rng.sample(load("classic_answers"), 60), "fight", "light", "wight", "bight", "hight", "aback", "thelf"]
    for game, mode, count in [("wordle", "daily", 25), ("quordle", "daily", 4), ("quordle", "sequence", 2)]:
        solver = Solver(rules := rules_for(game, mode), answers=words, guesses=words)
        for _ in range(count):
            referee = Referee(rules, puzzle := deal(rules, rng, words[-20:]))
            while not Game(rules, history := referee.read()).over:
                referee.submit(rng.choice(puzzle.answers if rng.random() < 0.25 else words))
            found.append(reviewed(solver, history))
    return found


def luck_said(text):
    return "bad" if "unlucky" in text else "good" if "lucky" in text else "average"


def luck_meant(figure):
    return "bad" if figure <= 30 else "good" if figure >= 70 else "average"


def test_the_words_for_luck_agree_with_its_figure(reviews, capsys):
    said = set()
    for review in reviews:
        for grade in review.grades:
            said.add(words := luck_said(sentence(grade, review.game.outcome.game)))
            assert words == luck_meant(grade.luck.percentile)
        show_review(Output(), review)
        figure, words = re.search(r"; luck (\d+) of 100, (.*)", capsys.readouterr().out).groups()
        assert luck_said(words) == luck_meant(int(figure))
    assert said == {"bad", "good", "average"}


def test_with_one_word_left_only_that_word_is_named_as_best(reviews):
    known = [grade for review in reviews for grade in review.grades if grade.words_before == 1]
    assert {grade.best_chance for grade in known} == {1}
    assert {grade.best_everyday for grade in known} == {None}


def test_a_probe_against_rare_words_is_neither_named_as_best_nor_marked_down():
    review = played(Solver(), "chaff", "stoop spray spurn clued aback chaff")
    probe = review.grades[4]
    assert probe.best == "chaff"
    assert probe.skill == 100
    assert sentence(probe, review.game.outcome.game).startswith("As good as CHAFF, since it guarded against a rare")


def test_an_everyday_word_that_tells_nothing_is_not_named():

    solver = Solver(answers=("bight", "hight"), guesses=("bight", "hight", "nudge", "mound"))
    assert played(solver, "hight", "mound hight").grades[0].best_everyday is None


def shared(review, capsys):
    show_review(Output(share=True), review)
    return capsys.readouterr().out


def test_a_shared_review_holds_no_word_and_is_not_a_result(reviews, capsys):
    for review in reviews:
        outcome = replace(review.game.outcome, day=date(2024, 12, 22), number=1282)
        daily = replace(review, game=replace(review.game, outcome=outcome, taken=TakenDay(outcome.day)), bot_score=3)
        for text in (shared(review, capsys), shared(daily, capsys)):
            assert re.findall(r"\b[a-z]{5}\b", text.lower()) == ["skill"]
            assert text.isascii()
            assert parse_shares(text) == []
            assert not any(map(game_in_title, text.splitlines()))


def test_a_shared_review_mentions_nobody(reviews, capsys):
    assert "\n@\u200beveryone " in shared(replace(reviews[0], player="@everyone"), capsys)


@pytest.fixture
def review(home):
    """The command, on a list so short that there is little to search."""
    (home / "few.txt").write_text(f"{FOUR},light,tight,wight,metal,moist")
    return lambda *arguments: autordle("review", *arguments, "--answer-list", home / "few.txt")


def test_the_text_to_share_has_the_figures_of_the_json(review):
    arguments = ("wordle", "tight", "light", "--answers", "light", "--no-past")
    data = review(*arguments, "--json").json
    skills, lucks = (", ".join(str(row[key]) for row in data["guesses"]) for key in ("skill", "luck_percentile"))
    assert review(*arguments, "--share").out.splitlines() == [
        "Wordle, practice",
        "I won on turn 2.",
        f"Skill {data['skill']} of 100 (by turn {skills})",
        f"Luck {data['luck_percentile']} of 100 (by turn {lucks}; 50 is typical)",
    ]


def test_share_excludes_json(review):
    review("wordle", "light", "--share", "--json").fails(2, "drop --share")


def test_a_range_of_days_is_shared_without_its_words(review):
    autordle("assist", "wordle", "tight:bgggg", "light:ggggg")
    text = review("wordle", "yesterday..today", "--share").out
    assert text.splitlines()[:2] == [f"Wordle, {date.today()}", "I won 1 of 1."]
    assert re.findall(r"\b[a-z]{5}\b", text.lower()) == []
    assert parse_shares(text) == []
