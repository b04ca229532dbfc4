"""Finds a user's original files, which take the place of our own."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from port.errors import InputError, error_context
from port.formats.archives.opening import MAX_ENTRIES
from port.formats.rockbox_config import CONFIG_NAME, DEFAULT_FONT, chosen_font
from port.formats.virtual_paths import VirtualPath, folded, locate

T = TypeVar("T")
MAX_COPIES = 100
"""The most files of one name that one search keeps."""


class OriginalFile(NamedTuple, Generic[T]):
    """One of the user's files that its reader has accepted."""

    name: str
    """The folded name that it was wanted under."""
    file: VirtualPath
    content: T


def from_bytes(read: Callable[[bytes], T]) -> Callable[[VirtualPath], T]:
    """Make a reader of bytes into a reader of files, which sees through wrappings and names the file."""

    def read_file(file: VirtualPath) -> T:
        data = file.unwrapped()[0]
        with error_context(file):
            return read(data)

    return read_file


class Assets:
    """The original files that have been found in a user's folders, archives and disks.

    Files are matched by name, without regard to case, at any depth. A wanted name may include the file's
    folder, as a font's size does. Every copy is kept, so that a bad one hides no other. An earlier path
    outranks a later one. The font chosen in a .rockbox folder counts as the first copy of Rockbox's default.
    """

    def __init__(
        self,
        paths: Sequence[Path] = (),
        wanted: Collection[str] = (),
        complain: Callable[[InputError], None] = print,
    ) -> None:
        self._searches: list[dict[str, list[VirtualPath]]] = []
        for path in paths:
            deque(self.search(path, wanted, complain), maxlen=0)

    def search(
        self, path: Path, wanted: Collection[str], complain: Callable[[InputError], None]
    ) -> Iterator[int]:
        """Search one more path, yielding the count of files after each that is looked at."""
        top = locate(path)
        if not top.holds_files and top.kind == "foreign":
            top.children()  # this names it, and says how to convert it
        found: dict[str, list[VirtualPath]] = {folded(name): [] for name in wanted}

        def name_of(file: VirtualPath) -> str:
            with_folder = folded(f"{file.parent.name}/{file.name}")
            return with_folder if with_folder in found else folded(file.name)

        for count, file in enumerate(top.files(complain, keep=lambda file: name_of(file) in found), 1):
            if count > MAX_ENTRIES:
                complain(InputError(f"{top}: the search stopped at its limit of {MAX_ENTRIES:,} files"))
                break
            if (name := name_of(file)) in found:
                if len(found[name]) == MAX_COPIES - 1:
                    complain(InputError(f"{top}: only {MAX_COPIES} files named {name} are tried"))
                if len(found[name]) < MAX_COPIES:
                    found[name].append(file)
            elif name == CONFIG_NAME and folded(DEFAULT_FONT) in found:
                try:
                    if font := chosen_font(file):
                        found[folded(DEFAULT_FONT)].insert(0, font)
                except InputError as error:
                    complain(error)
            yield count
        self._searches.append(found)

    def over(self, others: "Assets") -> "Assets":
        """Both sets of files together, with these outranking the others."""
        both = Assets()
        both._searches = self._searches + others._searches
        return both

    def _copies(self, names: Sequence[str]) -> Iterator[tuple[str, VirtualPath]]:
        for found in self._searches:
            for name in map(folded, names):
                for file in found.get(name, ()):
                    yield name, file

    def find(self, *names: str) -> VirtualPath | None:
        """The best copy under any of these names, whether or not it can be read."""
        return next((file for _, file in self._copies(names)), None)

    def readable(
        self, names: Sequence[str], read: Callable[[VirtualPath], T], reject: Callable[[str], None]
    ) -> Iterator[OriginalFile[T]]:
        """The copies that `read` accepts, best first. `reject` is told the fault of each of the rest."""
        for name, file in self._copies(names):
            try:
                content = read(file)
            except InputError as error:
                reject(str(error))
            else:
                yield OriginalFile(name, file, content)

    def load(
        self, role: str, names: Sequence[str], read: Callable[[VirtualPath], T], warn: Callable[[str], None]
    ) -> T | None:
        """The contents of the best copy that can be read, with a warning for each that was passed over."""
        faults: list[str] = []
        best = next(self.readable(names, read, faults.append), None)
        for fault in faults:
            warn(f"{fault}; {role} is {best.file if best else 'ours'} instead")
        return best.content if best else None
