"""The machine: chip RAM and the custom registers, wired to the copper, the display and the blitter.

Left out altogether: HAM, collisions, the processor, and everything that came with ECS and AGA.
"""

from chipset.amiga import registers as reg
from chipset.amiga import software
from chipset.amiga.beam import STANDARDS, Standard
from chipset.amiga.bus import Bus
from chipset.amiga.frame import Frame
from chipset.amiga.scan import Scan
from chipset.arrays import Rgb
from chipset.errors import HardwareError


class Amiga:
    """An OCS Amiga with no processor. Write its registers and chip RAM, and run frames."""

    def __init__(self, standard: str = "PAL") -> None:
        if standard not in STANDARDS:
            raise HardwareError(f"the standard is {' or '.join(STANDARDS)}, not {standard!r}")
        self.bus = bus = Bus()
        self.paula, self.standard = bus.paula, STANDARDS[standard]
        self.ram, self.registers, self.blitter = bus.ram, bus.registers, bus.blitter
        self._frame: Frame | None = None

    @property
    def standard(self) -> Standard:
        return self._standard

    @standard.setter
    def standard(self, standard: Standard) -> None:
        self._standard, self.paula.clock = standard, standard.clock

    def copy(self) -> "Amiga":
        """Another machine with the same RAM and registers, to run frames on without changing this one."""
        copy = Amiga(self.standard.name)
        copy.ram.bytes[:] = self.ram.bytes
        copy.registers.update(self.registers)
        copy.blitter.b_register = self.blitter.b_register
        return copy

    def write(self, register: str | int, value: int) -> None:
        """Write a word to a register given by name or offset. BLTSIZE starts a blit once its DMA is on."""
        offset = reg.OFFSETS.get(register) if isinstance(register, str) else register
        if offset is None or offset not in range(0, 0x200, 2):
            raise HardwareError(f"this chip set has no register {register!r}")
        if not -0x8000 <= value <= 0xFFFF:
            raise HardwareError(f"{register} takes 16 bits, and {value:#x} does not fit")
        self.bus.write(offset, value & 0xFFFF)

    def write_pointer(self, high: int, address: int) -> None:
        for offset, word in zip((high, high + 2), divmod(address & reg.ADDRESS_MASK, 0x10000), strict=True):
            self.bus.write(offset, word)

    def scan(self) -> Scan:
        """Run the copper for one frame, which is two fields when BPLCON0 has LACE set."""
        if self._frame and self._frame.standard != self.standard:
            self._frame = None
        if self._frame is None or not self._frame.repeat():
            self._frame = Frame(self.bus, self.standard, self._frame)
        for each in self._frame.layers:
            if control := each.field.ham_control:
                raise HardwareError(f"BPLCON0 ${control:04X} asks for HAM, which this display does not have")
        return self._frame.scan()

    def frame(self) -> Rgb:
        """Run one frame and return its whole raster, drawn by the numpy renderer."""
        return software.render(self.scan())
