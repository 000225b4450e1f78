"""The review of one game: whose game it is, and the figures and a sentence for each guess."""

from collections.abc import Sequence
from dataclasses import asdict
from textwrap import fill

from rich.text import Text

from autordle.bot.analysis.review import COSTLY, GameReview, ReviewedGame
from autordle.bot.core.text import on_one_line
from autordle.bot.views.boards import boards, show_boards
from autordle.bot.views.output import Output
from autordle.solvers.loop import Game
from autordle.solvers.review import Grade

_VERDICTS = {95: "Excellent", 80: "Good", 60: "Fair", 30: "Weak", 0: "Poor"}
"""Each verdict, keyed by the lowest skill that earns it."""
_AVERAGE_BITS = 0.5
"""Less luck than this, good or bad, is average."""
_FIGURES = "{:>5} {:>5} {:>13} {:>6} {:>9}  {}"


def _review_json(review: GameReview) -> dict[str, object]:
    reviewed, outcome, game = review.game, review.game.outcome, review.game.outcome.game
    return {
        "game": game.rules.game,
        "mode": game.rules.mode,
        "won": game.won,
        "skill": review.skill,
        "luck": review.luck,
        "finished": game.over,
        "date": outcome.day and outcome.day.isoformat(),
        "player": outcome.player,
        "id": reviewed.stored and reviewed.stored.id,
        "source": _source(reviewed),
        "guesses": [asdict(grade) | {"sentence": sentence(grade, game)} for grade in review.grades],
        "bot_score": review.bot_score,
        "turning_point": review.turning_point and review.turning_point.turn,
        "missed": review.missed,
    }


def show_review(output: Output, review: GameReview) -> None:
    output.data(_review_json(review))
    game, grades, skill, luck = review.game.outcome.game, review.grades, review.skill, review.luck
    output.show(_heading(review.game, review.player))
    if game.rules.boards > 1:
        show_boards(output, game, lines_below=0)
    words = [_draw_guess(game, grade, output) for grade in grades]
    width = max(map(len, words))
    titles = _FIGURES.format("Skill", "Luck", "Words before", "After", "Expected", "Best")
    output.show("", Text(f" # {'Guess':{width}} {titles}", "dim"))
    for grade, word in zip(grades, words, strict=True):
        counts = f"{grade.words_before:,}", f"{grade.words_after:,}", f"{grade.words_expected:,.1f}"
        best = " or ".join(name.upper() for name in (grade.best, grade.best_everyday) if name)
        figures = _FIGURES.format(grade.skill, _bits(grade.luck), *counts, best)
        output.show(Text.assemble(f"{grade.turn:2} ", word, " " * (width - len(word) + 1), (figures, "bold")))
        output.show(fill(sentence(grade, game), output.console.width, initial_indent="   ", subsequent_indent="   "))
    # Luck adds up like a random walk, so a long game needs more of it to stand out.
    overall = _luck_in_words(luck / (len(grades) * game.rules.boards) ** 0.5)
    output.show("", f"Skill {skill} of 100; luck {_bits(luck)} bits, which is {overall} for a game.")
    if turning_point := review.turning_point:
        output.show(Text(_turning_point_text(turning_point)), Text(_missed_text(review.missed, game)))
    if (score := review.bot_score) is not None:
        output.show(f"The bot {'lost' if score > game.rules.guesses else f'won in {score}'} that day.")


def sentence(grade: Grade, game: Game) -> str:
    """Return a sentence that says how good a guess was, and then what came of it."""
    return f"{_choice_text(grade, game)}; {_result_text(grade, game)}."


def _source(reviewed: ReviewedGame) -> str | None:
    return reviewed.stored.source if reviewed.stored else "import" if reviewed.imported else None


def _turning_point_text(grade: Grade) -> str:
    guess = f"guess {grade.turn}, {grade.guess.upper()}"
    if grade.guesses_lost >= COSTLY:
        return f"The turning point was {guess}: the bot would have played {grade.best.upper()}."
    return f"No choice lost this game. The turning point was {guess}, which had the worst luck."


def _missed_text(missed: Sequence[str | None], game: Game) -> str:
    words = [word.upper() for word in missed if word]
    told = f"The missed word{'s were' if words[1:] else ' was'} {', '.join(words)}."
    if all(missed):
        return told
    fix = "`autordle sync` fetches past answers" if game.rules.publishes_answers else "give the guesses and --answers"
    return f"{told} The rest are not known; {fix}." if words else f"What was missed is not known; {fix}."


def _heading(reviewed: ReviewedGame, player_name: str) -> str:
    outcome, game = reviewed.outcome, reviewed.outcome.game
    name = game.rules.title + (f" #{outcome.number}" if outcome.number is not None and reviewed.is_days_puzzle else "")
    person = f"played by {on_one_line(player_name) or 'you'}"
    player = {"bot": "played by the bot", "person": person, None: "player unknown"}[outcome.player]
    whose = f"{player} ({source})" if (source := _source(reviewed)) else person if player_name else "your guesses"
    result = "won in" if game.won else "lost after" if game.over else "unfinished after"
    return f"{', '.join(map(str, filter(None, [name, outcome.day, whose])))}: {result} {len(game.history)}."


def _draw_guess(game: Game, grade: Grade, output: Output) -> Text:
    """Draw a guess, with its colours if the game has only one board."""
    if game.rules.boards > 1:
        return Text(grade.guess.upper(), "bold")
    return boards(Game(game.rules, (game.history[grade.turn - 1],)), output.console.width, plain=output.plain)


def _choice_text(grade: Grade, game: Game) -> str:
    """Say how a guess compares with the best one, such as "Good, though CRANE was better"."""
    best, everyday = grade.best.upper(), grade.best_everyday
    if grade.guess == grade.best:
        return "The best guess"
    if grade.skill == 100:
        return f"As good as {best}"
    verdict = next(word for least, word in _VERDICTS.items() if grade.skill >= least)
    if grade.turn == game.rules.guesses and 0 < grade.chance < grade.best_chance:
        return f"{verdict}: its chance was {_percent(grade.chance)}, against {best}'s {_percent(grade.best_chance)}"
    if everyday == grade.guess:
        return f"{verdict}, though the rarer {best} was better"
    if not grade.possible and grade.skill < 60:
        verdict += ": it could not be " + ("the answer" if game.rules.boards == 1 else "an answer")
    better = best + (f" (or the everyday {everyday.upper()})" if everyday else "")
    return f"{verdict}, {'though' if grade.skill >= 60 else 'and'} {better} was better"


def _result_text(grade: Grade, game: Game) -> str:
    """Say what came of a guess, and how lucky that was.

    A game's last guess is judged by its chance to win, and any other by how much its colours told.
    """
    last = game.over and grade.turn == len(game.history)
    if last and game.won:
        odds = {0.95: "with no luck needed", 0.5: "as was likely", 0.1: "which was lucky", 0: "which was very lucky"}
        return f"it won, {next(words for least, words in odds.items() if grade.chance >= least)}"
    if last and not grade.solved and grade.chance:
        return f"it missed, {'which was unlucky' if grade.chance >= 0.5 else 'as was likely'}"
    left = "1 word" if grade.words_after == 1 else f"{grade.words_after:,} words"
    solved = f"solved {'a board' if grade.solved == 1 else f'{grade.solved} boards'}"
    if grade.solved and not grade.information:
        return f"it {solved}, with no luck needed"
    if not grade.information and grade.words_after == grade.words_before:
        return "it ruled out no likely word, so luck played no part"
    effect = f"{solved} and left {left}" if grade.solved else f"left {left}"
    return (
        f"it {effect}, which was {_luck_in_words(grade.luck)}" if abs(grade.luck) >= _AVERAGE_BITS else f"it {effect}"
    )


def _luck_in_words(bits: float) -> str:
    """Put an amount of luck into words, such as "very lucky"."""
    if abs(bits) < _AVERAGE_BITS:
        return "average luck"
    word = "unlucky" if bits < 0 else "lucky"
    return f"very {word}" if abs(bits) >= 2 else word


def _bits(luck: float) -> str:
    return f"{luck:+z.1f}"


def _percent(chance: float) -> str:
    return "under 1%" if chance < 0.01 else f"{chance:.0%}"
