"""The review of a range of days: what each opener, turn and habit cost, and the one change to make."""

from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from rich.text import Text

from autordle.bot.analysis.coaching import Coaching, Cost, Habit, Move
from autordle.bot.analysis.review import LeftOut, PeriodReview
from autordle.bot.core.text import counted, on_one_line, without_mentions
from autordle.bot.views.charts import table
from autordle.bot.views.output import Output

_MOST_OPENERS = 5


class _Wording(NamedTuple):
    label: str
    advice: str


_HABITS = {
    Habit.OPENER: _Wording("Another opener than the bot's", "open with {best}"),
    Habit.KNOWN_ANSWER: _Wording("Put off a known answer", "when a board has one likely word left, play it at once"),
    Habit.RULED_OUT: _Wording(
        "A word already ruled out", "check each word against all the colours so far, and play one that fits"
    ),
    Habit.WEAK_PROBE: _Wording(
        "A weak test of letters", "when you play a word that cannot win, take its letters from the words that still can"
    ),
    Habit.GAMBLE: _Wording(
        "Tried to win too soon", "when many words fit, first play one that tells them apart, even if it cannot win"
    ),
    Habit.LONG_SHOT: _Wording("An unlikely answer", "of the words that fit, try the likely answers before rare ones"),
    Habit.WEAK_FIT: _Wording("A weaker word that fitted", "of the words that fit, play the one most like the others"),
}


def show_coaching(output: Output, review: PeriodReview) -> None:
    output.data(_coaching_json(review))
    output.share(_share_text(review))
    games, coaching, scores = review.games, review.coaching, review.scores
    whose = f" of {on_one_line(review.player)}" if review.player else ""
    won = sum(one.won for one in games)
    output.show(Text(f"{_title(review)}: {counted(len(games), 'game')}{whose}, {won:,} won."))
    if scores:
        own, bots = map(fmean, zip(*scores, strict=True))
        days = f" on {counted(len(scores), 'day')}" if len(scores) < len(games) else ""
        output.show(Text(f"Guesses a game{days}, luck included: {own:.2f} against the bot's {bots:.2f}."))
    output.show(
        Text(f"Luck aside, the choices cost {_format_cost(coaching.per_game)} guesses a game more than the bot's.")
    )
    openers = [*coaching.openers.items()]
    _show_costs(output, "Opener", {word.upper(): cost for word, cost in openers[:_MOST_OPENERS]}, worst=False)
    if others := openers[_MOST_OPENERS:]:
        output.show(Text(f"and {len(others):,} more, which --json lists", "dim"))
    _show_costs(output, "Turn", {str(turn): cost for turn, cost in coaching.turns.items()})
    _show_costs(output, "Habit", {_HABITS[habit].label: cost for habit, cost in coaching.habits.items()})
    output.show("", Text(_change_text(coaching), "bold"))


def _title(review: PeriodReview) -> str:
    first, last = review.games[0], review.games[-1]
    return f"{first.game.rules.title}, {first.day}" + (f" to {last.day}" if review.games[1:] else "")


def _share_text(review: PeriodReview) -> str:
    """Return a few lines for a chat. They leave out the tables and the advice, which name words."""
    games, scores, who = review.games, review.scores, without_mentions(review.player) or "I"
    lines = [_title(review), f"{who} won {sum(one.won for one in games):,} of {len(games):,}."]
    if scores:
        own, bots = map(fmean, zip(*scores, strict=True))
        lines.append(f"On {counted(len(scores), 'day')}, the mean was {own:.2f} guesses against the bot's {bots:.2f}.")
    cost = _format_cost(review.coaching.per_game)
    return "\n".join([*lines, f"Without luck, the choices cost {cost} guesses a game more than the bot's."])


def _coaching_json(review: PeriodReview) -> dict[str, object]:
    games, coaching, scores = review.games, review.coaching, review.scores
    own, bots = (round(fmean(column), 3) for column in zip(*scores, strict=True)) if scores else (None, None)
    return {
        "game": games[0].game.rules.game,
        "mode": games[0].game.rules.mode,
        "dates": [str(one.day) for one in games],
        "games": len(games),
        "wins": sum(one.won for one in games),
        "left_out": {reason: review.left_out.get(reason, 0) for reason in LeftOut},
        "versus": {"days": len(scores), "mean": own, "bot_mean": bots},
        "per_game": round(coaching.per_game, 3),
        "openers": [{"word": word} | _cost_json(cost) for word, cost in coaching.openers.items()],
        "turns": [{"turn": turn} | _cost_json(cost) for turn, cost in coaching.turns.items()],
        "habits": [{"habit": habit} | _cost_json(cost) for habit, cost in coaching.habits.items()],
        "change": {"habit": coaching.change, "sentence": _change_text(coaching)},
    }


def _cost_json(cost: Cost) -> dict[str, object]:
    move = cost.worst
    worst = {"date": str(move.day), "turn": move.turn, "guess": move.guess, "best": move.best}
    figures = {"times": cost.times, "each": round(cost.each, 3), "per_game": round(cost.per_game, 3)}
    return {**figures, "worst": worst | {"cost": round(move.cost, 3)}}


def _show_costs(output: Output, title: str, costs: Mapping[str, Cost], *, worst: bool = True) -> None:
    headings = [title, "Times", "Each", "A game", *(["Costliest"] if worst else [])]
    rows = [
        [label, cost.times, _format_cost(cost.each), _format_cost(cost.per_game), _example(cost.worst)][: len(headings)]
        for label, cost in costs.items()
    ]
    if rows:
        output.show("", table(headings, rows))


def _example(move: Move) -> str:
    """Describe a costly guess, such as "MOIST for CRANE, 2026-03-01". One that cost nothing is not named."""
    return f"{move.guess.upper()} for {move.best.upper()}, {move.day}" if round(move.cost, 2) > 0 else ""


def _change_text(coaching: Coaching) -> str:
    """Return the sentence that names the change which would gain most."""
    if (habit := coaching.change) is None:
        return "No change would gain anything: these choices were as good as the bot's."
    cost = coaching.habits[habit]
    advice = _HABITS[habit].advice.format(best=cost.worst.best.upper())
    gain = _format_cost(cost.per_game)
    return f"The one change that would gain most: {advice}. That is worth up to {gain} guesses a game."


def _format_cost(cost: float) -> str:
    """Format a cost to two places, and never as -0.00."""
    return f"{cost:z.2f}"
