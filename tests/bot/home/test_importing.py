"""`import` stores only real results, and each under its true sender."""

import json
import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest
from openpyxl import Workbook
from rig import autordle

from autordle.bot.home import Home
from autordle.bot.home.people import personal_games
from autordle.bot.store import Store
from autordle.bot.store.database import database_path
from autordle.configs.rules import rules_for

SAMPLES = Path(__file__).with_name("chats")
WORDLE = rules_for("wordle")
GRID = "⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩"
SHARE = f"Wordle 1,282 2/6\n\n{GRID}"


def stored(rules=WORDLE):
    """The guesses that count, by player and puzzle number."""
    with closing(Store()) as store, closing(Home()) as home:
        games = personal_games(store, home.known_answers(), rules)
    return {(player, rules.number_on(day)): game.result.turns for (player, day), game in games.items()}


def imported(content, *arguments):
    run = autordle("import", "--json", *arguments, stdin=content if isinstance(content, str) else json.dumps(content))
    assert run.code == 0, run.err
    return run


def chat(*posts):
    return "".join(f"22/12/2024, 08:15 - {name}: {text}\n" for name, text in posts)


@pytest.mark.parametrize(
    ("files", "results", "skipped"),
    [
        ("mac-messages.txt", {("Nia", 1300): 3, ("Omar Vale", 1300): 5, ("Pip", 1301): 4}, 0),
        ("imessage-export.txt", {("+15555550101", 1300): 3, ("me", 1300): 5, ("+15555550102", 1301): 4}, 0),
        (
            "discord-app.json",
            {("Sable", 1473): 3, ("Tuck", 1473): 4, ("Ivy Lane", 1473): 4, ("Tuck", 1474): 2, ("Sable", 1474): 7},
            0,
        ),
        ("messenger.json", {("Zoë Fern", 1300): 4, ("Wren Oak", 1300): 3}, 0),
        ("score-sheet.csv", {("Nia", 1300): 3, ("Omar", 1300): 5, ("Nia", 1301): 4}, 0),
        ("talk.txt", {("Ann", 1282): 5}, 5),
        ("clone-title.txt", {("Pip", 1325): 2}, 1),
        ("archive-site-title.txt", {("Nia", 1300): 3}, 1),
        (
            "two-anns-march.json two-anns-april.json",
            {("Ann", 1351): 2, ("Ann", 1382): 2, ("Ann (2)", 1351): 6, ("Ann (2)", 1382): 6},
            0,
        ),
        (
            "two-chats",
            {("Ann Lee", 1282): 3, ("Ann Lee", 1283): 2, ("Bob Stone", 1282): 4, ("Cara Moss", 1283): 5}
            | {("Dee", 1282): 3},
            0,
        ),
        ("slack-bot.json", {}, 1),
        ("one-bad-byte.txt", {("Ann", 1282): 3, ("Ann", 1283): 3}, 0),
    ],
)
def test_each_sample_gives_its_results(files, results, skipped):
    assert sum(imported("", SAMPLES / name).json["skipped"] for name in files.split()) == skipped
    assert stored() == results


def test_the_sample_of_two_names_survives_their_merge():
    imported("", SAMPLES / "merge.txt")
    before = stored()
    autordle("players", "--merge", "Anna", "Ann")
    autordle("players", "--unmerge", "Anna")
    assert len(before) == 6
    assert stored() == before


@pytest.mark.parametrize("between", ["Ann\n", "Ann: ", "<Ann> ", "+44 7700 900123\n", "Ann — Today at 7:41\n", "ha\n"])
def test_several_results_among_unknown_text_are_refused(between):
    text = f"{between}{SHARE}\n{between}Wordle 1,283 4/6\n"
    autordle("import", stdin=text).fails(2, "not clear who sent each", "--as", "GroupMe")
    assert stored() == {}
    assert imported(text, "--as", "Bo").json["added"] == 2


@pytest.mark.parametrize(
    "text",
    [
        f"look at this!\n{SHARE}\nnot bad",
        f"{SHARE}\n\nWordleBot\nSkill 99/99\nLuck 52/99\n\nArchive March 15, 2024\nWordle 1,000 4/6*\n#Wordle",
        f"{SHARE}\nhttps://www.nytimes.com/games/wordle/index.html\n\n🙂 Daily Quordle 1000\n2️⃣3️⃣\n5️⃣4️⃣\n"
        "m-w.com/games/quordle/\n\nDaily Octordle #501\n6️⃣🟥\n5️⃣8️⃣\n3️⃣🟥\n🕐🔟\nScore: 73",
    ],
)
def test_one_result_or_nothing_but_shares_is_the_users(text):
    assert imported(text).json["skipped"] == 0
    assert stored()["me", 1282] == 2


def test_a_result_before_the_first_sender_is_nobodys():
    assert "no sender" in imported(f"{SHARE}\n" + chat(("Ann", "Wordle 1,282 4/6"))).err
    assert stored() == {("Ann", 1282): 4}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"Loved “{SHARE}”", "quotation"),
        (f'Laughed at "phew\n{SHARE}"', "quotation"),
        (f"„{SHARE}“ gefällt mir", "quotation"),
        (f'Loved “Is "crane" good? {"hm " * 99}\n{SHARE}”', "quotation"),
        ("Bo's Daily Quordle 1000\n2️⃣3️⃣\n5️⃣4️⃣", "about another player"),
        (f"Český Wordle 200 2/6\n{GRID}", "another game"),
        (f"Wordle 200 2/6\n{GRID}\nwordle.at", "another game"),
        ("Wordle No. 1282 4/6", "no title"),
        ("Here are yesterday's results:\n👑 3/6: @Bo", "no title"),
        ("> Wordle 1,282 2/6\nwow", "quotation"),
        ("Bo got Wordle 1,282 2/6 today!", "about another player"),
        (f"Spanish Wordle 1,080 2/6\n{GRID}", "another game"),
        (f"Star Wordle 1282 2/6\n{GRID}", "another game"),
        (f"🇫🇷 Wordle 800 2/6\n{GRID}", "another game"),
        (f"Scoredle 2/6\n{GRID}", "no title"),
        (GRID, "no title"),
        ("Daily Quordle 1000\n2??3??\n5??4??", "no title"),
        (f"Wordle 1,282\n{GRID}", "no score"),
    ],
)
def test_what_only_looks_like_the_senders_result_is_skipped_with_its_reason(text, reason):
    run = imported(chat(("Ann", text), ("Bo Li", "hi")))
    assert run.json == {"added": 0, "known": 0, "skipped": 1}
    assert reason in run.err


@pytest.mark.parametrize(
    "talk",
    ["phew ", "Phew ", "Ha, beat you Bo! ", 'a "fine" one: ', "Star Wars is on\n", "#", '12 " of snow\n', ">:( "],
)
def test_talk_before_a_share_does_not_hide_it(talk):
    assert imported(chat(("Ann", talk + SHARE), ("Bo", "hi"))).json["skipped"] == 0
    assert stored() == {("Ann", 1282): 2}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("apart", [True, False])
@pytest.mark.parametrize(
    ("talk", "share"),
    [
        ("I heard of a Wordle 1,282 1/6", SHARE),
        ("I heard of a Wordle 1,282 1/6", "Wordle 1,282 2/6 phew"),
        ("Wordle 1,282 1/6?! No way", SHARE),
    ],
)
def test_a_share_outranks_a_score_in_talk_whenever_it_comes(order, apart, talk, share):
    posts = [("Ann", talk), ("Ann", share)][::order]
    for text in [*map(chat, posts)] if apart else [chat(*posts)]:
        imported(text)
    assert stored() == {("Ann", 1282): 2}


def test_a_grid_after_talk_is_not_counted_apart_from_its_share():
    run = imported(chat(("Ann", f"Wordle 1,282 2/6\nI was so sure at 1\n\n{GRID}")))
    assert run.json == {"added": 1, "known": 0, "skipped": 0}


def test_a_name_that_a_wrong_encoding_has_garbled_is_no_player(saved):
    run = imported("", saved(chat(("Zoë", "Wordle 1,282 3/6"), ("Bo", "Wordle 1,282 4/6")), "cp1252", "chat.txt"))
    assert "UTF-8" in run.err
    assert stored() == {("Bo", 1282): 4}


def telegram(*posts):
    return {
        "messages": [{"from": name, "from_id": account, "text": f"Wordle {text}/6"} for name, account, text in posts]
    }


def test_an_account_keeps_its_name_and_is_erased_with_its_player():
    imported(telegram(("Ann", "user1", "1,000 2"), ("me", "user3", "1,000 5")))
    imported(telegram(("Annie 🎉", "user1", "1,001 3"), ("Ann", "user2", "1,001 4")))
    imported(chat(("Ann", "Wordle 1,002 4/6")))
    assert {*stored()} == {("Ann", 1000), ("Ann", 1001), ("Ann", 1002), ("Ann (2)", 1001), ("me (2)", 1000)}
    autordle("players", "--remove", "Ann")
    assert b"user1" not in database_path().read_bytes()


def test_accounts_find_the_names_that_an_earlier_release_gave_them():
    imported(telegram(("Ann", "user1", "1,000 2"), ("Ann", "user2", "1,000 6")))
    with closing(sqlite3.connect(database_path())) as connection, connection:
        connection.execute("DELETE FROM accounts")
    imported(telegram(("Ann", "user2", "1,000 6"), ("Ann", "user2", "1,001 6"), ("Ann", "user1", "1,001 2")))
    assert stored() == {("Ann", 1000): 2, ("Ann", 1001): 2, ("Ann (2)", 1000): 6, ("Ann (2)", 1001): 6}


def discord(time, text, author="1211781489931452447", name="Wordle", mentions=()):
    users = [{"id": account, "nickname": nickname} for account, nickname in mentions]
    sender = {"id": author, "nickname": name, "isBot": name == "Wordle"}
    return {"type": "Default", "timestamp": time, "content": text, "author": sender, "mentions": users}


def summary(time, streak, lines, **keywords):
    return discord(
        time, f"**Your group is on a {streak} day streak!** 🔥 Here are yesterday's results:\n{lines}", **keywords
    )


def test_discords_summaries_are_dated_by_their_streak_when_their_hour_drifts():
    times = ["02T06:00", "02T23:30", "04T07:00", "06T05:00", "09T08:00", "10T08:00"]
    posts = [
        summary(f"2025-07-{time}:00+02:00", streak, f"👑 {at}/6: @Ann")
        for at, (time, streak) in enumerate(zip(times, [6, 7, 8, 10, 1, 2], strict=True), 1)
    ]
    imported({"messages": posts})
    days = {WORDLE.day_of(number).day: turns for (_, number), turns in stored().items()}
    assert days == {1: 1, 2: 2, 3: 3, 5: 4, 8: 5, 9: 6}


def test_players_own_shares_correct_the_summaries_of_an_export_from_another_time_zone():
    posts = []
    for at in range(5):
        sent = datetime(2024, 3, 15, 21) + timedelta(days=at)  # It is already the next morning for the group.
        posts += [discord(f"{sent:%Y-%m-%d}T01:00:00+00:00", f"Wordle {1000 + at} {at + 1}/6", "1", "Ann")]
        posts += [summary(f"{sent.isoformat()}+00:00", at + 1, f"{at + 1}/6: <@1> @Bo")]
    assert imported({"messages": posts}).json == {"added": 10, "known": 5, "skipped": 0}
    assert stored() == {(name, 1000 + at): at + 1 for name in ("Ann", "Bo") for at in range(5)}


def test_a_summarys_players_are_ids_or_plain_names():
    sent = "2024-03-16T07:00:00+00:00"
    posts = [discord(sent, "hi", account, name) for account, name in ("1A", "2B", "3B")]
    posts += [summary(sent, 1, "👑 2/6: <@1> @Dr: No\\_One <@!4>\n5/6: @B", mentions=[("4", "Di")])]
    posts += [summary(sent, 1, "1/6: @Eve", author="1", name="A")]
    assert "two accounts have that name" in imported({"messages": posts}).err
    assert stored() == {("A", 1000): 2, ("Dr: No_One", 1000): 2, ("Di", 1000): 2}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Date,Player,Guesses\n2025-01-13,Zoë Fern,3\n2025-01-14,Bo,X\n", "utf-8"),
        ("Our scores\r\n\r\nName;Score;Date\r\nZoë Fern;3/6;13.01.2025\r\nBo;X/6;14.01.2025\r\n", "cp1252"),
        ("Day\tDate\tWho\tTries\nMon\t1/13/2025\tZoë Fern\t3.0\nTue\t1/14/2025\tBo\t7\n", "utf-16"),
        ('"Wordle #","Player","Result","Notes"\n"1,304","Zoë Fern","3",""\n"1,305","Bo","failed","ugh"\n', "utf-8-sig"),
        ('Timestamp,Name,Result\n,Zoë Fern,"Wordle 1,304 3/6"\n,Bo,"Wordle 1,305 X/6"\n', "utf-8"),
    ],
)
def test_a_sheet_as_people_save_it(saved, text, encoding):
    assert imported("", saved(text, encoding)).json["skipped"] == 0
    assert stored() == {("Zoë Fern", 1304): 3, ("Bo", 1305): 7}


def test_a_workbook_has_a_sheet_for_each_game(tmp_path):
    book = Workbook()
    for sheet, guesses in ((book.active, 3), (book.create_sheet("Quordle"), 8)):
        sheet.append(["Date", "Player", "Guesses"])
        sheet.append([date(2025, 1, 9), "Nia", guesses])
    book.create_sheet("Notes").append(["hello"])
    book.save(tmp_path / "scores.xlsx")
    assert "'Notes'" in imported("", tmp_path / "scores.xlsx").err
    assert stored() == {("Nia", 1300): 3}
    assert stored(rules_for("quordle")) == {("Nia", 1081): 8}
    autordle("review", "quordle", 1081, "crane", "--as", "Nia").fails(2, "came from a sheet")
    assert imported("Daily Quordle 1081\n5️⃣6️⃣\n7️⃣8️⃣", "--as", "Nia").json["known"] == 1
    assert Store().results(rules_for("quordle"))[0].solved_at == (5, 6, 7, 8)


def test_no_row_of_a_sheet_is_ignored_or_guessed_at():
    rows = [
        "2025-01-13,,3",
        "soon,Bo,3",
        "2025-01-13,Bo,",
        "2025-01-13,Cy,9",
        "2025-01-13,Di,06-Mar",
        "2999-01-01,Eve,3",
    ]
    assert imported("\n".join(["Date,Player,Guesses", *rows])).json == {"added": 0, "known": 0, "skipped": len(rows)}
    autordle("import", stdin="Date,Player,Guesses\n1/9/2025,Nia,3\n").fails(2, "line 2", "ambiguous")


def test_a_name_in_a_sheet_is_never_a_comment_or_a_missing_value():
    imported("Who,Day,Tries\n# Dad,2025-01-13,3\nNan,2025-01-13,4\nWho,Day,Tries\nBo 2,2025-01-13,5\n")
    assert stored() == {("# Dad", 1304): 3, ("Nan", 1304): 4, ("Bo 2", 1304): 5}


@pytest.mark.parametrize(
    "text",
    [
        "Date,Name,Player,Score,Guesses\n2025-01-13,Week 1,Ann,5,2",
        "No.,Player,Guesses,Played on\n1,Ann,2,2025-01-13",
        "#,Date,Player,Mode,Guesses\n1,2025-01-13,Ann,Hard,2",
    ],
)
def test_a_sheets_other_columns_do_not_mislead(text):
    imported(text)
    assert stored() == {("Ann", 1304): 2}


@pytest.mark.parametrize(("name", "game"), [("Quordle 2025", "quordle"), ("ours", "wordle"), ("Wordle, Quordle", None)])
def test_a_sheets_file_may_name_its_game(saved, name, game):
    folder = saved("Date,Player,Guesses\n2025-01-13,Ann,6", name=f"{name}.csv").parent
    (folder / "attached.xlsx").write_bytes(b"PK\x05\x06" + bytes(18))
    assert "attached.xlsx" in imported("", folder).err
    assert [one for one in ("wordle", "quordle") if stored(rules_for(one))] == ([game] if game else [])


def test_two_tables_side_by_side_are_refused():
    text = "Date,Player,Guesses,,Date,Player,Guesses\n2025-01-13,Ann,5,,2025-02-13,Bob,4"
    autordle("import", stdin=text).fails(2, "several columns")


@pytest.mark.parametrize("at", range(25))
def test_a_bad_byte_in_a_header_gives_nobody_elses_result_away(tmp_path, at):
    line = bytearray(chat(("Bo", "Wordle 1,282 4/6")).encode())
    line[at] = 0xFF
    (tmp_path / "chat.txt").write_bytes(chat(("Ann", "hi")).encode() + line + chat(("Cy", SHARE)).encode())
    imported("", tmp_path / "chat.txt")
    assert stored().keys() - {("Bo", 1282)} == {("Cy", 1282)}


def test_a_bad_byte_in_json_costs_only_its_character(tmp_path):
    text = json.dumps("BAD 🙂 Daily Quordle 1000\n2️⃣3️⃣\n5️⃣4️⃣".encode().decode("latin-1")).encode()
    (tmp_path / "chat").write_bytes(b'[{"sender_name": "Bo", "content": %s}]' % text.replace(b"BAD", b"\xff\x01"))
    imported("", tmp_path / "chat")
    assert stored(rules_for("quordle")) == {("Bo", 1000): 5}


def test_a_copied_chat_does_not_give_results_to_the_last_name_that_it_understood():
    run = imported(f"Nia:\n\t[09/01, 07:41] Pip: hi\n\nOmar:\n\t{SHARE}\n\nCy:\nWordle 1,282 4/6\n")
    assert run.json["skipped"] == 1
    assert stored() == {("Omar", 1282): 2}


def test_imessages_notices_are_nobodys_and_an_edited_text_is_its_senders():
    time = "Jan 09, 2025  7:15:03 AM"
    imported(f"{time}\nAnn\n{time} {SHARE}\nEdited 1 minute later: hi\n\n{time} Cy named it Wordle 1,283 2/6\n\n")
    assert stored() == {("Ann", 1282): 2}


def test_an_account_that_was_only_an_id_takes_its_name_later():
    imported([{"user": "U1", "ts": "1", "text": SHARE}])
    imported([{"user": "U1", "ts": "2", "text": "Wordle 1,283 4/6", "user_profile": {"name": "Ann"}}])
    assert stored() == {("Ann", 1282): 2, ("Ann", 1283): 4}
