"""Converts files, one or many."""

import os
from collections.abc import Generator, Sequence, Sized
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict

from port.errors import InputError, error_context
from port.formats import kinds, media
from port.formats.virtual_paths import VirtualPath, locate
from port.outputs import Outputs
from port.tools.conversion import Conversion
from port.tools.names import OutputFolder, serial_suffix
from port.workers import ordered_map

if TYPE_CHECKING:
    from port.formats.reading import Reading
    from port.tools.fitting import Fitting

_BY_EXTENSION = {
    ".png": "png",
    ".ppm": "ppm",
    ".bmp": "bmp",
    ".gif": "gif",
    ".wav": "wav",
    ".iff": "ilbm",
    ".ilbm": "ilbm",
    ".lbm": "ilbm",
}
_USUAL_FORMATS = "png", "gif", "wav", "ilbm"


class Job(NamedTuple):
    """One file to convert."""

    source: VirtualPath
    paths: dict[str, Path]
    """Where to write it, for each format that it may turn out to need."""
    modified: float | None
    is_found: bool = False
    """Whether it was found in a folder or archive, and so may be passed over."""


class Outcome(TypedDict):
    """What came of a job."""

    status: Literal["converted", "failed", "passed over", "holds files"]
    problems: list[str]
    """The error if it failed, and otherwise any warnings."""
    notice: str | None
    """A line to say where it went, if that could not be foreseen."""


@dataclass
class _JobRunner:
    """Does one job at a time. It holds all that a worker process needs."""

    to: str | None
    fitting: "Fitting | None"
    split: bool
    reading: "Reading | None"
    outputs: Outputs
    is_batch: bool = False

    def wants(self, file: VirtualPath) -> bool:
        """Whether to convert a file that was found in a folder or archive."""
        suits = self.to is None or (file.kind in kinds.AUDIO) == (self.to == "wav")
        to = self.to or ("ilbm" if self.fitting and self.fitting.colours else "png" if self.split else "gif")
        # A second run must not convert the first one's output.
        is_output = to not in ("ilbm", "bmp") if file.kind == "png" else file.kind == to
        return file.kind in media.KINDS and suits and not is_output

    def _format_of(self, medium: media.Medium) -> str:
        """The format that was asked for, or else what a batch usually makes of such a file."""
        if self.to or medium.kind in kinds.AUDIO:
            return self.to or "wav"
        if self.split:
            return "png"
        if isinstance(medium.content, media.AnyAnimation):
            return "gif"
        return "ilbm" if medium.kind == "png" or (self.fitting and self.fitting.colours) else "png"

    def convert(self, job: Job) -> tuple[list[Path], list[str]]:
        medium = media.open_medium(job.source, self.reading)
        to = self._format_of(medium)
        path, written = job.paths[to], list[Path]()
        conversion = Conversion(medium, to, self.fitting)
        if not self.is_batch:  # ahead of slow work
            self.outputs.refuse_input(path)
        count = len(medium.content) if isinstance(medium.content, Sized) else 1
        with error_context(job.source):
            files = conversion.encode_each() if self.split else iter([conversion.encode()])
            data = next(files, None)
        while data is not None:
            written.append(
                path.with_stem(path.stem + serial_suffix(len(written) + 1, count)) if self.split else path
            )
            if self.split and written[-1].is_symlink():
                raise InputError(f"{written[-1]}: is a link, which could lead anywhere")
            self.outputs.write(written[-1], data, job.modified)
            with error_context(job.source):
                data = next(files, None)
        return written, [*job.source.warnings, *medium.content.warnings, *conversion.warnings]

    def attempt(self, job: Job) -> Outcome:
        source = job.source
        try:
            if source.is_slow_to_tell and not media.is_raw(source, self.reading) and source.holds_files:
                return Outcome(status="holds files", problems=[], notice=None)
            if source.is_slow_to_tell and job.is_found and not self.wants(source):
                return Outcome(status="passed over", problems=[], notice=None)
            written, warnings = self.convert(job)
        except InputError as error:
            return Outcome(status="failed", problems=[str(error)], notice=None)
        notice = None
        if self.split:
            notice = f"{source} is written as {written[0]}"
            if len(written) > 1:
                notice += f" to {written[-1].name}"
        elif self.is_batch and written[0].stem != source.name:
            notice = f"{source} is written as {written[0]}"
        return Outcome(status="converted", problems=[f"{source}: {each}" for each in warnings], notice=notice)


class Converter:
    """Finds every input and names every output first. So no input is overwritten, and jobs need no order."""

    def __init__(
        self,
        inputs: Sequence[Path],
        output: Path,
        to: str | None,
        fitting: "Fitting | None" = None,
        force: bool = False,
        split: bool = False,
        reading: "Reading | None" = None,
    ) -> None:
        self.jobs: list[Job] = []
        self.problems: list[InputError] = []
        self.passed_over = 0
        self._destination = OutputFolder(output)
        reading_files = reading.files if reading else ()
        self._runner = _JobRunner(to, fitting, split, reading, Outputs(force, reading_files))
        self._runner.is_batch = split or len(inputs) > 1 or os.path.isdir(output)  # noqa: PTH112
        self._tops: dict[VirtualPath, VirtualPath] = {}
        """For each file that may yet prove to be an archive, the input that it lies in."""
        for path in inputs:
            try:
                top = locate(path)
                self._gather(top, top)
            except InputError as error:
                self.problems.append(error)
                self._runner.outputs.protect([path, *path.parents])  # one of them may be its archive
        if self.is_batch:
            self._destination.check()
        elif self.jobs:
            self._runner.to = to = to or _BY_EXTENSION.get(output.suffix.lower())
            if to is None:
                raise InputError(f"{output}: its extension does not say what to write; give --to")
            self.jobs = [self.jobs[0]._replace(paths={to: output})]

    @property
    def is_batch(self) -> bool:
        return self._runner.is_batch

    def _is_left_to_its_job(self, file: VirtualPath) -> bool:
        """Whether finding a file's kind is slow enough to be shared among the cores."""
        return self.is_batch and file.is_slow_to_tell and file not in self._tops

    def _gather(self, start: VirtualPath, top: VirtualPath) -> None:
        """Make a job of each file to convert from `start` down. `top` is the input that it is, or lies in."""
        runner = self._runner
        runner.outputs.protect([start.outer_file])
        is_raw = media.is_raw(start, runner.reading)
        runner.is_batch = self.is_batch or (not is_raw and start.holds_files)
        files = [start] if is_raw else start.files(self.problems.append, unopened=self._is_left_to_its_job)
        for file in files:
            if self._is_left_to_its_job(file):
                self._tops[file] = top
                runner.outputs.protect([file.outer_file])
            elif file is top or runner.wants(file):
                runner.outputs.protect(media.real_files_of(file))
            else:
                self.passed_over += 1
                if file.disk_path is None:
                    runner.outputs.protect([file.outer_file])
                continue
            names = file.below(top) or (top.name,)
            formats = [runner.to] if runner.to else _USUAL_FORMATS
            paths = {to: self._destination.file(names, f".{to}") for to in formats if self.is_batch}
            self.jobs.append(Job(file, paths, file.modified, file is not top))

    def convert(self, job: Job) -> tuple[list[Path], list[str]]:
        """Convert one file, or raise InputError. Returns the files written, and any warnings."""
        return self._runner.convert(job)

    def outcomes(self, workers: int | None = None) -> Generator[Outcome, None, None]:
        """Do every job, on so many processes or on as many as are worth it. Each problem is a failure too.

        A packed file that proves to be an archive adds to the jobs.
        """
        done = 0
        while done < len(self.jobs) or self.problems:
            problems, self.problems = self.problems, []
            yield from (Outcome(status="failed", problems=[str(each)], notice=None) for each in problems)
            jobs, done = self.jobs[done:], len(self.jobs)
            with closing(ordered_map(self._runner.attempt, jobs, workers)) as outcomes:
                for job, outcome in zip(jobs, outcomes, strict=True):
                    self.passed_over += outcome["status"] == "passed over"
                    if outcome["status"] == "holds files":
                        try:
                            self._gather(job.source, self._tops[job.source])
                        except InputError as error:
                            self.problems.append(error)
                    yield outcome
