"""What did the bot score on a day? Every comparison with it asks here."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import closing
from datetime import date

from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.slot import Source
from autordle.bot.core.text import counted
from autordle.bot.events import Listener, Notice, Progress
from autordle.bot.play.solver_setup import legal_in, solver_maker
from autordle.bot.store.journal import Journal
from autordle.bot.store.results import ResultStore, turns_of
from autordle.configs.rules import Rules
from autordle.configs.schema import SolverSettings
from autordle.solvers.loop import play
from autordle.solvers.referee import Puzzle, Referee


class BotScores:
    def __init__(
        self, journal: Journal, known: KnownAnswers, settings: SolverSettings, tell: Listener = lambda _: None
    ) -> None:
        self._journal, self._known, self._settings, self._tell = journal, known, settings, tell

    def dailies(self, rules: Rules) -> dict[date, int]:
        """The days that it played on the site. Of several profiles' games, the first counts."""
        return {
            rules.first_day(outcome.day): turns_of(rules, outcome.game.solved_at)
            for stored in reversed(self._journal.games(rules, Source.DAILY))
            if (outcome := stored.outcome).day and stored.finished and outcome.player != "person"
        }

    def on(self, rules: Rules, days: Collection[date]) -> dict[date, int]:
        """Its guesses on those of `days` that have a stored daily or known answers. A loss is the limit plus one.

        A day's known answers are played as they would have been on that day, once, and the result is kept.
        """
        dailies = self.dailies(rules)
        scores = {day: dailies[day] for day in days if day in dailies}
        if not (rest := sorted(set(days) - scores.keys())):
            return scores
        known = self._known.days(rules)
        with closing(ResultStore()) as store:
            kept = store.bot_scores(rules)
            words = {day: known[day].puzzle.answers + known[day].puzzle.prefilled for day in rest if day in known}
            # A better origin may have corrected a day's words since it was played.
            scores |= {day: kept[day][1] for day in words if day in kept and kept[day][0] == words[day]}
            if unplayed := [day for day in words if day not in scores]:
                for day, turns in self._play(rules, {day: known[day].puzzle for day in unplayed}):
                    scores[day] = turns
                    store.save_bot_scores(rules, {day: (words[day], turns)})
        if rules.prefilled and (drawn := sum(day in scores and not known[day].puzzle.prefilled for day in words)):
            self._tell(
                Notice(
                    f"On {counted(drawn, 'day')} of {rules.title} the bot began from random rows, not the site's; "
                    "give those to --puzzles in columns row1, row2 and so on."
                )
            )
        return scores

    def _play(self, rules: Rules, puzzles: Mapping[date, Puzzle]) -> Iterator[tuple[date, int]]:
        make = solver_maker(self._settings, rules)
        usual, unplayable = make(), []
        for done, (day, puzzle) in enumerate(puzzles.items()):
            self._tell(Progress(f"Playing {rules.title}", done, len(puzzles)))
            if not all(map(legal_in(usual), puzzle.answers)):
                unplayable.append(day)
                continue
            earlier, referee = self._known.before(rules, day), Referee(rules, self._known.with_rows(rules, puzzle))
            yield day, turns_of(rules, play(rules, referee, make(past_answers=earlier) if earlier else usual).solved_at)
        self._tell(Progress(f"Playing {rules.title}", len(puzzles), len(puzzles)))
        if unplayable:
            self._tell(
                Notice(
                    f"On {counted(len(unplayable), 'day')} of {rules.title}, first on {unplayable[0]}, "
                    "an answer is not in the word list; check its spelling."
                )
            )
