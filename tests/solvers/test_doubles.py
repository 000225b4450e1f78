import random
from dataclasses import replace

from autordle.configs.rules import rules_for
from autordle.solvers import Solver, feedback
from autordle.solvers.doubles import could_fit, repaired
from autordle.solvers.history import Row
from autordle.wordlists import load

RULES = rules_for("wordle")


def naive(guess, answer):
    return "".join("g" if a == b else "y" if a in answer else "b" for a, b in zip(guess, answer, strict=True))


def test_a_surplus_yellow_is_taken_back_and_true_colours_are_left():
    lexicon = Solver().lexicon
    shown = (Row("salet", ("byyyy",)), Row("geese", (naive("geese", "metal"),)))
    assert could_fit(lexicon, RULES, shown)
    true = (shown[0], Row("geese", (feedback("geese", "metal"),)))
    assert repaired(lexicon, RULES, shown) == true == repaired(lexicon, RULES, true) != shown


def test_other_contradictions_stand():
    lexicon = Solver().lexicon
    assert not could_fit(lexicon, RULES, (Row("geese", ("bgbbb",)), Row("metal", ("bbbbb",))))
    assert not could_fit(lexicon, RULES, (Row("salet", ("bbbbb",)), Row("metal", ("ggggg",))))


def test_a_page_that_always_slips_is_still_solved():
    solver = Solver(replace(RULES, words="unknown"), strategy="weighted", opener="tease")
    for answer in random.Random(1).sample(load("classic_answers"), 6):
        history = ()
        while len(history) < 10 and not (history and history[-1].guess == answer):
            guess = solver.next_guess(repaired(solver.lexicon, RULES, history))
            history += (Row(guess, (naive(guess, answer),)),)
        assert history[-1].guess == answer
