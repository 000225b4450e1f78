"""Refusing a consent dialog a step at a time, and knowing when that cannot be done. `consent.js` does the clicking."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from autordle.bot.browser.tab import FramePath
from autordle.bot.page.live.bridge import Bridge
from autordle.bot.page.look import Dismissal

_SETTLING_SECONDS = 1.5
"""A dialog may draw its Accept button before the others."""
_PANEL_SECONDS = 4.0
"""How long the preferences get to appear, each time that they are asked for."""
_OPENINGS = 2


@dataclass(frozen=True)
class _Dialog:
    path: FramePath
    whole: bool
    """It has a frame to itself."""
    blocks: bool
    report: dict[str, Any]


class Consent:
    def __init__(self, bridge: Bridge, now: Callable[[], float]) -> None:
        self._bridge, self._now = bridge, now
        self._openings = 0
        self._panel_due = 0.0
        self._stuck: tuple[FramePath, float] | None = None

    def step(self, path: FramePath, otherwise: Callable[[], Dismissal], *, accept: bool) -> Dismissal:
        """Take one step in the document at `path`. `otherwise` leaves an overlay as if it were not about consent."""
        dialog = self._refuse(path)
        if dialog and (step := dialog.report.get("step")):
            self._openings = 0 if step in ("save", "reject") else self._openings + (step == "manage")
            self._panel_due, self._stuck = self._now() + _PANEL_SECONDS if step == "manage" else 0, None
            return Dismissal(clicked=dialog.report.get("clicked"), overlay=True, refusing=True)
        if self._now() < self._panel_due:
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
        """The dialog in a document or in a frame that floats over it, after any step that could be taken there."""
        may_open = self._openings < _OPENINGS and self._now() >= self._panel_due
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
