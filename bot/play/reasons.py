"""What the solver makes of a game, for those who watch: the words left, and why it plays a word."""

from dataclasses import dataclass

from autordle.solvers import ContradictionError, Solver
from autordle.solvers.advice import reasons_for, words_by_board
from autordle.solvers.history import History, in_view
from autordle.solvers.position import vocabulary_of

_LIKELIEST = 3
_HOPELESS = 0.005


@dataclass(frozen=True)
class Outlook:
    words_left: list[int | None]
    """The likely words, by board: 0 if it is solved, `None` if it is hidden."""
    likeliest: list[list[tuple[str, float]]]
    """The first few of them, with their chances."""


def outlook_of(solver: Solver, history: History) -> Outlook:
    counts, dictionary = words_by_board(solver, history), solver.lexicon.dictionary
    likeliest: list[list[tuple[str, float]]] = [[] for _ in counts]
    for board, count in enumerate(counts):
        if count and history:
            words = vocabulary_of(solver.lexicon, history, board)
            pairs = zip(words.words[: min(count, _LIKELIEST)], words.chances, strict=False)
            likeliest[board] = [(dictionary.words[word], round(float(chance), 4)) for word, chance in pairs]
    return Outlook(counts, likeliest)


def why(solver: Solver, history: History, word: str) -> str:
    """One sentence on what `word` should achieve."""
    try:
        position = solver.position(history)
    except ContradictionError:
        return "No listed word fits the colours as shown, so this is the nearest spelling."
    several, index = solver.rules.boards > 1, position.dictionary.index.get(word)
    for number, board in zip(in_view(history, solver.rules), position.likely, strict=True):
        if len(board) == 1 and board.words[0] == index:
            where = f" on board {number + 1}" if several else ""
            return f"It is the only likely word left{where}."
    reasons, now = reasons_for(word, position), sum(map(len, position.likely))
    in_all = " in all" if len(position.boards) > 1 else ""
    cut = f"cut {now:,} words{in_all} to about {max(1, round(reasons.words_left)):,}"
    if not history or word in solver.openers:
        return f"As an opener it should {cut}."
    if reasons.chance < _HOPELESS:
        return f"It is a probe, not a likely answer, and should {cut}."
    return f"It has a {reasons.chance:.0%} chance to {'solve a board' if several else 'win'}, and should {cut}."
