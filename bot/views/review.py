"""A review as a person reads it: whose game it is, and for each guess its figures and a sentence."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from textwrap import fill

from rich.text import Text

from autordle.bot.analysis.own_games import Subject
from autordle.bot.analysis.review import COSTLY, turning_point
from autordle.bot.core.text import on_one_line
from autordle.bot.views.boards import boards
from autordle.bot.views.output import Output
from autordle.bot.views.prompt import show_boards
from autordle.solvers.loop import Game
from autordle.solvers.review import Grade

_VERDICTS = {95: "Excellent", 80: "Good", 60: "Fair", 30: "Weak", 0: "Poor"}
"""Each verdict, keyed by the lowest skill that earns it."""
_AVERAGE_BITS = 0.5
"""Less luck than this, good or bad, is average."""
_FIGURES = "{:>5} {:>5} {:>13} {:>6} {:>9}  {}"


@dataclass(frozen=True)
class Review:
    subject: Subject
    name: str
    """The player's, or empty for the user."""
    marks: list[Grade]
    bot_score: int | None
    missed: Sequence[str | None]
    """The answer of each board that a lost game left unsolved, where it is known."""

    @property
    def skill(self) -> int:
        return round(sum(mark.skill for mark in self.marks) / len(self.marks))

    @property
    def luck(self) -> float:
        return round(sum(mark.luck for mark in self.marks), 2)


def review_json(review: Review) -> dict[str, object]:
    subject, outcome, game = review.subject, review.subject.outcome, review.subject.outcome.game
    return {
        "game": game.rules.game,
        "mode": game.rules.mode,
        "won": game.won,
        "skill": review.skill,
        "luck": review.luck,
        "finished": game.over,
        "date": outcome.day and outcome.day.isoformat(),
        "player": outcome.player,
        "id": subject.stored and subject.stored.id,
        "source": _source(subject),
        "guesses": [asdict(mark) | {"sentence": sentence(mark, game)} for mark in review.marks],
        "bot_score": review.bot_score,
        "turning_point": turning_point(review.marks).turn if review.missed else None,
        "missed": review.missed,
    }


def show_review(output: Output, review: Review) -> None:
    game, marks, skill, luck = review.subject.outcome.game, review.marks, review.skill, review.luck
    output.show(_heading(review.subject, review.name))
    if game.rules.boards > 1:
        show_boards(output, game, lines_below=0)
    words = [_word(game, mark, output) for mark in marks]
    width = max(map(len, words))
    titles = _FIGURES.format("Skill", "Luck", "Words before", "After", "Expected", "Best")
    output.show("", Text(f" # {'Guess':{width}} {titles}", "dim"))
    for mark, word in zip(marks, words, strict=True):
        counts = f"{mark.words_before:,}", f"{mark.words_after:,}", f"{mark.words_expected:,.1f}"
        best = " or ".join(name.upper() for name in (mark.best, mark.best_everyday) if name)
        figures = _FIGURES.format(mark.skill, _bits(mark.luck), *counts, best)
        output.show(Text.assemble(f"{mark.turn:2} ", word, " " * (width - len(word) + 1), (figures, "bold")))
        output.show(fill(sentence(mark, game), output.console.width, initial_indent="   ", subsequent_indent="   "))
    # Luck adds up like a random walk, so a long game needs more of it to stand out.
    overall = _fortune(luck / (len(marks) * game.rules.boards) ** 0.5)
    output.show("", f"Skill {skill} of 100; luck {_bits(luck)} bits, which is {overall} for a game.")
    if review.missed:
        output.show(Text(_turning_point(turning_point(marks))), Text(_missed(review.missed, game)))
    if (score := review.bot_score) is not None:
        output.show(f"The bot {'lost' if score > game.rules.guesses else f'won in {score}'} that day.")


def sentence(mark: Grade, game: Game) -> str:
    """How good the choice was, and then what came of it."""
    return f"{_choice(mark, game)}; {_result(mark, game)}."


def _source(subject: Subject) -> str | None:
    return subject.stored.source if subject.stored else "import" if subject.imported else None


def _turning_point(mark: Grade) -> str:
    guess = f"guess {mark.turn}, {mark.guess.upper()}"
    if mark.guesses_lost >= COSTLY:
        return f"The turning point was {guess}: the bot would have played {mark.best.upper()}."
    return f"No choice lost this game. The turning point was {guess}, which had the worst luck."


def _missed(missed: Sequence[str | None], game: Game) -> str:
    words = [word.upper() for word in missed if word]
    told = f"The missed word{'s were' if words[1:] else ' was'} {', '.join(words)}."
    if all(missed):
        return told
    fix = "`autordle sync` fetches past answers" if game.rules.publishes_answers else "give the guesses and --answers"
    return f"{told} The rest are not known; {fix}." if words else f"What was missed is not known; {fix}."


def _heading(subject: Subject, player_name: str) -> str:
    outcome, game = subject.outcome, subject.outcome.game
    name = game.rules.title + (f" #{outcome.number}" if outcome.number is not None and subject.real else "")
    person = f"played by {on_one_line(player_name) or 'you'}"
    player = {"bot": "played by the bot", "person": person, None: "player unknown"}[outcome.player]
    whose = f"{player} ({source})" if (source := _source(subject)) else person if player_name else "your guesses"
    result = "won in" if game.won else "lost after" if game.over else "unfinished after"
    return f"{', '.join(map(str, filter(None, [name, outcome.day, whose])))}: {result} {len(game.history)}."


def _word(game: Game, mark: Grade, output: Output) -> Text:
    """The guess, shown with its colours if the game has only one board."""
    if game.rules.boards > 1:
        return Text(mark.guess.upper(), "bold")
    return boards(Game(game.rules, (game.history[mark.turn - 1],)), output.console.width, plain=output.plain)


def _choice(mark: Grade, game: Game) -> str:
    best, everyday = mark.best.upper(), mark.best_everyday
    if mark.guess == mark.best:
        return "The best guess"
    if mark.skill == 100:
        return f"As good as {best}"
    verdict = next(word for least, word in _VERDICTS.items() if mark.skill >= least)
    if mark.turn == game.rules.guesses and 0 < mark.chance < mark.best_chance:
        return f"{verdict}: its chance was {_percent(mark.chance)}, against {best}'s {_percent(mark.best_chance)}"
    if everyday == mark.guess:
        return f"{verdict}, though the rarer {best} was better"
    if not mark.possible and mark.skill < 60:
        verdict += ": it could not be " + ("the answer" if game.rules.boards == 1 else "an answer")
    better = best + (f" (or the everyday {everyday.upper()})" if everyday else "")
    return f"{verdict}, {'though' if mark.skill >= 60 else 'and'} {better} was better"


def _result(mark: Grade, game: Game) -> str:
    """What came of a guess, and how lucky that was.

    A game's last guess is judged by its chance to win, and any other by how much its colours told.
    """
    last = game.over and mark.turn == len(game.history)
    if last and game.won:
        odds = {0.95: "with no luck needed", 0.5: "as was likely", 0.1: "which was lucky", 0: "which was very lucky"}
        return f"it won, {next(words for least, words in odds.items() if mark.chance >= least)}"
    if last and not mark.solved and mark.chance:
        return f"it missed, {'which was unlucky' if mark.chance >= 0.5 else 'as was likely'}"
    left = "1 word" if mark.words_after == 1 else f"{mark.words_after:,} words"
    solved = f"solved {'a board' if mark.solved == 1 else f'{mark.solved} boards'}"
    if mark.solved and not mark.information:
        return f"it {solved}, with no luck needed"
    if not mark.information and mark.words_after == mark.words_before:
        return "it ruled out no likely word, so luck played no part"
    effect = f"{solved} and left {left}" if mark.solved else f"left {left}"
    return f"it {effect}, which was {_fortune(mark.luck)}" if abs(mark.luck) >= _AVERAGE_BITS else f"it {effect}"


def _fortune(bits: float) -> str:
    if abs(bits) < _AVERAGE_BITS:
        return "average luck"
    word = "unlucky" if bits < 0 else "lucky"
    return f"very {word}" if abs(bits) >= 2 else word


def _bits(luck: float) -> str:
    return f"{round(luck, 1) + 0.0:+.1f}"


def _percent(chance: float) -> str:
    return "under 1%" if chance < 0.01 else f"{chance:.0%}"
