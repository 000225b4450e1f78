"""The page's addresses. Each reads a form, asks `Home`, and hands the result to a view."""

from collections.abc import Awaitable, Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from autordle.bot.core.records import ME
from autordle.bot.core.text import on_one_line
from autordle.bot.home.entries import Entry
from autordle.bot.home.importing import ImportRequest
from autordle.bot.home.pictures import PicturesRequest
from autordle.bot.home.players import Change, PlayersRequest
from autordle.bot.home.standings import StandingsRequest
from autordle.bot.inputs.chats.files import MAX_CHAT_MEGABYTES, NamedStream
from autordle.bot.inputs.picture_file import MAX_MEGABYTES, PictureFile
from autordle.bot.practice.server import CONTENT_TYPES, reply_to
from autordle.bot.views import app as views
from autordle.bot.views.app import Values
from autordle.bot.views.players import import_notices
from autordle.bot.web.desk import Desk
from autordle.bot.web.forms import EntryForm, GameForm, NameForm, PicturesForm
from autordle.bot.web.runs import Runs
from autordle.configs.errors import InputError

_SUGGESTIONS = 5
_FORM_BYTES = 200_000
"""The limit for a request without files, and the room that one with files has for their headers."""
_MOST_PICTURES = 16
_TEMPLATES = files("autordle.bot.views") / "templates"
_ASSETS = {
    one.name: one
    for folder in (_TEMPLATES, _TEMPLATES / "app")
    for one in folder.iterdir()
    if one.name.endswith((".css", ".js"))
}


class Site:
    """Holds the handlers, and what they share: the user's `Home` and the bot's runs."""

    def __init__(self, config: Path | None) -> None:
        self._desk, self._runs = Desk(config), Runs(config)
        self._home = self._desk.home

    def routes(self) -> list[Route]:
        screens = {"/": self.today, "/game": self.game, "/friends": self.friends, "/history": self.history}
        parts = {"/runs": self.runs, "/doing": self.doing, "/standings": self.standings, "/assets/{name}": _asset}
        changes: dict[str, Callable[[Request], Awaitable[Response]]] = {
            "/enter": self.enter,
            "/grade": self.grade,
            "/remove": partial(self.change, self._home.remove),
            "/prefer": partial(self.change, self._home.prefer),
            "/me": self.name_user,
            "/runs/start": self.start_run,
            "/runs/stop": self.stop_run,
        }
        uploads = {"/pictures": (self.pictures, MAX_MEGABYTES), "/import": (self.import_chats, MAX_CHAT_MEGABYTES)}
        return [
            *(Route(path, handler) for path, handler in (screens | parts).items()),
            *(Route(path, handler, methods=["POST"], max_body_size=_FORM_BYTES) for path, handler in changes.items()),
            *(
                Route(path, handler, methods=["POST"], max_body_size=megabytes * 1_000_000 + _FORM_BYTES)
                for path, (handler, megabytes) in uploads.items()
            ),
            Route("/{path:path}", _practice),
        ]

    def close(self) -> None:
        self._runs.close()
        self._home.close()

    async def today(self, _: Request) -> Response:
        return await self._desk.screen(
            "today", lambda: views.today_values(self._home.today(), self._runs.states) | {"limit": MAX_MEGABYTES}
        )

    async def game(self, request: Request) -> Response:
        def values() -> Values:
            own = self._home.own_games(EntryForm.of(request.query_params).entry())
            return views.game_values(own) | {"limit": MAX_MEGABYTES}

        return await self._desk.screen("game", values)

    async def friends(self, _: Request) -> Response:
        return await self._desk.screen("friends", lambda: {"limit": MAX_CHAT_MEGABYTES})

    async def history(self, _: Request) -> Response:
        return await self._desk.screen("history", lambda: views.history_values(self._home.history()))

    async def doing(self, _: Request) -> Response:
        return JSONResponse({"doing": self._desk.doing, "messages": ""})

    async def runs(self, _: Request) -> Response:
        return await self._desk.reply(lambda: views.runs_json(self._runs.states), waits=False)

    async def start_run(self, request: Request) -> Response:
        body = await request.body()

        def values() -> Values:
            if not (rules := GameForm.of(body).rules).daily:
                raise InputError(f"{rules.title} has no puzzle of the day", fix="choose another mode")
            self._runs.start(rules)
            return views.runs_json(self._runs.states)

        return await self._desk.reply(values, waits=False)

    async def stop_run(self, request: Request) -> Response:
        body = await request.body()

        def values() -> Values:
            self._runs.stop(GameForm.of(body).rules)
            return views.runs_json(self._runs.states)

        return await self._desk.reply(values, waits=False)

    async def pictures(self, request: Request) -> Response:
        def values() -> Values:
            asked = PicturesForm.of(form)
            if not (pictures := tuple(PictureFile(one.name, one.stream.read()) for one in _uploads(form))):
                raise InputError("No picture was sent", fix="choose a screenshot")
            if len(pictures) > _MOST_PICTURES:
                raise InputError(
                    f"That is more than the limit of {_MOST_PICTURES} pictures", fix="give those of one game"
                )
            return views.pictures_json(self._home.read_pictures(PicturesRequest(asked.rules, pictures, asked.theme)))

        async with request.form() as form:  # Leaving the block deletes the uploads.
            return await self._desk.reply(values)

    async def enter(self, request: Request) -> Response:
        body = await request.body()

        def values() -> Values:
            form = EntryForm.of(body)
            advice = self._home.enter(form.entry(), hint=form.hint, suggestions=_SUGGESTIONS if form.advice else 0)
            return views.help_json(advice) | views.own_games_json(self._home.own_games(form.entry()))

        return await self._desk.reply(values)

    async def grade(self, request: Request) -> Response:
        body = await request.body()
        return await self._desk.reply(lambda: views.review_json(self._home.grade(EntryForm.of(body).entry())))

    async def change(self, method: Callable[[Entry], None], request: Request) -> Response:
        """Remove or prefer a stored game, and return those that are left."""
        body = await request.body()

        def values() -> Values:
            method(entry := EntryForm.of(body).entry())
            return views.own_games_json(self._home.own_games(entry))

        return await self._desk.reply(values)

    async def import_chats(self, request: Request) -> Response:
        def values() -> Values:
            if not (sources := _uploads(form)):
                raise InputError("There is nothing to add", fix="paste some shares, or choose a chat's export")
            result = self._home.import_results(ImportRequest(sources, NameForm.of(form).name.strip() or None))
            for notice in import_notices(result):
                self._desk.notify(notice)
            return views.import_json(result)

        async with request.form() as form:
            return await self._desk.reply(values)

    async def standings(self, _: Request) -> Response:
        def values() -> Values:
            return views.standings_json(self._home.standings(StandingsRequest()), self._home.players(PlayersRequest()))

        return await self._desk.reply(values, waits=False)

    async def name_user(self, request: Request) -> Response:
        """Count the user as one of the chat's players or, with no name, as themselves again."""
        body = await request.body()

        def values() -> Values:
            name = NameForm.of(body).name
            self._home.players(PlayersRequest(Change.MERGE, ME, name) if name else PlayersRequest(Change.UNMERGE, ME))
            return {}

        return await self._desk.reply(values)


def _uploads(form: FormData) -> tuple[NamedStream, ...]:
    """Return the files of a form. Their names are only ever shown."""
    uploads = (one for one in form.getlist("files") if isinstance(one, UploadFile))
    return tuple(NamedStream(one.file, on_one_line(one.filename or "The file")[:100]) for one in uploads)


def _asset(request: Request) -> Response:
    if not (asset := _ASSETS.get(request.path_params["name"])):
        return _not_found()
    return Response(asset.read_bytes(), media_type=CONTENT_TYPES[asset.name.rpartition(".")[2]])


def _practice(request: Request) -> Response:
    """Serve the practice pages from here, so that they need the token too and a phone can reach them."""
    path = request.path_params["path"]
    if not (reply := reply_to("" if path == "practice" else path, dict(request.query_params))):
        return _not_found()
    return Response(reply.body, reply.status, media_type=reply.content_type)


def _not_found() -> Response:
    page = views.screen("failure", {"error": "There is no such page; choose one above.", "notices": []})
    return Response(page, 404, media_type=CONTENT_TYPES["html"])
