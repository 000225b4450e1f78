"""The root of every error that is explained to the user, and of those that their own input causes."""


class ExplainedError(Exception):
    """Raise it as `Error(cause, fix=...)`. It then reads as one sentence: "cause; fix."."""

    def __init__(self, *args: object, fix: str = "") -> None:
        self._cause, self.fix = str(args[0]) if fix else None, fix
        super().__init__(*([f"{self._cause}; {fix}."] if fix else args))

    @property
    def cause(self) -> str:
        """What went wrong, with no full stop. An error that has no separate fix gives its whole message."""
        return self._cause or str(self).removesuffix(".")


class InputError(ExplainedError, ValueError):
    """Bad usage, config or data."""


class ConfigError(InputError):
    """A config file or an option holds something that is not allowed."""
