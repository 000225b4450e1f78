"""The whole decision tree of one board after an opener."""

from collections.abc import Iterator
from dataclasses import dataclass

from autordle.solvers.colours import SOLVED_CODE, colours_of
from autordle.solvers.lexicon import Indices
from autordle.solvers.position import Position
from autordle.solvers.search.exact import ALL, ExactSearch, classes_after


@dataclass(frozen=True)
class Node:
    guess: str
    chance: float
    """That this guess is the answer; zero for a probe."""
    branches: dict[str, "Node"]
    """By the guess's colours."""

    def paths(self) -> Iterator[tuple[list[str], float]]:
        """For each answer, the guesses that find it, and its chance."""
        if self.chance:
            yield [self.guess], self.chance
        for branch in self.branches.values():
            for guesses, chance in branch.paths():
                yield [self.guess, *guesses], chance

    def as_json(self) -> dict[str, object]:
        return {"guess": self.guess, "branches": {colours: node.as_json() for colours, node in self.branches.items()}}


def decision_tree(start: Position, opener: str, width: int = ALL) -> Node:
    """The best tree over the likely answers. Trying `ALL` guesses a node proves that none is better."""
    dictionary, board = start.dictionary, start.likely[0]
    chances = dict(zip(board.words.tolist(), board.chances.tolist(), strict=True))

    def subtree(search: ExactSearch, words: Indices, played: tuple[int, ...]) -> Node:
        guess, left = int(words[0]), start.left - 1 - len(played)
        if len(words) > 2 and left > 1 and (verdict := search.solve(words, left, width, played=played)):
            guess = verdict.guess
        codes = search.colours(guess, words)
        branches = {
            colours_of(code): subtree(search, words[codes == code], (*played, guess))
            for code in sorted(set(codes.tolist()) - {SOLVED_CODE})
        }
        return Node(dictionary.words[guess], chances[guess] if SOLVED_CODE in codes else 0.0, branches)

    branches = {}
    for colours, part, allowed in classes_after(start, board, opener):
        search = ExactSearch(dictionary, part, allowed, start.left - 1, hard=start.hard)
        branches[colours] = subtree(search, part.words, ())
    return Node(opener, chances.get(dictionary.index[opener], 0.0), branches)
