"""IFF pictures: reads ILBM, PBM and ACBM with the quirks of real files, and writes ILBM."""

from typing import Any

import numpy as np

from chipset.arrays import Rgb
from port.errors import DamagedError, UnsupportedError
from port.formats import bitmap_header as bmhd
from port.formats import byterun, iff, planar
from port.formats.body import read_pixels
from port.formats.cycling import read_cycles, write_cycles
from port.formats.layout import parse
from port.formats.line_palettes import read_line_palettes
from port.formats.picture import HALF_BRITE, HAM, HIRES, LACE, Colouring, Picture, check_size

FORM_TYPES = ("ILBM", "PBM ", "ACBM")
_EXTENDED_MODE = 0x1000
_MOST_COLOURS = 4096
_OTHER_PIXELS = {
    "DCOL": "a direct-colour layout (DCOL)",
    "PLTP": "a custom plane layout (PLTP)",
    "CMYK": "CMYK colours",
}


def read_ilbm(data: bytes) -> Picture:
    return picture_of(iff.read_form(data))


def read_palette(cmap: memoryview, planes: int | None, flags: int) -> Rgb:
    """Old programs stored a 4-bit level as 0xF0, where full brightness is meant."""
    count = min(len(cmap) // 3, _MOST_COLOURS)
    colours = np.frombuffer(cmap, np.uint8, 3 * count).reshape(-1, 3)
    used = colours[: 1 << planes] if planes else colours
    if not flags & bmhd.CMAP_IS_8_BIT and not (used & 15).any():
        return (colours | colours >> 4).astype(np.uint8)
    return colours


def _camg(form: iff.Form) -> int | None:
    chunk = form.find("CAMG")
    if chunk is None or len(chunk) < 4:
        return None
    camg = int.from_bytes(chunk[:4])
    if camg >> 16 and not camg & _EXTENDED_MODE:
        form.warnings.append(f"CAMG ${camg:08X} is junk, so the screen mode is guessed")
        return None
    return camg


def _colouring(planes: int, camg: int | None, colours: int) -> Colouring:
    if planes > 8:
        return "rgb"
    if camg and camg & HAM and planes >= 5:
        return "ham6" if planes <= 6 else "ham8"
    if planes == 6 and camg and camg & HALF_BRITE:
        return "ehb"
    if planes == 6 and colours in (16, 32):  # too few for six plain planes, whatever CAMG says
        return "ham6" if colours == 16 else "ehb"
    return "indexed"


def picture_of(form: iff.Form) -> Picture:
    if form.type not in FORM_TYPES:
        raise UnsupportedError(f"an IFF file of type {form.type}, not a picture")
    header_data, cmap = form.find("BMHD"), form.find("CMAP")
    header: Any = None if header_data is None else parse(bmhd.BMHD, header_data, "BMHD")
    has_pixels = form.find("BODY") is not None or form.find("ABIT") is not None
    if not (header and header.w and header.h and header.nPlanes) or not (has_pixels or form.warnings):
        if cmap is None or len(cmap) < 3 or (header is None and has_pixels):
            raise DamagedError(
                "its BMHD is missing or has no size" if has_pixels else "it has no pixels and no palette"
            )
        palette = read_palette(cmap, None, header.flags if header else 0)
        return Picture(
            np.zeros((0, 0), np.uint8), palette, 0, cycles=read_cycles(form), warnings=form.warnings
        )
    planes = header.nPlanes
    if planes > 8 and (planes not in (24, 32) or form.type == "PBM "):
        raise UnsupportedError(f"{form.type.strip()} with {planes} planes; 1 to 8, 24 and 32 are read")
    for chunk_id, layout in _OTHER_PIXELS.items():
        if form.find(chunk_id) is not None and (chunk_id != "CMYK" or cmap is None):
            raise UnsupportedError(f"a picture with {layout}")
    check_size(header.w, header.h)
    pens, mask = read_pixels(form, header)
    palette = read_palette(cmap or memoryview(b""), planes, header.flags)
    camg = _camg(form)
    page = header.pageWidth, header.pageHeight
    picture = Picture(pens, palette, planes, camg, (header.xAspect, header.yAspect), mask=mask, page=page)
    picture.colouring, picture.warnings = _colouring(planes, camg, len(palette)), form.warnings
    if picture.colouring == "rgb":
        return picture
    if not len(palette):
        form.warnings.append("it has no palette, so a grey ramp is used")
        picture.palette = (
            (np.arange(picture.registers) * 255 // (picture.registers - 1))
            .astype(np.uint8)
            .repeat(3)
            .reshape(-1, 3)
        )
    elif picture.is_plain and len(palette) < picture.registers and pens.max() >= len(palette):
        form.warnings.append(f"it uses more than its {len(palette)} colours; the rest are black")
    # Whole screens carry a transparent colour too, where it is only the background pen.
    is_brush = form.find("GRAB") is not None or header.w < page[0] or header.h < page[1] or header.w < 320
    if header.masking == bmhd.HAS_TRANSPARENT_COLOUR and is_brush and header.transparentColor < 1 << planes:
        picture.transparent = header.transparentColor
    picture.cycles = read_cycles(form)
    picture.line_palettes = read_line_palettes(form, header.h, picture.pen_colours()[: picture.registers])
    return picture


def screen_bits(picture: Picture) -> tuple[bool, bool]:
    """Whether it is hires, and whether laced: from CAMG, or guessed from the page."""
    if picture.camg is not None:
        return bool(picture.camg & HIRES), bool(picture.camg & LACE)
    return (picture.page[0] or picture.width) >= 640, (picture.page[1] or picture.height) >= 400


def write_ilbm(picture: Picture) -> bytes:
    """Only in forms that other programs agree on: true colour and line palettes become 24 planes."""
    if deep := picture.line_palettes is not None or picture.colouring == "rgb":
        picture = Picture(
            picture.rgb(), picture.palette[:0], 24, picture.camg, picture.aspect, colouring="rgb"
        )
        layers = [planar.to_planes(channel, 8) for channel in picture.pens.transpose(2, 0, 1)]
    else:
        layers = [planar.to_planes(picture.pens, picture.planes or 1)]
    width, height = picture.width, picture.height
    masking = 0 if picture.transparent is None else bmhd.HAS_TRANSPARENT_COLOUR
    if picture.mask is not None:
        masking = bmhd.HAS_MASK
        layers.append(planar.to_planes(picture.mask.view(np.uint8), 1))
    header = {
        "w": width,
        "h": height,
        "nPlanes": picture.planes,
        "masking": masking,
        "compression": bmhd.BYTE_RUN,
        "flags": bmhd.CMAP_IS_8_BIT,
        "transparentColor": picture.transparent or 0,
        "xAspect": picture.aspect[0] or 1,
        "yAspect": picture.aspect[1] or 1,
        "pageWidth": picture.page[0] or width,
        "pageHeight": picture.page[1] or height,
    }
    chunks = [("BMHD", bmhd.BMHD.build(header))]
    if not deep:
        chunks.append(
            ("CMAP", (picture.pen_colours()[: picture.registers] if height else picture.palette).tobytes())
        )
    if picture.transparent is not None:
        chunks.append(("GRAB", bytes(4)))
    flag = {"ehb": HALF_BRITE, "ham6": HAM, "ham8": HAM}.get(picture.colouring, 0)
    if picture.camg is not None or flag:
        hires, laced = screen_bits(picture)
        camg = (picture.camg or 0) & ~(HAM | HALF_BRITE) | flag | HIRES * hires | LACE * laced
        chunks.append(("CAMG", camg.to_bytes(4)))
    chunks += write_cycles(picture.cycles)
    if height:
        rows = np.concatenate(layers, axis=1).reshape(-1, planar.row_bytes(width))
        chunks.append(("BODY", b"".join(byterun.pack(row.tobytes()) for row in rows)))
    return iff.write_form("ILBM", chunks)
