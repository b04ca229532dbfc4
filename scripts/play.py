"""Sets up what is needed, then runs `rasterfront` with the same arguments."""

import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.environment import BIN, prepare

if __name__ == "__main__":
    prepare()
    try:
        sys.exit(subprocess.call([str(BIN / "rasterfront"), *sys.argv[1:]]))
    except KeyboardInterrupt:
        sys.exit(130)
