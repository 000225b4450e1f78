"""Parses share texts: the results, such as "Wordle 1,282 3/6" above a grid of squares, that people copy from a site."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import Enum, auto
from functools import cache

from autordle.bot.core.share import has_long_marks
from autordle.bot.core.text import without_invisible
from autordle.bot.inputs.colours import MISSED_MARK, SQUARES, TURN_MARKS, colours_of_squares, expand_emoji_names
from autordle.configs.rules import Rules, games
from autordle.solvers.colours import SOLVED
from autordle.wordlists import WORD_LENGTH

Grids = tuple[tuple[str, ...], ...]
"""The rows of each board, as strings of g, y and b."""
Turns = tuple[int | None, ...]
"""The turn on which each board was solved, or `None` for a board that was missed."""

UNFINISHED = "its grid stops before the game's end"
"""The `Share.fault` of a game that could still go on."""
CONTRADICTED = "its grid contradicts its score"

_UNUSUAL_SPACE = re.compile(r"[^\S\n ]")
_ANY_SQUARE = f"{SQUARES}{MISSED_MARK}🟪🟫"
_MARK = f"(?:\\d\u20e3|[{''.join(TURN_MARKS[9:])}{MISSED_MARK}])"
_TURN_OF_MARK = {mark: turn for turn, mark in enumerate(["0\u20e3", *TURN_MARKS])}
_PAIR_OF_MARKS = re.compile(f"({_MARK}) *({_MARK})")
_NUMBER = r"(?P<number>\d{1,3}(?:[,. '\u2019\u066c]\d{3})+|\d{1,12})(?![/\u20e3]|\d(?!\u20e3))"
# On special days Wordle puts an emoji before the score. Discord escapes the star.
_SCORE = re.compile(r"(?:\W|:\w+:){0,8}?(?P<turn>\d{1,2}|x) ?/ ?(?P<limit>\d)(?![\d/])(?P<stars>(?:\\?\*)*)", re.I)
_TOTAL = re.compile(r"\bscore: *(\d{1,4})\b", re.IGNORECASE)
_RUN_OF_SQUARES = re.compile(f"[{_ANY_SQUARE}](?: *[{_ANY_SQUARE}])*")
# This matches a line with a number and no squares or marks, such as another game's title, which ends a result.
_OTHER_HEADING = re.compile(f"\n(?=.*\\d)[^\n{_ANY_SQUARE}\u20e3{''.join(TURN_MARKS[9:])}]*$", re.MULTILINE)
_PADDING_ROW = "⬛" * WORD_LENGTH
_QUOTATION_MARK = re.compile('["“”„«»]')
_LAST_WORD = re.compile(r"([\w.'\u2019]*\w|[\U0001f1e6-\U0001f1ff])[ -]*$")
_OTHER_SITE = re.compile(r"^ *(?:https?://)?(?!\S*(?:nytimes|nyti\.ms|powerlanguage))\S*\w\.[a-z]{2,4}\b\S*$", re.M)
_STRAY_SCORE = re.compile(r"rdle[^\n/]{0,30}\b[1-6x]/6|^[^\w\n]{0,9}[1-6x]/6: ", re.IGNORECASE | re.MULTILINE)
_GRID_ROW = rf" *(?:[{SQUARES}] ?){{{WORD_LENGTH}}}[^\n]*"
_STRAY_GRID = re.compile(
    rf"(?:/\d\b[^\n{SQUARES}]{{0,100}}+\s*+|^{_GRID_ROW}\n){_GRID_ROW}(?:\n{_GRID_ROW})*", re.MULTILINE
)
# A line of a share text, other than its title, has squares and marks, or is one of the footers that sites add.
_FOOTER = re.compile(
    r"wordlebot|(?:skill|luck|score):? *\d+(?:/\d+)?|archive(?: \w+ \d\d?, \d{4})?|#\w+"
    r"|(?:https?://)?(?<![\w.-])(?:[\w-]+\.)+(?:com|org|net|uk)(?:/\S*)?",
    re.IGNORECASE,
)


class Aside(Enum):
    """Why a result is not simply its sender's own share text."""

    BEFORE_TALK = auto()
    """It is only a score, and talk follows on its line."""
    IN_TALK = auto()
    """It is only a score, in the middle of a line."""
    SUMMARY = auto()
    """It is in a bot's summary of the group's day, which states no puzzle number."""
    QUOTED = auto()
    """It is between quotation marks, as in a reaction that a phone sends as text: Loved “Wordle 1,282 3/6”."""
    OTHER_GAME = auto()
    """Another game has borrowed the title. The result is then read as that of a practice game."""


@dataclass(frozen=True)
class Share:
    """One game's result, as a share text states it."""

    rules: Rules
    number: int | None
    """The puzzle's number. It is None for a practice game, and wherever else the title has no number."""
    solved_at: Turns
    """The turn on which each board was solved, or None if it was missed. Empty if the text states no score."""
    hard: bool = False
    grids: Grids = ()
    """Each board's rows, as g, y and b. Empty if the text has no grid."""
    fault: str | None = None
    """Why the result cannot be right, or None if it can. This never quotes the text."""
    aside: Aside | None = field(default=None, compare=False)
    """Why the result may not be its sender's own share text, or `None` if it plainly is."""
    lead: str = field(default="", compare=False)
    """The text before the title, on its line."""

    @property
    def day(self) -> date | None:
        return None if self.number is None else self.rules.day_of(self.number)


def parse_shares(text: str) -> list[Share]:
    """Return every result in `text`, in order. A title with neither a score nor a grid is only conversation."""
    return scan(text)[0]


def scan(text: str, sent: str = "", *, may_quote: bool = False) -> tuple[list[Share], int]:
    """Return the results in `text`, and the number of other things in it that look like one, such as a clone's grid.

    `sent` is the date on which the text was posted, in any spelling, if that is known. Only a message in a chat
    `may_quote`, since a spreadsheet also puts quotation marks around a share that is copied from a cell.
    """
    if not may_hold_result(text):
        return [], 0
    text = _normalise(text)
    titles = list(_title_pattern().finditer(text))
    first, *ends = [*(title.start() for title in titles), len(text)]
    shares, strays = [], len(_STRAY_GRID.findall(text[:first]))
    marks = [mark.start() for mark in _QUOTATION_MARK.finditer(text)] if may_quote else []
    for title, end in zip(titles, ends, strict=True):
        rest, marks_before = text[title.end() : end], bisect(marks, title.start())
        if share := _parse_share(title, rest, sent):
            is_quoted = marks_before % 2 and marks_before < len(marks)
            shares.append(replace(share, aside=Aside.QUOTED) if is_quoted else share)
            # With no grid and no second score, any grid that follows is this share's own, after some talk.
            if share.grids or share.rules.boards > 1 or rest.count("/") > 1:
                strays += sum(len(_STRAY_GRID.findall(part)) for part in _OTHER_HEADING.split(rest)[1:])
        else:  # A title with a line to itself has lost its marks, as when a file is saved without its emoji.
            strays += len(_STRAY_GRID.findall(rest)) or (" " in title["heading"] and rest.lstrip(" ")[:1] == "\n")
    return shares, strays or (0 if shares else len(_STRAY_SCORE.findall(text)))


def may_hold_result(text: str) -> bool:
    """Return whether `text` has a game's name, a square or a score. This quick test rules out nearly all talk."""
    return _prefilter().search(text.lower()) is not None


def holds_only_shares(text: str) -> bool:
    """Return whether `text` has nothing but share texts and their footers, and so nothing that may be a name."""
    title_and_score = rf"(?:{_title_pattern().pattern})(?:{_SCORE.pattern})?"
    rest = _FOOTER.sub("", re.sub(title_and_score, "", _normalise(text), flags=re.IGNORECASE))
    return not re.search(r"[^\W_]", re.sub(_MARK, "", rest))


def game_in_title(line: str) -> Rules | None:
    """Return the rules of the game whose share text may begin on this line, or `None` if the line has no title.

    A game's one-word name with nothing after it does not count as a title.
    """
    title = _title_pattern().search(plain := _normalise(line).strip())
    is_bare_name = title and title.end() == len(plain) and " " not in title[0]
    return _rules_of_title(title) if title and not is_bare_name else None


def starts_with_title(line: str) -> bool:
    """Return whether the line holds a share text's title with no letter before it."""
    title = _title_pattern().search(plain := _normalise(line))
    return bool(title and not any(map(str.isalpha, plain[: title.start()])))


def squares_in(line: str) -> str:
    """Return the tile squares in the line, without any other characters."""
    return "".join(square for square in expand_emoji_names(line) if square in SQUARES)


def count_turn_marks(line: str) -> int:
    """Return how many boards the line gives a turn mark for. The marks, such as keycap digits, count only in pairs."""
    return 2 * len(_PAIR_OF_MARKS.findall(_normalise(line)))


def untitled_grids(text: str, rules: Rules) -> Grids:
    """Return the grids of a share text that was pasted without its title."""
    text = _normalise(text)
    return _parse_grids(text, rules, _parse_turn_marks(text, rules) if count_turn_marks(text) == rules.boards else ())


def grids_are_complete(grids: Sequence[Sequence[str]], rules: Rules, turns: int) -> bool:
    """Return whether every visible board has a grid, and each grid runs until it is solved or reaches turn `turns`.

    At least one grid must reach that turn. In Sequence, the boards after an unsolved one are hidden and need no grid.
    """
    shown = [grid for grid in grids if grid]
    if not shown or max(map(len, shown)) < turns or any(len(grid) < turns and grid[-1] != SOLVED for grid in shown):
        return False
    return len(shown) >= rules.boards or (rules.sequence and (shown[-1][-1] != SOLVED or turns == rules.guesses))


def _normalise(text: str) -> str:
    """Replace emoji names with emoji, remove invisible characters, and make all spaces and line endings plain."""
    return _UNUSUAL_SPACE.sub(" ", without_invisible(expand_emoji_names("\n".join(text.splitlines()))))


@cache
def _rules_by_heading() -> dict[str, Rules]:
    """Map each share text's heading, in lower case, to its rules. Any mode can also be played for practice."""
    modes = [rules for modes in games().values() for rules in modes.values()]
    headings = {f"practice {rules.title.lower()}": rules for rules in modes if rules.daily}
    for rules in modes:
        headings[(rules.heading or rules.title).lower() if rules.daily else f"practice {rules.game}"] = rules
    return headings


@cache
def _prefilter() -> re.Pattern[str]:
    last_words = {re.escape(heading.split()[-1]) for heading in _rules_by_heading()}
    return re.compile("|".join([*last_words, *SQUARES, "_square:", "/6: "]))


@cache
def _title_pattern() -> re.Pattern[str]:
    """Return the pattern of a title: a heading followed by a puzzle number, a score, a turn mark or the text's end."""
    headings = "|".join(heading.replace(" ", " +") for heading in sorted(_rules_by_heading(), key=len, reverse=True))
    unnumbered = rf"(?= +(?:\d\d?|x)/\d|\s*{_MARK}|\s*\Z)"
    return re.compile(rf"(?<![^\W_])(?P<heading>{headings})(?: +#? ?{_NUMBER}|{unnumbered})", re.IGNORECASE)


def _rules_of_title(title: re.Match[str]) -> Rules | None:
    return _rules_by_heading().get(" ".join(title["heading"].lower().split()))


def _parse_share(title: re.Match[str], rest: str, sent: str) -> Share | None:
    """Return the result made of a title and the text after it, or `None` if they are not a result.

    A result that cannot be right is still returned, with the reason in its `fault`.
    """
    if not (rules := _rules_of_title(title)):
        return None
    practice = title["heading"].lower().startswith("practice")
    number = int(re.sub(r"\D", "", title["number"])) if title["number"] and not practice else None
    if number is not None and not rules.epoch:
        return None  # It comes from a site of which neither the numbering nor the form of the text is known.
    solved_at: Turns = ()
    hard = False
    if rules.boards == 1 and (score := _SCORE.match(rest)):
        if int(score["limit"]) != rules.guesses:
            return None
        solved_at, rest = (int(score["turn"]) if score["turn"].isdigit() else None,), rest[score.end() :]
        # A star after the score means hard mode, unless it pairs with a star before the title to make the title bold.
        before = title.string[max(title.start() - 3, 0) : title.start()]
        hard = score["stars"].count("*") > len(before) - len(before.rstrip("*"))
    body = _OTHER_HEADING.split(rest, maxsplit=1)[0]
    if rules.boards > 1:
        solved_at = _parse_turn_marks(body, rules)
    stated = solved_at if len(solved_at) == rules.boards else ()
    grids = _parse_grids(body, rules, stated) if rules.share_grids else ()
    if not (grids or (solved_at and (number is not None or practice or rules.boards > 1))):
        return None
    fault = number_fault(rules, number) or _score_fault(rules, solved_at, rest) or _grid_fault(rules, stated, grids)
    lead = title.string[max(0, title.start() - 200) : title.start()].rpartition("\n")[2]
    if _is_another_game(title, rules, lead, body, sent):
        return Share(rules, None, stated, hard, grids, fault, Aside.OTHER_GAME, lead)
    aside = None
    if rules.boards == 1 and not grids:
        is_in_talk, is_before_talk = (any(map(str.isalpha, talk)) for talk in (lead, rest.partition("\n")[0]))
        aside = Aside.IN_TALK if is_in_talk else Aside.BEFORE_TALK if is_before_talk else None
    return Share(rules, number, stated, hard, grids, fault, aside, lead)


def _is_another_game(title: re.Match[str], rules: Rules, lead: str, body: str, sent: str) -> bool:
    """Return whether a title of one word is a clone's, going by a name before it or by another site's link after it.

    Either may be talk, as in "Phew Wordle 1,282 3/6". So the title still passes if its number is spelt as the site
    spells it, and is that of the last few days before it was `sent`, where that is known.
    """
    word = found[1] if (found := _LAST_WORD.search(lead[-40:])) else ""
    is_a_name = word and (word[0].isupper() or "." in word or not word[0].isalnum())
    if not title["number"] or " " in title["heading"] or not (is_a_name or _OTHER_SITE.search(body[:300])):
        return False
    from autordle.bot.inputs.dates import possible_dates  # It is slow to import, and `assist` seldom gets here.

    number, is_grouped = int(re.sub(r"\D", "", title["number"])), not title["number"].isdigit()
    if not (days := possible_dates(sent).values()):
        return not is_grouped
    return not ((is_grouped or number < 1000) and any(-1 <= (rules.number_on(day) or 0) - number <= 7 for day in days))


def _parse_turn_marks(text: str, rules: Rules) -> Turns:
    """Return the turn on which each board was solved, according to the emoji marks in the text."""
    pairs = [(_TURN_OF_MARK.get(one), _TURN_OF_MARK.get(other)) for one, other in _PAIR_OF_MARKS.findall(text)]
    if has_long_marks(rules):
        turns = [None if tens is None or units is None else 10 * tens + units for tens, units in pairs]
    else:
        turns = [turn for pair in pairs for turn in pair]
    return tuple(turns[: rules.boards])


def _parse_grids(text: str, rules: Rules, solved_at: Turns) -> Grids:
    """Return each board's rows of colours. The grid of a game with four boards shows two pairs, one above the other."""
    rows, breaks = _square_rows(text, rules)
    if not rows:
        return ()
    if rules.boards == 1:
        return (tuple(map(colours_of_squares, rows)),)
    pairs = [rows]
    if rules.boards > 2:
        height = breaks[0] if len(breaks) == 1 else _height_of_first_pair(rows, rules, solved_at)
        pairs = [rows[:height], rows[height:]]
    return tuple(
        _board_colours([row[start : start + WORD_LENGTH] for row in pair], rules)
        for pair in pairs
        for start in (0, WORD_LENGTH)
    )


def _square_rows(text: str, rules: Rules) -> tuple[list[str], list[int]]:
    """Return the grid's rows of squares, and for each empty line among them the number of rows before it."""
    width = WORD_LENGTH * min(rules.boards, 2)
    rows: list[str] = []
    breaks, end = [], 0
    for run in _RUN_OF_SQUARES.finditer(text):
        squares, gap = run[0].replace(" ", ""), text[end : run.start()].replace(" ", "")
        if len(squares) % width:  # The sender may have added a square or two after a row.
            squares = "".join(piece for piece in run[0].split() if len(piece) == WORD_LENGTH)
        if not squares or len(squares) % width or squares.strip(SQUARES):
            continue
        if rows and gap != "\n":
            if rules.boards == 1 and (len(rows) >= rules.guesses or colours_of_squares(rows[-1]) == SOLVED):
                break
            if "\n\n" in gap:
                breaks.append(len(rows))
        rows += (squares[start : start + width] for start in range(0, len(squares), width))
        end = run.end()
    return rows, breaks


def _height_of_first_pair(rows: list[str], rules: Rules, solved_at: Turns) -> int:
    """Infer how many rows the first pair of boards has, for when a chat program has dropped the empty line after it."""
    if not solved_at:
        sides = ([colours_of_squares(row[at : at + WORD_LENGTH]) for row in rows] for at in (0, WORD_LENGTH))
        solved_at = tuple(side.index(SOLVED) + 1 if SOLVED in side else None for side in sides)
    first, second = ([turn for turn in pair if turn] for pair in (solved_at[:2], solved_at[2:]))
    if len(first) == 2:
        return max(first)
    if rules.sequence:
        return rules.guesses
    return len(rows) - max(second) if len(second) == 2 else (len(rows) + 1) // 2


def _board_colours(rows: list[str], rules: Rules) -> tuple[str, ...]:
    """Convert one board's squares to colours, dropping the rows that are only padding.

    In a game with several boards an absent letter is white, and a black row pads a board that shows nothing on that
    turn.
    """
    grid: list[str] = []
    for row in rows:
        if not (row == _PADDING_ROW and (SOLVED in grid or rules.sequence)):
            grid.append(colours_of_squares(row))
    return tuple(grid)


def number_fault(rules: Rules, number: int | None) -> str | None:
    """Return why the puzzle's number cannot be right, or `None` if it can."""
    # Allow tomorrow's puzzle, since it is already out in some time zones.
    latest = rules.number_on(date.today() + timedelta(days=1))
    return "its number is in the future" if number and latest is not None and number > latest else None


def _score_fault(rules: Rules, solved_at: Turns, text: str) -> str | None:
    """Return why the stated score cannot be right, or `None` if it can."""
    if 0 < len(solved_at) < rules.boards:
        return f"it has a score for only {len(solved_at)} of {rules.boards} boards"
    if any(turn is not None and not 1 <= turn <= rules.guesses for turn in solved_at):
        return f"its score is not within the game's {rules.guesses} guesses"
    total = None if rules.share_grids or rules.prefilled else _TOTAL.search(text)
    if total and int(total[1]) != sum(turn or rules.guesses + 1 for turn in solved_at):
        return "its boards do not add up to its score"
    return None


def _grid_fault(rules: Rules, solved_at: Turns, grids: Grids) -> str | None:
    """Return why the grids are not those of a finished game with the stated score, or `None` if they are."""
    if not grids:
        return None
    turns = max(map(len, grids))
    if turns > rules.guesses:
        return f"its grid has more than the game's {rules.guesses} rows"
    for grid, turn in zip(grids, solved_at, strict=False):
        # In Sequence an answer may not have counted while its board was hidden.
        green = [number for number, row in enumerate(grid, 1) if row == SOLVED]
        counted = [number for number in green if number == len(grid) or not rules.sequence]
        if counted != ([turn] if turn else []) or (turn and turn != len(grid)):
            return CONTRADICTED
    if not grids_are_complete(grids, rules, turns):
        return CONTRADICTED if solved_at else "its grid is not whole"
    return UNFINISHED if turns < rules.guesses and any(grid[-1:] != (SOLVED,) for grid in grids) else None
