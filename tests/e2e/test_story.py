"""The story over RakNet, in each version of the game."""

import pytest

from tests.e2e.harness import VERSIONS
from tests.e2e.story import play_story


@pytest.mark.parametrize("version", VERSIONS)
def test_a_player_explores_meets_a_zombie_and_hunts_a_cow(server, join, version):
    play_story(server, join(server, "Alex", version))
