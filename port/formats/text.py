"""Text that people edit, as any editor may have saved it."""

import codecs
import re


def lines_of(data: bytes) -> list[str]:
    """From UTF-8, UTF-16 or Windows-1252, with any line ends."""
    try:
        text = data.decode(
            "utf-16" if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
        )
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    return re.split(r"\r\n|\r|\n", text)
