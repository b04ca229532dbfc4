"""Find original game files in a folder, archive or disk, and install them for this user."""

import argparse
from pathlib import Path

from port import games
from port.cli.console import say, warn


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH")


def run(options: argparse.Namespace) -> None:
    from port.host.folders import user_folder
    from port.toolkits.assets import Assets
    from port.toolkits.program import edits_folder
    from port.tools.originals import install, summary

    found = Assets([options.path], games.original_names(*games.NAMES), warn)
    installed = 0
    for game in games.NAMES:
        folder = user_folder("assets", game)
        installed += install(game, found, folder)
        assets = Assets(
            [options.path, *[folder] * folder.is_dir()], games.original_names(game), lambda _: None
        )
        say(*summary(game, assets, edits_folder(user_folder("saves", game))))
    say(
        f"Installed in {user_folder('assets')}"
        if installed
        else f"No original game files are in {options.path}"
    )
