import pytest

from tests.plugins.addons.goals.stage import Stage


@pytest.fixture
def stage(sim, request):
    stage = Stage(sim)
    yield stage
    assert [
        name for name in getattr(request.function, "goals", ()) if not stage.has_shown(name)
    ] == []
