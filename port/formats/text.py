"""Text that people edit, as any editor may have saved it."""

import re

from port.errors import DamagedError, InputError, UnsupportedError


def decode_text(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252, without any byte order mark."""
    from charset_normalizer import from_bytes  # slow to import, and many commands read no text

    # The library's own ranking takes some short UTF-8 for Windows-1252, and its threshold rejects symbols.
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=99)
    if not readings:
        raise DamagedError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(min(readings, key=lambda reading: reading.encoding == "cp1252"))


def lines_of(data: bytes) -> list[str]:
    """The lines of a text file, whichever line ends it has."""
    return re.split(r"\r\n|\r|\n", decode_text(data))


def json_in(data: bytes) -> bytes:
    """A file's JSON object as plain UTF-8, however an editor has saved it. Empty if the file holds none."""
    try:
        text = decode_text(data).lstrip()
    except DamagedError:
        return b""
    return text.encode() if text.startswith("{") else b""


def signed_lines(data: bytes, signature: str, version: int, kind: str) -> list[tuple[int, str]]:
    """The numbered lines of one of our text formats, after its signature. Blanks and `;` lines are left out.

    `kind` names the format in messages, with its article.
    """
    lines = [(number, line.strip()) for number, line in enumerate(lines_of(data), 1)]
    lines = [(number, line) for number, line in lines if line and not line.startswith(";")]
    if not (lines and (found := re.fullmatch(rf"{signature}\s+(\d{{1,6}})", lines[0][1], re.IGNORECASE))):
        raise InputError(f"not {kind}, whose first line is '{signature} {version}'")
    if int(found[1]) > version:
        raise UnsupportedError(f"{kind.partition(' ')[2]} version {found[1]} is from a newer Rasterfront")
    return lines[1:]


def has_signature(data: bytes, signature: str) -> bool:
    """Whether a word is near the start of a text, in any of the encodings that are read."""
    return signature.encode() in data[:1024].replace(b"\0", b"").lower()
