"""Sending a message through Apprise. An address holds secrets, so messages name it only by its number in the list."""

import hashlib
import json
import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import SecretStr

from autordle.bot.core.errors import NetworkError
from autordle.configs.errors import ConfigError
from autordle.configs.schema import NotifySettings, Result

REPLY_SECONDS = 30
_NO_REPLY = re.compile(r"Read timed out|Connection (aborted|broken|unexpectedly closed)|IncompleteRead", re.IGNORECASE)
_NTFY_BYTES = 4000
"""Past 4,096 bytes ntfy turns a message into a file, and past 8,000 bytes of JSON Apprise does."""
_SEEMINGLY_BLANK = "\u2800"
"""Telegram drops blank lines, and keeps a line with this."""


class NoReplyError(NetworkError):
    """The message was handed over and no reply came, so it may have arrived."""


@dataclass(frozen=True)
class Service:
    number: int
    address: SecretStr

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.address.get_secret_value().encode()).hexdigest()[:8]

    def body_of(self, parts: Sequence[str]) -> str:
        """One text for several games."""
        if self._plugin.service_name == "Telegram":
            return "\n———\n".join(parts).replace("\n\n", f"\n{_SEEMINGLY_BLANK}\n")
        return "\n\n".join(parts)

    def fits(self, title: str, body: str) -> bool:
        """Whether the service takes this as one message."""
        if self._plugin.service_name == "ntfy":
            return len(body.encode()) <= _NTFY_BYTES and len(json.dumps(title + body)) <= 1.9 * _NTFY_BYTES
        return bool(len(title) + len(body) < self._plugin.body_maxlen)

    def send(self, title: str, body: str, result: Result) -> None:
        import apprise

        kind = apprise.NotifyType({"won": "success", "lost": "warning", "failed": "failure"}[result])
        plugin, apprise_log = self._plugin, logging.getLogger("apprise")
        # Only the debug log tells a lost reply from a refusal. It quotes the address, so it goes nowhere else.
        propagates, apprise_log.propagate = apprise_log.propagate, False
        try:
            with apprise.LogCapture(level=logging.DEBUG) as log:  # type: ignore[no-untyped-call]
                if apprise.Apprise(plugin).notify(body, title, kind, apprise.NotifyFormat.TEXT):
                    return
                said = log.getvalue()
        finally:
            apprise_log.propagate = propagates
        name, status = (
            f"Address {self.number} of notify.urls ({plugin.service_name})",
            re.search(r"error=(\d{3})\b", said),
        )
        if not status and any(_NO_REPLY.search(line) for line in said.splitlines() if "Exception" in line):
            raise NoReplyError(f"{name} gave no reply, though the message may have arrived", fix="check that service")
        fault = f"answered with HTTP {status[1]}" if status else "could not be reached, or refused the message"
        raise NetworkError(f"{name} {fault}", fix="check it and the network")

    @cached_property
    def _plugin(self) -> Any:
        import apprise

        address = self.address.get_secret_value()
        plugin = apprise.Apprise.instantiate(address)
        if plugin is None:
            raise ConfigError(
                f"Address {self.number} of notify.urls is not one that Apprise can use",
                fix="check it in Apprise's manual",
            )
        if plugin.overflow_mode is apprise.OverflowMode.UPSTREAM:  # A service would refuse a long message for ever.
            plugin.overflow_mode = apprise.OverflowMode.SPLIT
        if not re.search(r"[?&]rto=", address):
            plugin.socket_read_timeout = REPLY_SECONDS
        return plugin


def services(settings: NotifySettings) -> list[Service]:
    """An address that is listed twice counts once."""
    return [Service(settings.urls.index(address) + 1, address) for address in dict.fromkeys(settings.urls)]
