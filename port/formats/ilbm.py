"""ILBM pictures of one to eight planes."""

import numpy as np
from construct import Int8ub, Int16sb, Int16ub, Struct

from port.errors import DamagedError, UnsupportedError
from port.formats import byterun, iff, planar
from port.formats.layout import parse
from port.formats.picture import MOST_PIXELS, Picture

_BMHD = Struct(
    "w" / Int16ub,
    "h" / Int16ub,
    "x" / Int16sb,
    "y" / Int16sb,
    "nPlanes" / Int8ub,
    "masking" / Int8ub,
    "compression" / Int8ub,
    "flags" / Int8ub,
    "transparentColor" / Int16ub,
    "xAspect" / Int8ub,
    "yAspect" / Int8ub,
    "pageWidth" / Int16ub,
    "pageHeight" / Int16ub,
)
_HAS_MASK, _HAS_TRANSPARENT_COLOUR = 1, 2
_CMAP_IS_8_BIT = 0x80


def read_ilbm(data: bytes) -> Picture:
    form = iff.read_form(data)
    if form.type != "ILBM":
        raise UnsupportedError(f"an IFF {form.type}, not an ILBM")
    bmhd, body, camg = form.find("BMHD"), form.find("BODY"), form.find("CAMG")
    if bmhd is None or body is None:
        raise DamagedError("it lacks a BMHD or a BODY")
    header = parse(_BMHD, bmhd, "BMHD")
    if not (1 <= header.nPlanes <= 8 and header.compression < 2 and 0 < header.w * header.h <= MOST_PIXELS):
        raise UnsupportedError(
            f"{header.w} x {header.h}, {header.nPlanes} planes, compression {header.compression}"
        )
    shape = header.h, header.nPlanes + (header.masking == _HAS_MASK), planar.row_bytes(header.w)
    size = int(np.prod(shape))
    rows = byterun.unpack(body, size)[0] if header.compression else bytes(body[:size]).ljust(size, b"\0")
    pens = planar.to_pens(np.frombuffer(rows, np.uint8).reshape(shape)[:, : header.nPlanes], header.w)
    colours = bytes(form.find("CMAP") or b"").ljust(3 << header.nPlanes, b"\0")[: 3 << header.nPlanes]
    return Picture(
        pens,
        np.frombuffer(colours, np.uint8).reshape(-1, 3),
        header.nPlanes,
        None if camg is None else int.from_bytes(camg[:4]),
        (header.xAspect, header.yAspect),
        header.transparentColor if header.masking == _HAS_TRANSPARENT_COLOUR else None,
    )


def write_ilbm(picture: Picture) -> bytes:
    height, width = picture.pens.shape
    header = {
        "w": width,
        "h": height,
        "x": 0,
        "y": 0,
        "nPlanes": picture.planes,
        "masking": 0 if picture.transparent is None else _HAS_TRANSPARENT_COLOUR,
        "compression": 1,
        "flags": _CMAP_IS_8_BIT,
        "transparentColor": picture.transparent or 0,
        "xAspect": picture.aspect[0],
        "yAspect": picture.aspect[1],
        "pageWidth": width,
        "pageHeight": height,
    }
    rows = planar.to_planes(picture.pens, picture.planes).reshape(-1, planar.row_bytes(width))
    chunks = [("BMHD", _BMHD.build(header)), ("CMAP", picture.palette.tobytes())]
    if picture.camg is not None:
        chunks.append(("CAMG", picture.camg.to_bytes(4)))
    return iff.write_form("ILBM", [*chunks, ("BODY", b"".join(byterun.pack(row.tobytes()) for row in rows))])
