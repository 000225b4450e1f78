"""`openers`, `tree` and `letters`: explore the word list and the solver's choices."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from autordle.bot.cli import options
from autordle.bot.cli.commands import only, without
from autordle.bot.core.options import SolverOptions
from autordle.configs.errors import InputError

if TYPE_CHECKING:
    from autordle.solvers.search.tree import Node


def openers(
    game: options.GameArgument = "wordle",
    top: Annotated[int, Option(min=1, metavar="N", help="How many to list.")] = 20,
    mode: options.Mode = "daily",
    solver_options: Annotated[SolverOptions, without("opener", "past")] = SolverOptions(),
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Rank first guesses by a strategy's own measure.

    ```
    autordle openers --strategy expected-size --words classic --top 100
    autordle openers quordle --top 5
    ```
    """
    from autordle.bot.views.charts import table
    from autordle.bot.views.output import Output
    from autordle.configs.rules import rules_for
    from autordle.solvers.strategies.best import Best

    output = Output(as_json=as_json)
    with options.open_home(config, output) as home:
        solver = home.solver(rules_for(game, mode), solver_options)
    with output.busy("Ranking openers"):
        ranked = solver.strategy.rank(solver.position(()), top)
    entries = [(solver.lexicon.dictionary.words[word], score) for word, score in ranked]
    output.data([{"word": word, "score": round(score, 4)} for word, score in entries])
    heading, figures = solver.strategy.unit.capitalize(), [f"{score:.4f}" for _, score in entries]
    if isinstance(solver.strategy, Best) and solver.rules.boards > 1:
        # Rollouts take about 0.1 guesses more than the bot does, so only their differences mean anything.
        heading = "Points behind" if solver.objective == "score" else "Guesses behind"
        figures = [f"{score - entries[0][1]:.2f}" for _, score in entries]
    rows = [(place + 1, word.upper(), figures[place]) for place, (word, _) in enumerate(entries)]
    output.show(table(["#", "Word", heading], rows, left=2))


def tree(
    first: Annotated[str | None, Argument(metavar="OPENER", help="The first guess (default: that of `best`).")] = None,
    solver_options: Annotated[
        SolverOptions, only("opener", "words", "hard", "answer_list", "guess_list")
    ] = SolverOptions(),
    width: Annotated[
        int | None, Option(min=1, max=10**6, metavar="N", help="Try only N guesses a node: quicker, but no proof.")
    ] = None,
    depth: Annotated[int, Option(min=1, metavar="N", help="How many guesses deep to print.")] = 2,
    export: Annotated[
        Path | None,
        Option(
            "--export", "--output", "-o", metavar="FILE", help="Save it: .json, or .txt or .csv with one answer a line."
        ),
    ] = None,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Search, print and export Wordle's best decision tree for an opener.

    ```
    autordle tree salet --words classic
    autordle tree crane --hard --words classic --export crane.txt
    ```
    """
    import json
    from collections import Counter

    from autordle.bot.core.files import check_destination
    from autordle.bot.views.exports import write_text
    from autordle.bot.views.output import Output
    from autordle.configs.rules import rules_for
    from autordle.solvers.search.exact import ALL
    from autordle.solvers.search.tree import decision_tree

    check_destination(export, [".json", ".txt", ".csv"])
    if first == "wordle":  # The other commands take the game's name here, so it is not an opener.
        first = None
    if first and solver_options.opener:
        raise InputError("There are two openers", fix="give either the argument or --opener")
    output, given = Output(as_json=as_json), SolverOptions(strategy="best", opener=first).with_defaults(solver_options)
    with options.open_home(config, output) as home:
        solver = home.solver(rules_for("wordle"), given)
    with output.busy("Searching; a poor opener can take long without --width"):
        root = decision_tree(solver.position(()), solver.openers or solver.next_guess([]), width or ALL)
    paths = list(root.paths())
    lengths = Counter(len(guesses) for guesses, _ in paths)
    total, mean = sum(lengths.elements()), sum(len(guesses) * chance for guesses, chance in paths)
    lost = sum(count for length, count in lengths.items() if length > solver.rules.guesses)
    facts = {"opener": root.guess, "answers": len(paths), "total": total, "mean": round(mean, 4), "losses": lost}
    facts |= {"proven": width is None, "distribution": dict(sorted(lengths.items())), "tree": root.as_json()}
    output.data(facts)
    output.show("\n".join([root.guess.upper(), *_branches(root, depth - 1, "  ")]), "")
    proof = "proven best" if width is None else f"best of {width} guesses a node"
    output.show(
        f"{root.guess.upper()}: {total:,} guesses for {len(paths):,} answers, mean {mean:.4f}, {lost} lost ({proof})"
    )
    if export:
        lines = "\n".join(",".join(guesses) for guesses, _ in paths)
        write_text(export, (json.dumps(facts) if export.suffix.lower() == ".json" else lines) + "\n")


def _branches(node: "Node", depth: int, indent: str) -> Iterator[str]:
    """Yield an indented line for each branch of the tree, down to `depth` more guesses."""
    for colours, branch in node.branches.items() if depth else ():
        count = sum(1 for _ in branch.paths())
        yield f"{indent}{colours} {branch.guess.upper()}" + (f"  ({count} words)" if count > 1 else "")
        yield from _branches(branch, depth - 1, indent + "  ")


def letters(
    game: options.GameArgument = "wordle",
    mode: options.Mode = "daily",
    solver_options: Annotated[SolverOptions, only("words", "answer_list")] = SolverOptions(),
    plain: options.Plain = False,
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Draw each letter's chance in each position as a heat map.

    ```
    autordle letters --words classic
    ```
    """
    from string import ascii_lowercase

    from autordle.bot.views.charts import heat, table
    from autordle.bot.views.output import Output
    from autordle.configs.rules import rules_for
    from autordle.solvers.letters import letter_chances

    output = Output(as_json=as_json, plain=plain)
    with options.open_home(config, output) as home:
        start = home.solver(rules_for(game, mode), solver_options).position(())
    green, yellow = letter_chances(start.dictionary, start.boards[0])
    anywhere = green[0] + yellow[0, 0]
    output.data(dict(zip(ascii_lowercase, green.T.round(5).tolist(), strict=True)))
    rows = [
        [
            letter.upper(),
            *(heat(chance, green.max(), plain=output.plain) for chance in green[:, at]),
            f"{anywhere[at]:.1%}",
        ]
        for at, letter in enumerate(ascii_lowercase)
    ]
    output.show(table(["", "1st", "2nd", "3rd", "4th", "5th", "Anywhere"], rows, left=6))
