"""Small IFF files and archives, put together byte by byte."""

import io
import struct
import zipfile

import numpy as np

from port.formats.archives.lha_methods import crc16
from port.formats.iff import write_form
from port.formats.picture import Picture


def bmhd(width, height, planes, masking=0, compression=0, flags=0, transparent=0, page=(0, 0)):
    return "BMHD", struct.pack(
        ">2H2h4BH2B2H", width, height, 0, 0, planes, masking, compression, flags, transparent, 0, 0, *page
    )


def ilbm(*chunks):
    return write_form("ILBM", list(chunks))


def random_picture(seed, planes, width=37, height=9):
    chance = np.random.default_rng(seed)
    pens = chance.integers(0, 1 << planes, (height, width), np.uint8).repeat(
        chance.integers(0, 4, width), axis=1
    )
    pens = np.pad(pens, ((0, 0), (0, width)))[:, :width]
    return Picture(pens, chance.integers(0, 256, (1 << planes, 3), np.uint8), planes)


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def lha(members, claimed=None, date=0):
    """Stored members with level 0 headers. Names are bytes, and the date is MS-DOS's."""
    result = []
    for name, data in members.items():
        header = b"-lh0-" + struct.pack("<3I3B", len(data), claimed or len(data), date, 0x20, 0, len(name))
        header += name + struct.pack("<H", crc16(data))
        result += [bytes([len(header), sum(header) % 256]), header, data]
    return b"".join(result) + b"\0"


def powerpacked(data):
    """A PowerPacker file that holds the data as one run of literals."""
    more, rest = divmod(len(data) - 1, 3)
    bits = "0" + "11" * more + f"{rest:02b}" + "".join(f"{byte:08b}" for byte in data[::-1])
    size = -(-len(bits) // 32) * 4
    return b"PP20\x09\x0a\x0c\x0d" + int(bits[::-1], 2).to_bytes(size) + (len(data) << 8).to_bytes(4)
