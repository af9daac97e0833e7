"""The crash test's check passes a whole world, and fails each kind of broken one."""

import pytest

from tests.crashes.audit import audit

BEFORE = {0: 0, 1: 0}
MOVES = [(0, 1), (1, 2), (0, 3), (1, 4)]


@pytest.mark.parametrize("found", [[(0, 1), (1, 2)], [(0, 3), (1, 2)], [(0, 3), (1, 4)]])
def test_any_one_moment_since_the_last_save_passes(found):
    assert audit(BEFORE, MOVES, 2, found) == []


@pytest.mark.parametrize(
    ("found", "fault"),
    [
        ([(1, 2)], "item 0 is lost"),
        ([(0, 1), (1, 2), (1, 2)], "item 1 exists 2 times"),
        ([(0, 1), (1, 0)], "move 2 was saved, but the world is as of move 1"),
        ([(0, 1), (1, 4)], "item 0 is as of move 1, in a world that is as of move 4"),
    ],
)
def test_a_broken_world_fails(found, fault):
    assert audit(BEFORE, MOVES, 2, found) == [fault]
