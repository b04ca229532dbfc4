"""Gathers the licences of what the bundle contains."""

import re
import shutil
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

from scripts.environment import ROOT

_LICENCE = re.compile(r"(?i)licen[cs]e|copying|notice")


def _needed(requirements: Iterable[str], found: dict[str, Distribution]) -> dict[str, Distribution]:
    """The installed packages that some requirements bring in on this system, by name."""
    for each in map(Requirement, requirements):
        if each.name.lower() not in found and (not each.marker or each.marker.evaluate({"extra": ""})):
            package = found[each.name.lower()] = distribution(each.name)
            _needed(package.requires or (), found)
    return found


def _text_of(package: Distribution) -> str:
    """Its licence files, or what its metadata says if it has none."""
    files = [each for each in package.files or () if _LICENCE.search(str(each)) and ".dist-info" in str(each)]
    texts = [each.read_binary().decode("utf-8", "replace") for each in files]
    fields = "License-Expression", "License", "Author", "Home-page", "Project-URL"
    stated = [f"{name}: {value}" for name in fields for value in package.metadata.get_all(name) or ()]
    return "\n\n".join([f"{package.name} {package.version}", *(texts or stated)])


def _system_licences(bundle: Path) -> Iterator[tuple[str, Path]]:
    """On Debian and Ubuntu, the copyright file of each package that a bundled library came from."""
    names = {path.name for path in (bundle / "_internal").glob("lib*.so*")}
    for listing in Path("/var/lib/dpkg/info").glob("*.list") if names else ():
        package = listing.stem.partition(":")[0]
        if any(line.rpartition("/")[2] in names for line in listing.read_text("utf-8").splitlines()):
            yield package, Path("/usr/share/doc", package, "copyright")


def write_licences(bundle: Path) -> None:
    (folder := bundle / "licences").mkdir()
    shutil.copyfile(ROOT / "LICENSE", bundle / "LICENSE.txt")
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    for name, package in (_needed(wanted, {}) | {"pyinstaller": distribution("pyinstaller")}).items():
        (folder / f"{name}.txt").write_text(_text_of(package), "utf-8")
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    python = next(path for place in places for path in sorted(place.glob("LICENSE*.txt")))
    for name, path in (("python", python), *_system_licences(bundle)):
        if path.is_file():
            shutil.copyfile(path, folder / f"{name}.txt")
