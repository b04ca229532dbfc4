"""Sets up what is needed, then runs ruff, mypy, the import rules and pytest. Arguments go to pytest."""

import shutil
import subprocess
import sys
from ctypes.util import find_library
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.environment import BIN, ROOT, apt_install, prepare

_PROGRAMS = {
    "Xvfb": "xvfb",
    "xdotool": "xdotool",
    "openmpt123": "openmpt123",
    "openbox": "openbox",
    "setxkbmap": "x11-xkb-utils",
    "ilbmtoppm": "netpbm",
    "ffmpeg": "ffmpeg",
    "unadf": "unadf",
    "fs-uae": "fs-uae",
    "m68k-linux-gnu-as": "binutils-m68k-linux-gnu",
}
_LIBRARIES = {
    "GL": "libgl1",
    "GLX_mesa": "libglx-mesa0 libgl1-mesa-dri",
    "EGL": "libegl1",
    "EGL_mesa": "libegl-mesa0",
    "Xinerama": "libxinerama1",
    "Xrandr": "libxrandr2",
    "Xrender": "libxrender1",
    "Xxf86vm": "libxxf86vm1",
}
_CHECKS = (
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports"],
    ["pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *sys.argv[1:]],
)


def _install_system_packages() -> None:
    if sys.platform != "linux":
        print("The tests of the real window need Linux with Xvfb and Mesa, and are skipped here.")
        return
    missing = [package for program, package in _PROGRAMS.items() if not shutil.which(program)]
    missing += [
        package
        for library, packages in _LIBRARIES.items()
        if not find_library(library)
        for package in packages.split()
    ]
    if missing and not apt_install(missing, ask_password=True):
        print(f"Some tests will be skipped. They need these, by their Debian names: {' '.join(missing)}")


def main() -> int:
    prepare("[dev]")
    _install_system_packages()
    failed = []
    for program, *arguments in _CHECKS:
        print(f"== {program} {' '.join(arguments)}", flush=True)
        if subprocess.call([str(BIN / program), *arguments], cwd=ROOT):
            failed.append(program)
    if failed:
        print(f"Failed: {', '.join(failed)}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
