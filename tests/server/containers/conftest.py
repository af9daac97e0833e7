import pytest

from tests.server.containers.support import Visitor
from wildrock.world import ItemStack


@pytest.fixture
def alex(sim):
    return Visitor(sim, "Alex", ItemStack("diamond", 10))


@pytest.fixture
def sam(sim, alex):
    return Visitor(sim, "Sam", at=(2.5, -60, 0.5), protocol=2168)
