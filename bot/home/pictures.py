"""Reading a game from screenshots, which may show another game than the one that was expected."""

from contextlib import suppress
from dataclasses import dataclass

from autordle.bot.core.options import SolverOptions
from autordle.bot.home.context import Context
from autordle.bot.inputs.picture_file import PictureFile
from autordle.bot.inputs.screenshot import PicturedGame, Screenshots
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

    try:
        return read(request.rules)
    except InputError:
        # Half an Octordle looks like a whole Quordle, so fewer boards name another game only if there is just one.
        for other in map(rules_for, context.config.sites):
            if other.game != request.rules.game and (other.boards > request.rules.boards or other.boards == 1):
                with suppress(InputError):
                    return read(other)
        raise
