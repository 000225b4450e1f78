"""The game in the terminal: its rules, its boards, the solver's reasons and its end."""

from collections.abc import Sequence

from rich.text import Text

from autordle.bot.core.outcome import Outcome
from autordle.bot.events import Chose
from autordle.bot.play.breakdown import sums
from autordle.bot.play.scene import thought_of
from autordle.bot.views.boards import possible_letters, show_boards
from autordle.bot.views.hints import STEPS
from autordle.bot.views.output import Output
from autordle.configs.rules import Rules
from autordle.solvers.loop import Game


def show_instructions(output: Output, rules: Rules) -> None:
    words = "the word" if rules.boards == 1 else f"{rules.boards} words"
    output.show(f"{rules.title}: find {words} in {rules.guesses} guesses. Type a word, hint N or quit.", STEPS)
    if output.plain:
        output.show("Capitals are in place, letters with * belong elsewhere, the rest are absent.")


def show_persons_turn(output: Output, game: Game) -> None:
    """Show the boards and, unless the game is over, the letters that are still possible."""
    show_boards(output, game, lines_below=5)
    if not game.over:
        output.show("", possible_letters(game, plain=output.plain))


def show_solvers_turn(output: Output, game: Game, words_left: Sequence[int]) -> None:
    """Show the boards and, unless the game is over, the number of likely words on each open board."""
    show_boards(output, game, lines_below=8)
    if not game.over:
        after = f"After {game.guesses[-1].upper()}: " if game.history else ""
        output.show(f"{after}{_words_left_text(words_left)}.")


def show_choice(output: Output, choice: Chose) -> None:
    """Show the solver's next guess, its reason, and the sums behind it."""
    thought = thought_of(choice)
    output.show(Text.assemble((thought.choice, "bold"), f". {thought.why}"))
    for line in sums(choice.guess, thought.detail):
        output.show(Text(line, "cyan"))


def show_ending(output: Output, outcome: Outcome, answers: Sequence[str]) -> None:
    game = outcome.game
    output.data(outcome.as_json() | {"answers": answers})
    solved = f"Solved in {len(game.history)} of {game.rules.guesses}."
    output.show("", solved if game.won else f"Out of guesses. {answers_text(answers)}")


def answers_text(answers: Sequence[str]) -> str:
    return f"The {'answers were' if answers[1:] else 'answer was'} {' '.join(answers).upper()}."


def _words_left_text(counts: Sequence[int]) -> str:
    if len(set(counts)) > 1:
        return f"{', '.join(map(str, counts))} likely words left on the open boards"
    where = " on each open board" if len(counts) > 1 else ""
    return f"{counts[0]:,} likely {'word' if counts[0] == 1 else 'words'} left{where}"
