"""Drop files as a board writes them, by the line numbers of their descriptions."""

PASSWORD = "OPENSESAME"
LINES = {
    "DOOR.SYS": (
        52,
        {
            1: "COM1:",
            4: "1",
            10: "Test Caller",
            14: PASSWORD,
            18: "2700",
            19: "45",
            20: "GR",
            36: "Tread Head",
        },
    ),
    "DOOR32.SYS": (11, {1: "2", 2: "-1", 6: "Test Caller", 7: "Tread Head", 9: "45", 10: "1", 11: "1"}),
    "DORINFO1.DEF": (13, {1: "A BOARD", 4: "COM1", 7: "Tread", 8: "Head", 10: "1", 12: "45", 13: "-1"}),
}


def drop_bytes(kind, changes=(), count=None):
    length, values = LINES[kind]
    values = values | dict(changes)
    return "".join(f"{values.get(n + 1, 0)}\r\n" for n in range(count or length)).encode("cp437")


def drop_file(folder, kind="DOOR32.SYS", changes=(), count=None):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / kind).write_bytes(drop_bytes(kind, changes, count))
    return folder / kind
