"""History in, word out."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from numbers import Integral, Real

from autordle.configs.errors import InputError
from autordle.configs.rules import Rules, games, rules_for
from autordle.solvers.colours import checked_word
from autordle.solvers.errors import HistoryError
from autordle.solvers.history import (
    History,
    LooseHistory,
    checked_history,
    clues_of,
    hard_mode_fault,
    in_view,
    unsolved,
)
from autordle.solvers.lexicon import lexicon_for
from autordle.solvers.position import Position, Vocabulary, vocabulary_of
from autordle.solvers.strategies import DEFAULT_STRATEGY, StrategyChoice, strategy_named
from autordle.solvers.strategies.own import Own
from autordle.wordlists import load
from autordle.wordlists.past import weights_after

OBJECTIVES = ("guesses", "score")
MOST_EFFORT = 1000


class Solver:
    """Chooses guesses for one game. The same arguments and history always give the same word.

    Args:
        game: a game's name, such as "wordle" or "dordle", or the `Rules` of any game of five-letter words.
        mode: one of the game's modes, such as "sequence".
        strategy: a name from `STRATEGIES`; or your own, as a function, a `Strategy`, `FILE.py:NAME` or `MODULE:NAME`.
        words: "classic" for the original 2,315 answers, equally likely, and 12,972 guesses.
            The default is the game's own weighted list.
        hard: obey Wordle's hard mode. For games of one board.
        past_answers: earlier daily answers, oldest first. They weigh on Wordle's default list.
        seed: varies the strategies that pick or sample at random.
        objective: "guesses" for the fewest guesses, "score" for the lowest sum of solving turns.
        opener: the first guess, in place of the strategy's own; or the first several, as "stale,round" or a list.
        answers: your own possible answers, equally likely.
        guesses: your own legal guesses.
        effort: multiplies the search budget of `best`.
    """

    def __init__(
        self,
        game: str | Rules = "wordle",
        *,
        mode: str = "daily",
        strategy: StrategyChoice = DEFAULT_STRATEGY,
        words: str | None = None,
        hard: bool = False,
        past_answers: Iterable[str] = (),
        seed: int | None = 0,
        objective: str = "guesses",
        opener: str | Iterable[str] | None = None,
        answers: Iterable[str] | None = None,
        guesses: Iterable[str] | None = None,
        effort: int = 1,
    ) -> None:
        if not (isinstance(game, Rules) or (isinstance(game, str) and isinstance(mode, str))):
            raise InputError(f"There is no game {game!r} with the mode {mode!r}; choose from {', '.join(games())}.")
        if type(effort) is not int or not 1 <= effort <= MOST_EFFORT:
            raise InputError(f"The effort cannot be {effort!r}; give a whole number from 1 to {MOST_EFFORT}.")
        if not isinstance(seed, Real | None):
            raise InputError(f"The seed cannot be {seed!r}; give a whole number.")
        if not isinstance(words, str | None):
            raise InputError(f"There is no word list {words!r}; say classic, or give your own as `answers`.")
        self.rules = game if isinstance(game, Rules) else rules_for(game, mode)
        self.strategy = strategy_named(strategy)
        self.hard, self.seed, self.objective, self.effort = hard, seed or 0, objective, effort
        self.openers = () if opener is None else tuple(map(checked_word, _words_in(opener, "opener")))
        self.opener = self.openers[0] if self.openers else None
        own_lists = [None if words is None else _words_in(words, "a word list") for words in (answers, guesses)]
        self.lexicon = lexicon_for(self.rules, words, *own_lists)
        past = tuple(map(checked_word, _words_in(past_answers, "past_answers")))
        if past and self.lexicon.name == "wordle":
            weights = weights_after(past, self.lexicon.dictionary.words, self.lexicon.weights)
            name = "wordle-undated" if past == load("past_answers") else "wordle-past"
            self.lexicon = replace(self.lexicon, name=name, weights=weights)
        self._check_hard(hard)
        if objective not in OBJECTIVES:
            raise InputError(f"There is no objective {objective!r}; choose from {', '.join(OBJECTIVES)}.")
        self._check_openers()
        self._cached_guess = lru_cache(maxsize=4096)(self._guess)
        self._cached_position = lru_cache(maxsize=1)(self._position)  # Advice then shares the work of the choice.

    def next_guess(self, history: LooseHistory, *, refused: Collection[str] = (), hard: bool | None = None) -> str:
        """The word to play after `history`, leaving out any that the game has `refused`.

        `hard` says whether this guess must obey hard mode, in place of the solver's own setting.

        Raises:
            HistoryError: the history is malformed, or every board is solved.
            ContradictionError: no legal word fits some board.
            StrategyError: your own strategy raised an error or chose an illegal word.
        """
        hard = self.hard if hard is None else hard
        self._check_hard(hard)
        return self._cached_guess(
            checked_history(history, self.rules.boards), frozenset(_words_in(refused, "refused")), hard
        )

    def candidates(self, history: LooseHistory, board: int = 0) -> list[tuple[str, float]]:
        """The words that fit a board (counted from 0), likeliest first, each with its chance."""
        if not isinstance(board, Integral) or not 0 <= board < self.rules.boards:
            raise InputError(
                f"{self.rules.title} has no board {board!r}; count them from 0 to {self.rules.boards - 1}."
            )
        vocabulary = vocabulary_of(self.lexicon, checked_history(history, self.rules.boards), board)
        return vocabulary.listed(self.lexicon.dictionary)

    @property
    def listed_answers(self) -> list[str] | None:
        """The likely answers of the classic list or a user's; `None` for a game's own weighted list."""
        if self.lexicon.name not in ("classic", "custom"):
            return None
        return sorted(self.lexicon.dictionary.words[word] for word in self.position(()).likely[0].words)

    def warm_up(self) -> None:
        """Compile or load whatever the strategy needs by playing a tiny game, so that no real guess waits."""
        if isinstance(self.strategy, Own):
            return  # It is asked only about the user's own games.
        words = ("fight", "light", "might", "night")
        for boards in {1, 2} if self.rules.boards > 1 else {1}:
            tiny = Solver(Rules("warm-up", "daily", boards, 6, "bank"), answers=words, guesses=words)
            self.strategy.choose(tiny.position(()))

    def position(self, history: History, refused: Collection[str] = (), hard: bool | None = None) -> Position:
        """What the strategy sees after a checked history."""
        return self._cached_position(tuple(history), frozenset(refused), self.hard if hard is None else hard)

    def _position(self, history: History, refused: frozenset[str], hard: bool) -> Position:
        open_boards = unsolved(history, self.rules)
        vocabularies: dict[int, Vocabulary] = {
            board: vocabulary_of(self.lexicon, history, board, refused) for board in open_boards
        }
        if not open_boards:
            raise HistoryError("Every board is solved, so there is nothing left to guess.")
        seen = in_view(history, self.rules)
        return Position(
            rules=self.rules,
            lexicon=self.lexicon,
            history=history,
            boards=tuple(vocabularies[board] for board in seen),
            hidden=len(open_boards) - len(seen),
            hard_clues=clues_of(history, 0) if hard else None,
            refused=refused,
            objective=self.objective,
            seed=self.seed,
            effort=self.effort,
        )

    def _check_hard(self, hard: bool) -> None:
        if hard and self.rules.boards > 1:
            raise InputError(f"{self.rules.title} has no hard mode; it is for games of one board.")

    def _check_openers(self) -> None:
        rules, room = self.rules, max(1, self.rules.guesses - self.rules.prefilled - self.rules.boards)
        for word in self.openers:
            if word not in self.lexicon.dictionary.index:
                raise InputError(f"The opener {word!r} is not a legal guess; choose a word in the list.")
            if self.openers.count(word) > 1:
                raise InputError(f"The opener {word!r} is given twice; leave one out.")
        if len(self.openers) > room:
            raise InputError(f"{len(self.openers)} openers leave no room to win {rules.title}; give at most {room}.")

    def _next_opener(self, position: Position) -> str | None:
        """They go on until some other word is played. One that hard mode forbids is left out."""
        played = [row.guess for row in position.history]
        if not set(played[self.rules.prefilled :]) <= set(self.openers):
            return None
        fresh = (word for word in self.openers if word not in played and word not in position.refused)
        return next((word for word in fresh if not hard_mode_fault(word, position.hard_clues or ())), None)

    def _guess(self, history: History, refused: frozenset[str], hard: bool) -> str:
        position = self.position(history, refused, hard)
        if opener := self._next_opener(position):
            return opener
        if not history:
            opener = self.strategy.opener(position)
            if opener and opener in position.dictionary.index and opener not in refused:
                return opener
        return position.dictionary.words[self.strategy.choose(position)]


def _words_in(given: str | Iterable[str], name: str) -> tuple[str, ...]:
    """In lower case, and not yet checked. Commas or spaces part those of a string."""
    if not isinstance(given, Iterable):
        raise InputError(f"{given!r} will not do for {name}; give words.")
    words = given.replace(",", " ").split() if isinstance(given, str) else given
    return tuple(word.lower() if isinstance(word, str) else checked_word(word) for word in words)
