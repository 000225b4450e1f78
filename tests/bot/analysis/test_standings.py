"""Ranks, winners and the text to share, from scores alone."""

import random
from datetime import date, timedelta

import pytest

from autordle.bot.analysis.differences import leaders, widest
from autordle.bot.analysis.standings import Score, Standings, UnknownDays, table_of
from autordle.bot.inputs.share_text import parse_shares
from autordle.configs.rules import rules_for

WORDLE, WEEKLY = rules_for("wordle"), rules_for("quordle", "weekly")
START = date(2025, 3, 3)


def table(bot="", rules=WORDLE, assisted=(), **players):
    """Each player is given as a digit for each day, with a dot for a day that they missed."""

    def by_day(digits):
        return {START + timedelta(rules.days * at): int(digit) for at, digit in enumerate(digits) if digit != "."}

    scores = {
        (name, day): Score(turns, name in assisted)
        for name, digits in players.items()
        for day, turns in by_day(digits).items()
    }
    return table_of(rules, scores, by_day(bot))


def ranks(**players):
    return [(row.player, row.rank) for row in table(**players).rows]


def test_people_are_ranked_with_no_bot_and_ties_share_a_rank():
    assert ranks(Cy="5555555", Bo="3453454", Ann="4444444") == [("Ann", 1), ("Bo", 1), ("Cy", 3)]


@pytest.mark.parametrize("seed", range(20))
def test_players_who_played_every_day_are_ranked_by_their_own_means(seed):
    chance = random.Random(seed)
    ann, bo, bot = ("".join(chance.choices("234567", k=8)) for _ in range(3))
    rows = table(Ann=ann, Bo=bo, Cy=ann[::-1], bot=bot).rows
    assert [row.adjusted for row in rows] == [round(row.mean, 2) for row in rows]


@pytest.mark.parametrize("witness", ["bot", "Cy"])
def test_playing_only_the_easy_days_does_not_help(witness):
    order = ranks(Easy="3333333", Hard=".......5555555", **{witness: "22222226666666"})
    assert [name for name, _ in order if name != "Cy"] == ["Hard", "Easy"]


def test_playing_only_against_a_weak_player_does_not_help():
    order = ranks(Ann="4" * 7, Weak="6" * 7 + "." * 7 + "6" * 7, Bo="." * 7 + "3" * 7, Ace="." * 7 + "2" * 14)
    assert order == [("Ace", 1), ("Bo", 2), ("Ann", 3), ("Weak", 4)]


def test_groups_that_never_met_keep_their_own_means():
    rows = table(Ann="3", Bo="5", Cy=".2", Di=".4").rows
    assert [(row.player, row.adjusted) for row in rows] == [("Cy", 2), ("Ann", 3), ("Di", 4), ("Bo", 5)]


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        ({"Ann": "5" * 7, "New": "2" * 6, "bot": "4" * 7}, [("Ann", 1), ("New", None)]),
        ({"Ann": "5" * 30, "New": "2" * 7, "bot": "4" * 30}, [("New", 1), ("Ann", 2)]),
        ({"Ann": "5" * 7, "Alone": "......2222222", "bot": "4" * 7}, [("Ann", 1), ("Alone", None)]),
        ({"Ann": "55555", "Bo": "444", "New": "2"}, [("Bo", 1), ("Ann", 2), ("New", None)]),
        ({"Ann": "5", "Bo": "4"}, [("Bo", 1), ("Ann", 2)]),
        ({"Ann": "5" * 9}, [("Ann", None)]),
        ({"Ann": "5" * 7, "New": "44", "bot": "6" * 7, "rules": WEEKLY}, [("Ann", 1), ("New", None)]),
        ({"Ann": "5" * 7, "me": "2" * 7, "bot": "4" * 7, "assisted": ["me"]}, [("Ann", 1), ("me", None)]),
        ({"me": "2", "assisted": ["me"]}, [("me", None)]),
    ],
)
def test_who_is_set_apart(players, expected):
    assert ranks(**players) == expected


def test_own_figures_count_the_days_that_the_bot_lacks():
    assert table(Ann="3742", Bo="374", bot="4").rows[0].as_json() == {
        **{"player": "Ann", "game": "wordle", "mode": "daily", "days": 1, "ahead": 1, "tied": 0, "behind": 0},
        **{"gap": -1, "error": None, "assisted": False, "rank": 1, "played": 4, "wins": 3, "mean": 4},
        **{"adjusted": 4.67, "shared": 3, "firsts": 2, "won_latest": True},
    }


@pytest.mark.parametrize(
    ("players", "text"),
    [
        ({"Ann": "24", "Bo": "53", "bot": "22"}, "Bo won in 3; the bot took 2"),
        ({"Ann": "23", "Bo": "53", "bot": "27"}, "Ann and Bo won in 3; the bot lost"),
        ({"Ann": "27", "Bo": "57", "bot": "2"}, "everybody lost"),
        ({"Ann": "25", "me": "222", "assisted": ["me"]}, "Ann won in 5"),
    ],
)
def test_who_won_the_latest_day(players, text):
    assert table(**players).latest_text() == f"Latest, 4 March 2025: {text}."


def test_the_share_text_needs_no_key_and_names_the_days_that_the_bot_lacks():
    unknown = UnknownDays(WORDLE, (date(2025, 3, 4), date(2025, 3, 5)), None, has_today=False)
    standings = Standings((table(Gran="334", Bo="473", Cy="2", bot="4"),), {WORDLE: unknown})
    assert standings.share_text().splitlines() == [
        "Wordle standings, 3 to 5 March 2025",
        "Latest, 5 March 2025: Bo won in 3.",
        "1st Gran: average 3.33 guesses, solved 3 of 3, beat the bot in 1",
        "2nd Bo: average 4.67 guesses, solved 2 of 3",
        "Not ranked (needs 3 shared days):",
        "Cy: average 2.00 guesses, solved 1 of 1, beat the bot in 1",
        "Not compared with the bot: 4 to 5 March 2025.",
        "",
        "Ranks go by mean guesses, adjusted for how hard each player's days were.",
    ]


def test_many_scattered_days_are_left_out_in_one_line():
    unknown = UnknownDays(WORDLE, tuple(START + timedelta(2 * at) for at in range(10)), None, has_today=False)
    text = Standings((table(Ann="3"),), {WORDLE: unknown}).share_text()
    assert text.endswith("bot: 15 March 2025, 17 March 2025, 19 March 2025, 21 March 2025 and 6 earlier.")


@pytest.mark.parametrize(
    "names", [["Wordle 1,000 3/6"], ["Wordle 1000", "🟩🟩🟩🟩🟩"], ["Daily Quordle 9 4️⃣5️⃣ 6️⃣7️⃣", "@everyone"]]
)
def test_no_names_make_the_share_text_a_result(names):
    text = Standings((table(**dict.fromkeys(names, "3")),)).share_text()
    assert parse_shares(text) == []
    assert "@everyone" not in text


@pytest.mark.parametrize(
    ("turns", "ahead"), [("334", "AB"), ("344", "A"), ("333", ""), ("789", ""), ("677", "A"), ("3", "")]
)
def test_everyone_with_the_fewest_guesses_is_ahead_if_they_beat_somebody(turns, ahead):
    assert leaders(dict(zip("ABC", map(int, turns), strict=False)), 6) == [*ahead]


def test_the_widest_days_come_with_those_that_tie():
    differences = [2, 2, 2, 0, 3, 2, 2, 1, 2, 2]
    assert widest(range(10), differences.__getitem__) == ([4, 9, 8, 6, 5, 2], [1, 0])
