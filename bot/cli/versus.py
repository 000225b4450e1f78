"""`versus`: each player against the bot."""

from pathlib import Path
from typing import Annotated

from typer import Option

from autordle.bot.cli import options
from autordle.configs.errors import InputError


def versus(
    game: options.AnyGame = None,
    when: options.AnyDays = None,
    mode: options.OnlyMode = None,
    puzzles: options.Puzzles = None,
    share: Annotated[bool, Option("--share", help="Write only a few lines to paste into the chat.")] = False,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write the table as CSV; - for standard output.")] = None,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Compare each imported player with the bot. It shows no answer and no guess.

    ```
    autordle versus
    autordle versus wordle 2026-03 --share
    autordle versus quordle --puzzles quordle.csv
    ```
    """
    from contextlib import closing

    from autordle.bot.analysis.bot_scores import BotScores
    from autordle.bot.analysis.standings import peoples_days, share_of, standings_of
    from autordle.bot.analysis.stored import days_by_mode
    from autordle.bot.analysis.versus import learn_answers
    from autordle.bot.answers.known import KnownAnswers
    from autordle.bot.core.settings import settings_from
    from autordle.bot.play.plan import modes_to_play
    from autordle.bot.store.journal import Journal
    from autordle.bot.views.exports import write_csv
    from autordle.bot.views.output import Output
    from autordle.bot.views.results import Results
    from autordle.bot.views.standings import left_out, show_standings
    from autordle.configs.rules import games

    game, when = options.game_and_days(game, when)
    if share and csv:
        raise InputError("--share and --csv are two forms of the standings", fix="drop one")
    output = Output(as_json=as_json, share=True) if share else options.output_for(as_json, csv)
    settings = settings_from(config)
    modes = modes_to_play([game] if game else [*games()], mode or "all", named=bool(game))
    days = days_by_mode(when, modes) if when else {}
    with closing(Journal(output.notify)) as journal, Results(output) as results:
        if not (played := peoples_days(journal, modes, days.get)):
            which = "such " if game or when or mode else ""
            raise InputError(f"No {which}result of a person's is stored", fix="add some with `autordle import`")
        if puzzles and mode in (None, "all") and all(rules.mode != "daily" for rules in played):
            other = next(iter(played))
            raise InputError(
                f"{puzzles} could be for the daily, which nobody played, or for {other.title}",
                fix=f"add --mode {other.mode}, or drop --puzzles",
            )
        known = KnownAnswers(journal)
        bot = BotScores(journal, known, settings.solver, results.hear)
        learn_answers(played, puzzles, bot, known, journal, settings, results.hear)
        standings = standings_of(played, bot)
    unknown = [{"game": rules.game, "mode": rules.mode, "days": len(days)} for rules, days in standings.unknown.items()]
    output.data({"standings": [row.as_json() for row in standings.rows], "unknown": unknown})
    if csv:
        columns = ["player", "game", "mode", "days", "ahead", "tied", "behind", "gap", "error", "assisted"]
        write_csv(csv, columns, ([*map(row.as_json().get, columns)] for row in standings.rows))
    if standings.rows:
        output.share(share_of(standings))
        show_standings(output, standings)
    for rules, lacking in standings.unknown.items():
        output.notify(left_out(rules, lacking))
