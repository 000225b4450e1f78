"""Showing how a run of several games went."""

from collections.abc import Sequence

from autordle.bot.analysis.tally import Tally
from autordle.bot.core.outcome import Outcome
from autordle.bot.core.text import counted


def tally_lines(tally: Tally) -> list[str]:
    """Return one mode's mean, spread and losses, and its hardest games."""
    facts = [counted(sum(tally.wins.values()) + tally.lost, "game"), f"{tally.lost:,} lost"]
    facts += [] if tally.mean is None else [f"a mean of {tally.mean:.2f} guesses per win"]
    facts += [] if tally.deviation is None else [f"standard deviation {tally.deviation:.2f}"]
    lines = [f"{tally.rules.title}: {', '.join(facts)}"]
    if tally.wins:
        lines.append(f"  Spread:  {', '.join(f'{count:,} in {length}' for length, count in tally.wins.items())}")
    return lines + [f"  {'' if at else 'Hardest:':8} {_game_line(one)}" for at, one in enumerate(tally.hardest)]


def report_command(outcomes: Sequence[Outcome]) -> str:
    """Return the command that opens the report of some replayed games."""
    modes = {one.game.rules for one in outcomes}
    games, names = {rules.game for rules in modes}, {rules.mode for rules in modes}
    days = sorted(one.day for one in outcomes if one.day)
    words = ["autordle report", *(games if len(games) == 1 else [])]
    if len(days) == len(outcomes):
        words.append("..".join(map(str, dict.fromkeys([days[0], days[-1]]))))
    if len(names) == 1 and names != {"daily"}:
        words += ["--mode", *names]
    return " ".join([*words, "--open"])


def _game_line(outcome: Outcome) -> str:
    game = outcome.game
    name = " ".join(
        [*([str(outcome.day)] if outcome.day else []), *([] if outcome.number is None else [f"#{outcome.number}"])]
    )
    result = f"{len(game.history)} guesses" if game.won else "lost"
    return ", ".join(filter(None, [name, result, " ".join(word or "?" for word in game.answers).upper()]))
