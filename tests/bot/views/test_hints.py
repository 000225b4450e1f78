"""Hints: what each step says, what it keeps back, and how it is asked for."""

import json
import random
import re

import pytest
from rig import autordle

from autordle.bot.analysis.hints import hint_for
from autordle.bot.store import Store
from autordle.bot.views.hints import STEPS, hint_json, hint_text
from autordle.configs.rules import Rules, rules_for
from autordle.solvers import Solver
from autordle.solvers.hints import Hints
from autordle.solvers.history import Row, clues_of
from autordle.solvers.loop import Game
from autordle.solvers.referee import Referee, deal
from autordle.wordlists import load

IGHT = ("fight", "light", "might", "night", "sight")


def hint(hints, step):
    """Return a hint's text, and the facts that its JSON adds to that."""
    found = hint_for(hints, step)
    facts = json.loads(json.dumps(hint_json(found)))
    return hint_text(found), {key: value for key, value in facts.items() if key not in ("hint", "text")}


def five_letter_words(text):
    return re.findall(r"(?<![a-z])[a-z]{5}(?![a-z])", text.lower())


def assist(*arguments, stdin=""):
    return autordle("assist", *arguments, "--strategy=weighted", "--no-past", stdin=stdin, env={"COLUMNS": "80"})


def positions(game, mode, hard, count):
    """Seeded games on a short list, played with a mix of answers and other words."""
    rng, rules = random.Random(f"{game} {mode} {hard}"), rules_for(game, mode)
    words = [*rng.sample(load("classic_answers"), 250), *IGHT, "board", "words", "guess", "still", "least", "steal"]
    solver = Solver(rules, strategy="weighted", hard=hard, answers=words, guesses=words)
    for _ in range(count):
        referee = Referee(rules, puzzle := deal(rules, rng, sorted(set(words))))
        while not Game(rules, history := referee.read()).over:
            yield Hints(solver, history)
            referee.submit(rng.choice(puzzle.answers if rng.random() < 0.3 else words))


def check_revealed(hints, board, revealed):
    """Check that a likely answer gets facts which are true and new, and which leave part of it unspelt."""
    answer, chance = hints.solver.candidates(hints.history, board)[0]
    green = {at for _, colours in clues_of(hints.history, board) for at in range(5) if colours[at] == "g"}
    assert bool(revealed) == (chance >= 0.9 and len(green) < 5)
    for fact in revealed:
        assert answer[fact["position"] - 1] in fact["letters"]
        assert fact["position"] - 1 not in green
        assert len(green | {one["position"] - 1 for one in revealed if len(one["letters"]) == 1}) < 5


@pytest.mark.parametrize(
    ("game", "mode", "hard", "count"),
    [
        ("wordle", "daily", False, 15),
        ("wordle", "daily", True, 8),
        ("quordle", "daily", False, 4),
        ("quordle", "sequence", False, 2),
        ("octordle", "daily", False, 2),
    ],
)
def test_steps_1_to_3_never_name_or_spell_a_possible_answer(game, mode, hard, count):
    with_letters = 0
    for hints in positions(game, mode, hard, count):
        steps = [hint(hints, step) for step in (1, 2, 3)]
        assert five_letter_words(json.dumps(steps).replace("\\n", " ") + STEPS.partition(":")[2]) == []
        letters, board = steps[2][1]["letters"], steps[1][1]["work_on"] - 1
        left = [word for word, _ in hints.solver.candidates(hints.history, board)]
        assert len(letters) <= 3
        assert all({letter in word for word in left} == {True, False} for letter in letters)
        tiles = [tile for clue in clues_of(hints.history, board) for tile in zip(*clue, strict=True)]
        found = {letter for letter, colour in tiles if colour != "b"}
        if len(left) <= 2 and letters:
            spelt = [word for word in left if set(word) <= found | set(letters)]
            assert len(spelt) != 1 or set(spelt[0]) <= found
        with_letters += bool(letters)
        check_revealed(hints, board, [fact for _, facts in steps[1:] for fact in facts["revealed"]])
    assert with_letters >= count


def hints_on(words, rows, boards, limit):
    solver = Solver(Rules("mine", "daily", boards, limit, "bank"), answers=words, guesses=words)
    return Hints(solver, tuple(Row(guess, tuple(colours.split(","))) for guess, colours in rows))


@pytest.mark.parametrize(("limit", "chance"), [(2, 0.25), (3, 0.5), (4, 0.75), (5, 1)])
def test_the_chance_of_winning_where_each_guess_tries_one_word(limit, chance):
    assert hints_on(IGHT, [("sight", "bgggg")], 1, limit).chance_of_winning == pytest.approx(chance)
    two = hints_on([*IGHT, "crazy"], [("sight", "bgggg,bbbbb")], 2, limit + 1)
    assert two.chance_of_winning == pytest.approx(chance, abs=0.05 if limit < 5 else 0.003)


def test_each_step_on_a_known_position():
    hints = hints_on([*IGHT, "crane"], [("sight", "bgggg,bbbbb")], 2, 2)
    assert [hint(hints, step)[0] for step in (1, 2, 3, 4)] == [
        "Boards 1 and 2 have 4 and 1 likely answers left.\nToo few guesses are left to win.",
        "Of the boards, work on number 2. Try a word that fits the colours.\nThe likely answer starts with C.",
        "Of the boards, work on number 2.\nThe likely answer starts with C and has R as letter 2.",
        "The solver would play CRANE.",
    ]
    two_left = hints_on(("fight", "light", "sight"), [("sight", "bgggg")], 1, 6)
    assert hint(two_left, 3)[0] == "Test the letters F and L."


@pytest.mark.parametrize(
    ("answer", "rows", "second", "third"),
    [
        ("abuse", "moist:bbbgb", "starts with A", "starts with A and has B as letter 2"),
        ("chaff", "clued:gbbbb", "has H as letter 2", "has H as letter 2 and has A as letter 3"),
        ("abuse", "chose:bbbgg mould:bbgbb", "starts with A", "starts with A and has one of A to M as letter 2"),
        ("abuse", "chose:bbbgg blunt:ybgbb", "starts with one of A to M", "starts with one of A to F"),
        ("wight", "sight:bgggg", "starts with one of N to Z", "starts with one of T to Z"),
    ],
    ids=["first letter", "first is green", "two gaps", "a yellow would fill the other gap", "one gap"],
)
def test_one_word_left_is_revealed_by_steps(answer, rows, second, third):
    played = [row.split(":") for row in rows.split()]
    solver = Solver(answers=[answer], guesses=[answer, *(guess for guess, _ in played)])
    hints = Hints(solver, tuple(Row(guess, (colours,)) for guess, colours in played))
    assert hint(hints, 2)[0].splitlines()[-1] == f"The likely answer {second}."
    assert hint(hints, 3)[0] == f"The likely answer {third}."


def test_a_word_whose_every_position_was_green_gets_no_letter():
    hints = hints_on(("light", "sight", "lying"), [("sight", "bgggg"), ("lying", "gbyby")], 1, 6)
    assert hint(hints, 3)[0] == "No letter to test this time: work it out from the colours so far."


def test_the_last_step_names_the_likely_answer_if_the_solver_would_play_another_word():
    rows = {"stoop": "bbbbb", "spray": "bbbyb", "spurn": "bbbbb", "clued": "gbbbb"}
    hints = Hints(Solver(), tuple(Row(guess, (colours,)) for guess, colours in rows.items()))
    assert hint(hints, 4)[0] == "The solver would play ABACK. The likely answer is CHAFF."


def test_the_flag_gives_its_step_and_nothing_else():
    rows = ["quordle", "crate:bbyyb,ggbbb,bbbbb,ybbbg"]
    for step in (1, 2, 3):
        run, data = assist(*rows, "--hint", step), assist(*rows, "--hint", step, "--json")
        assert run.out == f"Quordle, practice.\n{data.json['text']}\n"
        assert data.json["hint"] == step
        assert five_letter_words(run.out + run.err) == []
    assert assist(*rows, "--hint=4", "--json").json["guess"] == assist(*rows, "--json").json["guess"]
    assert assist(*rows, "--hints-only").out == assist(*rows, "--hint=1").out
    assert assist(*rows, "--hint=5").code == 2
    assist(*rows, "--hint=1", "--list").fails(2, "--list")
    assist("--hints-only", "--browser", "--panel").fails(2, "--panel")


def test_hints_alone_show_no_word_until_the_fourth():
    run = assist("--hints-only", "--opener=stale", stdin="bbbbb\n\nrefused\nhint 9\nhint 4\nbybbb\nhint 3\n")
    before, after = run.err.split("The solver would play STALE.")
    assert run.out == "Wordle, practice.\n"
    assert "stale" not in before.lower()
    assert before.count("Row 1 has no word") == 2
    assert "There is no hint '9'" in before
    assert "No word has been suggested" in before
    assert re.search(r"Row 1 \[stale\]: \nRow 2: \nTest the letters \w, \w and \w.", after)


@pytest.mark.parametrize(
    ("command", "typed", "advised"),
    [
        ("assist --hints-only", "crane bbbbb\nmoist ggggg\n", False),
        ("assist --hints-only", "crane bbbbb\nhint 2\nmoist ggggg\n", True),
        ("assist --hints-only", "hint 4\ncrane bbbbb\nmoist ggggg\n", True),
        ("assist --hints-only", "crane bbbbb\nlist\n", True),
        ("assist wordle crane:bbbbb --hint=2", "", True),
        ("game --answers=moist", "hints\nmoist\n", False),
        ("game --answers=moist", "crane\nhint 2\nmoist\n", True),
        ("game --answers=moist", "crane\nhint 2\nquit\n", True),
    ],
)
def test_a_hint_counts_as_advice(command, typed, advised):
    autordle(*command.split(), "--strategy=weighted", stdin=typed)
    assert [entry.outcome.advised for entry in Store().games()] == [advised]
