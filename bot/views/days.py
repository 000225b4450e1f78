"""Saying which day's puzzle a person's game was taken for."""

from autordle.bot.core.slot import TakenDay
from autordle.configs.rules import Rules


def puzzle_name(rules: Rules, taken: TakenDay) -> str:
    """Return a name such as "Wordle #1716, 2026-03-01". It heads hints too, so it has no word of five letters."""
    if not taken.day:
        return f"{rules.title.removesuffix(' Practice')}, practice"
    if taken.is_contradicted:
        return f"{rules.title}, practice (it is not the puzzle of {taken.day})"
    number = "" if (number_on_day := rules.number_on(taken.day)) is None else f" #{number_on_day}"
    return f"{rules.title}{number}, {taken.day}{' (assumed)' if taken.is_assumed else ''}"


def day_json(taken: TakenDay) -> dict[str, object]:
    day = taken.puzzle_day
    return {"date": day and day.isoformat(), "assumed": bool(day) and taken.is_assumed, "practice": not day}
