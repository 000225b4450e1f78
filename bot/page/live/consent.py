"""Refuses a consent dialog one step at a time, and detects when that is impossible. `consent.js` does the clicks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from autordle.bot.browser.tab import FramePath
from autordle.bot.page.live.bridge import Bridge
from autordle.bot.page.look import Dismissal

_SETTLING_SECONDS = 1.5
"""How long to wait for a way to refuse, since a dialog may draw its Accept button before the others."""
_PANEL_SECONDS = 4.0
"""How long a dialog's preferences panel gets to appear after each click that should open it."""
_MAX_OPENINGS = 2
"""The most attempts to open the preferences panel without getting as far as a refusal."""


@dataclass(frozen=True)
class _Dialog:
    """A consent dialog that was found, with the report that `consentStep` gave about it."""

    path: FramePath
    whole: bool
    """Whether the dialog has a frame to itself."""
    blocks: bool
    """Whether the dialog keeps the user from the game."""
    report: dict[str, Any]


class Consent:
    """Tracks the progress through the consent dialogs of one page load."""

    def __init__(self, bridge: Bridge, now: Callable[[], float]) -> None:
        self._bridge, self._now = bridge, now
        self._openings = 0
        self._panel_deadline = 0.0
        self._stuck: tuple[FramePath, float] | None = None
        """The document in which a blocking dialog has offered no way to refuse, and since when."""

    def step(self, path: FramePath, otherwise: Callable[[], Dismissal], *, accept: bool) -> Dismissal:
        """Take one step toward leaving the overlay in the document at `path`, and return the result.

        Refusing consent comes first. If there is no such step to take, `otherwise` is called to treat it as an ordinary
        overlay. A dialog that still blocks the game is agreed to only if `accept` is set or it is a mere notice.
        """
        dialog = self._refuse(path)
        if dialog and (step := dialog.report.get("step")):
            self._openings = 0 if step in ("save", "reject") else self._openings + (step == "manage")
            self._panel_deadline, self._stuck = self._now() + _PANEL_SECONDS if step == "manage" else 0, None
            return Dismissal(clicked=dialog.report.get("clicked"), overlay=True, refusing=True)
        if self._now() < self._panel_deadline:
            return Dismissal(overlay=True, refusing=True)
        tried = otherwise()
        if tried.clicked or not (dialog and dialog.blocks):
            self._stuck = None if tried.clicked or (self._stuck and self._stuck[0] == path) else self._stuck
            return tried
        if not (self._stuck and dialog.report.get("asks")):
            self._stuck = path, self._now()
        if self._now() - self._stuck[1] < _SETTLING_SECONDS:
            return Dismissal(overlay=True, refusing=True)
        if accept or dialog.report.get("notice"):
            agreed = self._bridge.call(dialog.path, "consentStep", whole=dialog.whole, agree=True) or {}
            if agreed.get("clicked"):
                self._openings, self._stuck = 0, None
                return Dismissal(clicked=str(agreed["clicked"]), overlay=True, refusing=True)
        return Dismissal(overlay=True, must_consent=True)

    def _refuse(self, path: FramePath) -> _Dialog | None:
        """Find a consent dialog in a document or in a frame over it, and take a step to refuse it if possible.

        Return the dialog, or `None` if there is none.
        """
        may_open = self._openings < _MAX_OPENINGS and self._now() >= self._panel_deadline
        report = self._bridge.call(path, "consentStep", whole=False, mayOpen=may_open) or {}
        dialog = _Dialog(path, False, bool(report.get("blocks")), report) if report.get("found") else None
        for frame in report.get("frames", []):
            if dialog and (dialog.blocks or dialog.report.get("step")):
                break
            inner, blocks = (*path, *frame["path"]), bool(frame["blocks"])
            report = self._bridge.try_call(inner, "consentStep", whole=True, mayOpen=may_open and blocks)
            if report and report.get("found"):
                dialog = _Dialog(inner, True, blocks, report)
        return dialog
