"""Runs the sections named, or all of them. Exits 1 if a target is missed."""

import argparse
import compileall
import sys

from scripts.benchmark import (
    browser,
    crush,
    crush_coaches,
    display,
    first_frames,
    footprint,
    formats,
    grunt_fest,
    measure,
    music,
    network,
    powerbattle,
    powerbattle_opponents,
    quick_battle,
    steel_fortress,
    superdom,
)
from scripts.environment import ROOT

SECTIONS = {
    "browser": browser.run,
    "crush": crush.run,
    "crush-arenas": crush_coaches.arenas,
    "crush-coaches": crush_coaches.run,
    "crush-league": crush_coaches.league,
    "display": display.run,
    "first-frames": first_frames.run,
    "footprint": footprint.run,
    "formats": formats.run,
    "music": music.run,
    "network": network.run,
    "powerbattle": powerbattle.run,
    "powerbattle-memory": powerbattle.memory,
    "powerbattle-opponents": powerbattle_opponents.run,
    "powerbattle-quick": quick_battle.run,
    "grunt-fest": grunt_fest.run,
    "steel-fortress": steel_fortress.run,
    "steel-fortress-balanced": steel_fortress.balanced_start,
    "steel-fortress-table": steel_fortress.full_table,
    "superdom": superdom.run,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmark", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    chosen = parser.parse_args().sections or list(SECTIONS)
    if unknown := set(chosen) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}")
    for package in ("port", "chipset"):  # as installing them does, so that no start is timed with compiling
        compileall.compile_dir(ROOT / package, quiet=1)
    for section in chosen:
        SECTIONS[section]()
    sys.exit(bool(measure.missed))
