import random

import pytest

from autordle.solvers import ContradictionError, HistoryError, InputError, Solver, feedback
from autordle.solvers.history import hard_mode_fault, unsolved
from autordle.solvers.loop import play
from autordle.solvers.referee import Puzzle, Referee
from autordle.wordlists import load


def played(solver, *answers):
    return play(solver.rules, Referee(solver.rules, Puzzle(answers)), solver, run_on=True)


def test_weighted_meets_its_figure_on_every_classic_answer():
    solver = Solver(strategy="weighted", words="classic")
    games = [played(solver, word) for word in load("classic_answers")]
    assert all(game.won for game in games)
    assert sum(len(game.history) for game in games) / len(games) <= 3.45


@pytest.mark.parametrize("answer", ["guano", "loris", "emoji", "kefir"])
def test_an_answer_outside_the_usual_lists_is_won(answer):
    assert played(Solver(), answer).won


@pytest.mark.parametrize("words", [None, "classic"])
def test_a_board_never_runs_dry_while_a_legal_word_fits(words):
    solver = Solver("quordle", words=words)
    for seed in range(5):
        answers = random.Random(seed).sample(load("classic_guesses"), 4)
        game = played(solver, *answers)
        assert game.answers == answers
        assert len(set(game.guesses)) == len(game.guesses) <= solver.rules.guesses + 6
        for turn in range(len(game.history)):
            for board in unsolved(game.history[:turn], solver.rules):
                fitting = dict(solver.candidates(game.history[:turn], board))
                # The classic list holds other words back until none of its own fits.
                assert answers[board] in fitting or (words and fitting.keys() <= set(load("classic_answers")))


def test_the_same_history_gives_the_same_word_whatever_came_before():
    history = [("crate", ["bbyyb", "ggbbb", "ggggg", "bbbbb"]), ("round", ["byybb", "yybgb", None, "bbgbb"])]
    history = [
        (guess, [feedback(guess, word) for word in ("about", "crown", "light", "plumb")]) for guess, _ in history
    ]
    used = Solver("quordle")
    played(used, "light", "might", "night", "right")
    assert used.next_guess(history[:1]) == Solver("quordle").next_guess(history[:1])
    assert used.next_guess(history) == Solver("quordle").next_guess(history)


def test_hard_mode_is_obeyed():
    solver = Solver(hard=True)
    for answer in random.Random(3).sample(load("classic_answers"), 12):
        clues = tuple((row.guess, row.colours[0]) for row in played(solver, answer).history)
        assert [hard_mode_fault(guess, clues[:row]) for row, (guess, _) in enumerate(clues)] == [None] * len(clues)


def test_the_hard_mode_rule_and_its_fast_form_agree():
    dictionary = Solver().lexicon.dictionary
    clues = (("geese", "bygbb"),)
    allowed = dictionary.hard_mode_allows(clues)
    assert allowed.tolist() == [hard_mode_fault(word, clues) is None for word in dictionary.words]
    assert hard_mode_fault("geese", clues) is None  # black letters, and yellows in the same place, may stay
    assert hard_mode_fault("chest", clues) == "the guess must contain EE"


def test_a_refused_word_is_struck_off():
    solver = Solver()
    history = [("salet", ["bbbbb"])]
    for rows in ([], history):
        first = solver.next_guess(rows)
        assert solver.next_guess(rows, refused={first}) != first


def test_a_refused_opener_gives_way_to_salet():
    solver = Solver()
    assert solver.next_guess([], refused={solver.next_guess([])}) == "salet"


@pytest.mark.parametrize(
    ("history", "message"),
    [
        ([("cranes", ["bbbbb"])], "Row 1 has the guess 'cranes'"),
        ([("crane", ["bbbbb"]), ("moist", ["bbbb"])], "Row 2, board 1 has 'bbbb'"),
        ([("crane", ["bbxbb"])], "Row 1, board 1 has the colour 'x'"),
        ([("crane", ["bbbbb", "bbbbb"])], "colours for 2 boards; this game has 1"),
        ([("crane", "bbbbb")], "a list with one entry a board"),
        (["crane"], "a pair of a guess and a list"),
        ([("crane", ["ggggg"])], "Every board is solved"),
    ],
)
def test_a_malformed_history_is_named(history, message):
    with pytest.raises(HistoryError, match=message):
        Solver().next_guess(history)


def test_a_contradiction_names_the_board_and_only_the_rows_at_fault():
    fine = "bbbbb"
    history = [("crane", [fine, "gbbbb", fine, fine]), ("fuzzy", [fine] * 4), ("civic", [fine] * 4)]
    with pytest.raises(ContradictionError, match="rows 1 and 3 on board 2") as caught:
        Solver("quordle").next_guess(history)
    assert (caught.value.board, caught.value.rows) == (2, (1, 3))


@pytest.mark.parametrize(
    "arguments",
    [
        {"game": "nerdle"},
        {"mode": "chill"},
        {"strategy": "x"},
        {"words": "x"},
        {"objective": "x"},
        {"opener": "qqqqq"},
    ],
)
def test_a_bad_argument_says_what_to_choose(arguments):
    with pytest.raises(InputError, match="choose"):
        Solver(**arguments)
