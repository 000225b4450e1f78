"""Reading a game from screenshots, which may show another game than the one that was expected."""

from dataclasses import dataclass

from autordle.bot.core.options import SolverOptions
from autordle.bot.home.context import Context
from autordle.bot.inputs.picture_file import PictureFile
from autordle.bot.inputs.screenshot import PicturedGame, Screenshots, TooManyBoardsError
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules, rules_for


@dataclass(frozen=True)
class PicturesRequest:
    rules: Rules
    files: tuple[PictureFile, ...]
    theme: str | None = None
    """The default is the config's."""


@dataclass(frozen=True)
class PicturesResult:
    rules: Rules
    """The game that the pictures show."""
    game: PicturedGame
    """It has a fault only if all its boards are there, so that the person can add what is cut off."""


def read_pictures(context: Context, request: PicturesRequest) -> PicturesResult:
    def read(rules: Rules) -> PicturesResult:
        solver = context.solver_maker(rules, SolverOptions())()
        game = Screenshots(request.files, solver, request.theme or context.config.theme).read()
        if game.fault and len(game.grids) != rules.boards:
            raise game.fault
        return PicturesResult(rules, game)

    # Half an Octordle looks like a whole Quordle, so fewer boards name another game only if there is just one.
    others = [one for one in map(rules_for, context.config.sites) if one.game != request.rules.game]
    faults = []
    for rules in [request.rules, *(one for one in others if one.boards == 1 or one.boards > request.rules.boards)]:
        try:
            return read(rules)
        except InputError as fault:
            faults.append(fault)
    raise next((one for one in faults if not isinstance(one, TooManyBoardsError)), faults[0])
