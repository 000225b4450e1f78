"""`weighted` is written again here from docs/how-it-solves.md, to show that the page leaves out nothing that matters.

`students_weighted` must use only what the page says. It takes the word list, the allowed guesses and the game's
rules from the position, and works out everything else for itself.
"""

import random

import numpy as np
import pytest

from autordle.solvers import Solver, feedback
from autordle.solvers.history import Row
from autordle.wordlists import load


def colours(letters, answer):
    """Return a number for the colours that `answer` gives to each guess. `letters` is by place and guess."""
    wanted = [ord(letter) - ord("a") for letter in answer]
    green = [letters[place] == wanted[place] for place in range(5)]
    yellow = [False] * 5
    for letter in set(wanted):
        unused = sum((~green[place]).astype(np.int8) for place in range(5) if wanted[place] == letter)
        for place in range(5):
            uses = (letters[place] == letter) & ~green[place] & (unused > 0)
            yellow[place] |= uses
            unused -= uses
    return sum((green[place] * np.uint8(2) + yellow[place]) * np.uint8(3**place) for place in range(5))


def likely(board):
    kept = {word: chance for word, chance in board if chance >= 0.004 * board[0][1]}
    return {word: chance / sum(kept.values()) for word, chance in kept.items()}


def entropies(letters, board):
    codes = [colours(letters, word) for word in board]
    groups = np.zeros((3**5, letters.shape[1]))
    guesses = np.arange(letters.shape[1])
    for code, chance in zip(codes, board.values(), strict=True):
        groups[code, guesses] += chance
    # A group's chance is the sum of its words' chances, so the sum over groups can be taken word by word.
    return -sum(chance * np.log2(groups[code, guesses]) for code, chance in zip(codes, board.values(), strict=True))


def students_weighted(game):
    """Return the strategy as a plain function. `game` is a `Solver` with the same game and words."""

    def weighted(history, candidates):
        if not history:
            return "salet"
        open_boards = [board for board in candidates if board]
        if known := [board[0] for board in open_boards if len(likely(board)) == 1]:
            return max(known, key=lambda pair: pair[1])[0]
        boards, position = [likely(board) for board in open_boards], game.position(history)
        dictionary = position.dictionary
        sizes = [1 / sum(chance**2 for chance in board.values()) for board in boards]
        bonus, information = np.zeros((2, len(dictionary.words)))
        for board, size in zip(boards, sizes, strict=True):
            information += size / sum(sizes) * entropies(dictionary.letters, board)
            bonus[[dictionary.index[word] for word in board]] += list(board.values())
        spare = position.rules.guesses - len(history) - len(boards) - position.hidden
        guesses = np.flatnonzero(position.allowed if spare > 0 else bonus > 0)
        scores = (information + bonus)[guesses]
        rounded = np.rint(scores / (0.00001 * scores.max()))
        return dictionary.words[min(guesses[rounded == rounded.max()], key=lambda guess: (-bonus[guess], guess))]

    return weighted


def both(game, **options):
    student = Solver(game, strategy=students_weighted(Solver(game, **options)), **options)
    return student, Solver(game, strategy="weighted", **options)


def histories(solver, games, seed):
    """Yield every turn of seeded games. Every other game starts by wasting all its spare guesses on two words."""
    rules, chance, answers = solver.rules, random.Random(seed), load("classic_answers")
    for number in range(games):
        deal, history = chance.sample(answers, rules.boards), ()
        script = chance.sample([word for word in answers if word not in deal], 2)
        if number % 2:
            script += script[-1:] * (rules.guesses - rules.boards - 2)
        while unsolved := set(deal) - {row.guess for row in history}:
            if len(history) >= len(script):
                yield history
            guess = script[len(history)] if len(history) < len(script) else solver.next_guess(history)
            history += (Row(guess, tuple(feedback(guess, word) if word in unsolved else None for word in deal)),)


def test_it_chooses_as_the_page_says():
    student, built_in = both("dordle", words="classic")
    assert student.next_guess([]) == built_in.next_guess([])
    assert student.next_guess([("salet", ["gbyyg", "gybbg"])]) == "alarm"


@pytest.mark.parametrize(
    ("game", "options", "games"),
    [
        ("wordle", {"words": "classic"}, 10),
        ("wordle", {}, 10),
        ("dordle", {"words": "classic"}, 10),
        ("dordle", {}, 10),
        ("quordle", {"words": "classic"}, 6),
        ("quordle", {"mode": "chill"}, 12),  # Its words have very unequal weights, so the effective sizes matter.
    ],
    ids=str,
)
def test_it_agrees_with_the_built_in_strategy(game, options, games):
    student, built_in = both(game, **options)
    rules_used = set()
    for history in histories(built_in, games, seed=1):
        assert student.next_guess(history) == built_in.next_guess(history), history
        position = built_in.position(history)
        rules_used.add("known" if position.known_answer is not None else "spare" if position.spare > 0 else "none")
    assert rules_used == {"known", "spare", "none"}
