"""The root of every error that a user's own input causes."""


class InputError(ValueError):
    """Bad usage, config or data. The message is one sentence with the cause and the fix."""


class ConfigError(InputError):
    """A config file or an option holds something that is not allowed."""
