"""The screens of the web page, and the parts that its script puts into them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from autordle.bot.analysis.hints import WORD_STEP
from autordle.bot.analysis.review import GameReview
from autordle.bot.analysis.standings import Standings
from autordle.bot.core.records import ME
from autordle.bot.home.advice import AdviceResult
from autordle.bot.home.entries import OwnGames
from autordle.bot.home.importing import ImportResult
from autordle.bot.home.pictures import PicturesResult
from autordle.bot.home.players import PlayersResult
from autordle.bot.home.report import Report
from autordle.bot.home.today import TodaysPuzzle
from autordle.bot.views.advice import choice_notes, suggestions_table, words_left_notes
from autordle.bot.views.days import puzzle_name
from autordle.bot.views.hints import hint_text
from autordle.bot.views.html import render
from autordle.bot.views.layout import UNLIMITED
from autordle.bot.views.players import import_summary
from autordle.bot.views.report import sections_of
from autordle.bot.views.report_games import GameData, size_of, slug
from autordle.bot.views.report_standings import standings_section
from autordle.bot.views.review import closing_sentences, sentence, share_text
from autordle.configs.rules import Rules, games, theme_names

Values = dict[str, object]


@dataclass(frozen=True)
class RunState:
    """How far a run of the bot has come, or why it ended early."""

    text: str
    rows: int = 0
    is_active: bool = True
    has_failed: bool = False


def screen(name: str, values: Mapping[str, object]) -> str:
    return render(f"app/{name}.html", screen=name, **values)


def part(name: str, values: Mapping[str, object]) -> str:
    return render(f"app/{name}.html", **values).strip()


def today_values(puzzles: Sequence[TodaysPuzzle], runs: Mapping[Rules, RunState]) -> Values:
    """Return the values for the Today screen. Each puzzle comes with the button that opens its games, if it has any."""
    data, cards = GameData(withholds_spoilers=True), []
    for one in puzzles:
        played = {"You": one.own_game, "The bot": one.bots_game}
        cells = [data.add(game, who, slug(one.rules.title), str(one.day)) for who, game in played.items() if game]
        cards.append((one, next(iter(cells), None), runs.get(one.rules)))
    return {"today": date.today(), "cards": cards, "games": data.entries}


def runs_json(runs: Mapping[Rules, RunState]) -> Values:
    return {
        "runs": {
            slug(rules.title): {"active": run.is_active, "html": part("run", {"run": run, "rules": rules})}
            for rules, run in runs.items()
        }
    }


def history_values(report: Report) -> Values:
    data = GameData(withholds_spoilers=True)
    return {"sections": sections_of(report, data), "games": data.entries}


def game_values(own: OwnGames) -> Values:
    """Return the values for the screen on which a game is entered. Its script draws the boards from `given`."""
    entry, rules = own.puzzle, own.puzzle.rules
    given = {
        "puzzle": {"game": rules.game, "mode": rules.mode, "day": str(entry.day), "practice": entry.is_practice},
        "rules": {"boards": rules.boards, "limit": rules.guesses, "sequence": rules.sequence},
        "today": str(date.today()),
        "hints": WORD_STEP,
        "hard": entry.hard,
        **own_games_json(own),
    }
    choices = {"games": games(), "themes": theme_names(), "today": date.today()}
    return {"entry": entry, "rules": rules, "size": size_of(rules), "given": given, **choices}


def own_games_json(own: OwnGames) -> Values:
    """Return the user's stored games of a puzzle, each with the sentences that say how it counts."""
    rules, entries = own.puzzle.rules, []
    for game in own.games:
        values = {"name": puzzle_name(rules, game.taken), "is_current": game.taken.day == rules.first_day(date.today())}
        facts = {"finished": game.is_finished, "counts": game.counts, "assisted": game.is_assisted}
        entries.append(
            {"rows": game.rows, "hard": game.hard, "status": part("status", values | {"game": game}), **facts}
        )
    turns = own.imported and own.imported.turns
    return {"own": entries, "imported": turns and ("a loss" if turns > rules.guesses else f"a win in {turns}")}


def pictures_json(result: PicturesResult) -> Values:
    """Return the rows that were read. A fault is about the end of the game, so it is a doubt on the last row."""
    rows = [
        {"word": row.guess, "colours": row.colours, "doubt": row.doubt and f"This row {row.doubt}."}
        for row in result.game.rows
    ]
    if fault := result.game.fault:
        rows[-1]["doubt"] = f"{fault.cause}; add any row that is missing."
    return {"game": result.rules.game, "mode": result.rules.mode, "today": str(date.today()), "rows": rows}


def help_json(result: AdviceResult) -> Values:
    """Return only the help that was asked for. The solver's guess is no part of a hint."""
    values: Values = {"hint": result.hint and hint_text(result.hint), "table": None}
    if advice := result.advice:
        left = words_left_notes(advice, result.past_answers, UNLIMITED) if result.game.history else []
        values |= {"table": suggestions_table(advice), "choice": choice_notes(advice), "left": left}
    return {"html": part("help", values)}


def review_json(review: GameReview) -> Values:
    """Return a game's grades. The chart's scale is logarithmic, as each guess leaves only a fraction of the words."""
    game, grades = review.game.outcome.game, review.grades
    counts = [grades[0].words_before, *(one.words_after for one in grades)]
    most = math.log1p(max(counts))
    values = {
        "review": review,
        "game": game,
        "guesses": [(one, sentence(one, game)) for one in grades],
        "start": counts[0],
        "scaled": lambda count: round(min(1, math.log1p(count) / most), 3),
        "closing": closing_sentences(review),
        "share": share_text(review),
    }
    return {"html": part("review", values)}


def import_json(result: ImportResult) -> Values:
    return {"html": part("lines", {"lines": import_summary(result)})}


def standings_json(standings: Standings, players: PlayersResult) -> Values:
    values = {
        "section": None if standings.is_empty else standings_section(standings),
        "share": standings.share_text(),
        "names": [one.name for one in players.players if one.name != ME],
        "user": next((one.name for one in players.players if ME in one.merged_names), None),
    }
    return {"html": part("group", values)}
