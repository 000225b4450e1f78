"""The games as the report's script reads them, and the buttons that open them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate

from autordle.bot.analysis.words_left import lexicon_after, words_left
from autordle.bot.core.outcome import Outcome
from autordle.bot.play.solver_setup import lexicon_of
from autordle.bot.store.stats import winning_lengths
from autordle.configs.rules import Rules
from autordle.configs.schema import SolverSettings
from autordle.solvers.lexicon import Lexicon

_TONES = 5


@dataclass(frozen=True)
class Cell:
    """A button that opens a game."""

    index: int
    mark: str
    tone: str
    label: str


class Games:
    """One entry per game, those of a section side by side and in order of day."""

    def __init__(self, settings: SolverSettings) -> None:
        self.entries: list[dict[str, object]] = []
        self._lexicon = cache(partial(lexicon_of, settings))

    def lexicon(self, rules: Rules, earlier: list[str]) -> Lexicon:
        return lexicon_after(self._lexicon(rules), earlier)

    def add(
        self,
        outcome: Outcome,
        answers: Sequence[str | None],
        lexicon: Lexicon,
        who: str,
        group: tuple[int, object],
        needed: int | None = None,
    ) -> Cell:
        """`group` is a section and a day in it. `needed` is the length of a game that was played on until solved."""
        game, day = outcome.game, outcome.day
        rules, length = game.rules, len(game.history)
        if game.won:
            mark, tone, result = str(length), tone_of(length, rules), f"won in {length}"
        elif needed:
            mark, tone, result = f"lost, needed {needed}", "lost", f"lost, needed {needed}"
        else:
            mark, tone, result = ("X", "lost", "lost") if game.over else ("…", "open", "unfinished")
        dated = f"{day:%A} {day.day} {day:%B %Y}" if day else "Undated"
        # A Sequence board opens once all before it are solved.
        solved = [turn or length + 1 for turn in game.solved_at]
        opens = [0, *accumulate(solved[:-1], max)] if rules.sequence else [0] * rules.boards
        boards = [
            {
                "answer": answer,
                "opens": opens[board],
                "solved": game.solved_at[board],
                "colours": " ".join([row.colours[board] or "" for row in game.history]).rstrip(),
                "left": [
                    " ".join([str(total), *likeliest])
                    for total, likeliest in words_left(
                        lexicon, game.history[: max(solved[board], opens[board]) - 1], board
                    )
                ],
            }
            for board, answer in enumerate(answers)
        ]
        self.entries.append(
            {
                "section": group[0],
                "group": f"{group[0]} {group[1]}",
                "title": rules.title + (f" #{outcome.number}" if outcome.number is not None else ""),
                "day": dated,
                "who": who,
                "result": result + (", hard mode" if outcome.hard else ""),
                "tone": tone,
                "limit": rules.guesses,
                "prefilled": rules.prefilled,
                "guesses": " ".join(game.guesses),
                "boards": boards,
            }
        )
        return Cell(len(self.entries) - 1, mark, tone, f"{dated}: {result}")


def tone_of(length: int, rules: Rules) -> str:
    """From `t0` for the quickest possible win to `t5` for one on the last row."""
    lengths = winning_lengths(rules)
    return f"t{min(_TONES, max(0, round(_TONES * (length - lengths.start) / max(1, len(lengths) - 1))))}"
