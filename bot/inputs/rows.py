"""Builds a game's history from a person's rows, and checks it against the rules and the word lists.

The rows may have been typed, pasted as share text, or read from a picture.
"""

import re
from collections.abc import Sequence

from autordle.bot.inputs.colours import (
    BoardColours,
    expand_emoji_names,
    history_of,
    parse_colours,
    parse_row,
    split_by_board,
)
from autordle.bot.inputs.share_text import (
    UNFINISHED,
    Grids,
    Share,
    grids_are_complete,
    parse_shares,
    squares_in,
    untitled_grids,
)
from autordle.configs.rules import Rules
from autordle.solvers import ContradictionError, HistoryError, Solver, feedback
from autordle.solvers.colours import SOLVED
from autordle.solvers.history import History, Row, clues_of, in_view, unsolved
from autordle.solvers.loop import Game
from autordle.wordlists import is_word


def guess_and_colours(text: str) -> tuple[str, str]:
    """Split `salet:bybbg`, `salet bybbg` or `salet⬛🟨⬛⬛🟩` into its guess and its colours. Either may be empty."""
    guess, *colours = re.split(
        r"\s*[\s:=]\s*|(?<=[a-zA-Z])(?=[⬛⬜🟦-🟩])", expand_emoji_names(text).strip(), maxsplit=1
    )
    return guess, "".join(colours)


TypedRow = tuple[str, tuple[str, ...]]
"""A guess and each board's colours as they were typed, which may be wrong. A board that shows nothing has ""."""


def as_typed(history: History) -> list[TypedRow]:
    return [(guess, tuple(entry or "" for entry in colours)) for guess, colours in history]


def typed_row(rules: Rules, history: History, guess: str, colours: str) -> TypedRow | None:
    """Return the row after `history` without checking it, or `None` if its entries cannot be matched to the boards."""
    entries, showing = split_by_board(colours), in_view(history, rules)
    if len(entries) not in (len(showing), rules.boards):
        return None
    by_board = dict(zip(showing if len(entries) == len(showing) else range(rules.boards), entries, strict=True))
    return guess, tuple(by_board.get(board, "") for board in range(rules.boards))


def with_entry(rows: Sequence[TypedRow], number: int, board: int, text: str) -> list[TypedRow]:
    """Return `rows` with new colours for one board, from 0, in the row `number`, from 1.

    Raise `HistoryError` if there is no such row, if the board was solved before it, or if `text` is not five colours.
    """
    if not 1 <= number <= len(rows):
        raise HistoryError(f"There is no row {number} to fix", fix=f"give a row from 1 to {len(rows)}")
    for solving, (_, entries) in enumerate(rows[: number - 1], 1):
        if entries[board] == SOLVED:
            raise HistoryError(
                f"Board {board + 1} was solved in row {solving}", fix="if it was not, fix that row first"
            )
    guess, entries = rows[number - 1]
    colours = parse_colours(text, f"Row {number}, board {board + 1}")
    return [*rows[: number - 1], (guess, (*entries[:board], colours, *entries[board + 1 :])), *rows[number:]]


def history_of_typed(solver: Solver, rows: Sequence[TypedRow]) -> History:
    """Check the rows as `add_row` does, and return their history."""
    history: History = ()
    for number, (guess, entries) in enumerate(rows, 1):
        if lacking := [board + 1 for board in in_view(history, solver.rules) if not entries[board]]:
            raise HistoryError(
                f"Row {number} has no colours on board {lacking[0]}", fix=f"type fix {lacking[0]} row {number} COLOURS"
            )
        history = add_row(solver, history, guess, ",".join(entries))
    return history


def history_of_boards(solver: Solver, rows: Sequence[TypedRow]) -> History:
    """Check rows that were entered on whole boards, where a Sequence board shows the rows from before it opened."""
    rules, history = solver.rules, list[Row]()
    for number, (guess, entries) in enumerate(rows, 1):
        showing = [board for board, entry in enumerate(entries) if entry]
        _check_room(rules, number, showing)
        history.append(parse_row(guess, [*entries], number, rules.boards, showing))
    guesses, grids = [row.guess for row in history], [[*grid] for grid in Game(rules, tuple(history)).grids]
    if rows and not (history_of(guesses, grids) == tuple(history) and grids_are_complete(grids, rules, len(rows))):
        raise HistoryError("A board lacks the colours of a row", fix="check the boards")
    return history_of_grids(solver, guesses, [*filter(None, grids)])


def _check_room(rules: Rules, number: int, open_boards: Sequence[int]) -> None:
    """Raise `HistoryError` if the game was over before the row `number`."""
    if not open_boards:
        raise HistoryError(f"Row {number}: every board is already solved", fix="leave that row out")
    if number > rules.guesses:
        raise HistoryError(
            f"Row {number}: {rules.title} has {rules.guesses} rows", fix="leave that one out, or check the mode"
        )


def add_row(solver: Solver, history: History, guess: str, colours: str) -> History:
    """Return `history` with one more row.

    Raise `HistoryError` if the row is malformed, if the game is already over, or if no word fits some board.
    """
    rules, number, entries = solver.rules, len(history) + 1, split_by_board(colours)
    open_boards = unsolved(history, rules)
    _check_room(rules, number, open_boards)
    if rules.sequence:
        given = [board for board, entry in enumerate(entries) if entry and board in open_boards]
        open_boards = given if len(entries) == rules.boards and given else open_boards[:1]
    history = (*history, parse_row(guess, entries, number, rules.boards, open_boards))
    for board in open_boards:
        _check_board(solver, history, board)
    return history


def _check_board(solver: Solver, history: History, board: int) -> None:
    """Raise `ContradictionError` if no word fits the board's rows."""
    if any(row.colours[board] == SOLVED for row in history):
        _check_winning_word(history, board)
    else:
        solver.candidates(history, board)


def _check_winning_word(history: History, board: int) -> None:
    """Raise `ContradictionError` if the word that solved the board does not fit the board's other rows.

    The winning word need not be in our word lists.
    """
    winning = next((number for number, row in enumerate(history, 1) if row.colours[board] == SOLVED), None)
    for number, row in enumerate(history, 1):
        if winning and row.colours[board] not in (None, feedback(row.guess, history[winning - 1].guess)):
            raise ContradictionError(board + 1, sorted([number, winning]))


def history_of_arguments(solver: Solver, arguments: Sequence[str]) -> History:
    """Parse and check command-line arguments such as `salet:bybbg`, one for each row, and return their history."""
    history: History = ()
    for number, argument in enumerate(arguments, 1):
        guess, colours = guess_and_colours(argument)
        if not colours:
            raise HistoryError(f"Row {number}: {argument[:20]!r} has no colours", fix="write it like salet:bybbg")
        history = add_row(solver, history, guess, colours)
    return history


def parse_guesses(arguments: Sequence[str], rules: Rules) -> list[str]:
    """Return the guesses in arguments that hold only words, separated by spaces or commas.

    Raise `HistoryError` if one is not a five-letter word, or if there are more than the game allows.
    """
    guesses = " ".join(arguments).lower().replace(",", " ").split()
    for number, guess in enumerate(guesses, 1):
        if not is_word(guess):
            raise HistoryError(
                f"Row {number}: {guess[:20]!r} is not a word of five letters", fix="give the guesses alone"
            )
    if len(guesses) > rules.guesses:
        raise HistoryError(
            f"{len(guesses)} guesses were given and {rules.title} has {rules.guesses}", fix="check --mode"
        )
    return guesses


def history_of_grids(solver: Solver, guesses: Sequence[str], grids: list[BoardColours]) -> History:
    """Return the history made of the guesses and each board's colours. Raise `HistoryError` if no word fits a board."""
    history = history_of(guesses, grids + [[]] * (solver.rules.boards - len(grids)))
    for board in range(len(grids)):
        _check_board(solver, history, board)
    return history


def shares_for_game(rules: Rules, shares: Sequence[Share], command: str) -> list[Share]:
    """Return the shares that are results of the game `rules`, ignoring those of other games.

    Raise `HistoryError` if there are only results of other games. Its fix suggests running `command` for one of them.
    """
    # Accept a practice result for any mode of its game, since the daily mode's practice pages and the practice mode
    # have the same title.
    matching = [one for one in shares if one.rules == rules or (one.rules.game == rules.game and not one.rules.daily)]
    if shares and not matching:
        other = shares[0].rules
        raise HistoryError(
            f"That is the share text of {other.title}, not of {rules.title}", fix=f"run `{command} {other.arguments}`"
        )
    return matching


def _single_share(rules: Rules, text: str) -> Share | None:
    """Return the result of this game in `text`, or `None`. Raise `HistoryError` if there are several."""
    matching = shares_for_game(rules, parse_shares(text), "assist")
    if (count := len(matching)) > 1:
        raise HistoryError(
            f"The text holds {'two' if count == 2 else count} results of {rules.title}",
            fix="give only yours, or store them all with `autordle import`",
        )
    return matching[0] if matching else None


def history_of_share(share: Share, guesses: Sequence[str], answers: Sequence[str | None] = ()) -> History:
    """Return the history of a shared game, which may be unfinished.

    If the share has no grid, the colours are computed from each board's answer. A solved board's answer is the guess of
    the turn that solved it, and a missed board's must be given in `answers`.

    Raise `HistoryError` if the share is faulty, if a needed answer is unknown, or if the guesses do not fit the share.
    """
    rules = share.rules
    if share.grids and guesses:
        _check_row_count(share.grids, rules, len(guesses))
    if share.fault not in (None, UNFINISHED):
        raise HistoryError(f"The share text cannot be right: {share.fault}", fix="paste it as the site gives it")
    known = list(answers) or [None] * rules.boards
    if not share.grids and not all(turn or answer for turn, answer in zip(share.solved_at, known, strict=True)):
        raise HistoryError(
            "The share text holds no colours, and does not give the word of a board that was missed",
            fix="give a screenshot with --image, or type the colours",
        )
    if not guesses:
        raise _missing_guesses_error()
    history = history_of(guesses, share.grids or _grids_from_turns(share, guesses, known))
    for board in range(rules.boards):
        _check_winning_word(history, board)
    return history


def _grids_from_turns(share: Share, guesses: Sequence[str], answers: Sequence[str | None]) -> list[BoardColours]:
    """Compute each board's colours for a share that gives only the turn on which each board was solved.

    Raise `HistoryError` if the guesses disagree with those turns.
    """
    rules = share.rules
    turns = max(turn or rules.guesses for turn in share.solved_at)
    if len(guesses) != turns:
        raise HistoryError(
            f"The share text's game took {turns} turn(s), and {len(guesses)} guess(es) were given",
            fix="give every guess in order" + (", the site's own rows first" if rules.prefilled else ""),
        )
    grids: list[BoardColours] = []
    for board, (turn, answer) in enumerate(zip(share.solved_at, answers, strict=True)):
        word = guesses[turn - 1] if turn else answer
        hidden = rules.sequence and None in share.solved_at[:board]
        grids.append([feedback(guess, word) for guess in guesses[:turn]] if word and not hidden else [])
        if not rules.sequence and word in guesses[: turn and turn - 1]:
            raise HistoryError(
                f"These guesses would solve board {board + 1} sooner than the share text says", fix="check them"
            )
    return grids


def history_of_text(solver: Solver, guesses: Sequence[str], text: str) -> tuple[History, Share | None]:
    """Parse a share text, with or without its title, and return its history and its `Share` if it has a title.

    Raise `HistoryError` if the text and the guesses do not make a game, or if no word fits a board.
    """
    rules = solver.rules
    if share := _single_share(rules, text):
        history = history_of_share(share, guesses)
    elif not guesses:
        raise _missing_guesses_error()
    elif grids := untitled_grids(text, rules):
        _check_row_count(grids, rules, len(guesses))
        history = history_of(guesses, grids)
    elif squares := next(filter(None, map(squares_in, text.splitlines())), ""):
        raise HistoryError(
            f"Row 1 of the share text has {len(squares)} squares, which is no row of {rules.title}",
            fix="paste it as the site gives it",
        )
    else:
        raise HistoryError(
            f"Row 1: {guesses[0]!r} has no colours",
            fix="write it like salet:bybbg, pipe in the share text, or give --image",
        )
    for board in range(rules.boards):
        _check_board(solver, history, board)
    return history, share


def _missing_guesses_error() -> HistoryError:
    return HistoryError("A share text holds no letters", fix="give the guesses too, as words")


def _check_row_count(grids: Grids, rules: Rules, turns: int) -> None:
    """Raise `HistoryError` unless the grids are complete and show exactly `turns` turns."""
    if not grids_are_complete(grids, rules, turns) or max(map(len, grids)) > turns:
        raise HistoryError(
            f"The share text has {max(map(len, grids))} row(s) on {sum(map(bool, grids))} of {rules.boards} board(s), "
            f"and {turns} guess(es) were given",
            fix="give all of it, and every guess in order",
        )


def every_board_has_a_word(solver: Solver, history: History) -> bool:
    """Return whether some legal word fits each board of `history`, which may have fewer boards than the game."""
    return all(len(solver.lexicon.dictionary.fitting(clues_of(history, at))) for at in range(len(history[0].colours)))
