"""How a game shows play that nobody at the screen controls: a replay, or what a turn file has to tell."""

from typing import Any, Protocol, runtime_checkable

from chipset.display import AnyScreen
from port.engine.updates import Status, Update
from port.toolkits.audio.stream import Stream
from port.toolkits.program import Flow, Input


class Spectator(Protocol):
    """A game's screen for watching. It writes no file, and its flows are sent nothing but timers."""

    @property
    def screen(self) -> AnyScreen: ...

    @property
    def sound(self) -> Stream | None: ...

    def show(self, view: Any, status: Status, caption: str) -> None:
        """Draw a view at once. The caption goes in the line where a player's prompt would."""

    def tell(self, update: Update[Any]) -> Flow[None]:
        """Animate the order that follows the view last shown or told of. The update has its `before`.

        It yields only timers, and may be abandoned at any of them; a `show` then follows.
        """


@runtime_checkable
class CaptionedInTitle(Protocol):
    """A spectator whose screen has no room for a caption, so that it goes in the window's title."""

    title_text: str


@runtime_checkable
class Scrollable(Protocol):
    """A spectator whose view can be moved."""

    @property
    def view_keys(self) -> tuple[tuple[str, str], ...]:
        """The keys that move it, for the help."""

    def move_view(self, event: Input) -> bool:
        """Obey an input if it is one that moves the view. Returns whether it was."""
