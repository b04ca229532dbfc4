"""Telling a module from its first bytes. It imports nothing heavy, as every file is tested."""

import re

TAG_AT = 1080
FOUR_CHANNEL_TAGS = b"M.K.", b"M!K!", b"M&K!", b"N.T.", b"FLT4", b"4CHN"
_OLD_HEADER_BYTES, _PATTERN_BYTES = 600, 1024


def other_channel_count(tag: bytes) -> int:
    """The channels of a tag that is not for four, or 0."""
    found = re.fullmatch(rb"([1-35-9])CHN|(\d\d)CH|FLT(8)|CD([68])1", tag)
    return 8 if tag in (b"OKTA", b"OCTA") else int(next(filter(None, found.groups()))) if found else 0


def has_module_tag(head: bytes) -> bool:
    """Whether a file has a tag, and also samples' volumes, which a text that names a tag has not."""
    tag = head[TAG_AT : TAG_AT + 4]
    return (tag in FOUR_CHANNEL_TAGS or other_channel_count(tag) > 0) and sum(
        each > 64 for each in head[45:950:30]
    ) < 4


def is_old_module(head: bytes, size: int) -> bool:
    """Whether a file is likely to be a module of 15 samples. Those have no tag, so all must make sense."""
    if len(head) < TAG_AT or any(head[44:470:30]) or max(head[45:470:30]) > 64:
        return False
    lengths = [2 * int.from_bytes(head[at : at + 2]) for at in range(42, 470, 30)]
    length, table = head[470], head[472:_OLD_HEADER_BYTES]
    if not (1 <= length <= 128 and max(table) < 64 and any(head[45:470:30]) and 0 < max(lengths) <= 0x10000):
        return False
    periods = [int.from_bytes(head[at : at + 2]) for at in range(_OLD_HEADER_BYTES, TAG_AT, 4)]
    room = size - _OLD_HEADER_BYTES - _PATTERN_BYTES * (max(table[:length]) + 1)
    fits = 0 <= room <= sum(lengths) + 65 * _PATTERN_BYTES
    return (
        fits
        and all(each == 0 or 108 <= each <= 907 for each in periods)
        and (any(periods) or room == sum(lengths))
    )
