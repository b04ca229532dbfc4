"""BMHD, the header that ILBM, PBM and ACBM share."""

from construct import Default, Int8ub, Int16sb, Int16ub, Struct

BMHD = Struct(
    "w" / Int16ub,
    "h" / Int16ub,
    "x" / Default(Int16sb, 0),
    "y" / Default(Int16sb, 0),
    "nPlanes" / Int8ub,
    "masking" / Int8ub,
    "compression" / Int8ub,
    "flags" / Int8ub,
    "transparentColor" / Int16ub,
    "xAspect" / Int8ub,
    "yAspect" / Int8ub,
    "pageWidth" / Int16ub,
    "pageHeight" / Int16ub,
)
HAS_MASK, HAS_TRANSPARENT_COLOUR = 1, 2
RAW, BYTE_RUN, VERTICAL_RUN = range(3)
CMAP_IS_8_BIT = 0x80
