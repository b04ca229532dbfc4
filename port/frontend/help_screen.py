"""The list of keys. It draws on a machine of its own, so the game's chip RAM is not disturbed."""

from chipset.amiga import Screen
from chipset.fuzeplus import Lcd
from chipset.geometry import Rect
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.look import Look
from port.toolkits.program import Flow, KeyDown, MouseDown, Program

WINDOW_KEYS = (
    ("Ctrl+Shift+H or F1", "This list"),
    ("Ctrl+Shift+F or F11", "Full screen"),
    ("Ctrl+Shift+M or F7", "Sound off, or on again"),
    ("Ctrl+Shift+A", "Aspect: automatic, whole numbers or true"),
)
_AMIGA_KEYS = (
    ("Ctrl+Shift+C", "The CRT look"),
    ("Ctrl+Shift+S or F12", "Screenshot, as PNG and ILBM"),
    ("Ctrl+Shift+I or F9", "Inspect the frame, copper, planes, sprites and RAM"),
    ("Ctrl+Shift+D or F8", "Save the frame as a scene"),
    ("Ctrl", "The Amiga key (Cmd too, but not with H, M, Q)"),
    ("Right button or Ctrl+M", "Menus, where there are any"),
    ("Tab, arrows, Space", "Choose and work a gadget; Enter is OK, Esc cancels"),
)
_FUZE_KEYS = (
    ("Ctrl+Shift+C", "The LCD's grid"),
    ("Ctrl+Shift+S or F12", "Screenshot, as PNG and as a Rockbox dump"),
    ("Ctrl+Shift+P", "The player around the screen"),
    ("Ctrl+Shift+B", "The panel beside the screen"),
)
_PALETTE = (0x124, 0x001, 0xFFE, 0xAAB, 0x667, 0x334, 0xFA3)


class HelpScreen:
    """A program that lists another program's keys and the window's, until a key is pressed."""

    title = "Keys"
    sound = None
    keys: tuple[tuple[str, str], ...] = ()

    def __init__(self, program: Program) -> None:
        self.screen = Screen("pal-hires-laced", 3)
        look = Look(ink=1, shine=2, face=3, shade=4, dark=5, accent=6)
        self._desktop = Desktop(self.screen, look, _PALETTE)
        canvas = Canvas.blank(*self._desktop.rect[2:])
        shared = WINDOW_KEYS + (_FUZE_KEYS if isinstance(program.screen, Lcd) else _AMIGA_KEYS)
        y, pitch = 14, min(384 // (len(shared) + len(program.keys)), 15)
        for heading, keys in ((program.title, program.keys), ("The window", shared)):
            look.plate(canvas, Rect(8, y, 624, 24))
            look.label(canvas, Rect(18, y, 600, 24), heading)
            y += 30
            for key, meaning in keys:
                canvas.text(Rect(18, y, 190, 15), key, look.small, look.accent)
                canvas.text(Rect(212, y, 420, 15), meaning, look.small, look.shine)
                y += pitch
            y += 12
        look.label(canvas, Rect(0, 484, 640, 24), "Press a key or click to go back", look.face, "centre")
        self._desktop.show(canvas.pens)

    def run(self) -> Flow[None]:
        while not isinstance((yield from self._desktop.next_input()), KeyDown | MouseDown):
            pass
