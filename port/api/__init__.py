"""Rasterfront as a library: its file readers, its games and bots. docs/python-api.md is the manual."""

from port.api.files import Animation, Archive, Font, Images, Module, Picture, Sound, open_file
from port.api.games import Bot, Game, Seat, game_names, load_game, new_game
from port.engine.bots import BotError
from port.engine.contract import Event, IllegalOrderError, Order
from port.engine.updates import Status, Update
from port.errors import InputError

__all__ = [
    "Animation",
    "Archive",
    "Bot",
    "BotError",
    "Event",
    "Font",
    "Game",
    "IllegalOrderError",
    "Images",
    "InputError",
    "Module",
    "Order",
    "Picture",
    "Seat",
    "Sound",
    "Status",
    "Update",
    "game_names",
    "load_game",
    "new_game",
    "open_file",
]
