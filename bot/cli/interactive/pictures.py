"""Reading the game that `--image` shows, saying what was read, and asking for any row that is in doubt."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from autordle.bot.cli.interactive.prompt import QuitError, ask
from autordle.bot.inputs.picture_file import PictureFile
from autordle.bot.inputs.picture_words import PicturedRow
from autordle.bot.inputs.rows import guess_and_colours, parse_guesses
from autordle.bot.inputs.screenshot import GivenRow, Screenshots
from autordle.bot.views.output import Output
from autordle.configs.errors import InputError
from autordle.solvers import Solver
from autordle.solvers.history import History
from autordle.wordlists import is_word


def pictured_history(
    solver: Solver, output: Output, images: Sequence[Path], words: Sequence[str], rows: Sequence[str], theme: str
) -> History:
    """Return the rows in the screenshots. `words` are all the guesses or none, and `rows` the values of `--row`.

    A row that is in doubt is asked for at a terminal. Anywhere else it raises `InputError`.
    """
    guesses, given = parse_guesses(words, solver.rules), _parse_row_options(rows)
    for number, (guess, _) in given.items():
        if guesses[number - 1 : number] not in ([], [guess]):
            raise InputError(f"--row and the guesses give two words for row {number}", fix="check them")
    with output.busy("Reading"):
        shots = Screenshots([*map(PictureFile.at, images)], solver, theme)
        game = shots.read(guesses, given)
    while doubt := game.first_doubt:
        number, row = doubt
        cause, form = f"Row {number} in {shots.names} {row.doubt}", "WORD:COLOURS" if row.needs_colours else "WORD"
        otherwise = ", or if it was not played give all the guesses" if row.may_be_unplayed else ""
        unanswered = InputError(cause, fix=f"give it with --row {number}={form}{otherwise}")
        if not (sys.stdin and sys.stdin.isatty()):
            raise unanswered
        output.notify(f"{cause}.")
        try:
            line = ask(output, f"Type row {number} as {form}{', or none' if row.may_be_unplayed else ''}: ")
            if row.may_be_unplayed and line == "none":
                game = shots.read(guesses := [one.guess for one in game.rows[:-1]], given)
                continue
            answer = _given_row(number, line)
            game = shots.read(guesses, given | {number: answer})
            given[number] = answer
        except QuitError as error:
            raise unanswered from error
        except InputError as error:
            output.fail(str(error))
    # The rows are shown as they would be typed, so that the person can copy them and correct a wrong tile.
    output.notify(f"Read from {shots.names}: {' '.join(map(_as_typed, game.rows))}")
    return game.history(solver)


def _as_typed(row: PicturedRow) -> str:
    return f"{row.guess}:{','.join(entry or '' for entry in row.colours)}"


def _parse_row_options(values: Sequence[str]) -> dict[int, GivenRow]:
    """Parse values such as `1=crane` and `2=moist:bbybg` into rows by their numbers."""
    given: dict[int, GivenRow] = {}
    for value in values:
        if not (parts := re.fullmatch(r"\s*([1-9][0-9]?)\s*[=:](.*)", value)):
            raise InputError(f"--row {value[:20]!r} has no row number", fix="write it like --row 1=crane")
        if (number := int(parts[1])) in given:
            raise InputError(f"--row gives row {number} twice", fix="drop one of them")
        given[number] = _given_row(number, parts[2])
    return given


def _given_row(number: int, text: str) -> GivenRow:
    guess, colours = guess_and_colours(text.lower())
    if not is_word(guess):
        raise InputError(f"Row {number}: {guess[:20]!r} is not a word of five letters", fix="check it")
    return GivenRow(guess, colours)
