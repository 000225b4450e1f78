"""Users' own strategies: finding one by name, and holding it to the rules."""

import importlib
import importlib.util
import sys
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from numbers import Integral
from pathlib import Path
from types import ModuleType

from autordle.solvers.errors import StrategyError
from autordle.solvers.history import History, hard_mode_fault, in_view
from autordle.solvers.position import Position
from autordle.solvers.reason import Reason
from autordle.solvers.strategies.base import Strategy

Candidates = list[list[tuple[str, float]]]
"""For each board, its words with their chances, likeliest first; empty if the board is solved or hidden."""
Chooser = Callable[[History, Candidates], str | tuple[str, str]]
"""It returns a word, or a word and the reason for it."""

_MOST_GUESSES_PAST_THE_LIMIT = 100
"""`bench` lets a lost game run on until it is solved, which a strategy might never do."""


class Own(Strategy):
    """A user's function or `Strategy`. Whatever it does wrong becomes a `StrategyError` that names it."""

    def __init__(self, rule: object, name: str | None = None) -> None:
        self.name = name or str(getattr(rule, "__name__", type(rule).__name__))
        if isinstance(rule, type) and issubclass(rule, Strategy):
            with _blaming(self.name):
                rule = rule()
        if not (isinstance(rule, Strategy) or callable(rule)):
            raise StrategyError(f"The strategy {self.name} is neither a function nor a Strategy; give one of those.")
        self._rule: Strategy | Chooser = rule
        self.unit = getattr(rule, "unit", self.unit)
        self._said: tuple[History, int, str] | None = None
        """The last reason that a function gave, after the history and the word that it was for."""

    def opener(self, position: Position) -> str | None:
        with _blaming(self.name):
            word = self._rule.opener(position) if isinstance(self._rule, Strategy) else None
        if word is None or (isinstance(word, str) and word.lower() in position.refused):
            return None
        return position.dictionary.words[self._legal(word, position)]

    def choose(self, position: Position) -> int:
        if position.left <= -_MOST_GUESSES_PAST_THE_LIMIT:
            raise StrategyError(
                f"The strategy {self.name} had not solved a game after {len(position.history)} guesses; "
                "make it play a board's candidates in the end."
            )
        rule, words = self._rule, position.dictionary.words
        choice: object
        with _blaming(self.name):
            choice = rule.choose(position) if isinstance(rule, Strategy) else rule(position.history, _listed(position))
        match choice:
            case (str(word), str(why)) if not isinstance(rule, Strategy):
                self._said = position.history, self._legal(word, position), why
                return self._said[1]
        if isinstance(rule, Strategy) and isinstance(choice, Integral) and 0 <= int(choice) < len(words):
            return self._legal(words[int(choice)], position)
        return self._legal(choice, position)

    def reason_for(self, position: Position, word: int) -> Reason | str | None:
        if isinstance(self._rule, Strategy):
            with _blaming(self.name):
                reason = self._rule.reason_for(position, word)
            if not isinstance(reason, Reason | str | None):
                raise StrategyError(f"The strategy {self.name} gave {reason!r:.40} as its reason; make it return text.")
            return reason
        if self._said and self._said[0] != position.history:  # The solver remembered the word, and did not ask.
            self.choose(position)
        return self._said[2] if self._said and self._said[:2] == (position.history, word) else None

    def rank(self, position: Position, count: int) -> list[tuple[int, float]]:
        if not isinstance(self._rule, Strategy):
            raise StrategyError(f"The strategy {self.name} is a function, which ranks nothing; subclass Greedy.")
        with _blaming(self.name):
            ranked = [
                (position.dictionary.words[word], float(score)) for word, score in self._rule.rank(position, count)
            ]
        return [(position.dictionary.index[word], score) for word, score in ranked]

    def _legal(self, choice: object, position: Position) -> int:
        word = choice.lower() if isinstance(choice, str) else ""
        if word not in position.dictionary.index:
            fault = "is not a legal guess; make it return a word in the list"
        elif word in position.refused:
            fault = "the game has refused; make it choose another, such as a candidate"
        elif broken := hard_mode_fault(word, position.hard_clues or ()):
            fault = f"hard mode refuses, as {broken}; make it obey, or switch hard mode off"
        else:
            return position.dictionary.index[word]
        raise StrategyError(f"The strategy {self.name} returned {choice!r:.40}, which {fault}.")


def _listed(position: Position) -> Candidates:
    boards = dict(zip(in_view(position.history, position.rules), position.boards, strict=True))
    return [
        boards[board].listed(position.dictionary) if board in boards else [] for board in range(position.rules.boards)
    ]


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        if isinstance(error, SystemExit) and type(error) is not SystemExit:
            raise  # A signal, and not the strategy, is ending the program.
        raise StrategyError(f"The strategy {name} raised {error!r:.200}; mend it, or choose another.") from error


def loaded(name: str) -> Own:
    """The strategy that `FILE.py:NAME` or `MODULE:NAME` names."""
    place, _, attribute = name.rpartition(":")
    if place.lower().endswith(".py"):
        with _blaming(name):
            file = Path(place).expanduser().resolve()
        if not file.is_file():
            raise StrategyError(f"The strategy {name} names no file; check the path.")
        with _importing_from(file.parent), _blaming(name):
            module = _module_in(file, file.stat().st_mtime_ns)
    else:
        with _importing_from(Path.cwd()), _blaming(name):
            module = importlib.import_module(place)
    if not hasattr(module, attribute):
        raise StrategyError(f"The strategy {name} is not in {place}; give the name of a function or Strategy there.")
    return Own(getattr(module, attribute), name)


@cache
def _module_in(file: Path, _changed: int) -> ModuleType:
    """A file is run once, however many solvers use it, and again if it has changed."""
    spec = importlib.util.spec_from_file_location(f"strategy_{uuid.uuid4().hex}", file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Let a strategy be found in `folder`, with the user's own helpers beside it."""
    sys.path.append(str(folder))
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path.pop(len(sys.path) - 1 - sys.path[::-1].index(str(folder)))
