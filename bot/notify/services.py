"""Sending a message through Apprise. An address holds secrets, so it is only ever named by its place in the list."""

import hashlib
import logging
import re
from dataclasses import dataclass

from pydantic import SecretStr

from autordle.bot.core.errors import NetworkError
from autordle.configs.errors import ConfigError
from autordle.configs.schema import NotifySettings, Result


@dataclass(frozen=True)
class Service:
    number: int
    address: SecretStr

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.address.get_secret_value().encode()).hexdigest()[:8]

    def send(self, title: str, body: str, result: Result) -> None:
        import apprise

        service = apprise.Apprise.instantiate(self.address.get_secret_value())
        if service is None:
            raise ConfigError(
                f"Address {self.number} of notify.urls is not one that Apprise can use",
                fix="check it in Apprise's manual",
            )
        # Otherwise a service would refuse a long message at every attempt.
        if service.overflow_mode is apprise.OverflowMode.UPSTREAM:
            service.overflow_mode = apprise.OverflowMode.SPLIT
        kinds = {"won": "success", "lost": "warning", "failed": "failure"}
        with apprise.LogCapture(level=logging.WARNING) as log:  # type: ignore[no-untyped-call]
            if apprise.Apprise(service).notify(
                body, title, apprise.NotifyType(kinds[result]), apprise.NotifyFormat.TEXT
            ):
                return
            status = re.search(r"error=(\d{3})\b", log.getvalue())  # The rest of the log may quote the address.
        fault = f"answered with HTTP {status[1]}" if status else "could not be reached, or refused the message"
        raise NetworkError(
            f"Address {self.number} of notify.urls ({service.service_name}) {fault}", fix="check it and the network"
        )


def services(settings: NotifySettings) -> list[Service]:
    """A service for each address in the settings. An address that is listed twice counts once."""
    return [Service(settings.urls.index(address) + 1, address) for address in dict.fromkeys(settings.urls)]
