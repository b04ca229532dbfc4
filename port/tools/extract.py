"""Unpacks an archive into a folder. It writes nothing outside that, and replaces nothing."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from port.errors import InputError, error_context
from port.formats.virtual_paths import VirtualPath
from port.tools.names import OutputFolder


@dataclass
class ExtractReport:
    """What `extract` did, in lines for the user."""

    files: int = 0
    renamed: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def _set_date(path: Path, modified: float | None) -> None:
    if modified is not None:
        with suppress(OSError, OverflowError):  # some file systems cannot hold it
            os.utime(path, (modified, modified))


def extract(source: VirtualPath, folder: Path) -> ExtractReport:
    """Unpack every member that can be read. What is new gets the date that the archive gives it."""
    archive = source.archive
    report = ExtractReport()
    destination = OutputFolder(folder)
    destination.check()
    folder_dates = {
        path: member.modified
        for member in archive.members
        if member.read is None and not os.path.lexists(path := destination.subfolder(member.parts))
    }
    for member in archive.members:
        name = "/".join(member.parts)
        try:
            with error_context(f"{source}/{name}"):
                if member.read is None:
                    destination.subfolder(member.parts).mkdir(parents=True, exist_ok=True)
                    continue
                path = destination.write(member.parts, member.read(), member.modified)
        except InputError as error:
            report.failures.append(str(error))
            continue
        report.files += 1
        if (written := path.relative_to(folder).as_posix()) != name:
            report.renamed.append(f"renamed {name} to {written}")
    for path, modified in folder_dates.items():  # last, as each file that is written changes its folder's
        _set_date(path, modified)
    report.warnings = [f"{source}: {warning}" for warning in (*archive.damage, *archive.warnings)]
    return report
