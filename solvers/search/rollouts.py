"""Choosing a guess on several boards: play each of a shortlist out on the same answers."""

import math
import sys
import zlib
from typing import NamedTuple

import numpy as np

from autordle.solvers.colours import CODES
from autordle.solvers.lexicon import Indices
from autordle.solvers.position import Position, Vocabulary, sample_of
from autordle.solvers.search.compiled import colour_table
from autordle.solvers.search.doubt import boards_for
from autordle.solvers.search.rollout_kernel import Arena, Doubles, Floats, Int32s, add_costs
from autordle.solvers.shortlist import everyday_rivals, everyday_words, probes, shortlist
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
_GUESSES_A_RIVAL = 8
"""One everyday rival is tried for so many guesses of the contest.

In 400 Quordles of seed 2, this added 7% to the CPU. Twice the rivals added 13%, and replaced only a ninth more words.
"""
_HOPELESS_ERRORS = 2.0
"""An everyday rival that is so many standard errors behind the winner is dropped at once, which saves work."""
_LAG_IN_ERRORS = 0.5
"""An everyday rival is played if it is at most so many standard errors behind the winner.

In 700 Quordles of seed 1, half an error replaced 20% of the obscure winners, and a whole error 28%. A whole error cost
0.008 ± 0.003 guesses in 10,000 paired Quordles of seed 314, which is more than benchmarks/everyday_words.py allows.
"""
_MOST_LAG = 0.01
"""The same, in guesses. The error is usually about 0.015, so this limit matters only where few games are played."""
_SPARE_FOR_A_LAG = 2
"""With fewer guesses to spare, a lag may be a risk of losing, so an everyday rival has to draw level."""


class Contest(NamedTuple):
    ranking: list[int]
    """The shortlist, with the winner first."""
    choice: int
    """The winner or, if that is obscure, an everyday word that the same games cannot tell from it."""


class _Games(NamedTuple):
    """Some guesses, each played out on the same deals."""

    guesses: Indices
    deals: Int32s
    odds: Weights
    """By deal. They add up to one."""
    costs: Doubles
    """By deal and guess."""
    exact: bool
    """Whether the deals were enumerated. They then count as having no sampling error."""

    @property
    def means(self) -> Weights:
        means: Weights = (self.odds[:, None] * self.costs).sum(axis=0)
        return means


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
        self._words = words = np.unique(np.concatenate([board.words for board in self._boards]))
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

    def costs(self, games: int, work: int = WORK) -> Weights:
        """The mean cost of each guess: over every possible deal if there are at most `games`."""
        return self._play(self._guesses, games, work).means

    def _play(self, guesses: Indices, games: int, work: int) -> _Games:
        games = min(games, _MOST_DEALS)
        exact = self._deals <= games
        deals, odds = self._enumerate() if exact else self._sample(games)
        costs = self._costs_on(deals, guesses, work)
        shares = odds[: len(costs)].astype(float)
        return _Games(guesses, deals[: len(costs)], shares / shares.sum(), costs, exact)

    def _costs_on(self, deals: Int32s, guesses: Indices, work: int = sys.maxsize) -> Doubles:
        """Return the costs by deal and guess, for as many of the deals as `work` allows."""
        costs = np.zeros((len(deals), len(guesses)))
        chances = self._position.chance[guesses].clip(max=1).astype(np.float32)
        played, self._spent = add_costs(self._arena, self._local[guesses], chances, deals, costs, work)
        return costs[:played]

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

    def contest(self) -> Contest:
        """Rank the guesses, and choose the one to play."""
        ranking, rounds = self._halve()
        rivals = self._everyday_rivals(ranking, math.ceil(len(ranking) / _GUESSES_A_RIVAL))
        return Contest(ranking, self._rival_or_winner(np.array(rivals), ranking[0], rounds) if rivals else ranking[0])

    def _halve(self) -> tuple[list[int], list[_Games]]:
        """Halve the shortlist round by round, giving each round an equal share of the budget.

        Returns the guesses with the winner first, and the games of each round.
        """
        budget, work = self._games * self._position.effort, WORK * self._position.effort
        # Many guesses on few games each would be chosen among by luck.
        self._play(self._guesses[:1], _TRIAL_GAMES, WORK)
        affordable = work * min(_TRIAL_GAMES, self._deals) // self._spent
        guesses = self._guesses[: max(_FEWEST_GUESSES, len(self._guesses) * affordable // budget)]
        totals, count = np.zeros(len(guesses)), max(1, math.ceil(math.log2(len(guesses))) - 1)
        out, rounds = list[int](), list[_Games]()
        for to_go in range(count, 0, -1):
            games = max(1, budget // (count * len(guesses)))
            if self._deals <= 2 * games:
                rounds.append(self._play(guesses, 2 * games, work))
                guesses = guesses[np.argsort(rounds[-1].means.round(5), kind="stable")]
                break
            rounds.append(self._play(guesses, games, work // to_go))
            totals = totals + games * rounds[-1].means
            work -= self._spent
            kept, dropped = _halves(totals.round(3))
            guesses, totals, out = guesses[kept], totals[kept], [*guesses[dropped].tolist(), *out]
        return [*guesses.tolist(), *out], rounds

    def _everyday_rivals(self, ranking: list[int], count: int) -> list[int]:
        """Return the everyday words that came close to an obscure winner, then others that the shortlist may lack."""
        listed, everyday = everyday_rivals(self._position, ranking[0], count), everyday_words(self._position.dictionary)
        close = [word for word in ranking[:count] if everyday[word]]
        return list(dict.fromkeys(close + listed))[:count] if listed else []

    def _rival_or_winner(self, rivals: Indices, winner: int, rounds: list[_Games]) -> int:
        """Halve `rivals` on the winner's own deals. Return the last one if it is close enough, or else the winner."""
        self._admit(rivals)
        lags = np.empty((0, len(rivals)))
        for games in rounds:
            latest = self._costs_on(games.deals, rivals) - games.costs[:, games.guesses == winner]
            if games.exact:
                lag, error = games._replace(costs=latest).means, np.zeros(len(rivals))
            else:
                lags = np.concatenate([lags, latest])
                lag, error = lags.mean(axis=0), lags.std(axis=0) / math.sqrt(len(lags))
            kept = _halves(lag.round(5))[0]
            kept = kept[(lag - _HOPELESS_ERRORS * error)[kept].round(5) <= 0]
            if not len(kept):
                return winner
            rivals, lags, lag, error = rivals[kept], lags[:, kept], lag[kept], error[kept]
        allowed = min(_LAG_IN_ERRORS * error[0], _MOST_LAG) if self._position.spare >= _SPARE_FOR_A_LAG else 0.0
        return int(rivals[0]) if round(lag[0] - allowed, 5) <= 0 else winner

    def _admit(self, guesses: Indices) -> None:
        """Let `guesses` be played first. The policy gains no probe, so their costs compare with earlier ones."""
        boards, letters = self._arena.boards, self._position.dictionary.letters
        guesses = np.setdiff1d(guesses, self._words)  # A possible answer must keep its number, to solve its board.
        self._local[guesses] = boards.table.shape[1] + np.arange(len(guesses))
        table = np.hstack([boards.table, colour_table(letters[:, guesses], letters[:, self._words])])
        self._arena = self._arena._replace(boards=boards._replace(table=table))


def _halves(costs: Weights) -> list[Indices]:
    """Return the places of the lower half of `costs`, lowest first, and those of the rest."""
    return np.array_split(np.argsort(costs, kind="stable"), 2)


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
