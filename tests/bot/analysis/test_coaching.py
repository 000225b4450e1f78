"""The costs of guesses, on lists so short that they can be worked out by hand."""

import pytest

from autordle.bot.analysis.coaching import Habit, coach
from autordle.bot.core.outcome import Outcome
from autordle.configs.rules import rules_for
from autordle.solvers import Solver
from autordle.solvers.loop import Game, play
from autordle.solvers.referee import Puzzle, Referee

TRAP = ["fight", "light", "might", "night", "tight"]


def coaching_of(*games, words=TRAP, answers=("light",), rules=None, tell=lambda _: None):
    rules, outcomes = rules or rules_for("wordle"), []
    for guesses in games:
        referee = Referee(rules, Puzzle(answers))
        for word in guesses.split():
            referee.submit(word)
        outcomes.append(Outcome(Game(rules, referee.read())))
    return coach(outcomes, [Solver(rules, answers=words)] * len(outcomes), tell)


def test_a_wasted_guess_costs_one_even_where_it_loses_the_game():
    coaching = coaching_of("fight fuzzy fuzzy fuzzy fuzzy fuzzy", words=["fight", "light"])
    assert [cost.each for cost in coaching.turns.values()] == pytest.approx([0, 1, 1, 1, 1, 1])
    assert (coaching.change, coaching.habits[Habit.RULED_OUT].times) == (Habit.RULED_OUT, 5)


def test_costs_are_shared_over_all_games_and_progress_is_told():
    events = []
    coaching = coaching_of("fight light", "fuzzy light", "vivid light", words=["fight", "light"], tell=events.append)
    # FUZZY tells the two apart, for 2 guesses against 1.5, and VIVID tells nothing.
    assert {word: cost.each for word, cost in coaching.openers.items()} == {"fight": 0, "fuzzy": 0.5, "vivid": 1}
    assert (coaching.per_game, coaching.change) == (pytest.approx(0.5), Habit.OPENER)
    assert [event.done for event in events] == [0, 1, 2, 3]


@pytest.mark.parametrize(("second", "habit", "cost"), [("light", Habit.GAMBLE, 0.4), ("pzazz", Habit.WEAK_PROBE, 1)])
def test_where_the_bot_would_test_letters(second, habit, cost):
    found = coaching_of(f"pzazz {second}").habits[habit]
    assert (found.times, found.each) == (1, pytest.approx(cost))


def test_putting_off_a_known_answer_is_a_habit_on_several_boards():
    answers = ("crane", "moist", "plump", "vivid")
    coaching = coaching_of("crane moist crane plump vivid", words=answers, answers=answers, rules=rules_for("quordle"))
    assert coaching.change is Habit.KNOWN_ANSWER
    assert coaching.habits[Habit.KNOWN_ANSWER].each == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(("game", "mode"), [("wordle", "daily"), ("quordle", "sequence")])
def test_the_bots_own_choices_cost_nothing(game, mode):
    rules = rules_for(game, mode)
    answers = tuple(TRAP[: rules.boards])
    guesses = play(rules, Referee(rules, Puzzle(answers)), Solver(rules, answers=TRAP)).guesses
    coaching = coaching_of(" ".join(guesses), answers=answers, rules=rules)
    assert (coaching.per_game, coaching.habits, coaching.change) == (0, {}, None)
