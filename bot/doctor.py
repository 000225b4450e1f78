"""The checks of `autordle doctor`. Each says what it found, or how to mend what is wrong."""

import socket
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import getproxies

from autordle.bot.bot import Bot
from autordle.bot.browser.disk import detecting_full_disk
from autordle.bot.browser.drivers import find_browser, find_driver
from autordle.bot.browser.orphans import close_orphans
from autordle.bot.browser.personal_profiles import refuse_personal_profile
from autordle.bot.browser.profiles import locked_profile
from autordle.bot.core import paths
from autordle.bot.core.errors import BotError, BrowserError, Exit, NetworkError, PageError, exit_code, sentence
from autordle.bot.core.options import BrowserOptions, Where
from autordle.bot.core.settings import config_file, settings_from
from autordle.bot.events import Listener, Notice
from autordle.bot.home import Home
from autordle.bot.home.stats import StatsRequest
from autordle.bot.notify.services import services
from autordle.bot.page.evidence import describe_page
from autordle.bot.page.opening import open_page
from autordle.bot.play.request import Request
from autordle.configs.errors import InputError
from autordle.configs.rules import Rules
from autordle.configs.schema import Config, NotifySettings
from autordle.solvers import feedback


@dataclass(frozen=True)
class Finding:
    """The result of one check. It has failed if its exit code is not 0."""

    check: str
    detail: str
    exit: Exit = Exit.OK


def _check(name: str, examine: Callable[[], str]) -> Finding:
    """Run one check, and turn any error that it raises into a failed finding."""
    try:
        return Finding(name, examine())
    except Exception as error:
        return Finding(name, sentence(error), exit_code(error))


def examine(file: Path | None, options: BrowserOptions, hear: Listener) -> Iterator[Finding]:
    """Yield a finding for each part of the set-up. A check that depends on a failed one is left out."""

    def notify(text: str) -> None:
        hear(Notice(text))

    yield _check("data folder", _check_data_folder)
    yield _check("stored games", _check_database)
    yield _check("proxy", _check_proxy)
    stage = "config"
    try:
        config = settings_from(file, browser=options)
        yield Finding(stage, str(config_file(file) or f"defaults; yours would be {paths.config_file()}"))
        stage = "browser"
        browser = find_browser(config, notify)
        browser.raise_if_blocked()
    except (InputError, BrowserError) as error:
        yield Finding(stage, sentence(error), exit_code(error))
        return
    yield Finding("browser", f"{browser.name.title()} {browser.version or 'of unknown version'} at {browser.binary}")
    yield _check("profile", lambda: _check_profile(config.browser.profile or browser.own_profile, notify))
    yield (finding := _check("driver", lambda: str(find_driver(browser, config, notify))))
    if not finding.exit:
        yield _check("one guess", lambda: _check_one_guess(config, hear))


def _check_data_folder() -> str:
    """Write a temporary file in the data folder, and return the folder's path."""
    folder = paths.data_folder()
    with detecting_full_disk(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(b"autordle")
    return str(paths.data_folder())  # Only a folder that exists can be resolved.


def _check_database() -> str:
    with closing(Home()) as home:
        return f"{len(home.stats(StatsRequest(everything=True)).games):,} games"


def _check_proxy() -> str:
    """Connect to the proxy that the environment names, if it names one."""
    proxies = getproxies()
    setting = proxies.get("https") or proxies.get("http") or proxies.get("all")
    if not setting:
        return "none is set"
    try:
        proxy = urlsplit(setting if "//" in setting else f"//{setting}")
        host, port = proxy.hostname, proxy.port or (443 if proxy.scheme == "https" else 80)
        socket.create_connection((host, port), timeout=5).close()
    except (OSError, ValueError) as error:
        # The setting itself may hold a password, so it is not repeated.
        raise NetworkError("The proxy does not answer", fix="correct or unset https_proxy and http_proxy") from error
    return f"{host}:{port} answers; the bot's own traffic on 127.0.0.1 goes around it"


def _check_profile(profile: Path, notify: Callable[[str], None]) -> str:
    """Check that the bot may use the browser profile, and that no other browser has it open."""
    close_orphans(notify)
    if not profile.exists():
        refuse_personal_profile(profile)
        return f"{profile} will be made by the first game"
    with detecting_full_disk(profile), locked_profile(profile):
        return f"{profile} is free"


def _check_one_guess(config: Config, hear: Listener) -> str:
    """Type one guess on a practice page, in a throwaway profile, and check the colours that are read back."""
    guess, answers, settings = "salet", ("metal", "crane", "light", "fuzzy"), config.model_dump()
    settings["browser"] |= {"profile": None, "keep_open": False}
    request = Request(("quordle",), where=Where(local=True), answers=answers)
    with Bot(settings, on_event=hear).table(request) as table:
        open_page(table)
        table.submit(guess)
        if table.read() != ((guess, tuple(feedback(guess, answer) for answer in answers)),):
            raise PageError("The practice page was misread", fix="remove your changes to sites.quordle from the config")
    return "typed and read on a practice page"


def examine_site(
    file: Path | None, options: BrowserOptions, rules: Rules, where: Where, hear: Listener
) -> Iterator[Finding]:
    """Open a site and say what is recognised there, without pressing a key."""
    bot = Bot(file, on_event=hear, **options.given())
    with bot.table(Request((rules.game,), rules.mode, where), may_press_keys=False) as table:
        try:
            open_page(table)
            table.wait(lambda _: False, 2)  # Some overlays come late.
            rows = len(table.boards().history)
        except BotError as error:
            bot.save_evidence(error)
            yield Finding("boards", sentence(error), exit_code(error))
        else:
            yield Finding("boards", f"{rules.boards} found, with {rows} rows played")
            yield Finding("layout", table.watcher.look.layout or f"none fits; for a bug report: {describe_page(table)}")
        yield Finding("overlays", ", ".join(sorted(table.recovery.overlays.met)) or "no known one was met")
        if clicked := table.recovery.overlays.clicked:
            yield Finding("new overlays", f"left by clicking {', '.join(map(repr, clicked))}")


def examine_services(settings: NotifySettings) -> Iterator[Finding]:
    """Send a test message to each notification address, and yield how each went."""
    if not settings.urls:
        yield Finding("notify", "No address is set; add one to notify.urls in the config.", Exit.BAD_INPUT)
    for service in services(settings):
        try:
            service.send("autordle: a test", "Each day's results will come here. 🟩🟨⬛", "won")
        except Exception as error:
            yield Finding("notify", sentence(error), exit_code(error))
        else:
            yield Finding("notify", f"a test was sent to address {service.number}")
