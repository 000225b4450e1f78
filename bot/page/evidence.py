"""Saves what a page looked like when a game failed, for a bug report. Cookies and storage are never read."""

import json
import platform
import re
import shutil
import tempfile
from datetime import datetime, timedelta
from importlib.metadata import version
from pathlib import Path

from autordle.bot.core import paths
from autordle.bot.core.errors import sentence
from autordle.bot.page.table import PageTable

FOLDERS_KEPT = 30
DAYS_KEPT = 30
_FOLDER_NAME = re.compile(r"\d{8}-\d{6}-[a-z]+-[a-z0-9_]{8}")


def describe_page(table: PageTable) -> str:
    """Return a one-line description of how a page without a layout is played, to help someone write a layout."""
    summary, rules = table.driver.eyes.page_summary(), table.rules
    facts = [
        f"{rules.boards} board(s) of {rules.guesses} rows",
        f"the {table.watcher.reader_name} reader",
        "a canvas" if summary.canvas and table.found.pictured else summary.markup and f"tiles at {summary.markup}",
        table.options.may_press_keys and f"typed by {table.keyboard.way.value}",
    ]
    return ", ".join(fact for fact in facts if isinstance(fact, str))


def save_evidence(table: PageTable, error: Exception) -> Path:
    """Save the error, the last look, the log and any markup and screenshot in a new folder, and return its path."""
    prune_evidence(FOLDERS_KEPT - 1)
    parent = _evidence_folder()
    parent.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=f"{datetime.now():%Y%m%d-%H%M%S}-{table.rules.game}-", dir=parent))
    about_browser, files = table.driver.screen.evidence()
    facts = {
        "error": sentence(error),
        "autordle": version("autordle"),
        "system": f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
        **about_browser,
        "game": table.rules.title,
        "reader": table.watcher.reader_name,
        "typed_by": table.keyboard.way.value,
        "tried": table.finder.failed_ways,
        "history": table.watcher.history,
        "overlays": sorted(table.recovery.overlays.met),
        "last_look": table.watcher.look.model_dump(exclude={"message", "address"}),  # An address can hold a secret.
    }
    (folder / "reading.json").write_text(json.dumps(facts) + "\n", encoding="utf-8")
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


def prune_evidence(keep: int = FOLDERS_KEPT) -> None:
    """Delete the evidence folders that are older than `DAYS_KEPT` days, or not among the newest `keep`.

    A folder that the user has renamed or created is left alone.
    """
    folders = (reading.parent for reading in _evidence_folder().glob("*/reading.json"))
    ours = [folder for folder in folders if _FOLDER_NAME.fullmatch(folder.name) and not folder.is_symlink()]
    oldest = f"{datetime.now() - timedelta(days=DAYS_KEPT):%Y%m%d}"
    for newer, folder in enumerate(sorted(ours, reverse=True)):
        if newer >= keep or folder.name < oldest:
            shutil.rmtree(folder, ignore_errors=True)


def _evidence_folder() -> Path:
    return paths.data_folder() / "evidence"
