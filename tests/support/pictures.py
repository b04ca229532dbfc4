import numpy as np
from PIL import Image


def read_rgb(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


def assert_same(actual, expected):
    assert actual.shape == expected.shape
    wrong = np.argwhere((actual != expected).reshape(*actual.shape[:2], -1).any(axis=2))
    assert not len(wrong), f"{len(wrong)} pixels differ, the first at x {wrong[0][1]}, y {wrong[0][0]}"
