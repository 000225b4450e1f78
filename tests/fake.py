"""A game site in memory, on a clock of its own, that misbehaves as the practice pages can."""

import heapq
import itertools
import math
import random
from dataclasses import dataclass
from datetime import date
from functools import cache

from autordle.bot.core.errors import TabCrashedError
from autordle.bot.page.clock import SteadyClock
from autordle.bot.page.driver import BACKSPACE, ENTER, Driver
from autordle.bot.page.look import Dismissal, Geometry, Look, PageSummary
from autordle.solvers import colours
from autordle.solvers.history import hard_mode_fault
from autordle.solvers.referee import deal

ESCAPE = "\x1b"
feedback = cache(colours.feedback)
HANG_SECONDS = 2000
LIGHT = {"g": (63, 155, 92), "y": (211, 167, 33), "b": (123, 126, 132), "t": (255, 255, 255)}
PALETTES = {
    "light": LIGHT,
    "dark": {"g": (78, 138, 80), "y": (176, 154, 56), "b": (56, 59, 66), "t": (21, 23, 27)},
    "contrast": LIGHT | {"g": (240, 118, 47), "y": (121, 184, 245)},
    "pastel": LIGHT | {"g": (169, 220, 180), "y": (243, 227, 160), "b": (201, 204, 210)},
    "neon": {"g": (40, 206, 105), "y": (255, 176, 0), "b": (75, 85, 99), "t": (42, 22, 80)},
    "exotic": LIGHT | {"g": (138, 63, 252), "y": (238, 83, 150)},
}
# One choice from each line; an empty name leaves that side of the page alone.
AXES = [
    ["", "renamed", "states"],
    ["", "dark", "contrast", "pastel", "neon"],
    ["", "", "slow", "janky", "popping"],
    ["", "", "dropped", "lagging", "screen"],
    ["", "newsletter", "promotion", "survey", "thief"],
    ["", "reload", "crash", "endless"],
    ["", "refusal", "person"],
]


@cache
def _row(word, colours, shown):
    tiles = tuple((letter, colour if on else "t") for letter, colour, on in zip(word, colours, shown, strict=False))
    return tiles + ((" ", " "),) * (5 - len(tiles))


@cache
def _cells(row, labelled, palette):
    return [(letter, state.strip() * labelled, PALETTES[palette][state.strip() or "t"]) for letter, state in row]


@dataclass
class Dialog:
    name: str
    known: bool = False
    """A rule of the site's description names it."""
    escape: bool = False
    way_out_at: float = 0.0
    """When its control appears."""
    counts: bool = False
    """It shows the seconds until then."""


class FakePage:
    """Args:
    stated: the numbers that it states on each load; the last goes on. Quordle states it only when the game is over.
    reasons: whether a refusal comes with a message.
    """

    def __init__(self, rules, answers=None, faults=(), seed=0, *, stated=None, refuse=(), hard=False, reasons=None):
        self.rules, self.faults, self.rng = rules, set(faults), random.Random(seed)
        self.answers = list(answers or deal(rules, self.rng).answers)
        self.stated = list(stated or [rules.number_on(date.today())])
        self.refuse, self.hard = set(refuse), hard
        self.reasons = rules.boards == 1 if reasons is None else reasons
        self.palette = next((name for name in self.faults if name in PALETTES), "light")
        self.guesses, self.draft, self.events, self.notes = [], "", [], []
        self.panels = []
        self.time, self.loads, self.load_timed_out, self.actions = 0.0, 0, False, 0
        self.wall, self.dialogs, self.stray, self.crashed = None, [], False, False
        self.on_load, self.language, self.address = lambda: None, None, ""
        self.slowness = 1
        """How many times longer than usual each of the driver's calls takes."""
        self._timers, self._order = [], itertools.count()
        self._strike_at = {name: (self.rng.randrange(3), self.rng.randint(1, 5)) for name in sorted(self.faults)}
        self._shown_at, self._deaf_until, self._popped_at, self._keys_land = {}, 0.0, -9.0, 0.0
        self._toast, self._appears, self._overlays = ("", 0.0), 0.0, {}

    # The game

    @property
    def over(self):
        return None not in self._solved_rows() or len(self.guesses) >= self.rules.guesses

    def _solved_rows(self):
        """With "early ignored", a Sequence board misses an answer that was guessed before it opened."""
        rows, start = [], 0
        for answer in self.answers:
            rows.append(self.guesses.index(answer, start) if answer in self.guesses[start:] else None)
            if "early ignored" in self.faults:
                start = len(self.guesses) if rows[-1] is None else rows[-1] + 1
        return rows

    def _is_drawn(self, board):
        """With "boards one", Sequence draws only the open board until the game is over."""
        return "boards one" not in self.faults or self.over or board == self._solved_rows().index(None)

    def later(self, seconds, act):
        heapq.heappush(self._timers, (self.time + seconds, next(self._order), act))

    def key(self, key):
        if key == ESCAPE and self.dialogs and self.dialogs[-1].escape:
            self.dialogs.pop()
        if key == ESCAPE or not self._takes_keys or ("dropped" in self.faults and self.rng.random() < 0.15):
            return
        if key == ENTER:
            self._enter()
        elif key == BACKSPACE:
            self.draft = self.draft[:-1]
        elif len(self.draft) < 5:
            self.draft, self._popped_at = self.draft + key, self.time
            self._strike()

    @property
    def _takes_keys(self):
        return not (self.dialogs or self.wall or self.over) and self.time >= max(self._deaf_until, self._appears)

    def _enter(self):
        word = self.draft
        clues = tuple((guess, feedback(guess, self.answers[0])) for guess in self.guesses)
        if self._popping:
            self.events.append("hasty")
        reason = "Not enough letters" if len(word) < 5 else "Not in word list" if word in self.refuse else None
        if reason := reason or (self.hard and hard_mode_fault(word, clues)):
            self.events.append(f"refused {word}")
            self._toast = (reason if self.reasons else "", self.time + 1.35)
            self.draft = "" if self.rules.game == "quordle" else word
            return
        self.guesses.append(word)
        self.draft, row = "", len(self.guesses) - 1
        self.events.append(f"guess {row + 1} {word} {','.join(feedback(word, answer) for answer in self.answers)}")
        stagger = 1.2 if "slow" in self.faults else 0.3 if self.rules.boards == 1 else 0
        delays = [self.rng.uniform(0, 3) if "janky" in self.faults else stagger * (place + 1) for place in range(5)]
        self._shown_at[row] = [self.time + delay for delay in delays]
        self._deaf_until = self.time + max(delays) + 0.3 * bool(stagger)
        if row == 1 and self._once("stuck"):
            self._shown_at[row][0] = float("inf")
        if row == self._strike_at.get("person", [None])[0] and self._once("person"):
            self.later(self._deaf_until - self.time + self.rng.uniform(0, 0.3), self._person_plays)

    def _person_plays(self):
        if self._takes_keys:
            self.draft = next(word for word in ("fuzzy", "vivid", "jumbo") if word not in self.guesses)
            self._popped_at = -9.0
            self.events.append(f"person {self.draft}")
            self._enter()

    def _once(self, fault):
        due = fault in self._strike_at
        self._strike_at.pop(fault, None)
        return due

    def _strike(self):
        """Each of these faults comes once, in the middle of an early word."""
        acts = {
            "newsletter": lambda: self.dialogs.append(Dialog("newsletter")),
            "promotion": lambda: self.dialogs.append(Dialog("promotion", way_out_at=self.time + 4)),
            "survey": lambda: self.dialogs.append(Dialog("survey", escape=True, way_out_at=float("inf"))),
            "stubborn": lambda: self.dialogs.append(Dialog("stubborn", way_out_at=float("inf"))),
            "thief": lambda: setattr(self, "stray", True),
            "reload": lambda: self.later(self.rng.uniform(0, 0.15), self._load),
            "crash": lambda: setattr(self, "crashed", True),
            "refusal": lambda: self.draft in self.answers or self.refuse.add(self.draft),
        }
        for name, (turn, length) in list(self._strike_at.items()):
            due = len(self.guesses) >= turn and len(self.draft) >= (5 if name == "refusal" else length)
            if name in acts and due and self._once(name):
                acts[name]()

    def _load(self):
        self.loads += 1
        self.crashed, self.dialogs, self._appears = False, [], self.time + self.rng.uniform(0.1, 0.5)
        self._shown_at, self._deaf_until, self._toast = {}, 0.0, ("", 0.0)
        self.on_load()
        if self.rules.boards == 1:
            self.draft, self._appears = "", float("inf")
            self.dialogs = [Dialog("advertisement", True, way_out_at=self.time + 5)] * (self.loads == 1)
            self.dialogs.append(Dialog("welcome", True))

    def _leave(self):
        dialog = self.dialogs.pop()
        self.events.append(f"left {dialog.name}")
        if not self.dialogs and self._appears == float("inf"):
            self._appears = self.time
            for row in range(len(self.guesses)):  # A resumed Wordle turns its old rows again.
                self._shown_at[row] = [self.time + 0.2 * (row + 1) + 0.1 * place + 0.3 for place in range(5)]
                self._deaf_until = self._shown_at[row][-1] + 0.3
            if self.loads == 1:
                self.later(0.24, lambda: self.dialogs.append(Dialog("dialogs", True, escape=True)))

    @property
    def _popping(self):
        return "popping" in self.faults and self.time < self._popped_at + 0.6

    def _tiles(self, board):
        """The rows as pairs of a letter and g, y, b or t, as far as the first empty one."""
        answer, rows, solved = self.answers[board], [], self._solved_rows()
        locked = self.rules.sequence and None in solved[:board]
        for row, guess in enumerate([] if locked else self.guesses):
            shown = tuple(at <= self.time for at in self._shown_at.get(row, [0] * 5))
            rows.append(_row(guess, feedback(guess, answer), shown))
            if row == solved[board]:
                break
        else:
            rows.append(_row("" if locked else self.draft, "ttttt", (True,) * 5))
        return (*rows, _row("", "", ()))[: self.rules.guesses]

    # The driver

    @property
    def driver(self):
        return Driver(SteadyClock(self), *[self] * 5)

    def now(self):
        return self.time

    def sleep(self, seconds):
        end = self.time + seconds
        assert end < HANG_SECONDS * self.slowness, "the bot hangs"
        while self._timers and self._timers[0][0] <= end:
            self.time, _, act = heapq.heappop(self._timers)
            act()
        if self.stray:  # Behind another tab, animations stand still.
            self._shown_at = {
                row: [at + seconds * (at > self.time) for at in ats] for row, ats in self._shown_at.items()
            }
            self._deaf_until += seconds * (self._deaf_until > self.time)
        self.time = end

    def note(self, text):
        self.notes.append(text)

    def _call(self, *, acts=False):
        self.actions += acts
        self.sleep(self.rng.uniform(0.01, 0.12) * self.slowness)
        if self.crashed:
            raise TabCrashedError("The tab crashed or froze; run this again.")

    def _around(self, overlays, *, found):
        self._overlays = overlays
        top = self.dialogs[-1] if self.dialogs else None
        known = [top.name] if top and top.known and "renamed" not in self.faults else []
        offered = known if top and top.way_out_at <= self.time else []
        message = self._toast[0] if self.time < self._toast[1] and found else ""
        where = {"address": self.address, "loaded_at": self.loads}
        return {"seen": known, "offered": offered, "covered": bool(top and found), "message": message, **where}

    @property
    def _drawn(self):
        return self.time >= self._appears and not self.wall

    def look(self, site, layouts, boards):
        self._call()
        if not self._drawn or "renamed" in self.faults:
            return Look.model_construct(**self._around(site.overlays, found=False))
        rows = [["".join(map("".join, row)) for row in self._tiles(board)] for board in range(boards)]
        rows = [tiles if self._is_drawn(board) else [] for board, tiles in enumerate(rows)]
        coloured = any(set(row[1::2]) & set("gy") for board in rows for row in board)
        if "states" in self.faults:
            rows = [
                ["".join(letter + "p" if letter != " " else "  " for letter in row[::2]) for row in b] for b in rows
            ]
        return Look.model_construct(
            layout="current",
            boards=rows,
            miscoloured="states" in self.faults and coloured,
            busy=self.rules.boards == 1 and self.time < self._deaf_until,
            moving=self._popping,
            finished=self.over and self.rules.boards > 1 and self.time >= self._deaf_until,
            **self._around(site.overlays, found=True),
        )

    def look_by_eye(self, site, boards, rows, geometry, box):
        self._call()
        if not self._drawn:
            return Look.model_construct(**self._around(site.overlays, found=False))
        labelled = not self.faults & {"renamed", "states"}
        drawn = [self._tiles(board) for board in range(self.rules.boards) if self._is_drawn(board)]
        grids = [[_cells(row, labelled, self.palette) for row in rows] for rows in drawn]
        grids = [rows + [[]] * (self.rules.guesses - len(rows)) for rows in grids]
        turning = any(abs(at - self.time) < 0.3 < at - self._appears for ats in self._shown_at.values() for at in ats)
        return Look.model_construct(
            grids=grids, moving=turning or self._popping, **self._around(site.overlays, found=True)
        )

    def find_letters(self, letters):
        self._call()
        return (
            Geometry(boards=sum(map(self._is_drawn, range(self.rules.boards))), pitch=50)
            if self._drawn and letters in self.draft
            else None
        )

    def page_summary(self):
        return PageSummary(keyboard=self._drawn, language=self.language)

    def start_game(self):
        return False

    def enter_frame(self):
        return None

    def show_everything(self):
        pass

    def survey(self, selectors):
        self._call()
        number = self.stated[min(self.loads, len(self.stated)) - 1]
        welcome = self.dialogs and self.dialogs[-1].name == "welcome"
        texts = {
            "wordle": f"No. {number}" * bool(welcome),
            "quordle": f"{self.rules.heading} {number}" * (self.over and self._drawn),
            "octordle": f"Daily Octordle #{number}" * self._drawn,
        }
        text = self.wall or (texts[self.rules.game] if number != "none" else "")
        return f"The title\n{text or 'A game'}", [False] * len(selectors)

    def overlay_numbers(self):
        top = self.dialogs[-1] if self.dialogs else None
        return [4, max(0, math.ceil(top.way_out_at - self.time))] if top and top.counts else []

    def is_checked(self, selector, checked):
        return None

    def stored_hard_mode(self, prefix):
        return False

    def open(self, url, clock=None):
        self.load_timed_out = "endless" in self.faults
        self.sleep(20 if self.load_timed_out else 0.2)
        self.address = url
        self._load()
        return 200

    def reload(self):
        self._call(acts=True)
        self._load()

    def escape(self):
        self.press(ESCAPE)

    def press(self, keys, way=None, fields=False):
        self._call(acts=True)
        for key in keys:
            if "lagging" in self.faults:
                self._keys_land = max(self._keys_land, self.time) + self.rng.uniform(0.02, 0.2)
                self.later(self._keys_land - self.time, lambda key=key: self.key(key))
            elif "screen" not in self.faults or key == ESCAPE:
                self.key(key)

    def click_key(self, key, selector):
        self._call(acts=True)
        self.key(key)
        return True

    def click(self, selector):
        self._call(acts=True)
        top = self.dialogs[-1] if self.dialogs else None
        if clicked := bool(top and top.known and self._overlays[top.name].control == selector):
            self._leave()
        return clicked

    def set_rules(self, rules):
        pass

    def dismiss(self, accept):
        self._call(acts=True)
        standing = bool(self.dialogs)
        if not standing or self.dialogs[-1].way_out_at > self.time:
            return Dismissal(overlay=standing)
        self._leave()
        return Dismissal(clicked="close", overlay=True)

    def widen_to(self, width):
        pass

    def zoom_to_boards(self):
        return True

    def move_boards_to_panel(self, *, narrow_page):
        pass

    def draw_panel(self, facts, *, reach, yields):
        self.panels.append(facts)

    def close_popups(self):
        self._call(acts=self.stray)
        closed, self.stray = self.stray, False
        return closed

    def screenshot(self):
        return b""

    def evidence(self):
        return {"browser": "fake"}, {"log.txt": "\n".join(self.notes).encode()}


def install(monkeypatch, page_for, *, visible=False):
    """Have every `Bot` get its pages from `page_for(profile)`. The profile is empty for a throwaway one."""
    from autordle.bot import bot

    class FakeSession(bot.Session):
        def __init__(self, config, notify):
            super().__init__(config, notify)
            self.visible = visible

        def page(self, address, **_):
            return page_for(self.profile_for(address)).driver

    monkeypatch.setattr(bot, "Session", FakeSession)
