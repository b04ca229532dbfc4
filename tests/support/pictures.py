import json

import numpy as np
import pytest
from PIL import Image

from tests.support.needs import REFERENCE


def read_rgb(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))[..., :3]


def assert_same(actual, expected):
    assert actual.shape == expected.shape
    wrong = np.argwhere((actual != expected).reshape(*actual.shape[:2], -1).any(axis=2))
    assert not len(wrong), f"{len(wrong)} pixels differ, the first at x {wrong[0][1]}, y {wrong[0][0]}"


def expected_entries(part):
    """One parameter for each entry of the reference's expected.json, or a skip where that is absent."""
    path = REFERENCE / "iff" / "expected.json"
    if not path.exists():
        return [
            pytest.param(None, marks=pytest.mark.skip(reason=f"needs {path.name} in ../shared/reference/iff"))
        ]
    return [
        pytest.param(entry, id=entry.get("file", entry.get("family")))
        for entry in json.loads(path.read_text("utf-8"))[part]
    ]
