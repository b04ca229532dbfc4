"""Builds a folder whose `rasterfront` runs with no Python on the machine. It installs what it needs first."""

import argparse
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.environment import BIN, ROOT, prepare

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "-o", dest="output", type=Path, required=True, metavar="FOLDER", help="a new or empty folder"
    )
    output = parser.parse_args().output.resolve()
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        sys.exit(f"{output} is not an empty folder.")
    prepare("[bundle]")
    sys.exit(subprocess.call([str(BIN / "python"), "-m", "scripts.bundling", str(output)], cwd=ROOT))
