"""The Workbench's pens, the sizes of its art, and its tools."""

GREY, INK, WHITE, BLUE, SHADE, ORANGE = range(6)
PALETTE = 0xAAA, 0x000, 0xFFF, 0x358, 0x667, 0xF92
"""The first six pens. The other ten are each picture's own, and the copper loads them between the rows."""
ICON, PICTURE = (56, 48), (216, 66)
"""The width and height of an icon, and of a game's picture."""
TOOLS = {
    "Host": "h",
    "Join": "j",
    "Saves": "a",
    "Replays": "r",
    "Viewer": "v",
    "Compare": "c",
    "Test cards": "t",
    "Originals": "i",
    "Boot disk": "b",
    "Settings": "s",
}
"""The tools' labels and keys, in the order of their sheet of icons."""
