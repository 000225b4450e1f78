"""`doctor`: check the set-up."""

from typing import Annotated

import typer
from typer import Option

from autordle.bot.cli import options
from autordle.bot.cli.commands import only
from autordle.bot.core.options import BrowserOptions, Where


def doctor(
    site: Annotated[
        str | None, Option(metavar="GAME", help="Instead, open a game's site and report what is recognised.")
    ] = None,
    notify: Annotated[bool, Option("--notify", help="Instead, send a test to each of notify.urls.")] = False,
    mode: options.Mode = "daily",
    where: Annotated[Where, only("url")] = Where(),
    browser: Annotated[BrowserOptions, only("reader", "theme", "headless", "browser", "profile")] = BrowserOptions(),
    as_json: options.Json = False,
    config: options.ConfigFile = None,
    verbose: options.Verbose = False,
) -> None:
    """Check the set-up, and say how to mend what fails.

    ```
    autordle doctor
    autordle doctor --site quordle
    autordle doctor --notify
    ```
    """
    from itertools import chain

    from autordle.bot.core.settings import notify_no_effect, settings_from
    from autordle.bot.core.signals import exit_on_signals
    from autordle.bot.doctor import examine, examine_services, examine_site
    from autordle.bot.views.live import LiveView
    from autordle.bot.views.output import Output
    from autordle.configs.rules import rules_for

    exit_on_signals()
    output, findings = Output(as_json=as_json), []
    if not site:
        notify_no_effect(([] if mode == "daily" else ["--mode"]) + where.given_flags(), "without --site", output.notify)
    hear = LiveView(output).hear
    checks = chain(
        examine_services(settings_from(config, browser=browser).notify) if notify else (),
        examine_site(config, browser, rules_for(site, mode), where, hear) if site else (),
        () if site or notify else examine(config, browser, hear),
    )
    for finding in checks:
        findings.append(finding)
        output.show(f"{'FAIL' if finding.exit else 'ok':4}  {finding.check:12}  {finding.detail}")
    output.data([{"check": finding.check, "ok": not finding.exit, "detail": finding.detail} for finding in findings])
    raise typer.Exit(max(finding.exit for finding in findings))
