"""A comparison in words, and as JSON."""

from fractions import Fraction
from typing import Any

import numpy as np

from chipset.arrays import Mask, Rgb
from port.tools.compare.comparison import has_fields_swapped
from port.tools.compare.inputs import ComparedPicture
from port.tools.compare.result import MAX_LISTED, Comparison

_CONVENTIONS = {
    "0xFF": "0xFF (each 4-bit value times 17)",
    "0xF0": "0xF0 (each 4-bit value times 16)",
    "24-bit": "24-bit, as stored",
    "RGB565": "RGB565 (a 16-bit screen, which keeps the top four bits of each channel)",
    "RGB555": "RGB555 (a 15-bit screen, which keeps the top four bits of each channel)",
}


def _number(value: Fraction) -> float:
    return int(value) if value.denominator == 1 else round(float(value), 3)


def _hex(colour: Rgb) -> str:
    return "#" + colour.tobytes().hex().upper()


def _box(mask: Mask) -> dict[str, int] | None:
    rows, columns = np.flatnonzero(mask.any(axis=1)).tolist(), np.flatnonzero(mask.any(axis=0)).tolist()
    return {"left": columns[0], "top": rows[0], "right": columns[-1], "bottom": rows[-1]} if rows else None


def _file(each: ComparedPicture) -> dict[str, object]:
    return {"path": str(each.path), "width": each.rgb.shape[1], "height": each.rgb.shape[0]}


def facts(ours: ComparedPicture, shot: ComparedPicture, result: Comparison) -> dict[str, Any]:
    """A comparison as the JSON object of `compare --json`."""
    return {
        "matches": result.matches,
        "verdict": result.verdict,
        "frame": _file(ours),
        "screenshot": _file(shot),
        "offset": [_number(result.x.offset), _number(result.y.offset)],
        "scale": [_number(result.x.scale), _number(result.y.scale)],
        "blank_lines": result.blank_lines,
        "convention": result.convention,
        "filtered": result.filtered,
        "uneven_scale": [scale and round(scale, 2) for scale in result.uneven],
        "fields_swapped": has_fields_swapped(ours.rgb, shot.rgb, result),
        "compared": result.compared,
        "differing": result.differing,
        "differing_box": _box(result.wrong),
        "first_differing": [
            {"x": x, "y": y, "frame": _hex(ours.rgb[y, x]), "screenshot": f"#{seen:06X}"}
            for (y, x), seen in result.first_wrong.items()
        ],
        "wrong_colours": [
            {"frame": f"#{colour:06X}", "screenshot": f"#{seen:06X}"} for colour, seen in result.wrong_colours
        ],
        "not_compared": result.not_compared,
        "border_left_out": result.border_left_out,
        "columns_beyond": result.columns_beyond,
        "stray": result.stray,
        "stray_box": _box(result.strays),
    }


def _pixels(count: int) -> str:
    return "1 pixel" if count == 1 else f"{count:,} pixels"


def _within(box: dict[str, int]) -> str:
    return "x {left}-{right}, y {top}-{bottom}".format(**box)


def _exact_faults(found: dict[str, Any]) -> list[str]:
    differing = found["differing"]
    verb, where = "differs" if differing == 1 else "differ", _within(found["differing_box"])
    lines = [f"{_pixels(differing)} of {found['compared']:,} {verb}, within {where} of the frame:"]
    lines += [
        "  x {x}, y {y}: {frame} in the frame, {screenshot} in the screenshot".format(**each)
        for each in found["first_differing"]
    ]
    if differing > MAX_LISTED:
        lines.append(f"  and {differing - MAX_LISTED:,} more")
    return lines


def _filtered_faults(found: dict[str, Any]) -> list[str]:
    where = _within(found["differing_box"])
    return [
        f"Unlike the frame by more than the filter explains: {_pixels(found['differing'])}, within {where}.",
        *(
            "  {frame} in the frame is about {screenshot} in the screenshot".format(**each)
            for each in found["wrong_colours"]
        ),
    ]


def _conclusion(found: dict[str, Any]) -> str:
    if found["verdict"] == "alike":
        return "Alike, but not exact: no fault shows through the filter. Only an unfiltered PNG can match."
    return f"Match: 0 of {found['compared']:,} pixels differ." if found["matches"] else "No match."


def as_lines(found: dict[str, Any]) -> list[str]:
    """The report of `compare`, from what `facts` gives."""
    lines = [
        "Frame       {path}, {width} x {height}".format(**found["frame"]),
        "Screenshot  {path}, {width} x {height}".format(**found["screenshot"]),
    ]
    lines += [
        "Offset      the frame's corner is at x {}, y {} of the screenshot".format(*found["offset"]),
        "Scale       {} across, {} down".format(*found["scale"])
        + (", unevenly scaled" if any(found["uneven_scale"]) else "")
        + (", with blank scan lines" if found["blank_lines"] else ""),
        f"Colours     {_CONVENTIONS[found['convention']]}",
    ]
    if found["filtered"]:
        lines.append("Filter      the screenshot is filtered or a JPEG, so it cannot be compared exactly")
    if found["border_left_out"]:
        lines.append(f"Border      the screenshot leaves out {_pixels(found['border_left_out'])} of it")
    if beyond := found["columns_beyond"]:
        columns = "1 column" if beyond == 1 else f"{beyond} columns"
        lines.append(f"Beyond      not modelled, so not compared: {columns} past the raster's right end")
    if differing := found["differing"]:
        lines += _filtered_faults(found) if found["filtered"] else _exact_faults(found)
        if found["fields_swapped"]:
            lines.append("It would match but that its two fields are woven the other way round.")
        elif differing * 2 > found["compared"]:
            lines.append("Most of it differs. Are these the same picture?")
    if lacking := found["not_compared"]:
        share = lacking / (found["frame"]["width"] * found["frame"]["height"])
        lines.append(f"Not compared: the screenshot lacks {_pixels(lacking)} of the frame ({share:.1%}).")
    if found["stray"]:
        where = _within(found["stray_box"])
        lines.append(f"Not plain border: {_pixels(found['stray'])} around the frame, within {where}.")
    return [*lines, _conclusion(found)]
