"""Reads a page in a real browser."""

from collections.abc import Mapping, Sequence

from pydantic import ValidationError

from autordle.bot.core.errors import PageError
from autordle.bot.page.live.documents import Documents, as_json
from autordle.bot.page.look import Geometry, Look, PageSummary
from autordle.configs.schema import Layout, Site


class LiveEyes:
    """Implements `Eyes`, where the methods are documented."""

    def __init__(self, page: Documents) -> None:
        self._page = page

    def look(self, site: Site, layouts: Mapping[str, Layout], boards: int) -> Look:
        return self._look(site, layouts=as_json(layouts), boards=boards)

    def look_by_eye(self, site: Site, boards: int, rows: int, geometry: Geometry | None, *, box: bool) -> Look:
        shape = {"boards": boards, "rows": rows} if boards else None
        return self._look(site, visual=True, shape=shape, geometry=geometry and geometry.model_dump(), box=box)

    def find_letters(self, letters: str) -> Geometry | None:
        found = self._page.call("findLetters", letters=letters)
        return Geometry.model_validate(found) if found else None

    def page_summary(self) -> PageSummary:
        summary = PageSummary.model_validate(self._page.call("sights") or {})
        return summary.model_copy(update={"frames": self._page.frames.hosts[::-1] + summary.frames})

    def survey(self, selectors: Sequence[str | None]) -> tuple[str, list[bool]]:
        found = self._page.call_on_top("survey", selectors=selectors) or {"text": "", "shown": [False] * len(selectors)}
        return str(found["text"]), found["shown"]

    def overlay_numbers(self) -> list[int]:
        page = self._page
        found = page.call_on_top("overlayNumbers", whole=False) or {}
        paths = [(*page.on_top, *frame) for frame in found.get("frames", [])]
        framed = [page.bridge.try_call(path, "overlayNumbers", whole=True) or {} for path in paths]
        return [number for one in [found, *framed] for number in one.get("numbers", []) if isinstance(number, int)]

    def is_checked(self, selector: str, checked: str) -> bool | None:
        state = self._page.call("isChecked", selector=selector, checked=checked)
        return None if state is None else bool(state)

    def stored_hard_mode(self, prefix: str) -> bool:
        return bool(self._page.call("storedHardMode", prefix=prefix))

    def _look(self, site: Site, **arguments: object) -> Look:
        """Run the `look` command in the game's document, and add any overlay from the pages around its frame."""
        rules = {"overlays": as_json(site.overlays)}
        try:
            around = self._page.obstacle_around(rules)
            look = Look.model_validate(self._page.call("look", **rules, **arguments) or {})
        except ValidationError as error:
            raise PageError("The page gave a reading that makes no sense", fix="check the address") from error
        self._page.frames.showed_game |= bool(self._page.frames.path) and look.shows_game
        if around is None:
            return look
        # An outer page's overlay lies above any in the game's frame, so report it instead: it must be closed first.
        return look.model_copy(update=around.model_dump(include={"seen", "offered", "covered", "inert"}))
