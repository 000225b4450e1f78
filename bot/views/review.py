"""The review of one game: whose game it is, and the figures and a sentence for each guess."""

from collections.abc import Sequence
from textwrap import fill

from rich.text import Text

from autordle.bot.analysis.review import COSTLY, GameReview, ReviewedGame
from autordle.bot.core.text import counted, on_one_line, without_mentions
from autordle.bot.views.boards import boards, show_boards
from autordle.bot.views.days import day_json, puzzle_name
from autordle.bot.views.output import Output
from autordle.solvers.loop import Game
from autordle.solvers.review import Grade

_VERDICTS = {95: "Excellent", 80: "Good", 60: "Fair", 30: "Weak", 0: "Poor"}
"""Each verdict, keyed by the lowest skill that earns it."""
_LUCKY, _VERY_LUCKY = 20, 40
"""Luck is put into words when it is this far from 50, in either direction."""
_FIGURES = "{:>5} {:>5} {:>13} {:>6} {:>9}  {}"


def _review_json(review: GameReview) -> dict[str, object]:
    reviewed, outcome, game = review.game, review.game.outcome, review.game.outcome.game
    return {
        "game": game.rules.game,
        "mode": game.rules.mode,
        "won": game.won,
        "skill": review.skill,
        "luck": round(sum(grade.luck_in_bits for grade in review.grades), 2),
        "luck_percentile": review.luck,
        "finished": game.over,
        **day_json(reviewed.taken),
        "date": outcome.day and outcome.day.isoformat(),  # A stored practice game has the day on which it was played.
        "player": outcome.player,
        "id": reviewed.stored and reviewed.stored.id,
        "source": _source(reviewed),
        "guesses": [_grade_json(grade, game) for grade in review.grades],
        "bot_score": review.bot_score,
        "turning_point": review.turning_point and review.turning_point.turn,
        "missed": review.missed,
    }


def _grade_json(grade: Grade, game: Game) -> dict[str, object]:
    facts = vars(grade) | {"luck_percentile": grade.luck.percentile, "sentence": sentence(grade, game)}
    facts["luck"] = facts.pop("luck_in_bits")
    return facts


def share_text(review: GameReview) -> str:
    """Return a few lines for a chat. They hold no word of the game, no letter and no colour.

    The comma after the game's name keeps `import` from taking the first line for a result's title, and no line has a
    colon, which in a pasted chat would mark a new sender. "Skill" is the only word of five letters.
    """
    outcome, game, grades = review.game.outcome, review.game.outcome.game, review.grades
    puzzle = f"puzzle {outcome.number:,}" if outcome.number is not None else str(outcome.day)
    title = [game.rules.title, puzzle if review.game.is_days_puzzle else "practice", "hard mode" * outcome.hard]
    who = "The bot" if outcome.player == "bot" else without_mentions(review.player) or "I"
    turn = len(game.history)
    result = f"won on turn {turn}" if game.won else "lost" if game.over else f"got as far as turn {turn}"
    lines = [
        ", ".join(filter(None, title)),
        f"{who} {result}. {_bot_score_text(review)}".rstrip(),
        f"Skill {review.skill} of 100 (by turn {', '.join(str(one.skill) for one in grades)})",
        f"Luck {review.luck} of 100 (by turn {', '.join(str(one.luck.percentile) for one in grades)}; 50 is typical)",
    ]
    return "\n".join(lines)


def show_review(output: Output, review: GameReview) -> None:
    output.data(_review_json(review))
    output.share(share_text(review))
    game, grades = review.game.outcome.game, review.grades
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
        figures = _FIGURES.format(grade.skill, grade.luck.percentile, *counts, best)
        output.show(Text.assemble(f"{grade.turn:2} ", word, " " * (width - len(word) + 1), (figures, "bold")))
        output.show(fill(sentence(grade, game), output.console.width, initial_indent="   ", subsequent_indent="   "))
    output.show("", *closing_sentences(review))


def closing_sentences(review: GameReview) -> list[str]:
    """Return the sentences that sum a game up: its skill and luck, what lost it, and the bot's score."""
    luck = f"luck {review.luck} of 100, which is {_luck_in_words(review.luck) or 'about average'}"
    sentences = [f"Skill {review.skill} of 100; {luck}."]
    if turning_point := review.turning_point:
        sentences += [_turning_point_text(turning_point), _missed_text(review.missed, review.game)]
    return [*sentences, *filter(None, [_bot_score_text(review)])]


def _bot_score_text(review: GameReview) -> str:
    """Return a sentence with the bot's score on the same puzzle, or "" if that is not known."""
    if (score := review.bot_score) is None:
        return ""
    return f"The bot {'lost' if score > review.game.outcome.game.rules.guesses else f'won in {score}'} that day."


def sentence(grade: Grade, game: Game) -> str:
    """Return a sentence that says how good a guess was, and then what came of it."""
    return f"{_choice_text(grade, game)}; {_result_text(grade, game)}."


def _source(reviewed: ReviewedGame) -> str | None:
    return reviewed.stored.source if reviewed.stored else "import" if reviewed.imported else None


def _turning_point_text(grade: Grade) -> str:
    guess = f"guess {grade.turn}, {grade.guess.upper()}"
    if grade.guesses_lost >= COSTLY:
        return f"The turning point was {guess}: {grade.best.upper()} was better."
    return f"No choice lost this game. The turning point was {guess}, which had the worst luck."


def _missed_text(missed: Sequence[str | None], reviewed: ReviewedGame) -> str:
    words = [word.upper() for word in missed if word]
    told = f"The missed word{'s were' if words[1:] else ' was'} {', '.join(words)}."
    if all(missed):
        return told
    if reviewed.taken.is_assumed and reviewed.is_days_puzzle:
        fix = "name the day, such as `today`, to use its stored answers"
    elif reviewed.outcome.game.rules.publishes_answers and reviewed.is_days_puzzle:
        fix = "`autordle sync` fetches past answers"
    else:
        fix = "give `autordle review` the guesses and --answers"
    return f"{told} The rest are not known; {fix}." if words else f"What was missed is not known; {fix}."


def _heading(reviewed: ReviewedGame, player_name: str) -> str:
    outcome, game = reviewed.outcome, reviewed.outcome.game
    person = f"played by {on_one_line(player_name) or 'you'}"
    player = {"bot": "played by the bot", "person": person, None: "player unknown"}[outcome.player]
    whose = f"{player} ({source})" if (source := _source(reviewed)) else person if player_name else "your guesses"
    result = "won in" if game.won else "lost after" if game.over else "unfinished after"
    return f"{puzzle_name(game.rules, reviewed.taken)}, {whose}: {result} {len(game.history)}."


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
        is_safeguard = grade.words_before == 1 and not grade.chance
        return f"As good as {best}" + (", since it guarded against a rare answer" if is_safeguard else "")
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
    """Say what came of a guess, and how lucky that was."""
    last = game.over and grade.turn == len(game.history)
    left = f"left {counted(grade.words_after, 'word')}"
    solved = f"solved {'a board' if grade.solved == 1 else f'{grade.solved} boards'}"
    if last and game.won:
        effect, if_average = "won", ", with no luck needed" if grade.chance >= 0.95 else ", as was likely"
    elif last and not grade.solved and grade.chance:
        effect, if_average = "missed", ", as was likely"
    elif grade.solved and not grade.information:
        effect, if_average = solved, ", with no luck needed"
    elif not grade.information and grade.words_after == grade.words_before:
        effect, if_average = "ruled out no likely word", ", so luck played no part"
    else:
        effect, if_average = f"{solved} and {left}" if grade.solved else left, ""
    luck = _luck_in_words(grade.luck.percentile)
    return f"it {effect}, which was {luck}" if luck else f"it {effect}{if_average}"


def _luck_in_words(percentile: int) -> str | None:
    """Put a figure for luck into words, such as "very lucky". Return `None` if it is about average."""
    word, distance = "unlucky" if percentile < 50 else "lucky", abs(percentile - 50)
    return f"very {word}" if distance >= _VERY_LUCKY else word if distance >= _LUCKY else None


def _percent(chance: float) -> str:
    return "under 1%" if chance < 0.01 else f"{chance:.0%}"
