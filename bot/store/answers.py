"""The tables of past answers: those that were fetched for Wordle, and those from users' puzzle files."""

from collections.abc import Iterable
from datetime import date

from autordle.bot.store.database import Database, split_words
from autordle.configs.rules import Rules
from autordle.solvers.referee import Puzzle
from autordle.wordlists import is_legal


class AnswerStore(Database):
    def wordle_answers(self) -> dict[int, str]:
        """Return the fetched answers by puzzle number. An entry that is not a legal word counts as missing."""
        with self.reading() as connection:
            rows = connection.execute("SELECT number, word FROM answers")
            return {number: word for number, word in rows if is_legal(word)}

    def save_wordle_answer(self, number: int, word: str) -> None:
        with self.writing() as connection:
            connection.execute("INSERT OR REPLACE INTO answers VALUES (?, ?)", [number, word])

    def file_puzzles(self, rules: Rules) -> list[Puzzle]:
        """Return the dated puzzles that were saved from the user's files."""
        query = "SELECT answers, prefilled, day FROM puzzles WHERE game = ? AND mode = ?"
        with self.reading() as connection, self.parsing():
            return [
                Puzzle(split_words(answers), split_words(prefilled), date.fromisoformat(day))
                for answers, prefilled, day in connection.execute(query, [rules.game, rules.mode])
            ]

    def save_file_puzzles(self, rules: Rules, puzzles: Iterable[Puzzle]) -> None:
        """Save a file's puzzles in place of earlier ones. Stored pre-filled rows stay if the file has none."""
        with self.writing() as connection:
            connection.executemany(
                "INSERT INTO puzzles VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, mode, day) DO UPDATE "
                "SET answers = excluded.answers, prefilled = coalesce(excluded.prefilled, prefilled)",
                [
                    (rules.game, rules.mode, str(one.day), " ".join(one.answers), " ".join(one.prefilled) or None)
                    for one in puzzles
                ],
            )
