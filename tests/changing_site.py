"""The site in memory, with the changes that a publisher could make around its game. It knows the true result."""

from fake import Dialog, FakePage, _cells, _row, feedback

from autordle.bot.page.look import Dismissal, Look
from autordle.solvers.referee import deal

CONGRATULATIONS = "Congratulations! You have won a prize"
PRACTICE_ADDRESS = "https://example.org/free#/practice"


class ChangingSite(FakePage):
    """`daily` holds the guesses of the day's puzzle, and `last_row_by` says who typed the last of them."""

    def __init__(self, *arguments, **keywords):
        super().__init__(*arguments, **keywords)
        self.daily, self.daily_answers, self.last_row_by = self.guesses, self.answers, None
        self._after_guess, self._sample, self._late_by, self._loaded_at = [], None, 0, 0
        self._lasting_wall, self._forgets_rows = None, False

    # The changes. Each of those that take a `guess` is made once, just after that guess.

    def vanish(self, guess, seconds=None, text=CONGRATULATIONS, *, outlasts_reloads=False):
        """Put `text` in the boards' place for some seconds, or until the page is loaded again."""

        def hide():
            self.wall, self._lasting_wall = text, text if outlasts_reloads else None
            if seconds:
                self.later(seconds, lambda: setattr(self, "wall", None))

        self._after_guess.append((guess, hide))

    def move_to_practice(self, guess, rows=0, *, shows_in_address=True):
        """Show a practice game that has `rows` of its answers played, until the daily's address is opened again."""

        def move():
            self.answers = list(deal(self.rules, self.rng).answers)
            opener = self.daily[: rows and self.rng.randrange(2)]  # The bot may have begun it, on an earlier day.
            self.guesses, self.draft, self._shown_at = [*opener, *self.answers[:rows]], "", {}
            if shows_in_address:
                self.address = PRACTICE_ADDRESS

        self._after_guess.append((guess, move))

    def sync(self, guess, *, keeps_rows, finishes):
        """Bring the rows that the person has played on another device."""

        def bring():
            rows = [*(self.daily if keeps_rows else []), "fuzzy"]
            rows += [word for word in self.daily_answers if finishes and word not in rows]
            self.daily[:], self.last_row_by, self._shown_at = rows[: self.rules.guesses], "person", {}

        self._after_guess.append((guess, lambda: self.guesses is self.daily and not self.over and bring()))

    def ask(self, guess, *, can_refuse):
        """Open a dialog that offers a choice, and that goes only by its refusing button or a reload."""
        dialog = Dialog("question", way_out_at=0 if can_refuse else float("inf"))
        self._after_guess.append((guess, lambda: self.dialogs.append(dialog)))

    def show_a_sample(self, late_by, *, in_official_markup=False):
        """Show another puzzle's finished boards in place of the game, which comes `late_by` seconds after each load."""
        answers = deal(self.rules, self.rng).answers
        blank = [_row("", "", ())] * self.rules.guesses
        played = [[_row(word, feedback(word, answer), (True,) * 5) for word in answers] for answer in answers]
        self._sample = [(rows[: board + 1] + blank)[: len(blank)] for board, rows in enumerate(played)]
        self._late_by, self._sample_fits_layout = late_by, in_official_markup

    def forget_rows_on_load(self):
        self._forgets_rows = True

    # The game

    def _enter(self):
        before = len(self.guesses)
        super()._enter()
        if len(self.guesses) > before and self.guesses is self.daily:
            self.last_row_by = "bot"
            due = [change for change in self._after_guess if change[0] in (before + 1, "last" if self.over else 0)]
            for change in due:
                self._after_guess.remove(change)
                change[1]()

    def _load(self):
        if self.address != PRACTICE_ADDRESS and self.guesses is not self.daily:
            self.guesses, self.answers, self.draft = self.daily, self.daily_answers, ""
        super()._load()
        self.wall, self._loaded_at = self._lasting_wall, self.time
        if self._forgets_rows:
            self.daily.clear()

    @property
    def _is_late(self):
        return self.time < self._loaded_at + self._late_by

    @property
    def _drawn(self):
        return super()._drawn and not self._is_late

    @property
    def _takes_keys(self):
        return super()._takes_keys and not self._is_late

    # The driver

    def look(self, site, layouts, boards):
        look = super().look(site, layouts, boards)
        if not (self._is_late and self._sample_fits_layout):
            return look
        tiles = [["".join(map("".join, row)) for row in rows] for rows in self._sample]
        return Look.model_construct(**dict(look) | {"layout": "current", "boards": tiles, "doubtful": True})

    def look_by_eye(self, site, boards, rows, geometry, box):
        look = super().look_by_eye(site, boards, rows, geometry, box)
        if not self._is_late:
            return look
        grids = [[_cells(row, True, self.palette) for row in rows] for rows in self._sample]
        return Look.model_construct(**dict(look) | {"grids": grids})

    def dismiss(self, accept):
        tried = super().dismiss(accept)
        is_a_question = tried.found_nothing_to_click and self.dialogs[-1].name == "question"
        return Dismissal(overlay=True, offers_choice=True) if is_a_question else tried
