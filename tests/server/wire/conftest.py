import pytest

from wildrock.protocol.packets import codec_for
from wildrock.protocol.versions import PROTOCOLS
from wildrock.world.tables import load_tables


@pytest.fixture(scope="package")
def tables():
    return load_tables()


@pytest.fixture(scope="package", params=PROTOCOLS)
def protocol(request):
    return request.param


@pytest.fixture(scope="package")
def version(tables, protocol):
    return tables.for_protocol(protocol)


@pytest.fixture(scope="package")
def received(protocol):
    """A packet as the client reads it."""
    codec = codec_for(protocol)
    return lambda packet: codec.decode(codec.encode(packet))
