"""The secret token that lets a browser in. It lasts from one start to the next, so that a phone stays signed in."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from autordle.bot.core import paths

_BYTES = 24


def token_file() -> Path:
    return paths.data_folder() / "app-token"


def stored_token() -> str | None:
    """Return the token, or `None` if its file is missing or holds something else."""
    with suppress(OSError, ValueError):
        if len(secret := bytes.fromhex(token_file().read_text(encoding="ascii"))) == _BYTES:
            return secret.hex()
    return None


def random_token() -> str:
    return secrets.token_hex(_BYTES)


def save_token(*, renew: bool) -> str:
    """Write the stored token, or a new one, to a file that only the user can read, and return it.

    The file is always made afresh, as a copy or a backup may have left it open to others.
    """
    token, file = (None if renew else stored_token()) or random_token(), token_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="ascii", dir=file.parent, delete=False) as draft:
        draft.write(token)
    Path(draft.name).replace(file)
    return token
