"""`python -m port` is the `rasterfront` command."""

import sys

from port.cli.main import main

sys.exit(main())
