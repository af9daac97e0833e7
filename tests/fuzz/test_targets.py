"""The fuzz targets without atheris: their seeds, spoiled seeds, and what once broke a parser."""

import logging
from pathlib import Path
from random import Random

import pytest

from tests.fuzz.catalogue import TARGETS, make_target
from tests.fuzz.mutations import spoil
from tests.fuzz.target import Target

FINDINGS = Path(__file__).with_name("findings")


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_takes_sound_input_and_raises_only_its_own_error(name, tmp_path):
    target, random = make_target(name, tmp_path), Random(1)
    assert [seed for seed in target.seeds if not target.accepts(seed)] == []

    for path in sorted(FINDINGS.glob(f"{name}-*")):
        target.accepts(path.read_bytes())
    for _ in range(target.rounds):
        target.accepts(spoil(random.choice(target.seeds), target, random))


def test_every_finding_belongs_to_a_target():
    assert {path.name.partition("-")[0] for path in FINDINGS.glob("*")} <= TARGETS.keys()


def test_an_undeclared_error_is_a_fault_and_so_is_a_logged_one():
    assert not Target(int, (), (ValueError,)).accepts(b"x")
    with pytest.raises(ValueError, match="invalid literal"):
        Target(int, (), (KeyError,)).accepts(b"x")
    with pytest.raises(AssertionError, match="contained"):
        Target(logging.getLogger("wildrock.any").error, (), ()).accepts(b"contained")
