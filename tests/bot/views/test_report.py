"""`report`: what goes into the page, and the page in a browser."""

import io
import json
import re
from contextlib import closing
from datetime import date, timedelta

import pytest
from PIL import Image
from rig import EIGHT, FOUR, autordle
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.records import PlayerResult
from autordle.bot.core.slot import Slot, Source
from autordle.bot.store import Store
from autordle.configs.rules import rules_for
from autordle.solvers import Solver
from autordle.solvers.advice import words_by_board
from autordle.solvers.loop import Game
from autordle.solvers.referee import Puzzle, Referee
from autordle.wordlists import load

pytestmark = pytest.mark.usefixtures("quick_solver")

STRATEGY = "</script><img src=x onerror=\"document.title='broken'\">{{ 7 * 7 }}"
PROFILE = "<!--<script>&amp;<u>" + "long" * 40


def save(game, day, guesses, answers, source=Source.DAILY, mode="daily", strategy="best", profile="chromium"):
    rules, day = rules_for(game, mode), day if isinstance(day, date) else date(2025, 3, day)
    referee = Referee(rules, Puzzle(tuple(answers.split(","))))
    for guess in guesses.split(","):
        referee.submit(guess)
    outcome = Outcome(Game(rules, referee.read()), 1, day, rules.number_on(day), player="bot", strategy=strategy)
    with closing(Store()) as store:
        store.save(Slot(rules, source, day, profile=profile), outcome)
    return outcome.game


@pytest.fixture
def report(home):
    """Writes a page, and gives the games in it."""

    def write(*arguments):
        run = autordle("report", *arguments, "--output", home / "report.html")
        assert run.code == 0, run.err
        return json.loads(re.search('id="games">(.*?)</script>', (home / "report.html").read_text("utf-8"))[1])

    return write


def titles(games):
    return [game["title"] for game in games]


def test_a_replayed_month_is_reported_and_compared_with_no_further_flags(home, report):
    (home / "days.csv").write_text("2025-02-28,light\n2025-03-01,crane\n2025-03-02,moist\n")
    assert autordle("replay", "wordle", "--puzzles", home / "days.csv", "--no-browser").code == 0
    assert len(report()) == 3
    assert titles(report("wordle", "2025-03")) == titles(report("2025-03")) == ["Wordle #1351", "Wordle #1352"]
    compared = report("wordle", "2025-03", "--strategy", "weighted,trish")[:4]
    assert [(game["who"], game["boards"][0]["answer"]) for game in compared] == [
        (name, answer) for answer in ("crane", "moist") for name in ("weighted", "trish")
    ]
    bench = autordle("bench", "wordle", "--when", "2025-03", "--strategy", "trish", "--csv", "-").out
    assert [row.split(",")[-1] for row in bench.splitlines()[1:]] == [game["guesses"] for game in compared[1::2]]


def test_fetched_answers_are_enough_for_a_comparison(report):
    Store().save_wordle_answer(1351, "crane")
    assert titles(report("--strategy", "weighted,trish")) == ["Wordle #1351"] * 2


def test_options_choose_the_games(report):
    save("wordle", 1, "crane", "crane")
    save("wordle", 2, "moist", "moist", profile="firefox")
    save("wordle", 3, "light", "light", Source.LOCAL)
    save("quordle", 1, FOUR, FOUR, mode="chill")
    save("quordle", 1, FOUR, FOUR, Source.PRACTICE, mode="practice")
    assert titles(report()) == ["Wordle #1351", "Wordle #1352", "Quordle Chill #215"]
    assert len(report("--all")) == 5
    assert titles(report("--profile", "firefox")) == titles(report("wordle", "1352")) == ["Wordle #1352"]
    assert titles(report("--mode", "chill")) == titles(report("quordle", "2023-01..2025-03")) == ["Quordle Chill #215"]
    assert titles(report("quordle", "--mode", "practice")) == ["Quordle Practice"]


@pytest.mark.parametrize(("name", "answers"), [("wordle", "crane"), ("quordle", FOUR)])
def test_words_left_are_those_of_the_live_view(report, name, answers):
    past = load("classic_answers")[:1351]
    with Store().writing() as connection:
        connection.executemany("INSERT INTO answers VALUES (?, ?)", enumerate(past))
    game = save(name, 1, f"salet,corni,{answers}", answers)
    [entry], solver = report(), Solver(name, past_answers=past)
    for turn in range(1, len(game.history) + 1):
        counts = [
            int(board["left"][turn - 1].split()[0]) if board["left"][turn - 1 :] else 0 for board in entry["boards"]
        ]
        assert counts == words_by_board(solver, game.history[:turn])


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["quordle"], "autordle replay"),
        (["wordle"], "add --all"),
        (["nerdle"], "no game 'nerdle'"),
        (["wordle", "soon"], "not a day"),
        (["wordle", "--mode", "chill"], "no mode 'chill'"),
        (["--output", "absent/report.html"], "folder that exists"),
        (["--output", "games.sqlite3"], ".html"),
        (["--strategy", "best,psychic"], "choose from best"),
        (["wordle", "--strategy", "best,trish"], "autordle sync"),
        (["wordle", "--puzzles", "days.csv"], "add --strategy"),
    ],
)
def test_bad_usage(arguments, phrase):
    save("wordle", 3, "light", "light", Source.LOCAL)
    autordle("report", *arguments).fails(2, phrase)


SIDEWAYS = """return [document.documentElement, ...document.querySelectorAll('dialog, dialog > div, .card')]
    .filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.className || node.tagName)"""


@pytest.mark.browser
@pytest.mark.parametrize("width", [375, 1280])
def test_the_page_in_a_browser(home, report, chromium, width):
    save("wordle", 1, "salet,corni,crane", "crane", strategy=STRATEGY, profile=PROFILE)
    save("wordle", 2, "salet,moist", "moist")
    save("wordle", 3, ",".join(["fuzzy"] * 6), "light")
    save("quordle", 1, f"salet,{FOUR}", FOUR, mode="sequence")
    save("octordle", 1, f"salet,{EIGHT}", EIGHT)
    report("--strategy", "weighted,trish")

    with chromium.lent() as driver:

        def click(selector, place=0):
            driver.find_elements("css selector", selector)[place].click()
            assert driver.execute_script(SIDEWAYS) == []

        def text(selector):
            return " ".join(driver.find_element("css selector", selector).text.split())

        def words_on_show():
            """In any text or attribute outside the data, seen or not."""
            held = driver.execute_script(
                "return [...document.querySelectorAll('main, dialog')].map((node) => node.outerHTML + node.textContent)"
            )
            return [word for word in ("salet", "corni", "crane", "moist") if word in "".join(held).lower()]

        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        watch = "window.blocked = []; addEventListener('securitypolicyviolation', (e) => blocked.push(e.blockedURI))"
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": watch})
        driver.get((home / "report.html").as_uri())
        assert driver.execute_script("return innerWidth") == width

        for tab in range(6):
            click("nav button", tab)
            click("section:not([hidden]) [data-game]")
            click("#next")
            assert (text("#status").startswith("Guess 2 of"), words_on_show()) == (True, [])
            click("#reveal")
            click("#close")
        click("nav button", 4)
        click("section:not([hidden]) [data-game]")
        assert text("#boards").count("Not open") == 3
        click("#close")

        click("nav button", 3)
        section = text("section:not([hidden])")
        assert f"{STRATEGY} ({PROFILE})" in section
        assert re.search("Played 3 Won 67% Guesses per win 2.50 Lost 1 Current streak 0 Best streak 2", section)
        click("section:not([hidden]) [data-game]")
        assert text("#players") == f"{STRATEGY} ({PROFILE}): won in 3"
        assert (text("#status"), words_on_show()) == ("Guess 1 of 3", [])
        assert re.fullmatch(r"\d+ words left", text("figcaption"))
        click("#reveal")
        driver.switch_to.active_element.send_keys(Keys.RIGHT * 3)
        assert (text("#status"), text("figcaption")) == ("Guess 3 of 3 CRANE", "Solved on 3 CRANE")
        click("#back")
        assert text("#status") == "Guess 2 of 3 CORNI"
        click("#later")
        assert (text("#title"), words_on_show()) == ("Wordle #1352", [])

        assert (driver.title, driver.find_elements("css selector", "img, u")) == ("autordle report", [])
        assert driver.execute_script("return [blocked, performance.getEntriesByType('resource')]") == [[], []]


def post(player, game, day, *solved_at, mode="daily"):
    with closing(Store()) as store:
        store.add_results([PlayerResult(player, rules_for(game, mode), date(2025, 3, day), solved_at)])


def standings(home, *arguments):
    run = autordle("report", *arguments, "--json", "--output", home / "report.html")
    assert run.code == 0, run.err
    return [(row["player"], row["game"], row["mode"], row["days"]) for row in json.loads(run.out)["standings"]]


def page_text(home):
    main = re.search("<main>(.*)</main>", (home / "report.html").read_text("utf-8"), re.DOTALL)[1]
    return " ".join(re.sub("<[^>]*>", " ", main).split())


def test_imported_results_alone_make_a_page(home):
    post("Ada", "wordle", 1, 3)
    assert standings(home) == [("Ada", "wordle", "daily", 0)]
    assert "The bot has no score for 1 day of Wordle. 1 March 2025." in page_text(home)
    Store().save_wordle_answer(1351, "crane")
    assert standings(home) == [("Ada", "wordle", "daily", 1)]
    assert "has no score" not in page_text(home)


def test_options_choose_the_standings(home):
    for day in (1, 2):
        save("wordle", day, "salet,crane", "crane")
    save("quordle", 1, FOUR, FOUR, mode="chill")
    assert (standings(home), "Standings" in page_text(home)) == ([], False)
    post("Ada", "wordle", 1, 3)
    post("Ada", "wordle", 2, 4)
    post("Ben", "quordle", 1, 4, 5, 6, 7, mode="chill")
    ada, ben = ("Ada", "wordle", "daily", 2), ("Ben", "quordle", "chill", 1)
    assert standings(home) == [ada, ben]
    assert standings(home, "wordle") == [ada]
    assert standings(home, "--mode", "chill") == standings(home, "quordle") == [ben]
    assert standings(home, "2025-03-02") == standings(home, "wordle", "1352") == [("Ada", "wordle", "daily", 1)]


def test_a_comparison_tells_losses_wide_days_and_days_left_out(home, report):
    (home / "slow.py").write_text(
        "WASTED = 'fuzzy jiffy vivid puppy mummy kayak queue'.split()\n"
        "def after(count):\n"
        "    return lambda history, words: WASTED[len(history)] if len(history) < count else 'crane'\n"
        "six, seven = after(6), after(7)\n"
    )
    (home / "days.csv").write_text("2025-03-01,crane\n")
    pair = f"{home}/slow.py:six,{home}/slow.py:seven"
    games = report("wordle", "2025-03-01..2025-03-04", "--puzzles", home / "days.csv", "--strategy", pair)
    assert [game["result"] for game in games] == ["lost, needed 7", "lost, needed 8"]
    text = page_text(home)
    assert "Widest differences 1 March 2025 A lost, needed 7 B lost, needed 8" in text
    assert "3 days of Wordle left out 2 to 4 March 2025." in text
    assert text.count("Days ahead 0") == 2
    assert re.findall('class="[^"]*ahead', (home / "report.html").read_text("utf-8")) == []


def test_strategies_that_tie_for_the_fewest_guesses_are_both_ahead(home, report):
    (home / "own.py").write_text(
        "def after(count):\n"
        "    return lambda history, words: ['fuzzy', 'jiffy'][len(history)] if len(history) < count else 'crane'\n"
        "one, same, two = after(1), after(1), after(2)\n"
    )
    (home / "days.csv").write_text("".join(f"2025-03-0{day},crane\n" for day in range(1, 9)))
    names = ",".join(f"{home}/own.py:{name}" for name in ("one", "same", "two"))
    report("wordle", "--puzzles", home / "days.csv", "--strategy", names)
    assert re.findall(r"Days ahead (\d+)", page_text(home)) == ["8", "8", "0"]
    assert "2 more as wide as the last 2 March 2025" in page_text(home)


def test_a_replayed_day_shows_the_game_that_its_streak_counts(home, report):
    save("wordle", 1, "salet,crane", "crane", Source.REPLAY)
    save("wordle", 2, "salet,crane", "crane", Source.REPLAY)
    save("wordle", 2, ",".join(["fuzzy"] * 6), "crane", Source.ARCHIVE)
    save("wordle", 4, "salet,crane", "crane", Source.REPLAY)
    report()
    assert "Last streak 1 Best streak 2" in page_text(home)
    assert "Sunday 2 March 2025: won in 2, one of 2 games" in (home / "report.html").read_text("utf-8")


def test_practice_shows_no_streak(home, report):
    save("quordle", 1, FOUR, FOUR, Source.PRACTICE, mode="practice")
    report("--all")
    assert "streak" not in page_text(home)


class Page:
    def __init__(self, driver, file, width):
        self.driver, self.run = driver, driver.execute_script
        size = {"width": width, "height": 600, "deviceScaleFactor": 1, "mobile": False}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        driver.get(file.as_uri())

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        found = self.run("return [...document.querySelectorAll(arguments[0])].map((one) => one.innerText)", selector)
        return [" ".join(text.split()) for text in found]

    def press(self, *keys):
        """Gives what has the focus afterwards."""
        ActionChains(self.driver).send_keys(*keys).perform()
        return self.run("return document.activeElement.ariaLabel ?? document.activeElement.innerText")

    def double_click(self, selector):
        """The clicks are numbered here, as on a busy machine the driver's own may come too far apart."""
        x, y = self.run(
            "arguments[0].scrollIntoView(); const box = arguments[0].getBoundingClientRect(); return [box.x, box.y]",
            self.find(selector),
        )
        for count in (1, 2):
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "x": x + 9, "y": y + 9, "button": "left", "clickCount": count}
                self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def wait(self, script):
        WebDriverWait(self.driver, 10, 0.02).until(lambda _: self.run(f"return {script}"))


@pytest.mark.browser
@pytest.mark.parametrize("width", [375, 1280])
def test_the_standings_in_a_browser(home, report, chromium, width):
    for day in range(1, 21):
        save("wordle", day, "salet,corni,crane", "crane")
        post(STRATEGY, "wordle", day, 4)
    for day, turns in [(1, 2), (2, None), (3, 3), (25, 3)]:
        post("Ada", "wordle", day, turns)
    report()
    with chromium.lent() as driver:
        page = Page(driver, home / "report.html", width)
        assert page.texts(".players tbody tr") == [
            f"1 {STRATEGY} 20 20 1 4.00 4.00",
            "Not ranked (needs 7 shared days)",
            "Ada 4 3 2 3.75 4.00",
        ]
        assert page.texts(".gaps tbody tr") == [f"{STRATEGY} 20 0 0 20 +1.00 ± 0.00", "Ada 3 1 1 1 +1.00 ± 1.53"]
        assert page.texts(".widest li")[0] == "2 March 2025 Ada lost; the bot won in 3"
        assert page.texts(".left-out p")[0] == "25 March 2025."
        # Ada's mean gap is -1, 1.5 and 1 on a scale from +2 down to -1, over the first three of twenty days.
        assert page.find(".charts > div:last-child polyline").get_dom_attribute("points").split() == [
            *("0.0,100.0", "5.26,16.67", "10.53,33.33")
        ]
        assert (page.texts(".ahead"), page.texts("img, u"), page.run(SIDEWAYS)) == (["2"], [], [])

        assert page.press(Keys.TAB * 4) == "March 2025"
        assert page.press(Keys.TAB) == "no score"
        assert page.press(Keys.HOME, Keys.DOWN, Keys.DOWN) == "2, ahead"
        assert page.press(Keys.RIGHT) == "lost"
        assert page.press(Keys.END, Keys.UP) == "not played"
        assert page.run("return document.activeElement.getBoundingClientRect().right") < width
        assert page.press(Keys.TAB) == "16 more as wide as the last"


@pytest.mark.browser
@pytest.mark.parametrize("width", [375, 1280])
def test_moving_among_days_and_games(home, report, chromium, width):
    save("octordle", 1, f"salet,{EIGHT}", EIGHT)
    save("octordle", 1, f"salet,corni,fuzzy,{EIGHT}", EIGHT, profile="firefox")
    for day in (2, 9):
        save("octordle", day, EIGHT, EIGHT)
    report()
    is_open = "document.querySelector('dialog').open"
    with chromium.lent() as driver:
        page = Page(driver, home / "report.html", width)
        assert page.press(Keys.TAB * 3) == "Saturday 1 March 2025: won in 9, one of 2 games"
        assert page.press(Keys.RIGHT, Keys.DOWN).startswith("Sunday 9 March")
        page.press(Keys.HOME, Keys.ENTER, Keys.END)
        page.wait("document.getElementById('scroller').scrollTop > 0" if width == 375 else is_open)
        assert len(page.texts(".pane")) == (1 if width == 375 else 2)
        assert page.run("return parseFloat(getComputedStyle(document.querySelector('.row i')).fontSize)") >= 13

        page.find("#players button:last-child").click()
        page.run("turn.value = 11; turn.dispatchEvent(new Event('input'))")
        for place in (1, 2):
            page.find(f"#players button:nth-child({place})").click()
        assert page.texts("#status") == ["Guess 11 of 11"]

        later = page.find("#later")
        before = later.rect
        later.click()
        assert (page.texts("#day"), later.rect) == (["Sunday 2 March 2025"], before)
        driver.back()
        page.wait(f"!{is_open}")

        # The second click lands on the backdrop or on the game, wherever the day was.
        page.run("window.clicked = []; document.onclick = (event) => clicked.push(event.defaultPrevented)")
        page.double_click("[data-game]")
        assert page.run(f"return [clicked, {is_open}]") == [[False, True], True]
        page.press(Keys.ESCAPE)
        page.wait(f"!{is_open} && !history.state")


UNDER_THE_NAMES = """const names = [...document.querySelectorAll('article:first-of-type .scores th:first-child')];
    names[0].scrollIntoView();
    const [first, last] = [names[0], names.at(-1)].map((name) => name.getBoundingClientRect());
    return [first.left, first.top, first.right, last.bottom]"""


@pytest.mark.browser
@pytest.mark.parametrize("width", [375, 1280])
def test_the_day_table_shows_whole_names_and_the_latest_day(home, report, chromium, width):
    names = ["+44 7700 900123", "+44 7700 900128", "Great-Aunt Wilhelmina Featherstonehaugh"]
    for day in range(1, 32):
        save("wordle", day, "salet,corni,crane", "crane")
        for name in names:
            post(name, "wordle", day, 2)
    post(names[0], "octordle", 1, *range(5, 13))
    report()
    with chromium.lent() as driver:
        page = Page(driver, home / "report.html", width)
        assert page.run(SIDEWAYS) == []
        assert page.run(SIDEWAYS.replace("dialog, dialog > div, .card", "th, th div, h4")) == []
        latest = page.find(".scores thead th:last-child")
        assert latest.text == "31"
        assert latest.rect["x"] + latest.rect["width"] < width

        def picture_of_the_names():
            box = page.run(UNDER_THE_NAMES)
            return Image.open(io.BytesIO(driver.get_screenshot_as_png())).crop(box).tobytes()

        with_days = picture_of_the_names()
        page.run("for (const day of document.querySelectorAll('.scores td')) day.style.visibility = 'hidden'")
        assert picture_of_the_names() == with_days

        assert [title for title in page.texts("article:first-of-type h3") if not title.startswith("Wordle")] == []
        page.find("a[href$=octordle]").click()
        assert 0 <= page.run("return document.querySelector('article:last-child h3').getBoundingClientRect().top") < 600


@pytest.mark.browser
@pytest.mark.parametrize("width", [375, 1280])
def test_a_reload_or_a_link_keeps_the_tab_and_the_open_game(home, report, chromium, width):
    save("wordle", 1, "salet,crane", "crane")
    for day in (2, 3):
        save("quordle", day, FOUR, FOUR)
    report()
    is_closed = "!document.querySelector('dialog').open && !history.state"
    with chromium.lent() as driver:
        page = Page(driver, home / "report.html", width)
        page.find("nav button:last-child").click()
        driver.refresh()
        assert page.texts("section:not([hidden]) h2") == ["Quordle daily"]

        page.find("section:not([hidden]) [data-game]").click()
        page.find("#later").click()
        link = driver.current_url
        save("wordle", 2, "moist", "moist")
        report()
        driver.refresh()
        assert page.texts("dialog[open] #day") == ["Monday 3 March 2025"]
        page.press(Keys.ESCAPE)
        page.wait(is_closed)
        assert page.texts("section:not([hidden]) h2") == ["Quordle daily"]

        driver.get("about:blank")
        driver.get(link)
        assert page.texts("dialog[open] #day") == ["Monday 3 March 2025"]
        page.press(Keys.ESCAPE)
        page.wait(is_closed)
        assert driver.current_url.endswith("report.html#quordle-daily")

        driver.get(link.partition("#")[0] + "#gone/%")
        page.wait("!document.querySelector('section').hidden")


@pytest.mark.browser
@pytest.mark.parametrize("width", [375, 1280])
def test_a_game_that_can_still_be_played_is_folded_away_until_it_is_asked_for(home, report, chromium, width):
    save("wordle", date.today() - timedelta(days=1), "salet,moist", "moist")
    save("wordle", date.today(), "salet,corni,crane", "crane")
    save("wordle", date.today(), "salet,crane", "crane", profile="firefox")
    report()
    with chromium.lent() as driver:
        page = Page(driver, home / "report.html", width)

        def given_away():
            held = page.find("dialog").get_property("outerHTML")
            return re.findall(r'(?i)salet|corni|crane|words? left|green|class="[gyb]"', held)

        page.find("#spoil").click()
        page.find("[data-game='0']").click()
        assert given_away()
        page.find("#later").click()
        page.press(Keys.RIGHT)
        assert given_away() == []
        assert page.texts("#players button")[0] == "best (chromium): won in 3"

        page.find("#reveal").click()
        assert "SALET" in given_away()
        page.find("#earlier").click()
        page.find("#later").click()
        assert given_away() == []

        page.find("#reveal").click()
        driver.refresh()
        assert page.texts("dialog[open] #reveal") == ["Reveal this game"]
        assert given_away() == []
