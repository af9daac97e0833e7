"""JSON that would become an object for every few bytes. Memory shows it, as time would not."""

import tracemalloc
from contextlib import suppress
from dataclasses import replace

import pytest

from tests.server.network.support import b64, make_request, new_key
from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login.request import read_login

KEY = new_key()
BOMBS = {
    "lists for a device": lambda: make_request(KEY, DeviceModel=[[]] * 100_000),
    "fields for a geometry": lambda: make_request(
        KEY, SkinGeometryData=b64("{" + ",".join(f'"{n}":0' for n in range(100_000)) + "}")
    ),
    "dots for a token": lambda: replace(make_request(KEY), client_data="." * 1_000_000),
}


@pytest.mark.parametrize("bomb", BOMBS)
def test_a_login_takes_a_few_times_its_size_at_most(bomb):
    request = BOMBS[bomb]()

    tracemalloc.start()
    try:
        with suppress(ProtocolError):
            read_login(request).offline_profile()
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert peak < 5 * len(request.client_data)
