"""Telling the user, in the terminal, where the web page is."""

from collections.abc import Sequence

import segno
from rich.text import Text

from autordle.bot.views.output import Output

_QUIET_ZONE = 2


def show_address(output: Output, address: str) -> None:
    output.show(address, "The page is at that address until you press Ctrl-C. Whoever has the address can use it.")


def show_phone_addresses(output: Output, addresses: Sequence[str]) -> None:
    """Show a QR code of the first address, and list any others."""
    first, *others = addresses
    output.show("", "On a phone on the same network, scan this code or open the address below it.", "")
    output.show(_qr_code(first, output), "", first)
    if others:
        output.show("If the phone cannot reach that one, this computer has other addresses:", *others)
    output.show("Traffic on the home network is not encrypted, so use --phone only on a network that you trust.")


def _qr_code(address: str, output: Output) -> Text:
    """Draw the code dark on light, whatever the terminal's colours are. A character is twice as tall as it is wide."""
    rows = [[*row] for row in segno.make(address, error="l", micro=False).matrix_iter(border=_QUIET_ZONE)]
    if not output.emoji:
        lines = ["".join("  " if dark else "##" for dark in row) for row in rows]
    else:
        pairs = (zip(top, bottom, strict=True) for top, bottom in zip(rows[::2], [*rows[1::2], rows[0]], strict=False))
        lines = ["".join("█▄▀ "[top + 2 * bottom] for top, bottom in pair) for pair in pairs]
    return Text("\n").join(Text(line, "bright_white on black") for line in lines)
