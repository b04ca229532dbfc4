"""Custom register offsets from $DFF000 and their bits, named as in the hardware manual."""

COPCON = 0x02E
BLTCON0 = 0x040
BLTCON1 = 0x042
BLTAFWM = 0x044
BLTALWM = 0x046
BLTCPTH = 0x048
BLTBPTH = 0x04C
BLTAPTH = 0x050
BLTDPTH = 0x054
BLTSIZE = 0x058
BLTCMOD = 0x060
BLTBMOD = 0x062
BLTAMOD = 0x064
BLTDMOD = 0x066
BLTCDAT = 0x070
BLTBDAT = 0x072
BLTADAT = 0x074
COP1LCH = 0x080
COP2LCH = 0x084
COPJMP1 = 0x088
COPJMP2 = 0x08A
DIWSTRT = 0x08E
DIWSTOP = 0x090
DDFSTRT = 0x092
DDFSTOP = 0x094
DMACON = 0x096
CLXCON = 0x098
INTENA = 0x09A
INTREQ = 0x09C
ADKCON = 0x09E
AUD0LCH = 0x0A0
AUD0LEN = 0x0A4
AUD0PER = 0x0A6
AUD0VOL = 0x0A8
BPL1PTH = 0x0E0
BPLCON0 = 0x100
BPLCON1 = 0x102
BPLCON2 = 0x104
BPL1MOD = 0x108
BPL2MOD = 0x10A
BPL1DAT = 0x110
SPR0PTH = 0x120
SPR0POS = 0x140
COLOR00 = 0x180


def _offsets() -> dict[str, int]:
    names = {name: offset for name, offset in globals().items() if name.isupper()}
    names |= {f"BPL{n + 1}PTH": BPL1PTH + 4 * n for n in range(6)}
    names |= {f"BPL{n + 1}DAT": BPL1DAT + 2 * n for n in range(6)}
    names |= {f"SPR{n}PTH": SPR0PTH + 4 * n for n in range(8)}
    for part in ("LCH", "LEN", "PER", "VOL"):
        names |= {f"AUD{n}{part}": names[f"AUD0{part}"] + 16 * n for n in range(4)}
    names |= {name[:-1] + "L": at + 2 for name, at in names.items() if name.endswith(("PTH", "LCH"))}
    for index, part in enumerate(("POS", "CTL", "DATA", "DATB")):
        names |= {f"SPR{n}{part}": SPR0POS + 8 * n + 2 * index for n in range(8)}
    return names | {f"COLOR{n:02}": COLOR00 + 2 * n for n in range(32)}


OFFSETS = _offsets()
"""Every writable register of the model, by name."""

PLANE_POINTERS = range(BPL1PTH, BPL1PTH + 24, 4)
"""The high register of each pair."""
PLANE_DATA = range(BPL1DAT, BPL1DAT + 12, 2)
SPRITE_REGISTERS = range(SPR0PTH, COLOR00, 2)
COLOUR_REGISTERS = range(COLOR00, COLOR00 + 64, 2)

TRIGGERS = frozenset({BLTSIZE, COPJMP1, COPJMP2, DMACON})
"""The registers whose write is an action, so that their values cannot simply be written again."""

# Latches that writes set and clear. `Registers` keeps them past the last offset, where no program can write.
SPR0ARMED = 0x200  # and the next seven, for the other channels
BLIT_WAITING = 0x208

# COPCON
CDANG = 0x0002

# DMACON
SETCLR = 0x8000
DMAEN = 0x0200
BPLEN = 0x0100
COPEN = 0x0080
BLTEN = 0x0040
SPREN = 0x0020
AUD0EN = 0x0001

# BPLCON0; bits 12-14 count the planes
HIRES = 0x8000
HOMOD = 0x0800
DBLPF = 0x0400
COLOR_BURST = 0x0200
LACE = 0x0004

# BPLCON2; bits 0-2 and 3-5 are the playfields' priority codes
PF2PRI = 0x0040

# BLTCON0; bits 12-15 shift A and bits 0-7 are the minterm
USEA = 0x0800
USEB = 0x0400
USEC = 0x0200
USED = 0x0100

# BLTCON1 in area mode; bits 12-15 shift B
EFE = 0x0010
IFE = 0x0008
FCI = 0x0004
DESC = 0x0002

# BLTCON1 in line mode
SIGN = 0x0040
SUD = 0x0010
SUL = 0x0008
AUL = 0x0004
SING = 0x0002
LINE = 0x0001

ADDRESS_MASK = 0x7FFFE
"""Agnus has 18 address lines, all for words."""


def name_of(offset: int) -> str:
    return next((name for name, each in OFFSETS.items() if each == offset), f"${offset:03X}")


def signed(word: int) -> int:
    return (word ^ 0x8000) - 0x8000


def with_half(address: int, offset: int, word: int) -> int:
    """An address after a write to the high or the low register of its pointer."""
    return address & ~0xFFFF | word & 0xFFFE if offset & 2 else word << 16 | address & 0xFFFF


class Registers(dict[int, int]):
    """The value of each register, by offset."""

    def __missing__(self, offset: int) -> int:
        return 0

    def store(self, offset: int, value: int) -> None:
        """Take a word, whoever writes it. DMACON sets or clears the bits given, and a few set a latch."""
        if offset == DMACON:
            value = (self[DMACON] | value if value & SETCLR else self[DMACON] & ~value) & 0x07FF
        elif offset == BLTSIZE:
            self[BLIT_WAITING] = 1
        elif SPR0POS <= offset < COLOR00 and offset & 6 in (2, 4):  # SPRxCTL disarms, and SPRxDATA arms
            self[SPR0ARMED + (offset - SPR0POS) // 8] = offset >> 2 & 1
        self[offset] = value

    def as_writes(self) -> list[tuple[int, int]]:
        """The writes that would give a new machine these registers, without starting a blit or a jump."""
        offsets = sorted(self.keys() & {*OFFSETS.values()} - TRIGGERS)
        data = (SPR0POS + 8 * channel + 4 for channel in range(8) if not self[SPR0ARMED + channel])
        offsets += [offset - 2 for offset in data if offset in self]  # SPRxCTL again, to disarm
        return [*((offset, self[offset]) for offset in offsets), (DMACON, SETCLR | self[DMACON])]

    def pointer(self, high: int) -> int:
        """The address in a pair of registers, given the offset of the high one."""
        return (self[high] << 16 | self[high + 2]) & ADDRESS_MASK

    def set_pointer(self, high: int, address: int) -> None:
        self[high], self[high + 2] = divmod(address & ADDRESS_MASK, 0x10000)

    def dma(self, channel: int) -> bool:
        """Whether a DMA channel and the master switch are both on."""
        return self[DMACON] & (DMAEN | channel) == DMAEN | channel
