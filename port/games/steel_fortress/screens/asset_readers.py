"""The reader of Steel Fortress's original font. The game and `import` both use it."""

from port.engine.description import TITLE_TUNE
from port.errors import InputError
from port.formats.diskfont import read_contents
from port.formats.font import Font
from port.formats.media import open_font, size_files
from port.formats.virtual_paths import VirtualPath
from port.toolkits.audio.soundtrack import read_title_tune
from port.toolkits.intuition.text import display_typeface, fitted

DISPLAY_FONT = "the display font"


def read_display_font(contents: VirtualPath) -> Font:
    """The size nearest to our own font's, scaled to fit. It is an error if a nearer size is damaged."""
    height, family = display_typeface().height, open_font(contents)
    font, data = family.nearest(height), contents.unwrapped()[0]
    if family.warnings:
        files = size_files(contents, data)
        for size in read_contents(data):
            file = files[size.path]
            is_nearer = abs(size.height - height) <= abs(font.height - height)
            if file and file.name not in family.sizes and is_nearer:
                raise InputError(f"{contents}: {'; '.join(family.warnings)}")
    return fitted(font, height + 2)


READERS = {DISPLAY_FONT: read_display_font, TITLE_TUNE: read_title_tune}
