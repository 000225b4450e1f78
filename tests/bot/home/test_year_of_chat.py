"""A generated year of chat gives the same standings from every form of export."""

import shutil
from collections import defaultdict
from statistics import fmean

import pytest
from chat_growth import FORMS, store_dailies, year_of_chat
from rig import autordle, configure


@pytest.fixture(scope="module")
def year(tmp_path_factory):
    """The chat, a home that holds the bot's dailies, and each player's guesses less the bot's on each day."""
    posts, dailies, gaps = list(year_of_chat()), tmp_path_factory.mktemp("dailies"), defaultdict(list)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUTORDLE_HOME", str(dailies))
        bots = store_dailies()
    for post in posts:
        if post.game:
            gaps[post.name, post.game].append(post.turns - bots[post.game, post.time.date()])
    assert (len(gaps), sum(not post.game for post in posts)) == (6 * 3, 50_000)
    return posts, dailies, gaps


@pytest.mark.parametrize("form", FORMS)
def test_the_standings_of_a_year(form, year, home, tmp_path):
    posts, dailies, gaps = year
    shutil.copytree(dailies, home, dirs_exist_ok=True)
    configure()
    FORMS[form](posts, tmp_path / "chat")
    counts = autordle("import", tmp_path / "chat", "--json").json
    assert (counts["added"], counts["known"], counts["skipped"]) == (sum(map(len, gaps.values())), 0, 0)
    standings = autordle("versus", "--json").json["standings"]
    assert sorted((row["player"], row["game"]) for row in standings) == sorted(gaps)
    for row in standings:
        own = gaps[row["player"], row["game"]]
        wanted = [len(own), sum(gap < 0 for gap in own), own.count(0), sum(gap > 0 for gap in own)]
        assert [row[key] for key in ("days", "ahead", "tied", "behind")] == wanted
        assert row["gap"] == pytest.approx(fmean(own), abs=1e-4)
