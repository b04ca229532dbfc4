import pytest

from port.host.terminal.keys import KeyDecoder
from port.toolkits.program import KeyDown, MouseDown, MouseMove, MouseUp, Typed, Wheel

ENTER = KeyDown("enter")


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"\r\r\n\r\0\n", [ENTER] * 4),
        (b"A ", [KeyDown("a", shift=True), Typed("A"), KeyDown("space"), Typed(" ")]),
        ("ñ".encode() + b"\xff\0", [KeyDown("ñ"), Typed("ñ")]),
        (b"\x7f\b\x13", [KeyDown("backspace"), KeyDown("backspace"), KeyDown("s", amiga=True)]),
        (b"\x1b[A\x1bOB\x1b[1;5C\x1b[5~\x1b[K", [*map(KeyDown, ("up", "down", "right", "pageup", "end"))]),
        (b"\x1b\x1b[D\x1b", [KeyDown("escape"), KeyDown("left"), KeyDown("escape")]),
        (b"\x1b[24;80R\x1b[?1;0c\x1b[99~\x1b[[E\x1b[1;", []),
        (b"\x1b[" + b"9" * 9000 + b"~\r", [ENTER]),
        (b"\x1b[<0;3;2M\x1b[<0;3;2m", [MouseMove(2, 1), MouseDown(2, 1), MouseUp(2, 1)]),
        (b"\x1b[<35;80;24M\x1b[<65;1;1M", [MouseMove(79, 23), Wheel(1)]),
        (b'\x1b[M"#"', [MouseMove(2, 1), MouseDown(2, 1, "right")]),
    ],
    ids=range(11),
)
@pytest.mark.parametrize("piece", [1, 1024])
def test_keys_read_alike_however_they_arrive(data, expected, piece):
    keys = KeyDecoder("utf-8")
    events = [event for at in range(0, len(data), piece) for event in keys.feed(data[at : at + piece])]
    assert events + keys.flush() == expected


def test_a_door_reads_cp437():
    assert KeyDecoder("cp437").feed(b"\xa4") == [KeyDown("ñ"), Typed("ñ")]
