"""Formatting events as single lines for a pipe, in words or as JSON."""

from dataclasses import asdict

from autordle.bot.core.errors import exit_code, sentence
from autordle.bot.core.text import on_one_line
from autordle.bot.events import Busy, Chose, Event, Failed, Finished, Notice, Opened, Planned, Progress, Turn
from autordle.bot.play.breakdown import sums
from autordle.bot.play.scene import display_name


def turn_line(turn: Turn) -> str:
    """Return one line with a turn's guess, the words left, and the solver's reason."""
    rules = turn.game.rules
    counts = ", ".join("?" if count is None else str(count) for count in turn.words_left)
    left = "all solved" if turn.game.won else f"words left: {counts}"
    figures = "".join(f" {line}." for line in sums(turn.guess, turn.detail))
    reason = on_one_line(f" {display_name(turn.strategy)}: {turn.why}{figures}") if turn.why else ""
    colours = f" {turn.colours[0]}" if rules.boards == 1 else ""
    return f"{rules.title} {turn.number}/{rules.guesses}: {turn.guess.upper()}{colours}, {left}.{reason}"


def failure_json(event: Failed) -> dict[str, object]:
    facts: dict[str, object] = {"game": event.rules.game, "mode": event.rules.mode}
    facts |= {"date": event.day and str(event.day), "error": sentence(event.error), "exit": exit_code(event.error)}
    return facts | ({"evidence": str(event.evidence)} if event.evidence else {})


def event_json(event: Event) -> dict[str, object] | None:
    """Return the event as JSON data, or `None` if only a program in the same process could use it."""
    match event:
        case Planned() | Notice() | Busy() | Progress() | Chose():
            facts = asdict(event)
        case Opened() | Turn():
            facts = {name: getattr(event, name) for name in vars(event) if name != "day"}
            facts |= {"game": event.game.rules.game, "mode": event.game.rules.mode}
            if isinstance(event, Opened):
                facts |= {"date": event.day and str(event.day), "guesses": event.game.guesses}
            else:
                facts |= {name: asdict(facts[name]) for name in ("detail", "forecast") if facts[name]}
        case Finished(outcome):
            facts = outcome.as_json()
        case Failed():
            facts = failure_json(event)
        case _:
            return None
    return {"event": type(event).__name__.lower(), **facts}
