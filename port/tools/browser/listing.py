"""The entries of one page: which of them the filter shows, and the order in which their tiles are made."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fnmatch import translate
from functools import partial
from itertools import chain, zip_longest

from port.errors import InputError
from port.files import MEGABYTE
from port.formats.archives.opening import MAX_ENTRIES, MAX_UNPACKED
from port.formats.reading import Reading
from port.formats.virtual_paths import VirtualPath, folded
from port.tools.browser.background import Background
from port.tools.browser.thumbnails import Box
from port.tools.browser.tiles import Tile, is_small, tile_of
from port.tools.browser.walk import Complain, Found, Walk, for_a_while, is_viewable, unpacked_size

THUMBNAIL_BYTES = 24 * MEGABYTE
"""The budget for the thumbnails nearest to the screen. Up to as much again waits to be dropped."""
_SEARCHED_AT_ONCE = 64, 0.05
"""The most files that one job looks at, and its most seconds."""


@dataclass(eq=False)
class Entry:
    """One file or folder on a page."""

    file: VirtualPath
    names: tuple[str, ...]
    """The names that lead to it from the page's folder."""
    tile: Tile | None = None
    box: Box | None = None
    """The size that its thumbnail was made for. None once that has been dropped."""


def _matcher(text: str) -> Callable[[Entry], bool]:
    """A test that each word is in an entry's name or begins one of its facts. * and ? match a whole name."""
    words = [
        (re.compile(translate(word)).match, None)
        if {"*", "?"} & set(word)
        else (re.compile(re.escape(word)).search, re.compile(rf"(?<!\w){re.escape(word)}").search)
        for word in folded(text).split()
    ]

    def matches(entry: Entry) -> bool:
        name, tile = folded("/".join(entry.names)), entry.tile
        facts = f"{tile.kind} {tile.measure} {tile.remarks}".lower() if tile else ""
        return all(in_name(name) or (in_facts and in_facts(facts)) for in_name, in_facts in words)

    return matches


class Listing:
    """What a folder, archive or disk holds; or, if `flat`, every file below it that the viewer can show."""

    def __init__(
        self, folder: VirtualPath, reading: Reading | None, complain: Complain, flat: bool = False
    ) -> None:
        self.folder, self.is_flat, self._reading, self._complain = folder, flat, reading, complain
        files = folder.children()
        self.entries = [] if flat else [Entry(file, (file.name,)) for file in files]
        self.shown = self.entries.copy()
        """The entries that pass the filter."""
        self.filter, self._matches = "", _matcher("")
        self.cursor = self.scroll = 0
        """The number of the chosen entry among those shown, and how many pixels are above the screen."""
        self.loaded = 0
        self._problems: list[InputError] = []
        self._search = self._all_below(files) if flat else None
        self._visible, self._box = range(0), (1, 1)
        self._near: set[Entry] = set()
        self._with_pixels: set[Entry] = set()
        self._plan: Iterator[tuple[Entry, bool]] | None = None
        self._is_filter_stale = False

    @property
    def chosen(self) -> Entry | None:
        return self.shown[self.cursor] if self.shown else None

    @property
    def is_searching(self) -> bool:
        return self._search is not None

    @property
    def is_complete(self) -> bool:
        """Whether every entry has been found and looked at."""
        return not self.is_searching and self.loaded == len(self.entries)

    def matching(self) -> Iterator[Found]:
        """The entries that pass the filter as it is now. They are not picked until they are asked for."""
        return (Found(entry.file, entry.names) for entry in filter(self._matches, self.entries))

    @property
    def has_visible_tiles(self) -> bool:
        """Whether every entry on the screen has its tile."""
        visible = self.shown[self._visible.start : self._visible.stop]
        is_filling = self.is_searching and len(visible) < len(self._visible)
        return not is_filling and all(entry.box == self._box for entry in visible)

    def set_filter(self, text: str) -> None:
        self.filter, self._matches, self._is_filter_stale = text, _matcher(text), True
        self.refilter()

    def refilter(self) -> None:
        """Bring `shown` up to date with the filter and the tiles. The cursor follows its entry."""
        if self._is_filter_stale:
            chosen, self._is_filter_stale, self._plan = self.chosen, False, None
            self.shown = list(filter(self._matches, self.entries)) if self.filter else self.entries.copy()
            self.cursor = self.shown.index(chosen) if chosen and self._matches(chosen) else 0

    def look_at(self, visible: range, box: Box) -> bool:
        """Note which entries are on the screen, and at what size. Returns whether that is new."""
        if (visible, box) == (self._visible, self._box):
            return False
        self._visible, self._box, self._plan = visible, box, None
        return True

    def start_over(self) -> None:
        """Plan the loading afresh, as jobs that had been given out may have been withdrawn."""
        self._plan = None

    def drop_thumbnails(self, keep: set[Entry] | None = None) -> None:
        """Free the thumbnails of all entries but these, or but those on the screen."""
        keep = keep or set(self.shown[self._visible.start : self._visible.stop])
        for entry in self._with_pixels - keep:
            entry.tile, entry.box = entry.tile and replace(entry.tile, pixels=None), None
        self._with_pixels &= keep

    def _new_plan(self) -> Iterator[tuple[Entry, bool]]:
        """The entries to look at, and whether to look into each: those on the screen, and then outwards."""
        first, last, box, shown = self._visible.start, self._visible.stop, self._box, self.shown
        reach = max(THUMBNAIL_BYTES // (3 * box[0] * box[1]) - (last - first), 0) // 2
        self._near = set(shown[max(first - reach, 0) : last + reach])
        if len(self._with_pixels | self._near) > 2 * len(self._near):
            self.drop_thumbnails(self._near)
        missing = [entry for entry in shown[first:last] if entry.box != box]
        yield from ((entry, False) for entry in sorted(missing, key=lambda each: not is_small(each.file)))
        yield from ((each, True) for each in shown[first:last] if each.tile and each.tile.awaits_preview)
        around = filter(None, chain.from_iterable(zip_longest(shown[last:], reversed(shown[:first]))))
        for entry in chain(around, self.entries):
            if entry.tile is None or (entry.box != box and entry in self._near):
                yield entry, False

    def load(self, background: Background) -> None:
        """Give the background as many jobs as it has room for."""
        if self._search and not background.is_doing(self):
            background.start(self, partial(for_a_while, self._search, *_SEARCHED_AT_ONCE), self._add)
        self._plan = self._plan or self._new_plan()
        while background.has_room and (job := next(self._plan, None)):
            entry, with_preview = job
            if not background.is_doing(entry):
                make = partial(tile_of, entry.file, self._box, self._reading, with_preview)
                background.start(entry, make, partial(self._receive, entry, self._box))

    def _receive(self, entry: Entry, box: Box, tile: Tile) -> None:
        was_shown, is_near = bool(self.filter) and self._matches(entry), entry in self._near
        self.loaded += entry.tile is None
        entry.tile, entry.box = (tile, box) if is_near else (replace(tile, pixels=None), None)
        if is_near:
            self._with_pixels.add(entry)
        if is_near and (box != self._box or tile.awaits_preview):
            self._plan = None
        self._is_filter_stale |= bool(self.filter) and self._matches(entry) != was_shown

    def _all_below(self, files: list[VirtualPath]) -> Iterator[Found | None]:
        """For each place below, a file that can be shown or None. Their archives stay in memory."""
        archives: set[VirtualPath] = set()
        held = 0
        for count, found in enumerate(Walk(self._problems.append).through(files)):
            if count >= MAX_ENTRIES or held > MAX_UNPACKED:
                limits = f"{MAX_ENTRIES:,} files or {MAX_UNPACKED // MEGABYTE} MB of archives"
                self._problems.append(InputError(f"{self.folder}: the list stops at the limit of {limits}"))
                return
            if not (found and is_viewable(found.file)):
                yield None
                continue
            above = found.file
            for _ in found.names[1:]:
                if not (above := above.parent).is_folder and above not in archives:
                    archives.add(above)
                    held += unpacked_size(above)
            yield found._replace(file=found.file.twin())

    def _add(self, found: list[Found | None]) -> None:
        added = [Entry(*each) for each in found if each]
        self.entries += added
        self.shown += filter(self._matches, added)
        self._search, self._plan = self._search if found else None, None
        while self._problems:
            self._complain(self._problems.pop(0))
