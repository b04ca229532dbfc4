"""The one picture that stands for a file, in the viewer and in `convert`."""

from port.formats.anim import Animation
from port.formats.bmp import Bmp
from port.formats.font import Family
from port.formats.picture import Picture
from port.formats.rb12 import Rb12Font


def still_of(content: Picture | Animation | Family | Bmp | Rb12Font) -> Picture:
    if isinstance(content, Animation):
        return content.first
    if isinstance(content, Picture) and content.height:
        return content
    if isinstance(content, Bmp):
        return content.picture
    from port.tools import rockbox_specimens, specimens  # late, as they bring in the toolkits

    if isinstance(content, Rb12Font):
        return rockbox_specimens.font_sheet(content)
    return specimens.swatches(content) if isinstance(content, Picture) else specimens.font_sheet(content)
