"""What the page sends, and how that becomes a request to `Home`. No field can hold a path, a strategy or an address."""

from datetime import date
from typing import Annotated, Self

from pydantic import BaseModel, Field, ValidationError
from starlette.datastructures import FormData, QueryParams

from autordle.bot.analysis.hints import WORD_STEP
from autordle.bot.home.entries import Entry
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules, rules_for
from autordle.configs.schema import ThemeName

_Short = Annotated[str, Field(max_length=20)]
_Rows = tuple[tuple[_Short, tuple[_Short, ...]], ...]


class Form(BaseModel):
    @classmethod
    def of(cls, given: bytes | FormData | QueryParams) -> Self:
        """Read JSON, a form or a query. Raise `InputError` if a field is not what the page would send."""
        try:
            return cls.model_validate_json(given) if isinstance(given, bytes) else cls.model_validate(dict(given))
        except ValidationError as error:
            field = next(iter(error.errors()[0]["loc"]), "form")
            raise InputError(f"The {field} cannot be read", fix="check it, or load the page again") from error


class GameForm(Form):
    game: _Short = "wordle"
    mode: _Short = "daily"

    @property
    def rules(self) -> Rules:
        return rules_for(self.game, self.mode)


class PicturesForm(GameForm):
    theme: ThemeName | None = None


class EntryForm(GameForm):
    day: date = Field(default_factory=lambda: date.today())
    practice: bool = False
    hard: bool = False
    rows: _Rows = ()
    stored: _Rows = ()
    hint: Annotated[int, Field(ge=1, le=WORD_STEP)] | None = None
    advice: bool = False
    assisted: bool = False

    def entry(self) -> Entry:
        rules = self.rules
        if any(len(colours) != rules.boards for _, colours in self.rows):
            raise InputError(f"These rows are not those of {rules.title}", fix="check the game")
        hard = self.hard and rules.boards == 1
        return Entry(rules, self.day, self.practice, hard, self.rows, self.stored, self.assisted)


class NameForm(Form):
    name: str = ""
