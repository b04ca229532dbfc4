"""Finds a user's original files, which take the place of our own."""

from collections.abc import Callable, Collection, Sequence
from itertools import islice
from pathlib import Path

from port.errors import InputError
from port.formats.font import Font
from port.formats.media import open_font
from port.formats.places import MOST_PLACES, Place, folded, locate


class Assets:
    """Files are matched by name, without regard to case, at any depth of folders, archives and disks.

    An earlier path wins.
    """

    def __init__(
        self,
        paths: Sequence[Path] = (),
        wanted: Collection[str] = (),
        complain: Callable[[InputError], None] = print,
    ) -> None:
        self._files: dict[str, Place] = {}
        names = set(map(folded, wanted))
        for path in paths:
            top = locate(path)
            if not top.holds_files and top.kind == "foreign":
                top.children()  # this names it, and says how to convert it
            for place in islice(top.files(complain), MOST_PLACES):
                if folded(place.name) in names:
                    self._files.setdefault(folded(place.name), place)

    def find(self, *names: str) -> Place | None:
        return next((self._files[folded(name)] for name in names if folded(name) in self._files), None)

    def font(self, name: str, height: int) -> Font | None:
        """The size nearest to `height` of the disk font whose contents file is `name`."""
        contents = self.find(name)
        return None if contents is None else open_font(contents).nearest(height)
