"""Sends messages through Apprise. An address holds secrets, so errors name it only by its position in the config."""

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

_REPLY_TIMEOUT_SECONDS = 30
_NO_REPLY = re.compile(r"Read timed out|Connection (aborted|broken|unexpectedly closed)|IncompleteRead", re.IGNORECASE)
_NTFY_MAX_BYTES = 4000
"""ntfy turns a message of over 4,096 bytes into a file, and Apprise does so past 8,000 bytes of JSON."""
_BRAILLE_BLANK = "\u2800"
"""An invisible character. Telegram drops blank lines, but keeps a line that holds this."""


class NoReplyError(NetworkError):
    """The message was handed over and no reply came, so it may have arrived."""


@dataclass(frozen=True)
class Service:
    """One address of `notify.urls`. `number` is its position in that list, counted from 1."""

    number: int
    address: SecretStr

    @property
    def digest(self) -> str:
        """A short hash that identifies the address in the outbox without revealing it."""
        return hashlib.sha256(self.address.get_secret_value().encode()).hexdigest()[:8]

    def join_parts(self, parts: Sequence[str]) -> str:
        """Join the texts of several games into one message body, in a way that keeps them apart on this service."""
        if self._plugin.service_name == "Telegram":
            return "\n———\n".join(parts).replace("\n\n", f"\n{_BRAILLE_BLANK}\n")
        return "\n\n".join(parts)

    def fits(self, title: str, body: str) -> bool:
        """Return whether this title and body are short enough for the service to take as one message."""
        if self._plugin.service_name == "ntfy":
            return len(body.encode()) <= _NTFY_MAX_BYTES and len(json.dumps(title + body)) <= 1.9 * _NTFY_MAX_BYTES
        return bool(len(title) + len(body) < self._plugin.body_maxlen)

    def send(self, title: str, body: str, result: Result) -> None:
        """Send one message. `result` sets its type: success, warning or failure.

        Raise `NoReplyError` if the message may have arrived, `NetworkError` if it did not, and `ConfigError` if the
        address is invalid.
        """
        import apprise

        kind = apprise.NotifyType({"won": "success", "lost": "warning", "failed": "failure"}[result])
        plugin, apprise_log = self._plugin, logging.getLogger("apprise")
        # Only Apprise's debug log distinguishes a lost reply from a refusal. That log quotes the secret address, so it
        # is captured here and kept from every other handler.
        propagates, apprise_log.propagate = apprise_log.propagate, False
        try:
            with apprise.LogCapture(level=logging.DEBUG) as log:  # type: ignore[no-untyped-call]
                if apprise.Apprise(plugin).notify(body, title, kind, apprise.NotifyFormat.TEXT):
                    return
                log_text = log.getvalue()
        finally:
            apprise_log.propagate = propagates
        name, status = (
            f"Address {self.number} of notify.urls ({plugin.service_name})",
            re.search(r"error=(\d{3})\b", log_text),
        )
        if not status and any(_NO_REPLY.search(line) for line in log_text.splitlines() if "Exception" in line):
            raise NoReplyError(f"{name} gave no reply, though the message may have arrived", fix="check that service")
        fault = f"answered with HTTP {status[1]}" if status else "could not be reached, or refused the message"
        raise NetworkError(f"{name} {fault}", fix="check it and the network")

    @cached_property
    def _plugin(self) -> Any:
        """Apprise's plugin for this address. Raises `ConfigError` if Apprise cannot use the address."""
        import apprise

        address = self.address.get_secret_value()
        plugin = apprise.Apprise.instantiate(address)
        if plugin is None:
            raise ConfigError(
                f"Address {self.number} of notify.urls is not one that Apprise can use",
                fix="check it in Apprise's manual",
            )
        # Have Apprise split a message that is too long, since the service would refuse it on every retry.
        if plugin.overflow_mode is apprise.OverflowMode.UPSTREAM:
            plugin.overflow_mode = apprise.OverflowMode.SPLIT
        if not re.search(r"[?&]rto=", address):
            plugin.socket_read_timeout = _REPLY_TIMEOUT_SECONDS
        return plugin


def services(settings: NotifySettings) -> list[Service]:
    """Return a `Service` for each configured address. An address that is listed twice counts once."""
    return [Service(settings.urls.index(address) + 1, address) for address in dict.fromkeys(settings.urls)]
