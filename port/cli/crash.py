"""What is said and kept when something goes wrong that should not."""

import re
import traceback
from collections.abc import Sequence

from port import games
from port.errors import InputError

CRASHED = 70
"""The exit status after an unexpected error."""
_INVITATION = r"(?i)rasterfront://\S*(\s+[a-z2-7]{8,}\b)*"
"""A pattern for an invitation, which holds a seat's secret and may have been broken across lines."""


def report_crash(error: Exception, arguments: Sequence[str]) -> str:
    """Log the traceback, and return a line that says where the log and the last good state are."""
    from port.folders import latest_first, unfinished_files, user_folder
    from port.logs import append_to_log

    log, saves = user_folder("error.log"), user_folder("saves")
    try:
        text = f"rasterfront {' '.join(arguments)}\n{''.join(traceback.format_exception(error))}"
        append_to_log(log, re.sub(_INVITATION, "INVITATION", text))
        details = f"The details are in {log}"
    except InputError as failure:
        details = f"No log could be written ({failure})"
    played = [name for name in games.NAMES if name in arguments] or list(games.NAMES)
    kept = latest_first(path for name in played for path in unfinished_files(saves / name))
    plays = arguments[0] in ("launcher", "play", "replay")
    state = f"The last good state is in {kept[0]}, and Continue opens it. " if kept and plays else ""
    return f"an unexpected error ({type(error).__name__}: {str(error)[:200]}). {state}{details}"
