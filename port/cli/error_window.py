"""Shows an error to a user who started the launcher with no terminal. Our own window may be what failed."""

import shutil
import subprocess
import sys
import textwrap

from port.errors import printable

_TITLE, _ERROR_ICON = "Rasterfront", 0x10
_APPLESCRIPT = f'on run arguments\ndisplay alert "{_TITLE}" message (item 1 of arguments)\nend run'


def show_error(problem: object) -> None:
    """Use the system's message box, if it has one, and wait until that is closed."""
    text = f"It has stopped: {printable(problem)}"
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _ERROR_ICON)
        return
    commands = (
        ["osascript", "-e", _APPLESCRIPT, text],
        ["zenity", "--error", "--no-markup", f"--title={_TITLE}", f"--text={text}"],
        ["xmessage", "-title", _TITLE, "-center", textwrap.fill(text)],
    )
    if command := next((each for each in commands if shutil.which(each[0])), None):
        subprocess.run(command, check=False, stderr=subprocess.DEVNULL)
