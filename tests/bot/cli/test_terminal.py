"""`game` and `assist`, driven through standard input."""

import re
import subprocess
import sys

import pytest
from PIL import Image
from rig import ANSWERS, FOUR, autordle, guesses_seen, page
from selenium.webdriver import ActionChains

from autordle.bot.browser.tab import Tab
from autordle.bot.cli.interactive.assist import Adviser
from autordle.bot.inputs.colours import parse_colours, split_by_board
from autordle.bot.play import runner
from autordle.configs.rules import games
from autordle.solvers import feedback

MODES = [(game, mode) for game, modes in games().items() for mode in modes]


def lines(*entries):
    return "".join(f"{entry}\n" for entry in entries)


@pytest.mark.parametrize("game", ANSWERS)
def test_a_whole_game_with_typos_and_hints_fits_80_columns(game):
    answers = ANSWERS[game].split(",")
    typed = lines("cran", "qqqqq", "", "SALET", "hint", "hint", *answers)
    run = autordle("game", game, "--answers", ANSWERS[game], stdin=typed, env={"COLUMNS": "80"})
    assert run.code == 0
    assert f"Solved in {len(answers) + 1} of" in run.out
    for text in ("Row 1: 'cran'", "QQQQQ is not in the word list", "likely answer", "The solver would play"):
        assert text in run.err
    assert max(map(len, run.out.splitlines())) <= 80
    assert "\x1b" not in run.out


def test_plain_marks_and_possible_letters():
    run = autordle("game", "--answers", "metal", "--plain", stdin=lines("mates"))
    assert "M  a* T  e* s" in run.out
    assert "Possible letters: a* b c d e* f g h i j k l M n o p q r T u v w x y z" in run.out
    assert (run.code, "METAL" in run.err) == (0, True)  # The input ended.


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_is_used_unless_it_is_unwanted(env, coloured):
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm-256color", "NO_COLOR": "", **env}
    out = autordle("game", "--answers", "metal", stdin=lines("mates"), env=terminal).out
    assert (bool(re.search(r"\[[\d;]*\b(48;5;\d+|4\d|10\d)m", out)), "a*" in out) == (coloured, not coloured)


def test_hard_mode_refuses_and_a_loss_exits_1():
    run = autordle("game", "--answers", "metal", "--hard", stdin=lines("moist", "crane", *["moist"] * 5))
    assert "letter 1 must be M" in run.err
    assert (run.code, "The answer was METAL" in run.out) == (1, True)


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_the_solver_can_be_watched_in_every_mode(game, mode):
    run = autordle("game", game, "--mode", mode, "--watch", "--seed", 4, "--strategy", "weighted")
    assert re.search(r"After \w{5}: [\d, ]+ likely words? left", run.out), run.err
    assert ("Solved in" in run.out) == (run.code == 0)


def test_a_seed_repeats_and_all_words_reach_beyond_the_answers():
    from autordle.wordlists import load

    dealt = [autordle("game", "octordle", "--all-words", "--seed", 1).err.split("were ")[1] for _ in range(2)]
    assert dealt[0] == dealt[1]
    assert set(re.findall("[a-z]{5}", dealt[0].lower())) - set(load("classic_answers"))


@pytest.mark.parametrize(
    "text",
    ["gybbg", "GYBBG", "gy..g", "gy-xg", "21002", "g y b b g", "🟩🟨⬛⬛🟩", "🟩🟨⬜️⬜️🟩", "🟧🟦⬛⬛🟧", "gy\u2014g"],
)
def test_colours_as_people_write_them(text):
    assert parse_colours(text, "here") == "gybbg"
    for between in (",", " ", " | "):
        assert [parse_colours(entry, "here") for entry in split_by_board(between.join([text] * 2))] == ["gybbg"] * 2


@pytest.mark.parametrize("game", ANSWERS)
def test_a_whole_assist_survives_slips_and_undo(game):
    answers = ANSWERS[game].split(",")

    def row(guess, boards):
        return f"{guess} {','.join(feedback(guess, answer) for answer in boards)}"

    slips = [
        row("salet", answers).replace(" ", " q", 1),
        "zzzzq bbbbb",
        "no",
        f"salet {','.join(['ggggy'] * len(answers))}",
    ]
    typed = [*slips, row("moist", answers), "undo", row("salet", answers)]
    run = autordle(
        "assist",
        game,
        stdin=lines(*typed, *(row(word, answers[at:]) for at, word in enumerate(answers))),
        env={"COLUMNS": "80"},
    )
    assert (run.code, f"Solved in {len(answers) + 1}." in run.out) == (0, True), run.err
    for text in ("Row 1, board 1: 'q' is not a colour", "'zzzzq' is not a known word", "row 1 on board 1"):
        assert text in run.err
    assert max(map(len, run.out.splitlines())) <= 80


def test_colours_alone_go_with_the_suggestion_and_a_refused_one_is_replaced():
    run = autordle("assist", "--opener", "crane", "--strategy", "weighted", stdin=lines("refused", "ggggg"))
    assert re.findall(r"Row 1 \[(\w+)\]", run.err)[0] == "crane" != re.findall(r"Row 1 \[(\w+)\]", run.err)[1]
    assert "Solved in 1." in run.out


def test_a_sequence_board_is_asked_for_when_it_opens():
    answers, typed = FOUR.split(","), []
    for board, word in enumerate(answers):
        typed += [*(feedback(earlier, word) for earlier in answers[:board]), f"{word} ggggg"]
    assert "Solved in 4." in autordle("assist", "quordle", "--mode", "sequence", stdin=lines(*typed)).out


def test_assist_without_prompts():
    advice = autordle("assist", "wordle", "salet:bybbg", "--json").json
    assert advice["guess"] == advice["suggestions"][0]["word"]
    assert all(feedback("salet", entry["word"]) == "bybbg" for entry in advice["boards"][0]["likeliest"])
    rows = ["crane:bbbbb,ggggg,bbbbb,bbbbb", "plump:ggggg,,bbbbb,bbybb", "vivid:ggggg,bbbbb"]
    assert [board["board"] for board in autordle("assist", "quordle", *rows, "--json").json["boards"]] == [4]
    assert autordle("assist", "wordle", "crane:ggggg", "--json").json["won"]
    autordle("assist", "wordle", "crane:gbbbb", "civic:bbbbb").fails(2, "rows 1 and 2 on board 1")
    autordle("assist", "quordle", "crane:gbbbb").fails(2, "Row 1", "4 open boards")


@pytest.mark.parametrize(("flags", "tables", "hints"), [([], 8, 0), (["--hint=1"], 0, 8)])
def test_assist_in_the_browser_advises_after_each_guess_and_presses_no_key(
    server, chromium, a_window, monkeypatch, flags, tables, hints
):
    answers, seen, advise = ANSWERS["octordle"].split(","), [], Adviser.next_guess

    def person_plays_on(self, history, refused):
        seen.append(len(history))
        word = advise(self, history, refused=refused)
        for reject in chromium.on_loan.find_elements("id", "onetrust-reject-all-handler"):
            chromium.on_loan.execute_script("arguments[0].click()", reject)  # A driver's own click ignores the zoom.
        ActionChains(chromium.on_loan).send_keys(answers[len(history)] + "\n").perform()
        return word

    monkeypatch.setattr(Adviser, "next_guess", person_plays_on)
    monkeypatch.setattr(Tab, "press", lambda *_: pytest.fail("the bot pressed a key"))
    monkeypatch.setattr(Tab, "is_open", lambda _: False)
    monkeypatch.setattr(runner, "_END_DIALOG_SECONDS", 0)
    run = autordle("assist", "octordle", "--browser", "--url", page(server, "octordle"), "--strategy=weighted", *flags)
    assert (guesses_seen(server), seen) == (answers, list(range(8)))
    assert (run.code, "Solved in 8." in run.out) == (0, True)
    assert (run.out.count("Words left"), run.out.count("chance of winning")) == (tables, hints)


@pytest.mark.usefixtures("short_games")
def test_a_recording_shows_the_game_and_output_survives_ascii(home, server):
    run = autordle(
        "play",
        "wordle",
        "--url",
        page(server, "wordle"),
        "--record",
        home / "game.gif",
        "--pace",
        0.05,
        env={"PYTHONIOENCODING": "ascii"},
    )
    assert (run.code, "GGGGG" in run.out, "?" in run.out) == (0, True, False)
    with Image.open(home / "game.gif") as picture:
        assert picture.n_frames > 6


@pytest.mark.parametrize("arguments", [["--help"], ["play", "--help"], ["assist", "wordle", "salet:bybbg"]])
def test_quick_commands_import_neither_selenium_nor_numba(arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "autordle.bot", *arguments],
        capture_output=True,
        text=True,
        errors="replace",
    )
    assert (done.returncode, "typer" in done.stderr) == (0, True)
    assert not re.search("selenium|numba", done.stderr)


def test_help_shows_no_value_after_a_flag():
    assert re.search(r"--json +Write only JSON", autordle("play", "--help").out)
    assert re.search(r"--version +Show the version", autordle("--help").out)


def test_a_closed_pipe_is_no_failure_to_report():
    with subprocess.Popen(
        [sys.executable, "-m", "autordle.bot", "letters"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_win_that_contradicts_earlier_rows_is_refused():
    autordle("assist", "wordle", "salet:bbbbb", "metal:ggggg").fails(2, "rows 1 and 2 on board 1")


def test_the_last_fitting_word_and_the_last_row_can_both_be_taken_back():
    typed = lines("metal bgggg", *["refused"] * 12, "undo", "crane ggggg", "undo", "moist bbbbb", "crane ggggg", "")
    run = autordle("assist", "--strategy", "weighted", stdin=typed)
    assert (run.code, "No word fits" in run.err) == (0, True)
    assert re.findall(r"Solved in (\d)", run.out) == ["1", "2"]


def test_a_users_guess_list_deals_and_opens_with_its_own_words(home):
    (home / "words").write_text("crane light might")
    played = autordle("game", "--watch", "--guess-list", home / "words", "--seed", 1, "--json").json
    assert played["won"]
    assert set(played["guesses"]) <= {"crane", "light", "might"}
