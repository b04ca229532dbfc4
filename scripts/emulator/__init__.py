"""Boots our disks in FS-UAE and compares its screenshots with our frames: `python -m scripts.emulator`."""
