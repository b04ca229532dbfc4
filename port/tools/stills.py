"""The one picture that stands for a file, and all the images in it, for the viewer and `convert`."""

from collections.abc import Iterator
from dataclasses import replace

from port.formats.bmp import Bmp
from port.formats.font import Family
from port.formats.images import FileImage, ImageSet
from port.formats.media import AnyAnimation, Content
from port.formats.module import Module
from port.formats.picture import Picture
from port.formats.rb12 import Rb12Font
from port.formats.svx import Sound


def still_of(content: Picture | ImageSet | AnyAnimation | Family | Bmp | Rb12Font) -> Picture:
    """A picture, a first image or frame, or a specimen sheet."""
    if isinstance(content, AnyAnimation | ImageSet):
        content = content.first
    if isinstance(content, Picture) and content.height:
        return content
    if isinstance(content, Bmp):
        return content.picture
    from port.tools import rockbox_specimens, specimens  # late, as they bring in the toolkits

    if isinstance(content, Rb12Font):
        return rockbox_specimens.font_sheet(content)
    if isinstance(content, Picture):
        return replace(specimens.swatches(content), tags=content.tags)
    return specimens.font_sheet(content)


def images_of(content: Content) -> Iterator[FileImage]:
    """Every image of a file, or every frame of one pass of its animation, decoded as they are asked for.

    A font or a palette gives its specimen sheet, and a sound nothing. Damage adds to `content.warnings`.
    """
    if isinstance(content, ImageSet):
        yield from (image._replace(picture=still_of(image.picture)) for image in content)
    elif isinstance(content, AnyAnimation):
        for number, (picture, seconds) in enumerate(content.loop(), 1):
            yield FileImage(still_of(picture), f"frame {number}", seconds)
    elif not isinstance(content, Sound | Module):
        yield FileImage(still_of(content))
