import pytest

from tests.server.signin.support import KeyService


@pytest.fixture
def service():
    with KeyService() as service:
        yield service
