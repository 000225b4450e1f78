"""One short line, or card, for each open board. Cards stand in for the rows on a screen that is too small for them."""

from collections.abc import Sequence
from string import ascii_lowercase

from rich.text import Text

from autordle.bot.analysis.clues import Findings, findings_of
from autordle.bot.views.layout import flowed, height_of, in_columns, tile
from autordle.solvers.history import clues_of, in_view, unsolved
from autordle.solvers.loop import Game


def cards(game: Game, width: int, *, plain: bool, height: int, notes: Sequence[Sequence[str]] = ()) -> Text:
    """Draw a card for each open board, and list the other boards. The result exceeds `height` only if it must.

    A card holds all that its board's colours say. If there are `notes` for each board, then the solver is playing, and
    a card holds only its greens and as many of its notes as fit.
    """
    found = {board: findings_of(clues_of(game.history, board)) for board in in_view(game.history, game.rules)}
    if not found:
        return closed_boards(game, width)
    if notes:
        below = []
        longest = max(1, *(len(notes[board]) for board in found))
        tails = [
            {board: [Text(note, "dim") for note in notes[board][:kept] if note] for board in found}
            for kept in range(longest, 0, -1)
        ]
    else:
        below = _key(game, width, plain)
        tails = [{board: _marks(findings, plain) for board, findings in found.items()}]
    digits = len(str(game.rules.boards))
    for names_words in (True, False):
        above = [*filter(None, [closed_boards(game, width, names_words=names_words)])]
        left = height - sum(height_of(text, width) for text in above + below)
        for tail in tails:
            entries = [
                [Text(f"{board + 1:{digits}}", "bold"), _greens(findings, plain), *tail[board]]
                for board, findings in found.items()
            ]
            if notes:  # A note is easier to follow beside its board than on a second line.
                entries = [[Text(" ").join(entry)] for entry in entries]
            drawn = Text("\n").join([*above, listed := in_columns(entries, width, left), *below])
            if height_of(listed, width) <= left:
                return drawn
    return drawn


def closed_boards(game: Game, width: int, *, names_words: bool = True) -> Text:
    """List the solved boards with their words, or only count them, and count the hidden ones."""
    solved = [f"{board} {word.upper()}" for board, word in enumerate(game.answers, 1) if word]
    hidden = len(unsolved(game.history, game.rules)) - len(in_view(game.history, game.rules))
    parts = [f"{len(solved)} of {game.rules.boards} solved{':' if names_words else '.'}"] if solved else []
    if solved and names_words:
        parts += [f"{entry}," for entry in solved[:-1]] + [f"{solved[-1]}."]
    parts += [f"{hidden} hidden."] if hidden else []
    return Text("\n").join(flowed([Text(part, "dim") for part in parts], width)) if parts else Text()


def _greens(findings: Findings, plain: bool) -> Text:
    return Text().join(tile(green, "g", 1, plain) if green else Text("_") for green in findings.greens)


def _marks(findings: Findings, plain: bool) -> list[Text]:
    """Return the marks that `_key` explains: the yellows, and then where a letter that was found cannot be again."""
    marks, limits, no_more = [], [], ""
    gaps = findings.greens.count(None)
    for found in findings.letters:
        places = "".join(map(str, found.not_at))
        if found.unplaced:
            marks.append(Text().join([tile(found.letter, "y", 1, plain)] * found.unplaced) + places)
        if not found.may_have_more or len(found.not_at) == gaps:
            no_more += found.letter
        elif places and not found.unplaced:
            limits.append(f"-{found.letter}{places}")
    if sum(found.unplaced for found in findings.letters) >= gaps:  # The yellows fill every gap.
        return marks
    return marks + [Text(limit, "dim") for limit in [*limits, *[f"-{no_more}"] * bool(no_more)]]


def _key(game: Game, width: int, plain: bool) -> list[Text]:
    """Return the lines that explain the marks, and name the letters that no guess has had."""
    yellow = tile("e", "y", 1, plain) + Text("15: has E, not at 1 or 5.", "dim")
    limits = ["-e3: no E at 3.", "-es: no more E or S."]
    untried = [letter.upper() for letter in ascii_lowercase if letter not in "".join(game.guesses)]
    rest = [Text("Other letters are absent, unless untried:", "dim"), Text("".join(untried) or "none")]
    return flowed([yellow, *(Text(limit, "dim") for limit in limits)], width) + flowed(rest, width)
