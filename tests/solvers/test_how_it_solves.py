"""Every figure in docs/how-it-solves.md is worked out again here, from the real strategies.

Each function that is marked `@claims` yields passages that the page must contain. One test then looks for any figure
on the page that no passage covers, so a new figure needs a new passage.
"""

import doctest
import re
import shlex
from dataclasses import fields, replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from statistics import mean
from unittest import mock

import numpy as np
import pytest
from rig import autordle
from solving_pictures import HISTORY, groups, guesses_to_go, pictures, solver, words_on

from autordle.bot.play.breakdown import board_sum, sums
from autordle.solvers import Solver, feedback, shortlist
from autordle.solvers.explain import explain
from autordle.solvers.history import Row
from autordle.solvers.letters import letter_chances, letter_gains
from autordle.solvers.position import MOST_SCORED, NEGLIGIBLE, Position, Vocabulary
from autordle.solvers.reason import BoardPart, Detail, figure
from autordle.solvers.search import rollouts, split_kernel
from autordle.solvers.splits import PAIRS, splits
from autordle.solvers.strategies import STRATEGIES
from autordle.solvers.strategies.base import top
from autordle.solvers.strategies.weighted import ANSWER_BONUS

PATH = Path(__file__).parents[2] / "docs" / "how-it-solves.md"
PAGE = PATH.read_text(encoding="utf-8")
PROSE = " ".join(re.sub(r"```pycon.*?```", "", PAGE, flags=re.DOTALL).split())
"""The page on one line, without the examples that doctest runs."""
NAMES = ("trish", "trisha", "patricia", "weighted", "best")
BOARDS = (0, 1)
MINUS, TIMES = "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}"
CLAIMS = {}


def claims(passages):
    CLAIMS[passages.__name__] = cache(lambda: list(passages()))
    return passages


@cache
def here():
    return solver().position(HISTORY)


@cache
def choice(name):
    return solver(name).next_guess(HISTORY)


def index(word):
    return here().dictionary.index[word]


def score(name, word, board=None):
    """Return a strategy's score for `word`, on all the boards or on one alone."""
    position = here() if board is None else replace(here(), boards=(here().boards[board],))
    return float(STRATEGIES[name].rewards(position)[index(word)])


def letter_rewards(word, board):
    gains = letter_gains(here().dictionary, here().likely[board])
    copies, letters = here().dictionary.copies[:, index(word)], here().dictionary.letters[:, index(word)]
    return gains[copies, range(len(word)), letters].tolist()


def tie(name):
    """Return the words that the page uses for a tie, having checked that the alphabet decided it."""
    rewards = STRATEGIES[name].rewards(here())
    tied = np.flatnonzero(here().allowed & np.isclose(rewards, rewards.max()))
    assert tied[0] == index(choice(name))
    assert not here().chance[tied].any()
    return f"wins a tie of {len(tied)} guesses by the alphabet"


def row(*cells):
    return f"| {' | '.join(f'{cell:.3f}' if isinstance(cell, float) else str(cell) for cell in cells)} |"


def fraction(chance):
    return Fraction(float(chance)).limit_denominator(100)


def listed(words, joint=", "):
    return joint.join(map(str.upper, words)) or "none"


def coloured(word, place, board, colour):
    return [answer for answer in words_on(board) if feedback(word, answer)[place] == colour]


@claims
def the_position():
    rules, (guess, colours) = here().rules, HISTORY[0]
    yield f"{rules.title}, which has {rules.boards} boards and allows {rules.guesses} guesses"
    yield f"autordle assist {rules.game} {guess}:{','.join(colours)} --words classic"
    for board in BOARDS:
        [chance] = set(here().likely[board].chances)
        yield row(board + 1, f"`{colours[board]}`", listed(words_on(board)), fraction(chance))
    for name in NAMES:
        taken = guesses_to_go(solver(name))
        yield f"so {len(taken)} deals are possible"
        name_and_measure = re.search(rf"\| (\[`{name}`\]\S* \| [^|\d]*) \|", PROSE)[1]
        yield row(name_and_measure, choice(name).upper(), f"{mean(taken.values()):.2f}")
    assert len(set(map(choice, NAMES))) == len(NAMES)


@claims
def the_shared_rules():
    yield f"ALARM gets `{feedback('alarm', 'smart')}` if the answer is SMART"
    yield f"at least {NEGLIGIBLE:.1%} of the highest chance"
    usual = Solver("dordle").position(HISTORY)
    [rare] = set(usual.boards[0].words) - set(usual.likely[0].words)
    yield f"{usual.dictionary.words[rare].upper()} also fits board 1, but it is too rare"
    yield f"makes {here().allowed.sum():,} *allowed* guesses"
    yield f"Here it is {here().left} {MINUS} {len(here().boards)} = {here().spare}."


@claims
def the_rounding_of_ties():
    def second_word_wins(lead):
        rewards = np.zeros(len(here().allowed))
        rewards[:2] = 1 - lead, 1
        return top(rewards, here(), rewards > 0, 1)[0] == 1

    step = min(10.0**-power for power in range(1, 12) if second_word_wins(0.51 * 10.0**-power))
    assert not second_word_wins(0.49 * step)
    yield f"nearest multiple of {step:.12f}".rstrip("0") + " times the highest score"


@claims
def trish():
    word, strategy = choice("trish"), STRATEGIES["trish"]
    green, yellow = letter_chances(here().dictionary, here().likely[0])
    rewards = strategy.reason_for(here(), index(word)).detail.letters
    yield f"This is {word.upper()} on board 1"
    for place, letter in enumerate(here().dictionary.letters[:, index(word)]):
        chances = fraction(green[place, letter]), fraction(yellow[0, place, letter])
        answers = (listed(coloured(word, place, 0, colour)) for colour in "gy")
        yield row(word[place].upper(), *answers, *chances, 1 - sum(chances), rewards[place])
    yield f"The sum is {score('trish', word):.3f}. No guess scores more, and {word.upper()} {tie('trish')}"
    roomy = replace(here(), rules=replace(here().rules, guesses=99))
    limit = next(rows for rows in range(99) if not strategy.may_probe(replace(roomy, history=HISTORY * rows)))
    yield f"when she has played {limit} guesses"


@claims
def trisha():
    word = choice("trisha")
    totals = [score("trisha", word, board) for board in BOARDS]
    rewards = [letter_rewards(word, board) for board in BOARDS]
    yield row("Board", *word.upper(), "Sum")
    for board in BOARDS:
        yield row(board + 1, *rewards[board], totals[board])
    yellow = coloured(word, 1, 1, "y")
    chance = Fraction(len(yellow), len(words_on(1)))
    yield f"on board 2 the {word[1].upper()} is yellow for {listed(yellow, ' and ')} and black"
    yield f"{chance} {TIMES} {1 - chance} + {1 - chance} {TIMES} {chance} = {rewards[1][1]:.3f}"
    yield f"{word.upper()} scores {totals[0]:.3f} + {totals[1]:.3f} = {score('trisha', word):.3f}, and {tie('trisha')}"


@claims
def patricia():
    weights = STRATEGIES["patricia"].board_weights(here())
    for word in map(choice, NAMES[:3]):
        rewards = [score("trisha", word, board) for board in BOARDS]
        terms = " + ".join(f"{weight} {TIMES} {reward:.3f}" for weight, reward in zip(weights, rewards, strict=True))
        yield row(word.upper(), *rewards, score("trisha", word), f"{terms} = {score('patricia', word):.2f}")
    yield f"{choice('patricia').upper()} {tie('patricia')}"


def board_weights(position):
    return [board.weight for board in STRATEGIES["weighted"].breakdown(position, index("alarm"), 1).detail.boards]


@claims
def weighted():
    for word in (choice("weighted"), choice("best"), "smart", choice("trish")):
        cells = []
        for board in BOARDS:
            sizes = sorted(map(len, groups(word, board).values()), reverse=True)
            cells += [", ".join(map(str, sizes)), float(splits(here())[board].information[index(word)])]
        bonus = STRATEGIES["weighted"].breakdown(here(), index(word), 1).detail.bonus
        yield row(word.upper(), *cells, f"{bonus:g}", score("weighted", word))
    word, size = choice("weighted"), len(words_on(1))
    pair, *singles = sorted((Fraction(len(group), size) for group in groups(word, 1).values()), reverse=True)
    [single] = set(singles)
    terms = f"{MINUS}{pair} {TIMES} log₂({pair}) {MINUS} {len(singles)} {TIMES} {single} {TIMES} log₂({single})"
    yield f"{word.upper()} gives {terms} = {splits(here())[1].information[index(word)]:.3f} bits"
    yield "the weights here are {} and {}".format(*map(fraction, board_weights(here())))
    uneven = Vocabulary(here().boards[0].words, np.array([0.8, 0.1, 0.1]))
    first, second = board_weights(replace(here(), boards=(uneven, here().boards[1])))
    yield "the chances {}, {} and {} have an effective size of {:.2f}".format(*uneven.chances, size * first / second)
    yield f"The bonus is {ANSWER_BONUS:g} bit times"
    yield f"{word.upper()} {tie('weighted')}"
    yield f"If no row has been played, it plays {STRATEGIES['weighted'].opener(here()).upper()}."
    yield f"multiples of 1/{split_kernel._WEIGHT_SUM:,}"
    yield f"at most {PAIRS:,} pairs"
    yield f"more than {MOST_SCORED:,} likely words"


@claims
def best():
    for word in (choice("weighted"), choice("best")):
        [pair] = [group for group in groups(word, 1).values() if len(group) > 1]
        blind = [answer for answer in words_on(0) if feedback(answer, pair[0]) == feedback(answer, pair[1])]
        chances = Fraction(len(pair), len(words_on(1))), Fraction(len(blind), len(words_on(0))), Fraction(1, len(pair))
        [to_go] = STRATEGIES["best"].costs(here(), [index(word)])
        cost = to_go - len(BOARDS)
        assert cost == pytest.approx(float(1 + np.prod(chances)))
        yield f"{word.upper()} leaves {pair[0].upper()} and {pair[1].upper()} together"
        product = f" {TIMES} ".join(map(str, chances))
        yield row(word.upper(), f"1 + {product} = {cost:.3f}", f"{len(BOARDS)} + {cost:.3f} = {to_go:.3f}")
    yield f"so it costs {rollouts.LOSS_COST:g} more"
    few, many = rollouts.ON_FEW_BOARDS, rollouts.ON_MANY_BOARDS
    large = f"in a game of more than {rollouts.FEW_BOARDS} boards"
    yield f"a shortlist of {few[0]} guesses, or {many[0]} {large}"
    yield f"about {few[2]:,} rollouts, or {many[2]:,} {large}"
    ranking = rollouts.Rollouts(here()).contest().ranking
    # Each of the shortlist's rankings is replaced by words of its own, to see what share of the list it supplies.
    size, position = 120, replace(here())
    shortlist.shortlist(position, size)  # This caches the scores, which also use `highest`.
    with mock.patch.object(shortlist, "highest", side_effect=np.arange(4 * size).reshape(4, size)):
        settling, answers, *entropies = np.bincount(shortlist.shortlist(position, size) // size) / size
    yield f"About {fraction(settling)} of them are chosen"
    yield f"and {fraction(answers)} are the possible answers"
    yield f"The last {fraction(sum(entropies))} have the highest sum of entropies"
    costs = STRATEGIES["best"].costs(here(), ranking)
    yield (
        f"Here {np.isclose(costs, min(costs)).sum()} guesses of the shortlist tie for the lowest cost. "
        f"{here().dictionary.words[ranking[0]].upper()} is the first of them, "
        f"and the everyday word {choice('best').upper()} replaces it."
    )


@claims
def the_formulas():
    """Yield each formula, having checked that it gives the strategy's own score for some guesses."""
    for word in (*map(choice, NAMES), "smart"):
        rewards, bits, sizes = [], [], [len(words_on(board)) for board in BOARDS]
        for board, size in enumerate(sizes):
            shares = [len(group) / size for group in groups(word, board).values()]
            bits.append(-np.dot(shares, np.log2(shares)))
            rewards.append(sum(letter_rewards(word, board)))
        bonus = sum(1 / size for board, size in enumerate(sizes) if word in words_on(board))
        assert score("trisha", word) == pytest.approx(sum(rewards))
        assert score("patricia", word) == pytest.approx(np.dot(sizes, rewards))
        assert score("weighted", word) == pytest.approx(np.dot(sizes, bits) / sum(sizes) + bonus)
    yield "r = G(1 - G) + Y(1 - Y) + B(1 - B) ```"
    yield r"\text{Trisha}(x) = \sum_b R_b(x) ```"
    yield r"\text{Patricia}(x) = \sum_b n_b R_b(x) ```"
    yield r"H_b(x) = -\sum_{\text{groups}} q \log_2 q ```"
    yield r"N_b = \frac{1}{\sum_w p_b(w)^2} \qquad W_b = \frac{N_b}{\text{the sum of } N \text{ over the open boards}}"
    yield r"\text{weighted}(x) = \sum_b W_b H_b(x) + c(x) ```"


def printed_sums(name):
    return sums(choice(name), explain(solver(name), HISTORY, choice(name)).detail)


@claims
def the_sums_on_the_screen():
    for name in ("patricia", "weighted"):
        yield f"```text {' '.join(printed_sums(name))} ```"
    words, reward = 106, 2.46
    board = BoardPart(1, words, words * reward, float(words))
    term = board_sum(Detail("points", 2 * board.part, boards=(board, board))).split(" + ")[0]
    yield (
        f"`{term}`, board 1 has {words} likely words, the rewards of the five letters add up to {reward} there, "
        f"and the board adds about {figure(board.part)} points"
    )


@pytest.mark.parametrize("section", CLAIMS)
def test_the_page_says_what_the_strategies_do(section):
    assert [passage for passage in CLAIMS[section]() if passage not in PROSE] == []


def test_the_page_has_no_other_figure():
    rest = " ".join(re.sub(r"```pycon.*?```|^\d\. ", "", PAGE, flags=re.DOTALL | re.MULTILINE).split())
    covered = np.zeros(len(rest), bool)
    patterns = [re.escape(passage) for passages in CLAIMS.values() for passage in passages()]
    for pattern in [*patterns, r"\b[Bb]oard [12]\b", r"\$1 - [^$\d]*\$"]:
        for found in re.finditer(pattern, rest):
            covered[found.start() : found.end()] = True
    assert [rest[at.start() - 30 : at.end() + 10] for at in re.finditer(r"\d+", rest) if not covered[at.start()]] == []


@pytest.mark.parametrize("guess", ["mummy", "alarm", "tatty", "stats", "eerie"])
def test_the_rule_for_repeated_letters(guess):
    position = Solver("dordle").position([Row("round", ("bbbbb", "bbbby"))])
    expected = 0
    for board in position.likely:
        words = board.listed(position.dictionary)
        for place, letter in enumerate(guess):
            copy = guess[: place + 1].count(letter)
            green = sum(chance for word, chance in words if word[place] == letter)
            yellow = sum(chance for word, chance in words if word[place] != letter and word.count(letter) >= copy)
            expected += len(words) * sum(chance * (1 - chance) for chance in (green, yellow, 1 - green - yellow))
    assert STRATEGIES["patricia"].rewards(position)[position.dictionary.index[guess]] == pytest.approx(expected)


def test_the_commands_show_what_the_page_says():
    assist, game = (shlex.split(line) for line in re.findall(r"^autordle (.*)", PAGE, re.MULTILINE))
    advice = autordle(*assist).out
    assert f"Play {choice('best').upper()}." in advice
    assert all(word.upper() in advice for board in BOARDS for word in words_on(board))
    assert "\n".join(printed_sums("patricia")) in autordle(*game).out
    assert "\n".join(printed_sums("weighted")) in autordle(*game[:-1], "weighted").out


def test_the_python_examples_run():
    failed, tried = doctest.testfile(str(PATH), module_relative=False, encoding="utf-8")
    assert failed == 0
    assert tried > 0


def test_the_pictures_are_up_to_date():
    shown = re.findall(r"!\[.*?\]\((.*?)\)", PAGE)
    assert {name: (PATH.parent / name).read_text(encoding="utf-8") for name in shown} == pictures()


@pytest.mark.parametrize(("kind", "internal"), [(Position, set()), (Vocabulary, {"key", "scattered", "whole_weights"})])
def test_every_attribute_is_described(kind, internal):
    table = PAGE.split(f"| Attribute of `{kind.__name__}` |")[1].split("\n\n")[0]
    described = set(re.findall(r"`(\w+)", " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE))))
    public = {name for name in [*vars(kind), *(field.name for field in fields(kind))] if not name.startswith("_")}
    assert described == public - internal
