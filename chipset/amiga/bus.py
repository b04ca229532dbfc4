"""The register bus: the one path by which the program and the copper write to the chips."""

from chipset.amiga import registers as reg
from chipset.amiga.beam import STANDARDS
from chipset.amiga.blitter import Blitter, Overwritten
from chipset.amiga.memory import ChipRam
from chipset.amiga.paula import AUDIO_REGISTERS, Paula


class Bus:
    """Chip RAM, the registers, the blitter and Paula, with what a write to a register sets off."""

    def __init__(self) -> None:
        self.ram = ChipRam()
        self.registers = reg.Registers()
        self.blitter = Blitter(self.ram, self.registers)
        self.paula = Paula(self.ram.bytes, STANDARDS["PAL"].clock)

    def write(self, offset: int, value: int, overwritten: list[Overwritten] | None = None) -> bool:
        """Write a word, and return whether that ran a blit. What the blit replaces is added to `overwritten`.

        BLTSIZE starts a blit as soon as the blitter's DMA is on.
        """
        registers = self.registers
        registers.store(offset, value)
        if offset in AUDIO_REGISTERS:
            self.paula.write(offset, value)
        elif offset == reg.BLTBDAT:
            self.blitter.load_b()
        if not (registers[reg.BLIT_WAITING] and registers.dma(reg.BLTEN)):
            return False
        registers[reg.BLIT_WAITING] = 0
        self.blitter.run(overwritten)
        return True
