"""The screen mode that a user names."""

from chipset.amiga import HardwareError
from chipset.amiga.modes import Mode, mode_named
from port.errors import InputError


def mode_option(name: str) -> Mode:
    try:
        return mode_named(name)
    except HardwareError as error:
        raise InputError(f"--mode: {error}") from error
