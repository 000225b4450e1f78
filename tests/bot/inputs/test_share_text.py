"""Share texts as people post them."""

import random
from datetime import date, timedelta

import pytest

from autordle.bot.core.share import share_text
from autordle.bot.inputs.rows import history_of_share
from autordle.bot.inputs.share_text import CONTRADICTED, UNFINISHED, Share, game_in_title, parse_shares
from autordle.configs.rules import games, rules_for
from autordle.solvers import HistoryError
from autordle.solvers.history import clues_of
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee
from autordle.wordlists import load

WORDLE = rules_for("wordle")
GRID = "⬛⬛⬛⬛⬛\n⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩"
ROWS = ("bbbbb", "bbybg", "ggggg")
SHARE = f"Wordle 1,282 3/6\n\n{GRID}"
QUORDLE = "🙂 Daily Quordle 1500\n2️⃣3️⃣\n5️⃣4️⃣\nm-w.com/games/quordle/"
OCTORDLE = "Daily Octordle #501\n6️⃣🟥\n5️⃣8️⃣\n3️⃣🟥\n🕐🔟\nScore: 73"
CONNECTIONS = "Connections\nPuzzle #560\n🟩🟦🟩🟩\n🟪🟪🟪🟪\n🟦🟦🟦🟦\n🟨🟨🟨🟨\n🟩🟩🟩🟩"
WORLDLE = "#Worldle #807 2/6 (100%)\n🟩🟩🟩🟨⬛➡️\n🟩🟩🟩🟩🟩🎉"
WORDS = ["crane", "moist", "light", "brick", "tiger", "candy", "mouse", "plump"]
WORDS += ["fuzzy", "vivid", "metal", "salet", "round", "stale", "house", "plant"]


@pytest.mark.parametrize(
    "text",
    [
        SHARE,
        *(SHARE.replace("1,282", number) for number in ("1.282", "1 282", "1\u202f282", "1282", "#1282", "1'282")),
        "\ufeff" + SHARE.replace(" ", "\xa0").replace("⬛", "⬛\ufe0f").replace("\n", "\r\n"),
        *(SHARE.replace("\n", between) for between in (" ", "", "\n\n", "\u2028")),
        SHARE.replace("⬛", "⬜").replace("🟩", "🟧").replace("🟨", "🟦"),
        SHARE.replace("⬛", ":black_large_square: ").replace("🟩", ":large_green_square: "),
        SHARE.replace(" 3/6", " 🎉 3/6"),
        SHARE.replace(" 3/6", " :tada: 3/6"),
        SHARE.lower(),
        f"[22/12/2024, 07:41:03] Player A: {SHARE}",
        f"Archive December 22, 2024\n{SHARE}",
        f"Wordle 2 was hard, but 4/6 of us got it. {SHARE} 🟩 at last!",
        f"Wordle 1,282 3/6 best wordle ever\nso close\n{GRID}",
        f"*Wordle 1,282 3/6*\n{GRID}",
        f"{SHARE}\n\nWordleBot\nSkill 99/99\nLuck 52/99",
        f"{SHARE}\n\n{CONNECTIONS}",
        f"{CONNECTIONS}\n{SHARE}\n{WORLDLE}",
        f"{SHARE}\n\n🟩🟩🟩🟩🟩",
        f"{SHARE}\n{WORLDLE}".replace("\n", " "),
    ],
)
def test_one_result_however_it_is_written(text):
    assert parse_shares(text) == [Share(WORDLE, 1282, (3,), False, (ROWS,), None)]


@pytest.mark.parametrize(
    ("text", "solved_at", "hard"),
    [
        ("Wordle 1,282 3/6*", (3,), True),
        ("Wordle 1,282 3/6\\*", (3,), True),
        ("**Wordle 1,282 3/6**", (3,), False),
        ("Wordle 1,282 X/6", (None,), False),
        (f"Wordle 1,282 4/6\n{WORLDLE}", (4,), False),
        (f"Wordle 1,282 4/6\n{CONNECTIONS}", (4,), False),
        (QUORDLE, (2, 3, 5, 4), False),
        ("Daily Quordle #38 :two::three: :large_red_square::four:", (2, 3, None, 4), False),
        (OCTORDLE, (6, None, 5, 8, 3, None, 13, 10), False),
        (OCTORDLE.replace("\n", " oof "), (6, None, 5, 8, 3, None, 13, 10), False),
    ],
)
def test_a_score_without_a_grid(text, solved_at, hard):
    assert [(one.solved_at, one.hard, one.grids, one.fault) for one in parse_shares(text)] == [
        (solved_at, hard, (), None)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Wordle 2 was hard",
        "did wordle 3/6 days",
        "Daily Quordle 1500 was hard\nFramed #9\n🟥🟥🟥🟩",
        "Swordle 12 3/6",
        GRID,
    ],
)
def test_talk_is_no_share(text):
    assert parse_shares(text) == []


def test_the_first_line_of_a_share_is_known_by_itself():
    lines = ["wordle 1,282 3/6", "practice quordle", "🙂 daily chill 5", "wordle", "crane bybbg"]
    named = [WORDLE, rules_for("quordle", "practice"), rules_for("quordle", "chill"), None, None]
    assert list(map(game_in_title, lines)) == named


def test_several_games_in_one_message():
    shares = parse_shares(f"{QUORDLE}\n{SHARE}\n{OCTORDLE}\nWordle 1,283\n{GRID}")
    assert [(one.rules.game, one.number, len(one.solved_at), len(one.grids)) for one in shares] == [
        ("quordle", 1500, 4, 0),
        ("wordle", 1282, 1, 1),
        ("octordle", 501, 8, 0),
        ("wordle", 1283, 0, 1),
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        *((SHARE.replace("3/6", f"{score}/6"), CONTRADICTED) for score in "24X"),
        (f"{SHARE}\n🟩🟩🟩🟩🟩", CONTRADICTED),
        (SHARE.replace("🟩🟩🟩🟩🟩", "🟩🟩🟩🟩⬛"), CONTRADICTED),
        (f"{QUORDLE}\n\n🟩🟩🟩🟩🟩 🟩🟩🟩🟩⬜", CONTRADICTED),
        ("Wordle 1,282 X/6\n⬛⬛⬛⬛⬛", UNFINISHED),
        *((f"Wordle 1,282 {score}/6", "within the game's 6") for score in (0, 7, 10)),
        (QUORDLE.replace("5️⃣", "🔟"), "within the game's 9"),
        (QUORDLE.replace("5️⃣4️⃣", ""), "2 of 4 boards"),
        (OCTORDLE.replace("73", "60"), "do not add up"),
        ("Wordle 999,999,999 3/6", "future"),
    ],
)
def test_a_share_that_cannot_be_right_says_why(text, fault):
    [share] = parse_shares(text)
    assert fault in share.fault


def test_tomorrow_has_begun_somewhere():
    tomorrow = WORDLE.number_on(date.today() + timedelta(days=1))
    shares = parse_shares(f"Wordle {tomorrow} 3/6 Wordle {tomorrow + 1} 3/6")
    assert [share.fault for share in shares] == [None, "its number is in the future"]


@pytest.mark.parametrize(
    "rules", [one for modes in games().values() for one in modes.values()], ids=lambda one: one.title
)
def test_every_share_that_the_bot_writes_is_read_back(rules):
    chance, pool = random.Random(1), [*WORDS, *load("classic_answers")[: 2 * rules.boards]]
    for _ in range(60):
        words = chance.sample(pool, rules.guesses)
        answers = chance.sample(chance.choice([words, pool]), rules.boards)
        referee = Referee(
            rules, Puzzle(tuple(sorted(answers, key=[*words, *pool].index) if chance.random() < 0.5 else answers))
        )
        for word in words:
            if not (game := Game(rules, referee.read())).over:
                referee.submit(word)
        game, practice, hard = Game(rules, referee.read()), chance.random() < 0.2, chance.random() < 0.5
        text = share_text(game, 12 if rules.epoch else None, hard=hard, practice=practice)
        grids = tuple(tuple(colours for _, colours in clues_of(game.history, at)) for at in range(rules.boards))
        named = games()[rules.game].get("practice", rules) if practice and rules.mode == "daily" else rules
        number = None if practice or not rules.epoch else 12
        share = Share(
            named, number, tuple(game.solved_at), hard and rules.boards == 1, grids if rules.share_grids else ()
        )
        for form in (text, text.replace("\n\n", "\n"), text.replace("\n", " ")):
            assert parse_shares(form) == [share], form
        assert history_of_share(share, game.guesses, referee.puzzle.answers) == game.history


def test_the_turns_and_the_guesses_give_the_answers():
    [share] = parse_shares(QUORDLE)
    history = history_of_share(share, ["crane", "brick", "tiger", "candy", "mouse"])
    assert Game(share.rules, history).answers == ["brick", "tiger", "mouse", "candy"]
    with pytest.raises(HistoryError, match="took 5 turn"):
        history_of_share(share, ["crane", "brick"])
    with pytest.raises(HistoryError, match="board 1 sooner"):
        history_of_share(share, ["brick", "brick", "tiger", "candy", "mouse"])
