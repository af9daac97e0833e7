"""The numbers in docs/limits.md are the code's.

A row's last cell names a constant for each number in its second. One with no module is in the
module that was named last.
"""

import re
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "limits.md"
CONSTANT = re.compile(r"`(?:([a-z][a-z_.]*)\.)?(_?[A-Z][\w.]*)`")
NUMBER = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?) ?([KMG]iB|ms\b|%)?")
UNITS = {"": 1, "KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "ms": 0.001, "%": 0.01}


def test_each_number_is_its_constants():
    module, stated, actual = None, [], []
    for line in PAGE.read_text(encoding="utf-8").splitlines():
        cells = line.split("|")[1:-1]
        if len(cells) < 3 or not (constants := CONSTANT.findall(cells[-1])):
            continue
        numbers = NUMBER.findall(cells[1])
        assert len(numbers) == len(constants), line
        for (digits, unit), (path, name) in zip(numbers, constants, strict=True):
            module = import_module(f"wildrock.{path}") if path else module
            stated.append((name, pytest.approx(float(digits.replace(",", "")) * UNITS[unit])))
            actual.append((name, reduce(getattr, name.split("."), module)))

    assert len(actual) > 100
    assert actual == stated
