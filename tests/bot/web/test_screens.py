"""Each part of the page in Chromium, at a phone's width and a desktop's, by touch and by keyboard."""

import base64
from datetime import date, datetime, timedelta

import pytest
import time_machine
from drawn import screenshot
from rig import EIGHT, FOUR, SETTINGS, autordle, eventually, leftovers, official, write_config
from web_rig import bot_plays, game_of, png, rows_of

from autordle.configs.rules import rules_for

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("short_games")]

NUMBER = rules_for("wordle").number_on(date.today())
NAME = "<img src=x onerror=alert(1)>" + "Wolfeschlegelstein" * 3
one_way = pytest.mark.parametrize("person", ["375 touch"], indirect=True)


def grids_of(*arguments, **keywords):
    return [[*grid] for grid in game_of(*arguments, **keywords).grids if grid]


def stored():
    games = autordle("stats", "--all", "--json").json["games"]
    return [(game["date"], game["guesses"]) for game in games if game["player"] == "person"]


def test_a_screenshot_becomes_a_grade_that_can_be_corrected_and_removed(person, tmp_path):
    bot_plays("wordle", "salet,corgi,livid,vivid")
    (tmp_path / "shot.png").write_bytes(png("wordle", "crane,moist,vivid"))
    me = person()
    assert "token" not in me.driver.current_url
    assert not me.texts("[data-game]")
    me.upload("#screenshot", tmp_path / "shot.png")
    me.press("#grade")
    assert "The bot won in 4" in me.sees(".summary", "Skill")
    assert me.presses == 1
    assert me.grids() == grids_of("wordle", "crane,moist,vivid")
    assert len(me.texts(".left li")) == 4
    me.press("[data-copy]")
    me.sees("[data-copy]", "Copied")

    me.press("#words li:nth-child(2) button")
    assert not me.texts(".summary")
    me.press("#grade")
    me.sees(".share textarea", "I won on turn 2")
    assert stored() == [(str(date.today()), ["crane", "vivid"])]

    me.press("#status a")
    me.sees("#wordle .own .score", "2")
    me.press("#wordle [data-game]")
    assert me.texts(".pane h4") == ["You: won in 2", "The bot: won in 4"]
    me.press("#next")
    me.sees("dialog #status", "VIVID / CORGI")
    me.press("#close")
    me.until(lambda: not me.run("return history.state"))

    me.press("#wordle a.button")
    me.sees(".summary")
    me.press("#remove")
    me.sees("#messages", "removed")
    me.press(".screens a")
    me.sees("#wordle .own", "Not played")
    assert not me.texts("[data-game]")


def test_typed_rows_get_hints_in_steps_and_survive_a_reload(person):
    me = person()
    me.press("#wordle a.button")
    me.add_row("salet", "bbbbb")
    me.add_row("solid", "gbbgg")
    me.press("#hint")
    me.sees("#messages", "No word fits the colours of rows 1 and 2")
    assert len(me.texts(".misfit")) == 2
    me.colour(0, 1, "bbbgg", "gbbgg")
    me.press("#hint")
    me.sees(".hint", "likely answer")
    assert not me.texts(".advice")
    me.press("#hint")
    me.until(lambda: len(me.texts(".hint")) == 2)
    hints = me.texts(".hint")
    me.write("#word", "viv")
    me.reload()
    assert me.texts(".hint") == hints
    assert me.texts("#word") == ["viv"]
    assert me.grids() == [["bbbbb", "bbbgg"]]
    me.press("#advice")
    me.sees("#word-messages", "not a word of five letters")
    me.write("#word", " ")
    me.press("#advice")
    assert "VIVID" in me.sees(".advice", "Play")
    me.sees("#status", "with advice")


def test_friends_are_added_and_the_history_is_the_reports(person, tmp_path):
    bot_plays("octordle", f"salet,{EIGHT}")
    bot_plays("octordle", f"corgi,{EIGHT}", day=date.today() - timedelta(1))
    (tmp_path / "chat.txt").write_text(f"[22/12/2024, 07:41:03] Ann: Wordle {NUMBER} 4/6")
    me = person()
    me.press(".screens [href='/friends']")
    me.write("#pasted", "Good morning")
    me.press("#importing button")
    me.sees("#import-messages", "no share text")
    assert me.texts("#pasted") == ["Good morning"]
    me.write("#pasted", f"Wordle {NUMBER} 3/6")
    me.write("#owner", NAME)
    me.upload("#export", tmp_path / "chat.txt")
    me.press("#importing button")
    me.sees("#imported", "Added 2 results")
    me.sees(".players tbody th", NAME)
    me.choose("#who select", "Ann")
    me.press("#who button")
    me.sees("#who", "You count as Ann")
    me.press(".screens a")
    me.sees("#wordle .own", "2nd of 2")
    me.sees(".group", NAME)
    assert not me.run("return document.images.length")

    me.press(".screens [href='/history']")
    me.press(f"[data-at='{date.today().toordinal()}']" if me.by_touch else ".cell[data-game]")
    if not me.by_touch and not me.texts(".folded"):
        me.press("#later")
    me.sees(".folded")
    assert not me.texts("#reveal")
    me.press("#earlier")
    me.press("#reveal")
    me.sees("dialog #status", "CORGI")
    me.press("#close")
    me.until(lambda: not me.run("return history.state"))
    me.press(".screens [href='/practice']")
    me.press("[href='/wordle/']")
    me.sees("button", "Play")


@pytest.fixture
def sites(no_kernels, server):
    """The practice Wordle stands in for the site, and Quordle's site never answers."""
    sites = official(server, "wordle", answers="vivid", screens="") | {"quordle": {"base": server.url() + "stall?"}}
    write_config(sites=sites, sync={**SETTINGS["sync"], "auto": False})


@pytest.mark.usefixtures("sites")
def test_runs_take_turns_and_can_be_stopped(person):
    me = person()
    me.press("#quordle [data-run=start]")
    me.sees("#quordle .run", "…")
    me.press("#wordle [data-run=start]")
    me.sees("#wordle .run", "Waiting for its turn")
    me.reload()
    for game in ("wordle", "quordle"):
        me.press(f"#{game} [data-run=stop]")
        me.sees(f"#{game} .run", "stopped")
        assert me.texts(f"#{game} [data-run]") == ["Let the bot play"]
    eventually(lambda: not leftovers())
    assert stored() == []


@one_way
@pytest.mark.usefixtures("sites")
def test_a_stopped_run_closes_its_browser_and_a_finished_one_shows_only_its_score(person):
    me = person()
    me.press("#quordle [data-run=start]")
    me.sees("#quordle .run", "Opening")
    me.press("#quordle [data-run=stop]")
    me.sees("#quordle .run", "stopped")
    eventually(lambda: not leftovers())
    me.press("#wordle [data-run=start]")
    me.sees("#wordle .bot", "Streak 1")
    assert "vivid" not in me.driver.page_source.lower()
    assert not me.texts("#wordle [data-run]")


@one_way
@pytest.mark.usefixtures("no_kernels")
def test_a_failed_run_says_why_on_its_card(person):
    write_config(
        games=["quordle"], solver={"strategy": "missing.py:play"}, sites={"quordle": {"base": "http://127.0.0.1:9/"}}
    )
    me = person()
    me.press("[data-run=start]")
    me.sees("#quordle .error", "missing.py")
    assert me.texts("[data-run]") == ["Let the bot play"]


@pytest.mark.parametrize("person", ["375 touch", "1280 keyboard"], indirect=True)
def test_sequence_opens_its_boards_in_turn(person):
    me = person()
    me.press("#quordle a.button")
    me.choose("[name=mode]", "sequence")
    me.sees("h2", "Sequence")
    me.add_row("crane", "bbbbb")
    assert len(me.grids()) == 1
    me.add_row("plump", "ggggg")
    me.colour(1, 0, "ggggg", "bbbbb")
    assert me.grids() == grids_of("quordle", "crane,plump", mode="sequence")
    me.press("#hint")
    me.sees(".hint", "1 likely answer left")


@one_way
def test_a_pasted_octordle_is_recognised_and_rows_follow_a_change_of_mode(person):
    me = person()
    me.press("#wordle a.button")
    me.sees("#word")
    me.run(
        """const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([Uint8Array.from(atob(arguments[0]), (one) => one.charCodeAt(0))], "a.png"));
        document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));""",
        base64.b64encode(png("octordle", "salet,corgi,plump")).decode(),
    )
    me.sees("h2", "My Octordle")
    me.choose("[name=mode]", "chill")
    me.sees("h2", "Chill")
    me.press("#hint")
    me.sees("#status", "Stored as Octordle Chill")
    assert me.grids() == grids_of("octordle", "salet,corgi,plump")


@one_way
def test_a_doubt_must_be_settled_and_a_bad_picture_loses_nothing(person, tmp_path):
    screenshot("wordle", ["crane", "vivxd"], answers="vivid").save(tmp_path / "shot.png")
    (tmp_path / "text.png").write_text("no picture")
    (tmp_path / "huge.png").write_bytes(bytes(25_000_001))
    me = person()
    me.upload("#screenshot", tmp_path / "shot.png")
    me.sees(".doubt", "VIVXD")
    me.press("#hint")
    me.sees("#messages", "Row 2 is in doubt")
    me.write("#words li:nth-child(2) input", "livid")
    me.colour(0, 1, "bgggg", "gggbg")
    for name, cause in {"text.png": "not a PNG or JPEG", "huge.png": "limit of 25 MB"}.items():
        me.upload("#screenshot", tmp_path / name)
        me.sees("#picture-messages", cause)
    me.press("#hint")
    me.sees(".hint")
    assert stored() == [(str(date.today()), ["crane", "livid"])]


@one_way
def test_a_game_goes_on_from_another_device_and_outlasts_the_server(person, page, app):
    rows = rows_of("quordle", f"salet,{FOUR}")
    page.ask("/enter", game="quordle", rows=rows[:1])
    me = person()
    me.sees("#quordle .own", "1 row so far")
    me.press("#quordle a.button")
    me.add_row("corgi")
    page.ask("/enter", game="quordle", rows=rows[:2], stored=rows[:1])
    me.reload()
    assert me.texts("#words input") == ["salet", "plump"]
    app.should_exit = True
    eventually(lambda: not app.servers[0].is_serving())
    page.close()
    me.until(lambda: me.press("#hint") or me.texts("#messages .error"))
    me.sees("#messages", "does not answer")
    assert me.grids() == grids_of("quordle", "salet,plump")


@one_way
@pytest.mark.parametrize("screen", ["/", "/game"])
def test_after_midnight_an_open_game_keeps_its_day_and_mode_and_a_new_one_does_not(person, tmp_path, screen):
    me = person()
    me.press("#wordle a.button")
    me.press(".check:has(#hard)")
    me.add_row("salet", "bbbbb")
    first, second = date.today(), date.today() + timedelta(1)
    with time_machine.travel(datetime.now() + timedelta(1)):
        for answer in ("vivid", "light"):
            (tmp_path / "shot.png").write_bytes(png("wordle", f"salet,{answer}", answer))
            me.driver.get(me.base + screen)
            me.upload("#screenshot", tmp_path / "shot.png")
            me.sees("#words input", answer)
            me.press("#grade")
            assert ("hard mode" in me.sees(".share textarea")) == (answer == "vivid")
        assert stored() == [(str(first), ["salet", "vivid"]), (str(second), ["salet", "light"])]


@one_way
def test_playing_on_with_help_from_the_middle_of_a_finished_game_leaves_its_result(person, page):
    page.ask("/enter", rows=rows_of("wordle", "crane,moist,vivid"))
    me = person()
    me.press("#wordle a.button")
    for _ in range(2):
        me.press("#words li:last-child button")
    me.press("#hint")
    me.sees(".hint")
    me.add_row("vivid", "ggggg")
    me.press("#grade")
    me.sees("#status", "Another result")
    me.press(".screens a")
    me.press("#wordle a.button")
    me.sees(".share textarea", "I won on turn 3")


@one_way
def test_a_game_is_moved_with_its_mark_and_other_results_can_be_reached(person, page):
    rows, yesterday = rows_of("wordle", "crane,vivid"), str(date.today() - timedelta(1))
    page.ask("/enter", rows=rows[:1], hint=1)
    page.ask("/enter", rows=rows)
    page.ask("/enter", rows=rows_of("wordle", "moist,light", "light"))
    autordle("import", stdin=f"Wordle {NUMBER - 1} 5/6")
    me = person()
    me.press("#wordle a.button")
    me.sees(".summary")
    me.press("#others button")
    me.sees(".grades", "LIGHT")
    me.sees("#status", "Another result")
    me.press("#others button")
    me.sees(".grades", "VIVID")
    me.press("#remove")
    me.sees("#status", "not stored")
    for day, shown in (("2020-01-01", "began on"), (yesterday, "Another result")):
        me.run("const day = document.querySelector('[name=day]'); day.min = ''; day.value = arguments[0];", day)
        me.run("document.querySelector('[name=day]').dispatchEvent(new Event('change', {bubbles: true}))")
        me.until(lambda day=day: day in me.driver.current_url)
        me.press("#grade")
        me.sees(".answers", shown)
    me.sees("#others", "imported result is a win in 5")
    me.press("#overrule")
    me.sees("#status", "See the standings")
    [row] = autordle("versus", "yesterday", "--json").json["standings"]
    assert row["mean"] == 2
    assert row["assisted"]
