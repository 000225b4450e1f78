"""Every game stays usable in a terminal of 80 x 24, and a card says as much as its board's rows."""

import io
import random
import re
from string import ascii_lowercase

import pytest
from rich.console import Console
from rig import autordle

from autordle.bot.analysis.hints import OddsHint
from autordle.bot.events import Chose, Opened
from autordle.bot.play.breakdown import board_sum
from autordle.bot.views.boards import boards
from autordle.bot.views.cards import cards
from autordle.bot.views.game import PersonsScreen
from autordle.bot.views.hints import hint_text
from autordle.bot.views.live import LiveView
from autordle.bot.views.output import Output
from autordle.configs.rules import games, rules_for
from autordle.solvers import feedback
from autordle.solvers.history import Row, clues_of, in_view
from autordle.solvers.loop import Game
from autordle.solvers.reason import BoardPart, Detail
from autordle.solvers.referee import Referee, deal
from autordle.wordlists import load

MODES = [(game, mode) for game, modes in games().items() for mode in modes if mode in ("daily", "sequence")]
TERMINAL = {"TTY_COMPATIBLE": "1", "TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "80", "LINES": "24"}
MOST = max((rules_for(game) for game in games()), key=lambda rules: rules.boards)
CARD = re.compile(r"(?<!\S)(\d+) ([A-Z_]{5})((?: (?:[a-z]\*|-[a-z])\S*)*)(?![,.])")


def turns(rules, seed, solving=0.3):
    """Yield each turn of a game in which about `solving` of the guesses are answers, and the rest are any word."""
    rng = random.Random(seed)
    referee = Referee(rules, puzzle := deal(rules, rng))
    while not (game := Game(rules, referee.read())).over:
        board = rng.choice(in_view(game.history, rules))
        referee.submit(puzzle.answers[board] if rng.random() < solving else rng.choice(load("classic_guesses")))
        yield Game(rules, referee.read())


def terminal(plain):
    output = Output()
    output.console = output.errors = Console(
        file=io.StringIO(), width=80, height=24, force_terminal=True, color_system=None, highlight=False, markup=False
    )
    output.plain = plain
    return output


def printed_by(output, show, *arguments):
    with output.console.capture() as captured:
        show(*arguments)
    return captured.get().removeprefix("\n")


def unstyled(text):
    return re.sub(r"\x1b\[[\d;]*m", "", text)


def boards_on(screen):
    """Return the numbers of the boards that have a card or a heading."""
    headings = [line for line in screen.splitlines() if re.fullmatch(r"(Board|solved|hidden|ok|\d| )+", line)]
    return {
        int(number) for number in re.findall(r"(\d+) [A-Z_]{5}(?![,.])", screen) + re.findall(r"\d+", str(headings))
    }


def fits_card(word, greens, marks, untried):
    """Read a card as its key and the manual explain it."""
    if any(green not in ("_", letter) for green, letter in zip(greens.lower(), word, strict=True)):
        return False
    gaps = {str(place): letter for place, letter in enumerate(word, 1) if greens[place - 1] == "_"}
    rest, yellows = "".join(gaps.values()), "".join(re.findall(r"([a-z])\*", marks))
    no_more = "".join(re.findall(r"-([a-z]+)(?!\S)", marks))
    barred = [(letter, place) for letter, places in re.findall(r"([a-z])\*?(\d+)", marks) for place in places]
    return (
        set(word) <= set(greens.lower() + yellows + untried.lower())
        and all(rest.count(letter) >= yellows.count(letter) for letter in yellows)
        and all(rest.count(letter) == yellows.count(letter) for letter in no_more)
        and all(gaps[place] != letter for letter, place in barred)
    )


@pytest.mark.parametrize("plain", [True, False])
@pytest.mark.parametrize("solving", [0, 0.8])
@pytest.mark.parametrize(("name", "mode"), MODES)
def test_each_turn_shows_every_open_board_with_the_prompt(name, mode, solving, plain):
    output, rules = terminal(plain), rules_for(name, mode)
    screen = PersonsScreen(output, rules)
    for game in turns(rules, 1, solving):
        shown = printed_by(output, screen.show_turn, game)
        assert len(shown.splitlines()) < 24
        assert max(map(len, shown.splitlines())) <= 80
        if rules.boards > 1:
            assert boards_on(shown) >= {board + 1 for board in in_view(game.history, rules)}


@pytest.mark.parametrize(("name", "mode"), MODES)
def test_a_card_leaves_the_same_words_as_its_boards_rows(name, mode):
    rules, rng = rules_for(name, mode), random.Random(2)
    answers = deal(rules, random.Random(2)).answers
    # A string that is one change away from the answer tests a card harder than a real word does.
    near = [
        [
            *(word[:at] + letter + word[at + 1 :] for at in range(5) for letter in ascii_lowercase),
            *("".join(rng.choices(word, k=5)) for _ in range(60)),
            *("".join(rng.sample(word, 5)) for _ in range(30)),
        ]
        for word in answers
    ]
    for game in turns(rules, 2):
        if game.won:
            break
        shown = cards(game, 200, plain=True, height=100).plain
        untried, read = shown.rpartition(" ")[2].removesuffix("none"), CARD.findall(shown)
        assert [int(number) - 1 for number, _, _ in read] == in_view(game.history, rules)
        for number, greens, marks in rng.sample(read, min(3, len(read))):
            words, clues = near[int(number) - 1], clues_of(game.history, int(number) - 1)
            by_rows = [word for word in words if all(feedback(guess, word) == colours for guess, colours in clues)]
            assert [word for word in words if fits_card(word, greens, marks, untried)] == by_rows


@pytest.mark.parametrize(
    ("answer", "guesses", "card"),
    [
        ("metal", "mates", "M_T__ a*2 e*4"),
        ("geese", "eerie", "_E__E e*1"),
        ("abide", "speed", "_____ d*5 e*34 -e"),
        ("crane", "react train", "_RA__ c*4 e* n*5"),
        ("crane", "roomy trips", "_R___ -r1"),
    ],
)
def test_a_cards_marks(answer, guesses, card):
    history = tuple(Row(guess, (feedback(guess, answer),)) for guess in guesses.split())
    assert cards(Game(rules_for("wordle"), history), 80, plain=True, height=9).plain.splitlines()[0] == f"1 {card}"


def test_solved_boards_give_way_before_the_rows_of_open_ones():
    game = next(game for game in turns(rules_for("sedecordle"), 1, 1) if len(game.history) == 12)
    lines = boards(game, 80, plain=True, height=19).plain.splitlines()
    assert lines[0].startswith("12 of 16 solved: ")
    assert lines[-13].count("Board") == 4


def test_a_hint_never_pushes_a_board_off_the_screen():
    output, hint = terminal(plain=True), "\n".join("hint" for _ in range(5))
    screen = PersonsScreen(output, MOST)
    for game in turns(MOST, 3, 0):
        shown = printed_by(output, screen.show_turn, game)
        for _ in range(0 if game.over else 2):
            shown += "Guess: hint\n" + printed_by(output, screen.notify, hint)
            assert len(boards_on("\n".join(shown.splitlines()[-23:]))) == MOST.boards


def test_the_first_hint_pairs_each_of_many_boards_with_its_count():
    text = hint_text(OddsHint({board: 7 * (board // 2) + 1 for board in range(1, 33)}, 0.5))
    assert text.startswith("Likely answers left: 1 on #1, 8 on #2 #3, 15 on #4 #5,")
    assert max(map(len, text.splitlines())) <= 80
    assert not re.search(r"\b[a-zA-Z]{5}\b", text)


def test_a_long_sum_adds_up_its_smallest_terms():
    detail = Detail("bits", 10, boards=tuple(BoardPart(board, 9, part) for board, part in enumerate([1, 4, 2, 3], 1)))
    assert board_sum(detail, 72) == "4.00 on board 2 + 3.00 on board 4 + 3.00 on 2 other boards = 10.0 bits"


def test_the_live_screen_has_every_open_board():
    output = terminal(plain=False)
    view = LiveView(output)
    for game in [*turns(MOST, 1, 0.8)][:-1]:
        left = [0 if answer else 123 for answer in game.answers]
        view.hear(Opened(game=game, day=None, number=None, words_left=left, likeliest=[[("crane", 0.5)]] * MOST.boards))
        view.hear(Chose("crane", "best"))
        shown = printed_by(output, output.show, view._screen())
        assert len(shown.splitlines()) <= 24
        assert shown.count("123 left") == game.answers.count(None)


def test_a_person_can_see_one_board_and_is_told_the_missed_words():
    answers = deal(MOST, random.Random(1)).answers
    typed = "\n".join([*answers[2:], "2", "", "99", *["fuzzy"] * MOST.guesses])
    run = autordle("game", MOST.game, "--seed", 1, stdin=typed, env=TERMINAL)
    assert re.search(r"Board 2\n 1 .* 16 ", unstyled(run.out))
    assert "Press Enter to see all the boards again." in run.err
    assert "has no board 99" in run.err
    assert run.out.endswith(f"Out of guesses. Missed: 1 {answers[0].upper()}, 2 {answers[1].upper()}.\n")


def test_a_pipe_gets_every_row_and_every_term():
    run = autordle("game", "sedecordle", "--watch", "--seed", 1, "--strategy", "patricia", env={"LINES": "10"})
    assert "on board 16 = " in run.out
    assert "other boards" not in run.out
    assert "of 16 solved" not in run.out


@pytest.mark.parametrize("name", games())
def test_the_advice_fits_with_every_board(name):
    answers = deal(rules_for(name), random.Random(1)).answers
    row = "fuzzy:" + ",".join(feedback("fuzzy", answer) for answer in answers)
    shown = unstyled(autordle("assist", name, row, "--strategy=weighted", env=TERMINAL).out)
    assert len(shown.splitlines()) <= 24
    assert max(map(len, shown.splitlines())) <= 80
    assert len(re.findall(r"(?:Likeliest:|\d:?) [A-Z]{5} +[<>]?\d+%", shown)) == len(answers)
