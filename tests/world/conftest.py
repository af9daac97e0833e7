import pytest

from tests.world.support import flat_world
from wildrock.world.storage import WorldStore
from wildrock.world.tables import load_tables


@pytest.fixture(scope="session")
def tables():
    return load_tables()


@pytest.fixture
def store():
    store = WorldStore.in_memory()
    yield store
    store.close()


@pytest.fixture
def world(tables, store):
    return flat_world(tables, store)
