"""Hints as sentences and as JSON.

Steps 1 to 3 use no word of five letters, not even "board" or "guess", since any such word may be the answer.
"""

from collections.abc import Mapping, Sequence

from rich.text import Text

from autordle.bot.analysis.hints import WORD_STEP, BoardHint, Hint, LettersHint, OddsHint, WordHint
from autordle.bot.core.text import listed
from autordle.bot.views.layout import flowed
from autordle.solvers.hints import Reveal

STEPS = "Hints: 1 what is left, 2 what to work on, 3 some letters, 4 a word to play."
_WIDTH = 79
"""A hint is also a value in JSON, so its lines have this limit on any screen. One column is left for a full stop."""


def hint_text(hint: Hint) -> str:
    match hint:
        case OddsHint():
            return _odds_text(hint)
        case BoardHint():
            return "\n".join(filter(None, [_board_text(hint), _reveals_text(hint.reveals)]))
        case LettersHint(_, reveals, board) if reveals:
            return (f"Of the boards, work on number {board}.\n" if board else "") + _reveals_text(reveals)
        case LettersHint(()):
            return "No letter to test this time: work it out from the colours so far."
        case LettersHint(letters):
            return f"Test the {'letters' if letters[1:] else 'letter'} {listed([one.upper() for one in letters])}."
        case WordHint(word, everyday, answer):
            other = f" The best everyday word is {everyday.upper()}." if everyday and everyday != answer else ""
            likely = f" The likely answer is {answer.upper()}." if answer else ""
            return f"The solver would play {word.upper()}.{other}{likely}"


def hint_json(hint: Hint) -> dict[str, object]:
    facts: dict[str, object]
    match hint:
        case OddsHint(left, chance):
            step, facts = 1, {"open": [*left], "left": [*left.values()], "chance": round(chance, 2)}
        case BoardHint():
            step, facts = 2, {"work_on": hint.board, "revealed": _reveals_json(hint.reveals)}
        case LettersHint(letters, reveals):
            step, facts = 3, {"letters": letters, "revealed": _reveals_json(reveals)}
        case WordHint():
            step, facts = WORD_STEP, {"guess": hint.word}
    return {"hint": step, "text": hint_text(hint), **facts}


def _reveals_json(reveals: Sequence[Reveal]) -> list[dict[str, object]]:
    return [{"position": reveal.position, "letters": [*reveal.letters]} for reveal in reveals]


def _reveals_text(reveals: Sequence[Reveal]) -> str:
    """Return a sentence such as "The likely answer starts with A and has U as letter 3.", or "" for no facts."""
    facts = []
    for reveal in reveals:
        letters = reveal.letters.upper()
        what = f"one of {letters[0]} to {letters[-1]}" if letters[1:] else letters
        facts.append(f"starts with {what}" if reveal.position == 1 else f"has {what} as letter {reveal.position}")
    return f"The likely answer {listed(facts)}." if facts else ""


def _odds_text(hint: OddsHint) -> str:
    counts, chance = [*hint.words_left.values()], hint.chance
    left = f"{counts[0]:,} likely {'answer' if counts[0] == 1 else 'answers'} left"
    if len(set(counts)) > 1:
        boards, each = listed([*map(str, hint.words_left)]), listed([f"{count:,}" for count in counts])
        between = " " if len(counts) <= 4 else "\n"
        left = f"Boards {boards} have{between}{each} likely answers left"
        if max(map(len, left.splitlines())) > _WIDTH:
            left = _boards_by_count(hint.words_left)
    elif len(counts) > 1:
        left += " on each of the open boards"
    percent = "over 99%" if chance > 0.99 else "1% or less" if chance < 0.01 else f"{chance:.0%}"
    odds = f"With good play, the chance of winning is {percent}." if chance else "Too few guesses are left to win."
    return f"{left}.\n{odds}"


def _boards_by_count(words_left: Mapping[int, int]) -> str:
    """Return a list such as "Likely answers left: 1 on #4 #9, 12 on #2", with the fewest first."""
    parts = ["Likely answers left:"]
    for count in sorted(set(words_left.values())):
        first, *others = (f"#{board}" for board, left in words_left.items() if left == count)
        parts += [f"{count:,} on {first}", *others]
        parts[-1] += ","
    return "\n".join(map(str, flowed([*map(Text, parts)], _WIDTH))).removesuffix(",")


def _board_text(hint: BoardHint) -> str:
    if hint.open_boards == 1:
        where = "" if hint.boards == 1 else f"Of the boards, only number {hint.board} is open. "
    elif hint.are_all_alike:
        where = "The open boards are all the same so far. "
    else:
        where = f"Of the boards, work on number {hint.board}. "
    how = "Test letters before you go for the answer." if hint.is_probe else "Try a word that fits the colours."
    return where + ("Open with common letters." if hint.is_first_guess else how)
