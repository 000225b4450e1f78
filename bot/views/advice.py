"""Advice for a person's next guess, in the terminal and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict

from rich.text import Text

from autordle.bot.home.advice import AdviceResult
from autordle.bot.views.boards import show_boards, whole_boards
from autordle.bot.views.charts import table
from autordle.bot.views.days import day_json
from autordle.bot.views.hints import hint_json, hint_text
from autordle.bot.views.layout import UNLIMITED, in_columns, room
from autordle.bot.views.output import Output
from autordle.solvers.advice import INFORMATION, Advice, BoardAdvice


def show_advice(output: Output, result: AdviceResult, *, lists_all: bool) -> None:
    """Show whatever the result holds: the end of the game, a hint or advice. `lists_all` adds every word that fits."""
    game, advice, day = result.game, result.advice, day_json(result.taken)
    if result.is_overruled:
        output.notify(
            f"Another result of yours counts for {result.taken.day}. To count this one instead, run "
            f"`autordle players --remove me {game.rules.arguments} {result.taken.day}` and enter it again."
        )
    if game.over:
        output.data({"guess": None, "won": game.won, "measure": None, "suggestions": [], "boards": []} | day)
        show_boards(output, game, lines_below=3)
        output.show("", f"Solved in {len(game.history)}." if game.won else "There are no guesses left.")
    if result.hint:
        output.data(hint_json(result.hint) | day)
        output.show(*hint_text(result.hint).splitlines())
    if advice:
        output.data(_advice_json(advice, lists_all) | day)
        width, table_lines = output.console.width, 3 + len(advice.guesses)
        notes = advice_notes(
            advice, result.past_answers, width, with_boards=bool(game.history), height=room(output, table_lines)
        )
        # On a small screen the advice matters more: the person has the boards in front of them already.
        height = room(output, table_lines + len(notes) + 2)
        if game.history and (drawn := whole_boards(game, width, plain=output.plain, height=height)):
            output.show("", drawn)
        if lists_all:
            show_candidates(output, advice.boards)
        show_suggestions(output, advice)
        output.show(*notes)


def _advice_json(advice: Advice, lists_all: bool) -> dict[str, object]:
    def with_chances(words: list[tuple[str, float]]) -> list[dict[str, object]]:
        return [{"word": word, "chance": chance} for word, chance in words]

    boards = [
        {"board": board.board, "words": board.words, "likeliest": with_chances(board.likeliest)}
        | ({"candidates": with_chances(board.candidates)} if lists_all else {})
        for board in advice.boards
    ]
    guesses = [asdict(one) | {"figure": figure} for one, figure in zip(advice.guesses, advice.figures, strict=True)]
    return {
        "guess": advice.guesses[0].word,
        "measure": advice.measure,
        "suggestions": guesses,
        "boards": boards,
        "everyday": advice.everyday and asdict(advice.everyday),
    }


def show_suggestions(output: Output, advice: Advice) -> None:
    output.show("", table(*suggestions_table(advice)))


def suggestions_table(advice: Advice) -> tuple[list[str], list[list[str]]]:
    """Return the headings and rows of the suggested guesses, with the strategy's own measure where it has figures."""
    headings = ["Guess", "Words left", "Information", "Chance" if len(advice.boards) == 1 else "Solves any"]
    rows = [
        [one.word.upper(), f"{one.words_left:,.1f}", f"{one.information:.2f} bits", _percent(one.chance)]
        for one in advice.guesses
    ]
    if advice.measure and advice.measure != INFORMATION and set(advice.figures) != {None}:
        headings.insert(1, advice.measure.capitalize())
        for row, figure in zip(rows, advice.figures, strict=True):
            row.insert(1, "" if figure is None else f"{figure:,.2f}")
    return headings, rows


def choice_notes(advice: Advice) -> list[str]:
    """Return the sentences that name the word to play and, if that is obscure, the best everyday word."""
    ranked = f" The others are ranked by {advice.measure}." if advice.measure and advice.guesses[1:] else ""
    notes = [f"Play {advice.guesses[0].word.upper()}.{ranked}"]
    if plain := advice.everyday:
        notes.append(
            f"The best everyday word is {plain.word.upper()}, which should leave {plain.words_left:,.1f} words."
        )
    return notes


def words_left_notes(advice: Advice, past_answers: Sequence[str], width: int) -> list[str]:
    """Return a line with the likeliest words of each board, and one with any past answers that still fit."""
    named = len(advice.boards) > 1
    lines = [_likeliest_line(board, width, named=named or board.board > 1) for board in advice.boards]
    return lines + _past_answers_note(past_answers, width)


def _past_answers_note(past_answers: Sequence[str], width: int) -> list[str]:
    words = [word.upper() for word in past_answers[:5]]
    return [_fit_on_line("Past answers count for less: ", words, len(past_answers), width)] if words else []


def advice_notes(
    advice: Advice, past_answers: Sequence[str], width: int, *, with_boards: bool, height: int = UNLIMITED
) -> list[str]:
    """Return the lines that go under the table: the word to play, and the likeliest words of each board.

    If `height` is too little for a line a board, the boards are listed in columns with one word each.
    """
    notes = choice_notes(advice)
    if not with_boards:
        return notes
    if len(advice.boards) <= max(1, height - len(notes) - bool(past_answers)):
        return notes + words_left_notes(advice, past_answers, width)
    entries = [[Text(_likeliest_entry(board))] for board in advice.boards]
    notes.append("The likeliest word of each board, and how many more are likely:")
    # The list is made as low as it can be, since a row of colours for so many boards takes several lines.
    notes += [line.rstrip() for line in in_columns(entries, width, height=1).plain.splitlines()]
    return notes + _past_answers_note(past_answers, width)


def show_candidates(output: Output, boards: Sequence[BoardAdvice]) -> None:
    """Show every word that fits each board: the likely ones with their chances, then the rare ones."""
    for board in boards:
        likely = [f"{word.upper()} {_percent(chance):>4}" for word, chance in board.candidates[: board.words]]
        rare = [word for word, _ in board.candidates[board.words :]]
        for kind, cells in (("likely", likely), ("rare", rare)):
            if cells:
                across = max(1, (output.console.width + 2) // (len(cells[0]) + 2))
                lines = ("  ".join(cells[at : at + across]) for at in range(0, len(cells), across))
                output.show("", f"Board {board.board}, {len(cells):,} {kind}:", "\n".join(lines))


def _percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _likeliest_entry(board: BoardAdvice) -> str:
    word, chance = board.likeliest[0]
    others = f" +{board.words - 1:,}" if board.words > 1 else ""
    return f"{board.board:2} {word.upper()} {_percent(chance):>4}{others}"


def _likeliest_line(board: BoardAdvice, width: int, *, named: bool) -> str:
    words = [f"{word.upper()} {_percent(chance)}" for word, chance in board.likeliest[: board.words]]
    return _fit_on_line(f"Board {board.board}: " if named else "Likeliest: ", words, board.words, width)


def _fit_on_line(start: str, words: list[str], total: int, width: int) -> str:
    """Return a line with as many of `words` as fit the width, and the number of the `total` that are left out."""
    while True:
        more = f" and {total - len(words):,} more" if total > len(words) else ""
        if len(line := f"{start}{', '.join(words)}{more}") <= width or len(words) == 1:
            return line
        words.pop()
