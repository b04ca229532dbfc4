"""The definer: the editor of the unit and hex types."""

from port.games.powerbattle.screens.definer.editor import run

__all__ = ["run"]
