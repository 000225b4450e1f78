from autordle.solvers import Solver
from autordle.wordlists import load
from autordle.wordlists.past import answers_before


def chances(past):
    return dict(Solver(past_answers=past).candidates([]))


def test_a_past_answer_is_less_likely_but_never_impossible():
    old, recent = "light", "might"
    chance = chances([old, *load("classic_answers")[:400], recent])
    assert chance["night"] > chance[old] > chance[recent] > 0


def test_the_undated_set_has_no_recent_end():
    chance = chances(load("past_answers"))
    assert chance[load("past_answers")[0]] == chance[load("past_answers")[-1]]


def test_answers_from_outside_the_list_make_more_of_them_likely():
    outside = [word for word in load("plausible_answers") if word not in set(load("classic_answers"))]
    inside = load("classic_answers")
    assert chances([*inside[:900], *outside[:60]])["tizzy"] > 2 * chances(inside[:960])["tizzy"]


def test_a_puzzle_knows_only_what_came_before_it():
    dated = {5: "aaaaa", 3: "bbbbb", 1563: "ccccc", 1564: "ddddd", 1565: "eeeee"}
    assert answers_before(5, dated) == ["bbbbb"]
    assert answers_before(1563, dated) == ["bbbbb", "aaaaa"]
    assert answers_before(1564, dated) == list(load("past_answers"))
    assert answers_before(1565, dated) == [*load("past_answers"), "ddddd"]
