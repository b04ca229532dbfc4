"""Tells what a file is from its content."""

from typing import Literal, TypeAlias

from port.errors import DamagedError, UnsupportedError
from port.files import MEGABYTE
from port.formats.module_signature import TAG_AT, has_module_tag, is_old_module
from port.formats.signatures import PictureKind, likely_picture_kind, picture_kind
from port.formats.text import json_in

Kind: TypeAlias = (
    PictureKind
    | Literal[
        "picture",
        "animation",
        "sound",
        "module",
        "png",
        "font",
        "font size",
        "rb12 font",
        "bmp",
        "ssg",
        "save state",
        "lha",
        "zip",
        "adf",
        "dms",
        "hard disk",
        "packed",
        "json",
        "raw bitplanes",
        "foreign",
        "unknown",
    ]
)
ARCHIVES = ("lha", "zip", "adf", "dms", "hard disk")
MAX_BYTES = 64 * MEGABYTE
"""The limit on any one file, packed or unpacked."""
AUDIO = ("sound", "module")
HEAD_BYTES, _SIGNATURE_BYTES = TAG_AT + 4, 128
"""A module is known by its first HEAD_BYTES, and everything else by fewer."""
_FORMS: dict[bytes, Kind] = {
    b"ILBM": "picture",
    b"PBM ": "picture",
    b"ACBM": "picture",
    b"RGBN": "picture",
    b"RGB8": "picture",
    b"DEEP": "picture",
    b"ANBM": "picture",
    b"ANIM": "animation",
    b"8SVX": "sound",
}
_GROUPS = b"CAT ", b"LIST", b"FORM", b"PROP"
_DISK_SIZES = {cylinders * 2 * sectors * 512 for cylinders in range(80, 85) for sectors in (11, 22)}
_BMP_HEADER_SIZES = {size.to_bytes(4, "little") for size in (12, 40, 52, 56, 64, 108, 124)}
_FOREIGN = {
    b"LZX": "an LZX archive; unpack it with `unar FILE.lzx` or `unlzx`",
    b"CAPS": "an IPF disk image; make an ADF of it with HxC Floppy Emulator or `disk-analyse`",
    b"UAE-1ADF": "an extended ADF of raw tracks; make a plain ADF of it with HxC Floppy Emulator",
    b"UAE--ADF": "an extended ADF of raw tracks; make a plain ADF of it with HxC Floppy Emulator",
    b"AmBk": "an AMOS bank that holds no picture",
    b"PX20": "an encrypted PowerPacker file",
    b"XPKF": "a file packed with XPK; unpack it with `ancient decompress`",
    b"IMP!": "a file packed with Imploder; unpack it with `ancient decompress`",
    b"RNC\x01": "a file packed with ProPack; unpack it with `ancient decompress`",
    b"RNC\x02": "a file packed with ProPack; unpack it with `ancient decompress`",
    b"CrM": "a file packed with Crunch-Mania; unpack it with `ancient decompress`",
}


def is_size_file(head: bytes) -> bool:
    """Whether a file is one size of an Amiga font: a load file whose first hunk has a DiskFontHeader."""
    return head[:4] == b"\0\0\x03\xf3" and head[50:52] == b"\x0f\x80"


def is_contents_file(head: bytes) -> bool:
    """Whether a file is the NAME.font that lists an Amiga font's sizes."""
    if head[:2] not in (b"\x0f\x00", b"\x0f\x02", b"\x0f\x03") or len(head) < 4:
        return False
    return len(head) == 4 if head[2:4] == b"\0\0" else head[2] == 0 and head[4:5] >= b" "


def _is_group(head: bytes) -> bool:
    """Whether a file is an IFF CAT or LIST. A text that begins with either word is not."""
    return head[:4] in _GROUPS[:2] and head[12:16] in _GROUPS


def _first_in_group(head: bytes) -> Kind:
    """The kind of a CAT or LIST that does not name its contents: that of its first FORM or PROP."""
    at = 12
    while head[at : at + 4] in _GROUPS[:2]:
        at += 12
    is_mixed = head[8:12] in (b"    ", b"JJJJ")  # so a picture may come later
    return _FORMS.get(head[at + 8 : at + 12], "picture" if is_mixed else "foreign")


def kind_of(head: bytes, size: int) -> Kind:
    """A file's kind, given its size and at least its first HEAD_BYTES."""
    kind = _by_signature(head[:_SIGNATURE_BYTES], size)
    if kind not in ("lha", "zip", "packed") and has_module_tag(head):  # its title may look like any signature
        return "module"
    return "module" if kind in ("unknown", "json") and is_old_module(head, size) else kind


def _by_signature(head: bytes, size: int) -> Kind:
    if head.startswith(b"FORM"):
        return _FORMS.get(head[8:12], "foreign")
    if _is_group(head):
        return _FORMS.get(head[8:12]) or _first_in_group(head)
    tests: dict[Kind, bool] = {
        "png": head.startswith(b"\x89PNG"),
        "rb12 font": head.startswith(b"RB12"),
        "bmp": head.startswith(b"BM") and head[14:18] in _BMP_HEADER_SIZES,
        "ssg": head.startswith(b"SSGv"),
        "save state": head.startswith(b"ASF \0"),
        "packed": head.startswith((b"PP20", b"\x1f\x8b")),
        "zip": head.startswith((b"PK\x03\x04", b"PK\x05\x06")),
        "lha": head[2:5] in (b"-lh", b"-lz") and head[6:7] == b"-",
        "dms": head.startswith(b"DMS!"),
        "hard disk": head.startswith(b"RDSK"),
        "font size": is_size_file(head),
        "font": is_contents_file(head),
        "adf": head.startswith(b"DOS") and head[3:4] < b"\x08" and size >= 1024,
    }
    if kind := next((kind for kind, passed in tests.items() if passed), None):
        return kind
    if picture := picture_kind(head, size):
        return picture
    if head.startswith(tuple(_FOREIGN)):
        return "foreign"
    if size in _DISK_SIZES:
        return "adf"
    if picture := likely_picture_kind(head, size):
        return picture
    return "json" if b"{" in head and json_in(head) else "unknown"  # last, as decoding text is slow to start


def refusal(head: bytes) -> DamagedError | UnsupportedError:
    """Why a file that is none of the kinds wanted cannot be read."""
    if not head or (head.startswith(b"FORM") and len(head) < 12):
        return DamagedError("its IFF header is cut short" if head else "the file is empty")
    if head.startswith(b"FORM") or _is_group(head):
        return UnsupportedError(f"an IFF file of type {head[8:12].decode('latin-1')}")
    if head.startswith(b"ASF \0"):
        return UnsupportedError("an emulator's save state; the scene command makes a PNG of its frame")
    named = (what for magic, what in _FOREIGN.items() if head.startswith(magic))
    return UnsupportedError(
        next(named, "not a picture, animation, sound, font, archive or disk that can be read")
    )
