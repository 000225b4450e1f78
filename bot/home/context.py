"""What every request to a `Home` works with: the config, the database and the listener."""

from collections.abc import Sequence
from datetime import date
from functools import cache, cached_property, partial
from itertools import compress

from autordle.bot.answers.known import KnownAnswers
from autordle.bot.core.options import SolverOptions
from autordle.bot.core.settings import ConfigSource, check_solver_options, settings_from
from autordle.bot.events import Listener, Notice
from autordle.bot.home.people import own_stored_games
from autordle.bot.play.solver_setup import SolverMaker, solver_maker
from autordle.bot.store import Store
from autordle.bot.store.journal import Journal
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.configs.schema import Config, SolverSettings


class Context:
    """Use `store` where a request must fail without the database, and `journal` where it can go on."""

    def __init__(self, config: ConfigSource, tell: Listener) -> None:
        self._config_source, self.tell = config, tell
        self.store = Store()
        self.journal = Journal(self.store, self.notify)
        # The cache also keeps a notice about an option or a word list from being repeated with each request.
        self.solver_maker = cache(self._solver_maker)

    @cached_property
    def config(self) -> Config:
        """The user's config, without any request's options."""
        return settings_from(self._config_source)

    def notify(self, text: str) -> None:
        self.tell(Notice(text))

    def known_answers(self, since: date | None = None) -> KnownAnswers:
        """Return a fresh view of the known answers. Each request has its own, since it may add a file's to them."""
        return KnownAnswers(self.journal, own_stored_games, since)

    def solver_settings(self, options: SolverOptions, compared: Sequence[str] = ()) -> SolverSettings:
        """Return the config's solver settings, overridden by `options`. `compared` is as in `settings_from`."""
        return settings_from(self._config_source, options, compared=compared).solver

    def _solver_maker(
        self, rules: Rules, options: SolverOptions, compared: tuple[str, ...] = (), *, all_words: bool = False
    ) -> SolverMaker:
        """Return a maker of solvers for one mode. Options that do not suit the mode are refused or reported.

        With `all_words`, every legal word except the offensive ones is an equally likely answer.
        """
        if all_words and options.answer_list:
            raise InputError("--all-words and --answer-list name different answers", fix="choose one")
        settings = self.solver_settings(options, compared)
        check_solver_options(options, settings, [rules], self.notify, compared)
        make = solver_maker(settings, rules, options, self.notify)
        if not all_words:
            return make
        lexicon = make().lexicon
        return partial(make, answers=tuple(compress(lexicon.dictionary.words, lexicon.decent)))
