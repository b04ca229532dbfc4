"""Writes files from the browser into a folder, as `convert` and `extract` would. It replaces nothing."""

from collections.abc import Iterable, Iterator, Sized
from pathlib import Path

from port.errors import InputError, error_context
from port.files import is_same_file
from port.formats import frozen, kinds
from port.formats.images import ImageSet
from port.formats.media import AnyAnimation, Medium, is_raw, open_medium
from port.formats.picture import Picture
from port.formats.png import write_png
from port.formats.reading import Reading
from port.formats.virtual_paths import VirtualPath
from port.tools.browser.walk import Found, Walk, is_viewable
from port.tools.conversion import Conversion
from port.tools.names import OutputFolder, serial_suffix
from port.wording import counted

FORMS = {
    "usual": "PNG, with animations as GIF and sounds as WAV",
    "frames": "PNG, with every frame of an animation",
    "ilbm": "ILBM, with sounds as WAV",
    "stored": "the files as they are",
}


class Export:
    """The writing of some files and of all below them, one output at each `step`."""

    def __init__(
        self, files: Iterable[Found], folder: Path, form: str, reading: Reading | None = None
    ) -> None:
        self._destination, self._form, self._reading = OutputFolder(folder), form, reading
        self._destination.check()
        self.written = self.failed = self.passed_over = 0
        self.remarks: list[str] = []
        """Errors and warnings that the caller has not yet taken."""
        self._last: Path | None = None
        self._steps = self._all(files)

    def step(self) -> bool:
        """Do a little, and return whether there may be more to do."""
        return next(self._steps, False)

    @property
    def summary(self) -> str:
        if (self.written, self.failed, self.passed_over) == (1, 0, 0):
            return f"Exported {self._last}"
        counts = (self.failed, "failed"), (self.passed_over, "of other kinds passed over")
        rest = "".join(f", {count:,} {what}" for count, what in counts if count)
        return f"Exported {counted(self.written, 'file')}{rest}, to {self._destination.folder}"

    def _fail(self, error: InputError) -> None:
        self.failed += 1
        self.remarks.append(str(error))

    def _may_enter(self, file: VirtualPath) -> bool:
        if file.is_folder:
            return not (file.disk_path and is_same_file(file.disk_path, self._destination.folder))
        return self._form != "stored" and not is_raw(file, self._reading)

    def _all(self, files: Iterable[Found]) -> Iterator[bool]:
        walk = Walk(self._fail, self._may_enter)
        for top in files:
            for found in walk.through([top.file], top.names[:-1]):
                try:
                    for suffix, data in self._outputs(found.file) if found else ():
                        assert found
                        self._last = self._destination.write(found.names, data, found.file.modified, suffix)
                        self.written += 1
                        yield True
                except InputError as error:
                    self._fail(error)
                yield True

    def _outputs(self, file: VirtualPath) -> Iterator[tuple[str, bytes | bytearray]]:
        """The contents of each file to write, with what is added to the source's name for it."""
        if self._form == "stored":
            yield "", file.read()
        elif not is_raw(file, self._reading) and file.kind in frozen.KINDS and is_viewable(file):
            yield ".png", write_png(Picture.true_colour(frozen.open_frozen(file).frame()))
        elif is_raw(file, self._reading) or is_viewable(file):
            yield from self._converted(file, open_medium(file, self._reading))
        else:
            self.passed_over += 1

    def _converted(self, file: VirtualPath, medium: Medium) -> Iterator[tuple[str, bytes | bytearray]]:
        content = medium.content
        to = "wav" if medium.kind in kinds.AUDIO else "ilbm" if self._form == "ilbm" else "png"
        if isinstance(content, AnyAnimation) and self._form == "usual" and medium.kind != "png":
            to = "gif"
        conversion = Conversion(medium, to, None)
        count = len(content) if isinstance(content, Sized) else 1
        has_parts = isinstance(content, ImageSet) or (
            isinstance(content, AnyAnimation) and self._form != "usual"
        )
        with error_context(file):
            if has_parts and count > 1:
                for number, data in enumerate(conversion.encode_each(), 1):
                    yield f"{serial_suffix(number, count)}.{to}", data
            elif to == "wav":
                for number, data in enumerate(conversion.encode_each(), 1):
                    yield f"{serial_suffix(number, count)}.wav" if number > 1 else ".wav", data
            else:
                yield f".{to}", conversion.encode()
        self.remarks += [
            f"{file}: {each}" for each in (*file.warnings, *content.warnings, *conversion.warnings)
        ]
