"""`assist`: pasted rows, what it shows, and the games that it stores."""

import re
from datetime import date

import pytest
from rig import ANSWERS, autordle

from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.share import share_text
from autordle.bot.core.slot import Source
from autordle.bot.inputs.colours import parse_colours
from autordle.bot.store import Store
from autordle.bot.store.journal import Journal
from autordle.configs.rules import rules_for
from autordle.solvers import feedback
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee

SLACK = {
    "🟩": "large_green_square",
    "🟨": "large_yellow_square",
    "⬛": "black_large_square",
    "⬜": "white_large_square",
}
DISCORD = SLACK | {"🟩": "green_square", "🟨": "yellow_square"}
WON = {"wordle": "salet crane metal", "quordle": "salet crane plump moist fuzzy vivid"}


def spelt(text, names):
    return "".join(f":{names[square]}:" if square in names else square for square in text)


def assist(*arguments, stdin=""):
    return autordle("assist", *arguments, "--strategy", "weighted", stdin=stdin, env={"COLUMNS": "80"})


def played(game, guesses, mode="daily"):
    referee = Referee(rules := rules_for(game, mode), Puzzle(tuple(ANSWERS[game].split(","))))
    for guess in guesses.split():
        referee.submit(guess)
    return Game(rules, referee.read())


def stored():
    return [entry.outcome.game.history for entry in Store().games()]


def row(guess):
    return f"{guess}:{feedback(guess, 'metal')}"


@pytest.mark.parametrize("names", [SLACK, DISCORD])
def test_squares_by_their_names(names):
    squares = spelt("⬛🟨⬜⬛🟩", names)
    assert parse_colours(squares, "here") == "bybbg"
    advice = assist("wordle", "crane:bybbg", "--json").json
    for arguments in ([f"crane {squares}"], [f"crane:{squares}"], [f"crane{squares}"], ["crane", squares]):
        assert assist("wordle", *arguments, "--json").json == advice
    for line in (f"crane {squares}", squares):
        assert "c  r* a  n  E" in assist("wordle", "--opener", "crane", stdin=f"{line}\n").out


@pytest.mark.parametrize(
    ("game", "mode", "guesses"),
    [
        ("wordle", "daily", WON["wordle"]),
        ("wordle", "daily", "salet crane"),
        ("quordle", "daily", WON["quordle"]),
        ("quordle", "daily", "plump crane moist"),
        ("quordle", "daily", "salet crane " + "moist " * 7),
        ("quordle", "sequence", "salet plump crane moist vivid fuzzy"),
        ("quordle", "sequence", "salet plump moist"),
    ],
)
@pytest.mark.parametrize("way", ["piped", "from a chat", "argument", "text first", "words first"])
def test_a_share_text_gives_the_rows_of_its_game(game, mode, guesses, way):
    game_played = played(game, guesses, mode)
    text, words = share_text(game_played, 1234), guesses.split()
    arguments, stdin = {
        "piped": (words, text),
        "from a chat": (words, spelt(text, SLACK).replace("\n\n", "\n").replace("\n", " \r\n")),
        "argument": ([*words, text], ""),
        "text first": ([], f"{text}\n\n{guesses}\n"),
        "words first": ([], f"{guesses}\n{text}\n\n\n"),
    }[way]
    run = assist(game, *arguments, "--mode", mode, stdin=stdin)
    assert (run.code, stored()) == (0, [game_played.history]), run.err


def test_a_share_text_that_cannot_be_used_says_why():
    wordle, quordle = (share_text(played(game, guesses), 5) for game, guesses in WON.items())
    octordle = share_text(played("octordle", "salet"), 5)
    assist("wordle", "salet", "crane", stdin=wordle).fails(2, "3 row(s)", "2 guess(es)")
    assist("wordle", "moist", "crane", "metal", stdin=wordle).fails(2, "rows 1 and 3")
    assist("wordle", "salet", stdin=quordle).fails(2, "assist quordle")
    assist("quordle", "salet", "--mode", "chill", stdin=quordle).fails(2, "not of Quordle Chill")
    assist("quordle", *WON["quordle"].split(), stdin=quordle.rpartition("\n\n")[0]).fails(2, "2 of 4 board(s)")
    assist("octordle", "salet", stdin=octordle).fails(2, "holds no colours", "--image")
    assist("wordle", "salet", stdin="🟩🟩🟩⬛").fails(2, "4 squares")
    assist("wordle", "salet").fails(2, "has no colours")
    assist("wordle", "salet", stdin="x" * 30_000).fails(2, "limit of 20,000")
    assist("wordle", stdin=wordle).fails(2, "give the guesses")
    run = assist("octordle", stdin=f"{octordle}\n")
    assert ("holds no colours" in run.err, "not a known word" in run.err) == (True, False)
    assert stored() == []


def test_calls_that_continue_repeat_or_mend_a_game_store_it_once():
    calls = ["salet:bbbbb"], [row("salet")], [row("salet"), row("crane")], [row("salet")]
    for rows in (*calls, *[[row(word) for word in WON["wordle"].split()]] * 2):
        assist("wordle", *rows)
        assert len(stored()) == 1
    [entry] = Store().games(None, Source.ASSIST)
    assert entry.outcome.player == "person"
    assert entry.outcome.day == date.today()
    assert entry.finished
    assert entry.outcome.game == played("wordle", WON["wordle"])
    assert Store().streak(rules_for("wordle"), date.today(), "") is None
    assert KnownAnswers(Journal(Store(), print)).by_number(rules_for("wordle")) == {}
    assist("wordle", row("salet"), row("moist"))
    assert len(stored()) == 2


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        ([row("moist"), "undo"], ""),
        ([row("salet"), "later:ggggg", "petal:ggggg", "undo"], "salet"),
        ([row("salet"), "petal:ggggg", "undo", row("crane"), row("metal")], WON["wordle"]),
    ],
)
def test_undo_leaves_no_wrong_game(lines, left):
    assist("wordle", stdin="\n".join(lines) + "\n")
    assert stored() == [played("wordle", left).history] * bool(left)


def test_a_word_has_one_chance_and_all_words_can_be_listed():
    rows = ["wordle", "salet:bybbg", "--top", 100]
    advice = assist(*rows, "--list", "--json").json
    chances = {entry["word"]: entry["chance"] for entry in advice["boards"][0]["candidates"]}
    assert len(chances) > advice["boards"][0]["words"] > 5
    assert all(feedback("salet", word) == "bybbg" for word in chances)
    assert any(one["chance"] for one in advice["suggestions"])
    assert all(one["chance"] == chances.get(one["word"], 0) for one in advice["suggestions"])
    for run in (assist("wordle", "salet:bybbg", "--list"), assist("wordle", stdin="salet bybbg\nlist\n")):
        assert set(chances) <= set(re.findall("[a-z]{5}", run.out.lower()))
        assert max(map(len, run.out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("strategy", "first", "measure", "sign"),
    [
        ("best", "crane:bybbg", "guesses to go", 1),
        ("best", "salet:bybbg", "information", -1),
        ("weighted", "crane:bybbg", "bits", -1),
    ],
)
def test_suggestions_are_in_the_order_of_the_measure_that_is_named(strategy, first, measure, sign):
    arguments = ["assist", "wordle", first, "--strategy", strategy]
    advice = autordle(*arguments, "--json").json
    figures = [sign * one["figure"] for one in advice["suggestions"][measure == "information" :]]
    assert (advice["measure"], figures, len(figures) > 3) == (measure, sorted(figures), True)
    assert f"by {measure}." in autordle(*arguments).out


@pytest.mark.parametrize(
    ("title", "day", "hard"),
    [
        ("Wordle 1,716 1/6*", date(2026, 3, 1), True),
        ("Wordle 1.716 1/6", date(2026, 3, 1), False),
        ("Wordle 987 1/6", date(2024, 3, 2), False),
        ("Practice Wordle 1/6", None, False),
    ],
)
def test_a_share_text_is_stored_as_the_puzzle_that_it_names(title, day, hard):
    assert assist("wordle", "metal", stdin=f"{title}\n\n🟩🟩🟩🟩🟩\n").code == 0
    assert [(entry.outcome.day, entry.outcome.hard) for entry in Store().games()] == [(day, hard)]


def test_a_row_past_the_last_is_refused():
    assist("wordle", *[row("fuzzy")] * 6, row("metal")).fails(2, "Row 7", "6 rows")
    assert stored() == []


def test_a_made_up_replay_does_not_overrule_the_persons_game():
    assist("wordle", row("crane"), row("metal"))
    autordle("replay", "wordle", "today", "--answers", "salet", "--no-browser", "--strategy", "weighted")
    assert "could not be the answer" not in autordle("review", "wordle", "today", "petal", "metal").out


def test_an_opener_that_comes_too_late_is_named():
    assert "--opener has no effect" in assist("wordle", row("crane"), "--opener", "stale,round").err
    assert "--opener" not in assist("wordle", row("stale"), "--opener", "stale,round").err


LIGHT = "3/6\n\n⬛⬛⬛⬛⬛\n⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩\n"
KEYCAPS = "🙂 Daily Quordle 1500\n2️⃣3️⃣\n5️⃣4️⃣\nm-w.com/games/quordle/\n"


@pytest.mark.parametrize(
    ("text", "number", "hard"),
    [
        (f"[22/12/2024, 07:41:03] Player A: Wordle 1,282 {LIGHT}", 1282, False),
        (f"2/3/26, 9:05 AM - Player A: Wordle 1,690 {LIGHT}".replace("/6", "/6*"), 1690, True),
        (f"\ufeffWordle\xa01,234 {LIGHT}".replace("⬛", "⬛\ufe0f"), 1234, False),
        (f"Wordle 1,282 {LIGHT}".replace("\n", " "), 1282, False),
        (f"Wordle 1,282 {LIGHT}\nConnections\nPuzzle #560\n🟩🟦🟩🟩\n🟪🟪🟪🟪\n🟦🟦🟦🟦\n", 1282, False),
        (f"{KEYCAPS}\nWordle 1,282 {LIGHT}", 1282, False),
        ("Wordle 1,282 3/6", 1282, False),
    ],
)
def test_a_share_text_from_a_chat(text, number, hard):
    assert "Solved in 3." in assist("wordle", "crane", "moist", "light", stdin=text).out
    [outcome] = [entry.outcome for entry in Store().games()]
    assert (outcome.number, outcome.day, outcome.hard) == (number, rules_for("wordle").day_of(number), hard)
    assert [row.colours for row in outcome.game.history] == [("bbbbb",), ("bbybg",), ("ggggg",)]


def test_two_results_or_an_impossible_one_are_refused():
    two = "".join(f"[22/12/2024, 07:41:03] Player {name}: Wordle 1,282 {LIGHT}" for name in "AB")
    assist("wordle", "crane", "moist", "light", stdin=two).fails(2, "two results", "import")
    assist("wordle", "crane", "moist", "light", stdin=f"Wordle 99,999 {LIGHT}").fails(2, "in the future")
    assert stored() == []


@pytest.mark.parametrize("way", ["piped", "text first", "words first"])
@pytest.mark.parametrize("game", ["quordle", "octordle"])
def test_a_won_games_keycaps_and_guesses_give_its_rows(game, way):
    answers = ["brick", "tiger", "mouse", "candy"] if game == "quordle" else ANSWERS[game].split(",")
    guesses = "crane brick tiger candy mouse" if game == "quordle" else " ".join(["salet", *answers])
    text = KEYCAPS if game == "quordle" else share_text(played(game, guesses), 1500) + "\n"
    stdin = {"piped": text, "text first": f"{text}{guesses}\n", "words first": f"{guesses}\n{text}\n\n"}[way]
    run = assist(game, *(guesses.split() if way == "piped" else []), stdin=stdin)
    assert f"Solved in {len(answers) + 1}." in run.out
    assert [(entry.outcome.number, entry.outcome.game.answers) for entry in Store().games()] == [(1500, answers)]


@pytest.mark.parametrize(
    ("calls", "advised"),
    [
        ([([row("crane"), row("metal")], "")], False),
        ([([], f"Wordle 1,282 {LIGHT}\ncrane moist light\n")], False),
        ([([row("crane"), row("metal")], ""), ([row("crane")], "")], False),
        ([([row("crane")], ""), ([row("crane"), row("metal")], "")], True),
        ([([], f"{row('crane')}\n{row('metal')}\n")], True),
    ],
)
def test_a_game_counts_as_advised_only_if_advice_was_shown_while_it_was_open(calls, advised):
    for rows, stdin in calls:
        assist("wordle", *rows, stdin=stdin)
    assert [(entry.finished, entry.outcome.advised) for entry in Store().games()] == [(True, advised)]


*THREE, LAST = ANSWERS["quordle"].split(",")


def quordle_row(guess, **mistyped):
    """Return a line for the prompt, in which `b2="bbbbb"` replaces the colours of board 2."""
    answers = enumerate(ANSWERS["quordle"].split(","), 1)
    return f"{guess} {','.join(mistyped.get(f'b{board}', feedback(guess, word)) for board, word in answers)}"


def fix(board, guess, where=""):
    return f"fix {board} {where} {feedback(guess, ANSWERS['quordle'].split(',')[board - 1])}"


@pytest.mark.parametrize(
    ("lines", "guesses"),
    [
        ([quordle_row("salet", b2="bbbbb"), fix(2, "salet")], "salet"),
        ([quordle_row("salet", b2="bbq", b4="ggggy"), fix(4, "salet"), fix(2, "salet")], "salet"),
        ([quordle_row("salet", b1="bbbbb"), quordle_row("plump"), fix(1, "salet", "row 1")], "salet plump"),
        ([quordle_row("salet"), "fix 3 ybbbb", "undo"], "salet"),
        ([quordle_row("salet"), "crony bbybb,bbbbb,bbbbb", "fix 4 bybbb"], "salet"),
        ([quordle_row("salet", b2="bbbbb"), "fix 1 ggggy", fix(2, "salet")], "salet"),
        ([quordle_row("salet"), quordle_row("crane", b1="q"), "undo", quordle_row("moist"), fix(1, "moist")], "moist"),
        (
            [quordle_row("salet", b2="ggggg"), quordle_row("crane"), fix(2, "salet", "row 1"), fix(2, "crane")],
            "salet crane",
        ),
        ([*map(quordle_row, THREE), "civic ggggg", fix(4, "civic")], " ".join([*THREE, "civic"])),
        ([*map(quordle_row, THREE), f"{LAST} ggggq", fix(4, LAST)], " ".join([*THREE, LAST])),
    ],
    ids=[
        "accepted",
        "refused",
        "earlier row",
        "undone",
        "miscounted",
        "after a bad fix",
        "dropped",
        "not solved",
        "not won",
        "won",
    ],
)
def test_one_board_is_fixed_without_typing_the_row_again(lines, guesses):
    run = assist("quordle", stdin="\n".join(lines) + "\n")
    assert stored() == [played("quordle", guesses).history], run.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("fix", "needs a board and its colours"),
        ("fix 5 bbbbb", "has no board 5"),
        ("fix 2 row 3 bbbbb", "no row 3"),
        ("fix 1 bbbbb", "Board 1 was solved in row 1"),
        ("fix 2 bbb", "has 3 tiles"),
        ("list 1", "not an open board"),
    ],
)
def test_a_command_for_one_board_that_cannot_be_followed_says_why(line, message):
    assert message in assist("quordle", stdin=f"{quordle_row('plump')}\n{quordle_row('salet')}\n{line}\n").err
    assert stored() == [played("quordle", "plump salet").history]


def test_one_board_and_its_words_can_be_shown():
    shown = assist("quordle", stdin=f"{quordle_row('salet')}\n2\nlist 2\n").out
    assert "Board 2\n 1 s  a* l  e* t" in shown
    assert re.findall(r"Board (\d), \d+ likely", shown) == ["2"]
