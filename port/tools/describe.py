"""The facts that `info` prints: it finds what a file is, and describes folders and archives itself."""

from dataclasses import asdict

from port.errors import InputError
from port.formats import drop_files
from port.formats.frozen import read_frozen
from port.formats.media import KINDS, is_raw, open_medium
from port.formats.reading import Reading
from port.formats.virtual_paths import VirtualPath
from port.tools.describe_documents import (
    describe_document,
    describe_game_file,
    describe_hosted_game,
    describe_settings,
)
from port.tools.describe_media import Facts, describe_medium


def describe(file: VirtualPath, reading: Reading | None = None) -> Facts:
    """The facts of any file, folder or archive. Raises InputError if it cannot be read."""
    facts: Facts = {"file": str(file)}
    if is_raw(file, reading):
        return facts | describe_medium(open_medium(file, reading))
    if file.holds_files:
        return facts | _container(file)
    if file.kind == "json" and file.name.lower().endswith(".hosted"):
        return facts | describe_hosted_game(file)
    if file.kind == "json":
        return facts | describe_document(file)
    if file.kind == "save state":
        return facts | _save_state(file)
    if file.kind == "unknown" and file.name.lower().endswith(".toml"):
        return facts | describe_settings(file)
    if file.kind == "unknown" and file.disk_path and drop_files.is_drop_file_name(file.name):
        return facts | {"kind": "drop file", **asdict(drop_files.read_drop_file(file.disk_path))}
    if file.kind not in KINDS and (game_file := describe_game_file(file)):
        return facts | game_file
    return facts | describe_medium(open_medium(file, reading))


def _save_state(file: VirtualPath) -> Facts:
    frozen = read_frozen(file)
    state = frozen.state
    assert state is not None
    return {
        "kind": "save state",
        "emulator": state.emulator,
        "chip_set": state.chip_set,
        "standard": state.standard,
        "chip_ram_kb": len(state.chip_ram) // 1024,
        "saved_at_line": state.line,
        "can_be_drawn": not frozen.needs,
        "needs": frozen.needs,
        "warnings": frozen.warnings,
    }


def _container(top: VirtualPath) -> Facts:
    problems: list[InputError] = []
    members = [{"name": "/".join(file.below(top)), "kind": file.kind} for file in top.files(problems.append)]
    warnings = [*(() if top.is_folder else top.archive.warnings), *map(str, problems)]
    return {
        "kind": "folder" if top.is_folder else top.archive.description,
        "members": members,
        "warnings": warnings,
    }
