"""Choosing a guess on several boards: play each of a shortlist out on the same answers."""

import math
import zlib

import numpy as np

from autordle.solvers.colours import CODES
from autordle.solvers.lexicon import Indices
from autordle.solvers.position import Position, Vocabulary, sample_of
from autordle.solvers.search.doubt import boards_for
from autordle.solvers.search.rollout_kernel import Arena, Floats, Int32s, add_costs
from autordle.solvers.shortlist import probes, shortlist
from autordle.wordlists.weights import Weights

# docs/strategies.md says how these were chosen.
ON_FEW_BOARDS, ON_MANY_BOARDS = (32, 512, 7500), (28, 256, 6500)
"""For one decision: the guesses on the shortlist, the policy's probes, and the games that are played out."""
FEW_BOARDS = 4
WORK = 100_000_000
"""What those games may take. Where they would take more, fewer guesses are compared, on fewer games."""
CAUTION = {"guesses": (1.15, 0.0, 1.0), "score": (1.0, 0.4, 0.5)}
"""By objective: the policy's price of doubt on one board; the powers by which more boards lower it, and `passing`."""
LOSS_COST = 12.0
"""What losing counts for, in guesses."""
_WIDENING = 0.35
"""The power of the effort by which the shortlist grows: ten times the games go to over twice the guesses."""
_TAIL, _TAIL_KEPT_UP_TO = 0.05, 24
_FEWEST_GUESSES = 6
_TRIAL_GAMES = 24
_BATCHES = 10
_MOST_DEALS = 20_000
"""Held in memory at once."""


class Rollouts:
    """Compares `guesses`, by default a shortlist. Its randomness follows from the position and the seed."""

    def __init__(self, position: Position, guesses: Indices | None = None) -> None:
        self._position = position
        listed, probed, self._games = ON_FEW_BOARDS if position.rules.boards <= FEW_BOARDS else ON_MANY_BOARDS
        self._guesses = shortlist(position, round(listed * position.effort**_WIDENING)) if guesses is None else guesses
        self._rng = np.random.default_rng([abs(int(position.seed)), zlib.crc32(repr(position.history).encode())])
        self._prepare(np.concatenate([self._guesses, probes(position, probed)])[: max(probed, len(self._guesses))])

    def _prepare(self, probes: Indices) -> None:
        position = self._position
        boards = [*position.likely, position.unseen] if position.hidden else position.likely
        self._boards = sample_of([_without_tail(board) for board in boards])
        words = np.unique(np.concatenate([board.words for board in self._boards]))
        self._local = np.empty(len(position.dictionary.words), np.int32)
        self._local[probes] = len(words) + np.arange(len(probes))
        self._local[words] = np.arange(len(words))
        self._spans = self._lay_out()
        count = len(position.likely) + position.hidden
        open_boards = np.arange(count + 1, dtype=np.float32).clip(1)
        price, power, passing = CAUTION[position.objective]
        self._arena = Arena(
            boards=boards_for(position.dictionary.letters, words, probes, count, max(map(len, self._boards))),
            weights=np.maximum(position.lexicon.weights[words], 1e-9).astype(np.float32),
            members=self._members,
            caution=price / open_boards**power,
            passing=1 / open_boards**passing,
            miss_cost=open_boards if position.objective == "score" else np.ones_like(open_boards),
            loss_cost=LOSS_COST * (count if position.objective == "score" else 1),
            spare=position.spare,
            sequence=position.rules.sequence,
            hits=np.zeros(len(words), np.float32),
        )

    def _lay_out(self) -> list[Int32s]:
        """Set `_members`. Returns, by board and word, the word and the span of words that it looks like so far."""
        position, members, spans, start = self._position, [], [], 0
        for number, board in enumerate(self._boards):
            looks = np.zeros(len(board), np.int64)
            if number == len(position.likely):  # A hidden board will open with colours for every guess made.
                for guess, _ in position.history:
                    looks = looks * CODES + position.dictionary.codes_for_guess(guess)[board.words]
                    looks = np.unique(looks, return_inverse=True)[1]
            order = board.scattered[np.argsort(looks[board.scattered], kind="stable")]
            members.append(self._local[board.words[order]])
            ends = [start + np.searchsorted(looks[order], looks, side) for side in ("left", "right")]
            spans.append(np.stack([self._local[board.words], *ends], axis=1).astype(np.int32))
            start += len(board)
        self._members = np.concatenate(members)
        return spans

    def _each_board(self) -> list[tuple[Vocabulary, Int32s]]:
        boards = list(zip(self._boards, self._spans, strict=True))
        return boards + boards[-1:] * (self._position.hidden - 1)

    def _sample(self, count: int) -> tuple[Int32s, Floats]:
        """Deals in which every board's words turn up in proportion, as nearly as `count` allows."""
        picks = []
        for board, spans in self._each_board():
            points = (self._rng.permutation(count) + self._rng.random()) / count
            picks.append(spans[np.searchsorted(board.chances.cumsum(), points).clip(max=len(board) - 1)])
        return _distinct(np.stack(picks, axis=1), np.ones(count))

    def _enumerate(self) -> tuple[Int32s, Floats]:
        boards = self._each_board()
        # In a random order, so that those before the budget runs out are a fair sample.
        numbers, picks = self._rng.permutation(self._deals), []
        for board, _ in boards:
            numbers, pick = np.divmod(numbers, len(board))
            picks.append(pick)
        odds = np.prod([board.chances[pick] for (board, _), pick in zip(boards, picks, strict=True)], axis=0)
        return _distinct(np.stack([spans[pick] for (_, spans), pick in zip(boards, picks, strict=True)], axis=1), odds)

    def costs(self, games: int, work: int = WORK, guesses: Indices | None = None) -> Weights:
        """The mean cost of each guess, or of some: over every possible deal if there are at most `games`."""
        guesses, games = self._guesses if guesses is None else guesses, min(games, _MOST_DEALS)
        deals, odds = self._enumerate() if self._deals <= games else self._sample(games)
        totals = np.zeros(len(guesses))
        chances = self._position.chance[guesses].clip(max=1).astype(np.float32)
        played, self._spent = add_costs(self._arena, self._local[guesses], chances, deals, odds, totals, work)
        return totals / float(odds[:played].sum(dtype=float))

    def misses(self, games: int, work: int) -> tuple[Weights, Weights]:
        """Each guess's mean cost with no charge for losing, and the standard error of that mean."""
        charged, self._arena = self._arena, self._arena._replace(loss_cost=0.0)
        batches, share = list[Weights](), work // _BATCHES
        while len(batches) < _BATCHES and work > 0:  # On many boards a single game can overspend a batch's share.
            batches.append(self.costs(games // _BATCHES, share))
            work -= self._spent
        self._arena = charged
        if len(batches) < _BATCHES // 2:
            return np.mean(batches, axis=0), np.full(len(self._guesses), np.inf)
        return np.mean(batches, axis=0), np.std(batches, axis=0, ddof=1) / math.sqrt(len(batches))

    @property
    def _deals(self) -> int:
        return math.prod(len(board) for board, _ in self._each_board())

    def ranked(self) -> list[int]:
        """Halve the shortlist round by round, giving each round an equal share of the budget. The winner is first."""
        budget, work = self._games * self._position.effort, WORK * self._position.effort
        # Many guesses on few games each would be chosen among by luck.
        self.costs(_TRIAL_GAMES, WORK, self._guesses[:1])
        affordable = work * min(_TRIAL_GAMES, self._deals) // self._spent
        guesses = self._guesses[: max(_FEWEST_GUESSES, len(self._guesses) * affordable // budget)]
        totals, rounds = np.zeros(len(guesses)), max(1, math.ceil(math.log2(len(guesses))) - 1)
        out = list[int]()
        for to_go in range(rounds, 0, -1):
            games = max(1, budget // (rounds * len(guesses)))
            if self._deals <= 2 * games:
                guesses = guesses[np.argsort(self.costs(2 * games, work, guesses).round(5), kind="stable")]
                break
            totals = totals + games * self.costs(games, work // to_go, guesses)
            work -= self._spent
            kept, dropped = np.array_split(np.argsort(totals.round(3), kind="stable"), 2)
            guesses, totals, out = guesses[kept], totals[kept], [*guesses[dropped].tolist(), *out]
        return [*guesses.tolist(), *out]


def _without_tail(board: Vocabulary) -> Vocabulary:
    """While a board is wide open, its rare words would take most of the work and hardly sway the choice."""
    common = int(np.count_nonzero(board.chances >= board.chances[0] * _TAIL))
    return board.first(max(common, _TAIL_KEPT_UP_TO))


def _distinct(deals: Int32s, odds: Weights) -> tuple[Int32s, Floats]:
    """The deals whose answers differ, as a real game's do, with odds that add up to one."""
    keep = np.diff(np.sort(deals[:, :, 0], axis=1), axis=1).all(axis=1)
    if keep.any():
        deals, odds = deals[keep], odds[keep]
    return np.ascontiguousarray(deals), (odds / odds.sum()).astype(np.float32)
