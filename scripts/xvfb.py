"""A virtual X server, for the tests, the benchmarks and the emulator."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

DESKTOP = 1600, 1200


@contextmanager
def virtual_display(size: tuple[int, int] = DESKTOP) -> Iterator[str]:
    """Yields the display's name."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{}x{}x24".format(*size)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
