"""What tests need from outside the project. Its absence is a skip for a user, and a failure in CI."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests" / "samples"
CASES = ROOT / "data" / "captures"
REFERENCE = ROOT.parent / "shared" / "reference"


def missing(what):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")


def reference(path):
    if not (REFERENCE / path).exists():
        missing(f"../shared/reference/{path}, which holds other people's files and is not in the repository")
    return REFERENCE / path


def program(name):
    return shutil.which(name) or missing(f"the program {name}")
