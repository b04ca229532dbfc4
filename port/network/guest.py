"""What every guest does, with a window or without: arriving, and keeping the finished game's recording."""

from pathlib import Path

from port.engine.recording_folder import RecordingFolder
from port.errors import InputError
from port.files import has_contents, unused_name, write_file
from port.folders import user_folder
from port.network import protocol as m
from port.network.link import Link
from port.network.remote_seat import RemoteSeat

ARRIVAL_SECONDS = 10
"""How long the first connection is tried for."""


def seat_on_arrival(link: Link, patience: float = ARRIVAL_SECONDS) -> RemoteSeat | None:
    """The guest's seat, or None if the server has yet to answer. Raises InputError if it never will."""
    if isinstance(welcome := link.take(), m.Welcome):
        return RemoteSeat(link, welcome)
    check_patience(link, patience)
    if link.failure:
        raise link.failure
    return None


def check_patience(link: Link, seconds: float) -> None:
    if link.seconds_lost > seconds:
        raise InputError(f"{link.address} could not be reached for {seconds:g} seconds: {link.trouble}")


def keep_recording(seat: RemoteSeat) -> Path:
    """Put a finished game among the user's recordings, once, and tell the server. Raises InputError."""
    assert seat.final
    assert seat.recording
    folder = RecordingFolder(user_folder("saves", seat.rules.name))
    kept = (each.path for each in folder.contents_of(seat.final) if has_contents(each.path, seat.recording))
    if (path := next(kept, None)) is None:
        write_file(path := unused_name(folder.new_path(seat.final)), seat.recording)
    seat.link.send(m.Received())
    return path
