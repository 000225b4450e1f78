"""Makes a Typer command of a function, which takes each group of options as one frozen value."""

import functools
import inspect
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, get_args

from typer import Option, Typer
from typer.core import TyperCommand, TyperGroup

from autordle.bot.core.options import OptionGroup, flag_of


@dataclass(frozen=True)
class Part:
    """An annotation that limits which of a group's options a command takes. `only` and `without` make one."""

    takes: Callable[[str], bool]


def only(*names: str) -> Part:
    return Part(lambda name: name in names)


def without(*names: str) -> Part:
    return Part(lambda name: name not in names)


def name_of(command: Callable[..., None]) -> str:
    """Return a command's name. A function cannot be called `import`, so that one ends in an underscore."""
    return command.__name__.removesuffix("_")


def add(app: Typer, command: Callable[..., None], panel: str | None = None) -> None:
    """Register a function as a command. Each parameter that is an option group becomes that group's flags."""
    groups: dict[str, tuple[type[OptionGroup], list[str]]] = {}
    parameters: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        group, *notes = get_args(parameter.annotation) or [parameter.annotation]
        if inspect.isclass(group) and issubclass(group, OptionGroup):
            groups[name] = group, [option for option in group.flags() if all(part.takes(option) for part in notes)]
            parameters += [_parameter(group, option) for option in groups[name][1]]
        else:
            parameters.append(parameter.replace(kind=parameter.KEYWORD_ONLY))

    @functools.wraps(command)
    def call(**given: Any) -> None:
        values = {name: group(**{one: given.pop(one) for one in names}) for name, (group, names) in groups.items()}
        command(**values, **given)

    call.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    app.command(name_of(command), cls=Command, rich_help_panel=panel)(call)


def _parameter(group: type[OptionGroup], name: str) -> inspect.Parameter:
    """Return the parameter from which Typer makes the flag for one option of a group."""
    flag, default = group.flags()[name], getattr(group, name)
    spelling = f"{flag_of(name)}/{flag.opposite}" if flag.opposite else flag_of(name)
    panel = flag.panel or group.panel_title
    option = Option(spelling, metavar=flag.metavar, help=flag.help, min=flag.minimum, rich_help_panel=panel)
    kind: Any = flag.kind | None if default is None else flag.kind
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option])


def _untyped_flags(parameters: list[Any]) -> list[Any]:
    """Remove the `<bool>` that Typer's help prints after each flag, which reads as if the flag took a value."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


class Command(TyperCommand):
    """A command that tells the user when an option is given twice, since only the last one counts."""

    def get_params(self, ctx: Any) -> list[Any]:
        return _untyped_flags(super().get_params(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, _, given = self.make_parser(ctx).parse_args(list(args))
        rest = super().parse_args(ctx, args)
        for option, count in Counter(given).items():
            if count > 1 and not (option.multiple or ctx.resilient_parsing):
                from autordle.bot.views.output import Output

                value = values.get(option.name or "")
                last = f"the last, {value!r}," if isinstance(value, str) else "the last"
                flags = "/".join([*option.opts[:1], *option.secondary_opts])
                Output().notify(f"{flags} is given more than once, and only {last} counts.")
        return rest


class Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _untyped_flags(super().get_params(ctx))
