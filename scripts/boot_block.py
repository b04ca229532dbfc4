"""Assembles boot_block.s into data/boot-block.bin: `python -m scripts.boot_block`."""

import subprocess
import tempfile
from pathlib import Path

from port.files import write_file
from port.formats.boot_disk import BOOT_BLOCK

ASSEMBLER, OBJCOPY = "m68k-linux-gnu-as", "m68k-linux-gnu-objcopy"
"""From Debian's binutils-m68k-linux-gnu."""


def assemble() -> bytes:
    source = Path(__file__).with_suffix(".s")
    with tempfile.TemporaryDirectory() as scratch:
        code, binary = Path(scratch, "boot.o"), Path(scratch, "boot.bin")
        subprocess.run([ASSEMBLER, "-m68000", "--register-prefix-optional", "-o", code, source], check=True)
        subprocess.run([OBJCOPY, "-O", "binary", "-j", ".text", code, binary], check=True)
        return binary.read_bytes()


if __name__ == "__main__":
    write_file(BOOT_BLOCK, assemble())
