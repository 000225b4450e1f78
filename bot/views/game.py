"""The game in the terminal: its rules, its boards, the solver's reasons and its end."""

from collections.abc import Sequence

from rich.text import Text

from autordle.bot.core.outcome import Outcome
from autordle.bot.core.text import counted
from autordle.bot.events import Chose
from autordle.bot.play.breakdown import sums
from autordle.bot.play.scene import thought_of
from autordle.bot.views.boards import one_board, possible_letters, whole_boards
from autordle.bot.views.cards import cards
from autordle.bot.views.hints import STEPS
from autordle.bot.views.layout import flowed, height_of, room
from autordle.bot.views.output import Output
from autordle.configs.rules import Rules
from autordle.solvers.history import in_view
from autordle.solvers.loop import Game

_LINES_OF_A_SUM = 3
_LINES_OF_A_CHOICE = 4 + _LINES_OF_A_SUM
"""The choice and its reason take two lines, the sum by letter one, and the cursor one."""
_LINES_OF_A_TURN = 5
"""The possible letters, the prompt and a short reply take these lines under a person's boards."""
_LINES_OF_AN_ENDING = 7


def show_instructions(output: Output, rules: Rules) -> None:
    output.show(_instructions(output, rules))


def _instructions(output: Output, rules: Rules) -> str:
    words = "the word" if rules.boards == 1 else f"{rules.boards} words"
    lines = [f"{rules.title}: find {words} in {rules.guesses} guesses. Type a word, hint N or quit.", STEPS]
    if output.plain:
        lines.append("Capitals are in place, letters with * belong elsewhere, the rest are absent.")
    return "\n".join(lines)


class PersonsScreen:
    """Shows a person's boards, and keeps them on the screen while hints and refusals are printed under them."""

    def __init__(self, output: Output, rules: Rules) -> None:
        self._output, self._game = output, Game(rules, ())
        self._free_lines = 0
        """The number of lines that can be printed before the top of the boards leaves the screen."""

    def show_turn(self, game: Game, reply_lines: int = 0) -> None:
        """Show the boards and the letters that are left, with room under them for a reply and the prompt."""
        output, width, self._game = self._output, self._output.console.width, game
        letters = [] if game.over else [Text(), possible_letters(game, plain=output.plain)]
        below = max(_LINES_OF_A_TURN, sum(height_of(line, width) for line in letters) + reply_lines + 1)
        if not game.history:
            parts = letters
        elif drawn := whole_boards(game, width, plain=output.plain, height=room(output, below)):
            parts = [Text(), drawn, *letters]
        else:
            tip = [] if game.over or reply_lines else [Text("Type a board's number to see its rows.", "dim")]
            height = room(output, _LINES_OF_AN_ENDING if game.over else len(tip) + reply_lines + 1)
            parts = [Text(), cards(game, width, plain=output.plain, height=height), *tip]
        output.show(*parts)
        self._free_lines = room(output, sum(height_of(part, width) for part in parts[1:]) + 1)

    def notify(self, message: str) -> None:
        self._make_room(height_of(message, self._output.console.width))
        self._output.notify(message)

    def fail(self, message: str) -> None:
        self._make_room(height_of(message, self._output.console.width))
        self._output.fail(message)

    def show_help(self) -> None:
        text = _instructions(self._output, self._game.rules)
        self._make_room(height_of(text, self._output.console.width))
        self._output.show(text)

    def show_board(self, board: int) -> None:
        """Show one board in full. If that pushes the others off the screen, say how to get them back."""
        output, width = self._output, self._output.console.width
        drawn = one_board(self._game, board, width, plain=output.plain, height=room(output, 2))
        output.show(drawn)
        self._free_lines -= height_of(drawn, width) + 1
        if self._free_lines < 0 and self._game.history:
            output.notify("Press Enter to see all the boards again.")

    def restore(self) -> None:
        """Answer an empty line: show the turn again if any of it has left the screen."""
        self._make_room(0)

    def _make_room(self, reply_lines: int) -> None:
        """Show the turn again if a reply of this height, and the next prompt, would push it off the screen."""
        self._free_lines -= reply_lines + 1
        if self._free_lines < 0 and self._game.history:
            self.show_turn(self._game, reply_lines)
            self._free_lines -= reply_lines


def show_solvers_turn(output: Output, game: Game, words_left: Sequence[int]) -> None:
    """Show the boards and, unless the game is over, the number of likely words on each open board."""
    width, counts = output.console.width, dict(zip(in_view(game.history, game.rules), words_left, strict=False))
    after = f"After {game.guesses[-1].upper()}: " if game.history else ""
    line = "" if game.over else f"{after}{_words_left_text(words_left)}."
    if game.history:
        height = room(output, height_of(line, width) + _LINES_OF_A_CHOICE)
        if not (drawn := whole_boards(game, width, plain=output.plain, height=height)):
            notes = [[f"{counts[board]:,} left"] if board in counts else [] for board in range(game.rules.boards)]
            drawn = cards(game, width, plain=output.plain, height=room(output, 1 + _LINES_OF_A_CHOICE), notes=notes)
            line = line and f"{after}{counted(sum(words_left), 'likely word')} left in all."
        output.show("", drawn)
    if line:
        output.show(line)


def show_choice(output: Output, choice: Chose) -> None:
    """Show the solver's next guess, its reason, and the sums behind it."""
    thought = thought_of(choice)
    output.show(Text.assemble((thought.choice, "bold"), f". {thought.why}"))
    # Each line may lose a few columns, since it is broken between words.
    longest = _LINES_OF_A_SUM * (output.console.width - 6) if output.console.is_terminal else None
    for line in sums(choice.guess, thought.detail, longest):
        output.show(Text(line, "cyan"))


def show_ending(output: Output, outcome: Outcome, answers: Sequence[str]) -> None:
    game = outcome.game
    output.data(outcome.as_json() | {"answers": answers})
    solved = f"Solved in {len(game.history)} of {game.rules.guesses}."
    output.show("", solved if game.won else answers_text(output, game, answers, "Out of guesses. "))


def answers_text(output: Output, game: Game, answers: Sequence[str], start: str = "") -> str:
    """Name the answers. If a line of the terminal is too short for them, name the missed ones with their boards."""
    text = f"{start}The {'answers were' if answers[1:] else 'answer was'} {' '.join(answers).upper()}."
    if not output.console.is_terminal or len(text) <= output.console.width:
        return text
    missed = [f"{at + 1} {word.upper()}," for at, word in enumerate(answers) if not game.solved_at[at]]
    parts = [Text(part) for part in [f"{start}Missed:", *missed]]
    return "\n".join(map(str, flowed(parts, output.console.width))).removesuffix(",") + "."


def _words_left_text(counts: Sequence[int]) -> str:
    if len(set(counts)) > 1:
        return f"{', '.join(map(str, counts))} likely words left on the open boards"
    where = " on each open board" if len(counts) > 1 else ""
    return f"{counts[0]:,} likely {'word' if counts[0] == 1 else 'words'} left{where}"
