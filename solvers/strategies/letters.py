"""The strategies that score a guess letter by letter: `attempter`, `trish`, `trisha` and `patricia`."""

import numpy as np

from autordle.solvers.letters import PLACES, eliminated, letter_chances, letter_gains
from autordle.solvers.lexicon import Mask
from autordle.solvers.position import Position, Vocabulary
from autordle.solvers.reason import BoardPart, Detail, Reason, board_parts, figure, largest, words_on
from autordle.solvers.strategies.base import Greedy, Rewards
from autordle.wordlists import WORD_LENGTH
from autordle.wordlists.weights import Weights

_CERTAIN = 1e-9


class Attempter(Greedy):
    """Chases greens: 3 points for a letter in place, 2 for one present, 1 for one absent."""

    unit = "points"

    def playable(self, position: Position) -> Mask:
        return position.chance > 0

    def rewards(self, position: Position) -> Rewards:
        points = np.zeros((WORD_LENGTH, 26))
        for board in position.likely:
            points += _points(position, board)
        rewards: Rewards = points[PLACES, position.dictionary.letters].sum(axis=0)
        return rewards

    def breakdown(self, position: Position, word: int, total: float) -> Reason:
        letters = position.dictionary.letters[:, word]
        earned = np.array([_points(position, board)[PLACES[:, 0], letters] for board in position.likely])
        detail = Detail(self.unit, total, tuple(earned.sum(axis=0).tolist()), board_parts(position, earned.sum(axis=1)))
        return Reason("Of the words that fit, it scores most at 3 points a green, 2 a yellow and 1 a black.", detail)


def _points(position: Position, board: Vocabulary) -> Weights:
    """What a letter should score on the board, by place and letter."""
    green, (yellow, *_) = letter_chances(position.dictionary, board)
    points: Weights = 3 * green + 2 * yellow + (1 - green - yellow)
    return points


class Trisha(Greedy):
    """Each letter earns the share of each board's vocabulary that it is expected to eliminate."""

    unit = "share eliminated"
    shows_weights = False

    def board_weights(self, position: Position) -> list[int]:
        return [1] * len(position.likely)

    def may_probe(self, position: Position) -> bool:
        return position.spare > 0

    def playable(self, position: Position) -> Mask:
        return position.allowed

    def rewards(self, position: Position) -> Rewards:
        return eliminated(position, self.board_weights(position))

    def choose(self, position: Position) -> int:
        if self.may_probe(position):
            [(word, reward)] = self.rank(position, 1)
            if reward > _CERTAIN:
                return word
        return int(max(position.boards, key=lambda board: board.chances[0]).words[0])

    def reason_for(self, position: Position, word: int) -> Reason | str | None:
        if self.may_probe(position) and self.rewards(position)[word] > _CERTAIN:
            return super().reason_for(position, word)
        chances = board_parts(position, [board.chances[board.words == word].sum() for board in position.likely])
        board = largest(chances)
        if board.words == 1 or not board.part:
            return None
        cause = "With no guess to spare" if position.spare <= 0 else "With its probes used up"
        return f"{cause}, it plays the likeliest of {words_on(board, position)}, at {min(board.part, 0.99):.0%}."

    def breakdown(self, position: Position, word: int, total: float) -> Reason:
        dictionary, weights = position.dictionary, self.board_weights(position)
        tiles = dictionary.copies[:, word], PLACES[:, 0], dictionary.letters[:, word]
        earned = np.array([letter_gains(dictionary, board)[tiles] for board in position.likely]) * np.c_[weights]
        parts = board_parts(position, earned.sum(axis=1), weights if self.shows_weights else None)
        boards = tuple(part for part, weight in zip(parts, weights, strict=True) if weight)
        letters = earned.sum(axis=0)
        best = dictionary.words[word][letters.round(9).argmax()].upper()
        if len(boards) > 1 and not position.history:
            why = f"Its letters do most to rule out the {boards[0].words:,} words on each board, led by {best}."
        elif len(boards) > 1:
            why = self.across_boards(largest(boards), total)
        else:
            why = f"Its letters do most to rule out {words_on(boards[0], position)}, led by {best}."
        # Several letters may rule out the same word, so their sum is no count of words.
        return Reason(why, Detail("points", total, tuple(letters.tolist()), boards))

    def across_boards(self, board: BoardPart, total: float) -> str:
        """The sentence for a sum over several boards, of which `board` gives most."""
        share = f"{figure(board.part)} of the {figure(total)}"
        return f"Its letters rule out most over all the boards. Board {board.board} gives {share} points."


class Trish(Trisha):
    """Works on one board at a time, and spends at most five guesses on elimination."""

    def board_weights(self, position: Position) -> list[int]:
        first = next((board for board in position.likely if len(board) > 1), None)
        return [int(board is first) for board in position.likely]

    def may_probe(self, position: Position) -> bool:
        return len(position.history) - position.rules.prefilled < 5 and position.spare > 0


class Patricia(Trisha):
    """Trisha, with each board weighted by the size of its vocabulary."""

    unit = "words eliminated"
    shows_weights = True

    def board_weights(self, position: Position) -> list[int]:
        return [len(board) for board in position.likely]

    def across_boards(self, board: BoardPart, total: float) -> str:
        words, share = f"{board.words:,} word{'' if board.words == 1 else 's'}", f"{board.part / total:.0%}"
        return f"Board {board.board}, with {words} left, gives {share} of its points. Fuller boards weigh more."
