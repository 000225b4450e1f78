"""The SQLite database of games, past answers and people's results."""

from autordle.bot.store.answers import AnswerStore
from autordle.bot.store.games import GameStore
from autordle.bot.store.results import ResultStore


class Store(GameStore, AnswerStore, ResultStore):
    """All the database's tables, over one connection. Every method raises `StoreError` if the file cannot be used."""
