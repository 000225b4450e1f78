"""The panel's story, on a fake page, and its place beside the boards, in a real browser."""

import pytest
from PIL import Image
from rig import ANSWERS, FOUR, assert_true_boards, configure, page

from autordle.bot import Bot
from autordle.bot.events import Chose, Ended, Looked, Turn
from autordle.bot.page.live import screen
from autordle.bot.page.live.bridge import Bridge
from autordle.bot.play.scene import Scene, how_it_went
from autordle.bot.views.lines import event_json
from autordle.bot.vision.picture import decode_png
from autordle.configs.rules import rules_for
from autordle.solvers.forecast import Forecast
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee

pytestmark = pytest.mark.usefixtures("short_games")
WORDLE, QUORDLE = rules_for("wordle"), rules_for("quordle")
BACKGROUND = pytest.approx((20, 24, 31), abs=8)


def turn_of(rules, word, words_left, forecast=None, likeliest=()):
    """The first turn of a game whose answers are the first of `FOUR`."""
    referee = Referee(rules, Puzzle(tuple(FOUR.split(",")[: rules.boards])))
    referee.submit(word)
    game = Game(rules, referee.read())
    return Turn(1, word, game.history[0].colours, words_left, game, likeliest, forecast=forecast)


@pytest.mark.parametrize(
    ("rules", "word", "left", "forecast", "text"),
    [
        (WORDLE, "salet", [6], Forecast(1, 257, 12.2), "257 words to 6, where 12 was expected"),
        (WORDLE, "plump", [0], Forecast(1, 257, 12.2), "Solved"),
        (WORDLE, "slump", [2], Forecast(1, 1, 0), "Not the answer"),
        (WORDLE, "salet", [0], None, ""),
        (QUORDLE, "salet", [1, 2, 3, 6], Forecast(None, 900, 4), "900 words a board to 3, where 4 was expected"),
        (QUORDLE, "crane", [1, 0, 3, 6], Forecast(2, 5, 1), "Solved board 2"),
        (
            QUORDLE,
            "crane",
            [1, 0, 3, 6],
            Forecast(3, 9, 2),
            "Solved board 2. Board 3: 9 words to 3, where 2 was expected",
        ),
    ],
)
def test_a_turn_says_how_it_went(rules, word, left, forecast, text):
    assert how_it_went(turn_of(rules, word, left, forecast)) == text


def test_words_under_one_percent_are_not_listed():
    scene = Scene()
    scene.hear(turn_of(WORDLE, "salet", [300], likeliest=[[("plump", 0.02), ("clump", 0.009)]]))
    assert scene.boards == [("300 left", ["PLUMP 2%"])]


@pytest.mark.parametrize("pace", [None, 0])
def test_the_panel_keeps_every_turn_and_ends_on_the_result(site, pace):
    fake = site(QUORDLE, FOUR.split(","), visible=True)
    outcome = Bot(pace=pace).play("quordle")
    last = fake.panels[-1]
    assert [turn["word"].lower() for turn in last["turns"]] == outcome.guesses
    assert all(turn["outcome"] for turn in last["turns"])
    assert [board["answer"].lower() for board in last["boards"]] == FOUR.split(",")
    assert last["score"] == f"Score {outcome.game.score}, streak 1"
    assert not last["why"]


def test_a_lost_game_names_no_answer_that_the_colours_did_not_give(site):
    fake = site(WORDLE, ["metal"], visible=True)
    Bot(strategy=lambda history, boards: "fuzzy").play("wordle")
    last = fake.panels[-1]
    assert last["stage"] == "Lost after 6 guesses"
    assert last["score"] == "Score X/6, streak 0"
    assert last["boards"][0]["answer"] == ""
    assert len(last["boards"][0]["words"]) > 1


def test_the_panel_and_the_events_hold_each_letter_and_each_board(site):
    fake = site(QUORDLE, FOUR.split(","), visible=True)
    events = []
    Bot(on_event=events.append, strategy="patricia").play("quordle")
    chose, turn = (next(event_json(one) for one in events if isinstance(one, kind)) for kind in (Chose, Turn))
    detail, drawn = chose["detail"], next(panel for panel in fake.panels if panel["tiles"])
    assert turn["detail"] == detail
    assert turn["why"] == chose["why"] == f"{drawn['why']} {drawn['more']}"
    assert "".join(tile["letter"] for tile in drawn["tiles"]) == chose["guess"].upper()
    assert sum(float(tile["label"]) for tile in drawn["tiles"]) == pytest.approx(detail["total"], rel=0.01)
    assert [board["bar"]["weight"] for board in drawn["boards"]] == [str(part["words"]) for part in detail["boards"]]
    assert all(board["bar"]["size"] > 0 for panel in fake.panels for board in panel["boards"] if board["bar"])


_MEASURE = """
    const { cells, panel: { host, main } } = window[Symbol.for("autordle")], left = main.getBoundingClientRect().left;
    const tiles = (cells ?? []).map((tile) => tile.getBoundingClientRect());
    return {
        shown: main.checkVisibility(),
        tiles_in_view: tiles.filter((at) => at.top >= 0 && at.right <= left && at.bottom <= innerHeight + 1).length,
        takes_input: document.elementFromPoint(left + 20, 20) === host || document.activeElement === host,
        drawn_boards: main.querySelectorAll(".grid").length,
        text: main.textContent,
    };
"""


def recorded(chromium, home, game, url, **options):
    """Record a game, check that it was read truly, and return the panel's measurements at the end."""
    seen = []

    def look(event):
        if isinstance(event, Ended):
            seen.append(chromium.on_loan.execute_script(_MEASURE))

    with Bot(record=home / "game.gif", on_event=look, **options) as bot:
        assert_true_boards(bot.play(game, url=url).as_json(), ANSWERS[game])
    return seen[0]


def test_a_recording_shows_every_board_and_the_panel_beside_them(server, chromium, home, monkeypatch):
    monkeypatch.setattr(screen, "_SMALLEST_LETTER", 8)  # The tests' window is small.
    seen = recorded(chromium, home, "quordle", page(server, "quordle"))
    assert seen["tiles_in_view"] == 4 * 9 * 5
    assert not seen["drawn_boards"]
    assert not seen["takes_input"]
    assert "PLUMPCRANEVIVIDFUZZYScore" in seen["text"]
    with Image.open(home / "game.gif") as film:
        film.seek(film.n_frames - 1)
        assert film.convert("RGB").getpixel((film.width - 30, film.height - 30)) == BACKGROUND


@pytest.mark.parametrize(("reader", "game"), [("visual", "quordle"), ("pixels", "wordle")])
def test_no_reader_is_misled_by_the_boards_that_the_panel_draws(server, chromium, home, monkeypatch, reader, game):
    monkeypatch.setattr(screen, "_SMALLEST_LETTER", 100)
    monkeypatch.setattr(screen, "_SMALLEST_SCALE", 2)
    seen = recorded(chromium, home, game, page(server, game, screens=None), reader=reader)
    assert seen["shown"]
    assert seen["drawn_boards"] == rules_for(game).boards


def test_a_wide_layout_is_chosen_in_a_viewport_that_is_wide_enough(server, chromium, home):
    configure(sites={"wordle": {"layouts": {"current": {"wide": {"control": "#wide", "width": 1100}}}}})
    offer = """if (!window.wide) document.body.prepend(Object.assign(document.createElement("button"),
        { id: "wide", textContent: "Yes", onclick() { this.title = innerWidth; } }));
        return wide.title;"""
    widths = []

    def look(event):
        if isinstance(event, Looked):
            widths.append(chromium.on_loan.execute_script(offer))

    with Bot(record=home / "game.gif", on_event=look) as bot:
        bot.play("wordle", url=page(server, "wordle", screens=None))
    assert int(widths[-1]) >= 1100


@pytest.mark.parametrize(("count", "solved"), [(8, 0), (16, 0), (32, 0), (32, 20)])
def test_any_number_of_drawn_boards_is_legible_and_shows_the_latest_row(showing, count, solved):
    tab = showing("<p></p>")
    tab.driver.execute_cdp_cmd(
        "Emulation.setDeviceMetricsOverride", {"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": False}
    )
    rows = [["salet", "bbbbb"]] * count + [["crony", "bybbg"]]
    boards = [{"rows": rows, "answer": "METAL" * (at < solved), "words": []} for at in range(count)]
    facts = {"turns": [], "boards": boards, "tiles": [], "guesses": count + 5}
    Bridge(tab).call((), "drawPanel", facts=facts, share=0.42, edge=0.42, story=0.45, withBoards=True)
    grids = tab.run("""return [...window[Symbol.for("autordle")].panel.main.querySelectorAll(".grid")]
        .map((grid) => [grid.textContent, parseFloat(getComputedStyle(grid).fontSize)])""")
    assert len(grids) == count - solved
    assert all(text.endswith("CRONY") for text, _ in grids)
    assert min(size for _, size in grids) >= screen._SMALLEST_LETTER


_STRICT_PAGE = """
    document.head.append(Object.assign(document.createElement("meta"), {
        httpEquiv: "Content-Security-Policy", content: "default-src 'none'; require-trusted-types-for 'script'" }));
"""
_OPEN_A_DIALOG = """
    const sheet = new CSSStyleSheet(), holder = document.querySelector("p");
    sheet.replaceSync("::backdrop { background: red }");
    const root = arguments[0] ? holder.attachShadow({ mode: "open" }) : document;
    root.adoptedStyleSheets = [sheet];
    (root.body ?? root).appendChild(document.createElement("dialog")).showModal();
    return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
"""


@pytest.mark.parametrize("in_shadow_root", [False, True])
def test_the_panel_stays_above_a_modal_dialog_on_a_strict_page(showing, in_shadow_root):
    tab = showing("<p></p>")
    tab.emulate_focus()
    tab.run(_STRICT_PAGE)
    facts = {"title": "<img src=x>", "turns": [], "boards": [], "tiles": [], "guesses": 6}
    Bridge(tab).call((), "drawPanel", facts=facts, share=0.75, edge=0.75, story=1)
    tab.run(_OPEN_A_DIALOG, in_shadow_root)
    picture = decode_png(tab.screenshot())
    assert tuple(picture[-30, -30]) == BACKGROUND
    assert tuple(picture[-30, 30]) == (255, 0, 0)
    assert tab.run(_MEASURE)["text"] == "<img src=x>"
