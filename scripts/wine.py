"""Runs the Windows build under Wine, on Linux. It needs Wine, Xvfb and micromamba, and about 2 GB.

With no more arguments it runs the tests. Arguments after `--` go to the
Windows Python instead, as in `wine.py FOLDER -- -m port modes verify`.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.environment import ROOT
from scripts.xvfb import virtual_display

_PYTHON = "3.12"
_TEST_PACKAGES = ("lhafile", "pytest", "pytest-xdist", "pyte", "python-xlib", "cryptography<43")
"""Later builds of cryptography need bcryptprimitives.dll, which Wine 8 lacks."""
_NEEDS = {"wine": "wine64 and wine", "Xvfb": "xvfb", "micromamba": "micromamba"}
_DESKTOP = 1920, 1080
_TESTS = ("-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", "--ignore=tests/test_packaging.py")
"""The tests of packaging are left out: they run uv, and ask a registry."""
_HOLD_THE_DESKTOP = "import ctypes; ctypes.windll.user32.GetDesktopWindow(); print(); input()"
"""The first process to need Wine's desktop starts it, and that then holds the process's pipes open."""


def _windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def _install_python(python: Path) -> None:
    if not (python / "python.exe").exists():
        create = "micromamba", "create", "--yes", "--quiet", "--platform", "win-64", "-c", "conda-forge"
        subprocess.run([*create, "--prefix", python, f"python={_PYTHON}"], check=True)
    # Wine 8 lacks what these two need. The standard library does without them.
    (python / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
    (python / "Lib" / "site-packages" / "wine.pth").write_text(
        "import _winapi; vars(_winapi).pop('CopyFile2', 0)\n"
    )


def _install_packages(python: Path) -> None:
    """Install the project's dependencies for Windows, unless that was done since they last changed."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["bundle"], *_TEST_PACKAGES]
    stamp = python / f"installed-{hashlib.sha256(repr(wanted).encode()).hexdigest()[:16]}"
    if stamp.exists():
        return
    # Unlike pip, uv reads environment markers for the platform that it installs for.
    install = (
        sys.executable,
        "-m",
        "uv",
        "pip",
        "install",
        "--quiet",
        "--system-certs",
        "--python",
        sys.executable,
    )
    platform = "--python-platform", "x86_64-pc-windows-msvc", "--python-version", _PYTHON
    target = "--only-binary", ":all:", "--target", python / "Lib" / "site-packages"
    subprocess.run([*install, *platform, *target, *wanted], check=True)
    stamp.touch()


@contextmanager
def _wine(folder: Path) -> Iterator[dict[str, str]]:
    """Start Wine on a virtual desktop, and yield the environment for its programs."""
    python, prefix = folder / "python", folder / "prefix"
    with virtual_display(_DESKTOP) as display:
        environment = os.environ | {
            "DISPLAY": display,
            "LANG": "C.UTF-8",
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
            "WINEPREFIX": str(prefix),
        }

        def quietly(*command: str) -> None:
            """With no pipe, which Wine's services would inherit and hold open."""
            nowhere = subprocess.DEVNULL
            subprocess.run(
                command, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere, check=False
            )

        try:
            if not prefix.exists():
                quietly("wine", "wineboot", "--init")
                quietly("wine", "winecfg", "-v", "win10")
                quietly("wineserver", "--wait")
            quietly("wineserver", "--persistent")
            quietly("wine", "wineboot")
            yield environment | {
                # Wine's own C library crashes numpy, and a crash would wait in the debugger.
                "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
                "WINEPATH": ";".join(map(_windows_path, (python, python / "Library" / "bin"))),
                "PYTHONPATH": _windows_path(ROOT),
                "PYTHONPYCACHEPREFIX": _windows_path(folder / "bytecode"),
                "RASTERFRONT_HOME": _windows_path(folder / "home"),
            }
        finally:
            quietly("wineserver", "--kill")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a scratch folder, which later runs use again")
    parser.add_argument("--minutes", type=float, default=120, help="the time limit (default: 120)")
    parser.add_argument("arguments", nargs="*", help="for the Windows Python")
    options = parser.parse_intermixed_args()
    if missing := [package for program, package in _NEEDS.items() if not shutil.which(program)]:
        sys.exit(f"Install these first: {', '.join(missing)}.")
    folder = options.folder.resolve()
    _install_python(folder / "python")
    _install_packages(folder / "python")
    python, pipe = ("wine", folder / "python" / "python.exe", "-u"), subprocess.PIPE
    with _wine(folder) as environment:
        # Python under Wine starts only if its standard streams are pipes.
        start = partial(
            subprocess.Popen, cwd=ROOT, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
        )
        desktop = start([*python, "-c", _HOLD_THE_DESKTOP])
        assert desktop.stdout
        desktop.stdout.readline()
        process = start(
            ["timeout", "--verbose", f"{options.minutes}m", *python, *(options.arguments or _TESTS)]
        )
        relay = subprocess.Popen(["cat"], stdin=process.stdout)
        status = process.wait()
    relay.wait()
    return status


if __name__ == "__main__":
    sys.exit(main())
