"""The first script of the bundle."""

import multiprocessing
import sys

from port.cli.main import main

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a worker process is this same program
    sys.exit(main())
