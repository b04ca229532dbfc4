"""What `info` tells of a picture, an animation, a sound or a font."""

from typing import Any, TypeAlias, get_args

from chipset.fuzeplus import HEIGHT, WIDTH
from port.errors import UnsupportedError
from port.formats import iff
from port.formats.anim import Animation
from port.formats.bitmap_header import BMHD
from port.formats.bmp import Bmp
from port.formats.font import Family
from port.formats.ilbm import FORM_TYPES
from port.formats.images import ImageSet
from port.formats.media import AnyAnimation, Medium
from port.formats.metadata import LABELS, Tag
from port.formats.module import Module
from port.formats.picture import Picture
from port.formats.rb12 import Rb12Font
from port.formats.screens import resolution_of
from port.formats.signatures import PillowKind
from port.formats.svx import Sound
from port.tools.fitting import mode_for
from port.tools.reduction import fits

Facts: TypeAlias = dict[str, Any]
_LONGEST_TEXT = 2000


def describe_medium(medium: Medium) -> Facts:
    facts: Facts = {}
    content, form = medium.content, medium.form
    if isinstance(content, AnyAnimation):
        form = content.first_form if isinstance(content, Animation) else None
        facts |= _picture(content.first, form) | _animation(content)
    elif isinstance(content, ImageSet):
        facts |= _picture(content.first, None) | _image_set(content)
    elif isinstance(content, Picture):
        facts |= _picture(content, form)
    elif isinstance(content, Module):
        from port.tools.modules import module_facts

        facts |= module_facts(content)
    elif isinstance(content, Bmp):
        facts |= _bmp(content)
    elif isinstance(content, Rb12Font):
        facts |= _rb12_font(content)
    else:
        facts |= _sound(content) if isinstance(content, Sound) else _font(content)
    if medium.kind in get_args(PillowKind):
        facts["format"] = medium.kind.upper()
    if form and medium.form:
        facts |= {
            "form": medium.form.type.strip(),
            "chunks": [{"id": c.id, "size": len(c.data)} for c in form.chunks],
        }
    tagged = content.first if isinstance(content, AnyAnimation | ImageSet) else content
    if isinstance(tagged, Picture | Sound):
        facts |= _tags(tagged.tags)
    return facts | {"packed_with": medium.wrappings, "warnings": content.warnings}


def _tags(tags: list[Tag]) -> Facts:
    """The facts of a file's text. A tag with no field of its own is an annotation, as in an ILBM."""
    texts: dict[str, list[str]] = {label: [] for label in LABELS}
    for label, text in tags:
        texts.get(label, texts["annotation"]).append(text if label in texts else f"{label}: {text}")
    return {
        label: " / ".join(text[:_LONGEST_TEXT] for text in found[:16])
        for label, found in texts.items()
        if found
    }


def _picture(picture: Picture, form: iff.Form | None) -> Facts:
    facts: Facts = {"kind": "picture" if picture.height else "palette"}
    if picture.height:
        mode = mode_for(picture)
        facts |= {
            "width": picture.width,
            "height": picture.height,
            "planes": picture.planes,
            "mode": picture.adapter or picture.colouring,
            "camg": None if picture.camg is None else f"0x{picture.camg:08X}",
            "screen_mode": mode.name,
            "needs_reducing": not fits(picture, mode.max_planes),
            "aspect": picture.aspect,
            "pixel_aspect": resolution_of(picture).pixel_aspect,
            "page": picture.page,
            "mask": picture.mask is not None,
            "transparent": picture.transparent,
            "line_palettes": picture.line_palettes is not None,
        }
        if form and form.type in FORM_TYPES and (bmhd := form.find("BMHD")):
            method = 0 if form.find("ABIT") is not None else BMHD.parse(bmhd).compression
            facts["compression"] = ("none", "ByteRun1", "VDAT")[method]
    facts["palette"] = [colour.tobytes().hex().upper() for colour in picture.palette]
    facts["cycles"] = [
        {
            "low": min(cycle.pens),
            "high": max(cycle.pens),
            "cells": len(cycle.cells),
            "steps_a_second": round(cycle.steps_a_second, 2),
            "reverse": cycle.reverse,
            "active": cycle.active,
        }
        for cycle in picture.cycles
    ]
    return facts


def _image_set(images: ImageSet) -> Facts:
    listed = [{"label": each.label, "width": each.width, "height": each.height} for each in images.stored]
    return {"kind": images.description, **images.details, "images": listed}


def _animation(animation: AnyAnimation) -> Facts:
    facts: Facts = {"kind": "animation", "frames": len(animation)}
    try:
        facts["seconds"] = round(animation.seconds(), 2)
    except UnsupportedError as error:
        animation.warnings.append(str(error))
    if isinstance(animation, Animation):
        facts["methods"] = animation.methods()
    return facts


def _sound(sound: Sound) -> Facts:
    return {
        "kind": "sound",
        "rate": sound.rate,
        "channels": len(sound.samples),
        "samples": sound.samples.shape[1],
        "seconds": round(sound.seconds, 3),
        "one_shot": sound.one_shot,
        "repeat": sound.repeat,
        "octaves": sound.octaves,
        "volume": round(sound.volume, 3),
        "compression": "Fibonacci delta" if sound.compressed else "none",
    }


def _font(family: Family) -> Facts:
    sizes = [
        {
            "name": name,
            "height": font.height,
            "width": font.width,
            "baseline": font.baseline,
            "first": min(font.glyphs),
            "last": max(font.glyphs),
            "proportional": font.proportional,
            "kerned": any(glyph.kern for glyph in font.glyphs.values()),
            "colours": 2 if font.palette is None else len(font.palette),
        }
        for name, font in family.sizes.items()
    ]
    return {"kind": "font", "family": family.name, "sizes": sizes}


def _rb12_font(font: Rb12Font) -> Facts:
    return {
        "kind": "RB12 font",
        "height": font.height,
        "width": font.width,
        "ascent": font.ascent,
        "depth": 4 if font.antialiased else 1,
        "antialiased": font.antialiased,
        "proportional": bool(font.widths.min() < font.widths.max()),
        "first": font.first,
        "last": font.last,
        "default": font.default,
        "glyphs": len(font.codes()),
    }


def _bmp(bmp: Bmp) -> Facts:
    height, width = bmp.picture.height, bmp.picture.width
    return {
        "kind": "screen dump" if bmp.is_rgb565 and (width, height) == (WIDTH, HEIGHT) else "picture",
        "width": width,
        "height": height,
        "depth": bmp.depth,
        "mode": "rgb565" if bmp.is_rgb565 else "indexed" if bmp.depth <= 8 else "rgb",
        "alpha": bmp.picture.alpha() is not None,
    }
