"""Carrying out `review`, with its progress in sight: one game is graded, and a period is coached."""

from contextlib import closing

from autordle.bot.analysis.bot_scores import BotScores
from autordle.bot.analysis.coaching import coached
from autordle.bot.analysis.own_games import (
    Person,
    Subject,
    bots_scores,
    lacks_colours,
    period_of,
    person_named,
    share_of,
)
from autordle.bot.analysis.review import Question, game_to_review, missed_words
from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.options import SolverOptions
from autordle.bot.core.settings import ConfigSource, settings_from
from autordle.bot.core.slot import Source
from autordle.bot.core.text import on_one_line
from autordle.bot.play.solver_setup import SolverMaker, checked_maker
from autordle.bot.store.journal import Journal
from autordle.bot.store.results import PlayerResult, ResultStore, turns_of
from autordle.bot.views.coaching import coaching_json, say_left_out, show_coaching
from autordle.bot.views.live import LiveView
from autordle.bot.views.output import Output
from autordle.bot.views.review import Review, review_json, show_review
from autordle.configs.errors import InputError
from autordle.solvers.review import grades
from autordle.solvers.solver import Solver


class Reviewer:
    def __init__(self, output: Output, journal: Journal, config: ConfigSource, options: SolverOptions) -> None:
        self._output, self._journal, self._config, self._options = output, journal, config, options
        self._known = KnownAnswers(journal)
        self._makers: dict[bool | None, SolverMaker] = {}

    def answer(self, question: Question, name: str | None) -> None:
        self._known.days(question.rules)  # If the store cannot be used, that comes out here.
        person = person_named(name, question.rules, self._journal)
        if question.is_about_a_period:
            self._coach(question, person)
        else:
            self._grade(game_to_review(question, person, self._known, self._output.notify), person, question)

    def _grade(self, subject: Subject, person: Person, question: Question) -> None:
        output, game, solver = self._output, subject.outcome.game, self._solver_for(subject)
        is_bots_daily = subject.stored and subject.stored.source == Source.DAILY and subject.outcome.player != "person"
        with output.busy("Reviewing"):
            marks = list(grades(solver, game))
            if not marks:
                raise InputError("That game has no guess to grade", fix="choose another")
            scores = (
                {} if is_bots_daily or not self._journal.works else bots_scores([subject], self._known, self._bot())
            )
        if subject.imported and question.guesses:
            self._attach(subject.imported, game.guesses, person)
        name = "" if person.is_user else person.name
        review = Review(subject, name, marks, next(iter(scores.values()), None), missed_words(subject, solver))
        output.data(review_json(review))
        show_review(output, review)

    def _attach(self, result: PlayerResult, guesses: list[str], person: Person) -> None:
        with closing(ResultStore()) as store:
            store.attach(result, guesses)
        whose = "your imported result" if person.is_user else f"the imported result of {on_one_line(person.name)}"
        instead = ", in place of the earlier ones" if result.guesses not in ((), tuple(guesses)) else ""
        self._output.notify(f"Attached these guesses to {whose} for {result.day}{instead}.")
        if lacks_colours(share_of(result), KnownAnswers(self._journal)):
            self._output.notify("It has no grid, so it will count in later reviews once that day's answers are stored.")

    def _coach(self, question: Question, person: Person) -> None:
        output, rules = self._output, question.rules
        period = period_of(person, rules, question.days, self._journal, self._known)
        say_left_out(output, period)
        if not period.games:
            raise InputError(
                f"No game of {rules.title} with {f'the words of {period.name}' if period.name else 'your words'} "
                f"is stored for {question.when}",
                fix="add them to an imported day with `autordle review GAME DAY GUESS...`, or tell games to `assist`",
            )
        with closing(LiveView(output, shows_games=False)) as view:
            coaching = coached(period.games, self._solver_for, view.hear)
            bot = bots_scores(period.games, self._known, self._bot(view))
        scores = [
            (turns_of(rules, one.outcome.game.solved_at), bot[day])
            for one in period.games
            if one.outcome.day and (day := rules.first_day(one.outcome.day)) in bot
        ]
        output.data(coaching_json(period, coaching, scores))
        show_coaching(output, period, coaching, scores)

    def _solver_for(self, subject: Subject) -> Solver:
        game = subject.outcome.game
        # Whether a game was in hard mode is a fact about that game, which the config knows nothing of.
        judge = self._options.over(SolverOptions(strategy="best", objective="guesses", hard=subject.outcome.hard))
        if judge.hard not in self._makers:
            self._makers[judge.hard] = checked_maker(self._config, judge, game.rules, self._output.notify)
        solver = self._makers[judge.hard](past_answers=subject.earlier if judge.past else [], opener=None)
        for turn, word in enumerate(game.guesses, 1):
            if word not in solver.lexicon.dictionary.index:
                day = f" of {subject.outcome.day}" if subject.outcome.day else ""
                raise InputError(
                    f"Row {turn}{day}: {word!r} is not in the word list", fix="check it, or add it with --guess-list"
                )
        return solver

    def _bot(self, view: LiveView | None = None) -> BotScores:
        """Its scores are kept for `versus`, so this command's options have no part in them."""
        settings = settings_from(self._config).solver
        return BotScores(self._journal, self._known, settings, view.hear if view else lambda _: None)
