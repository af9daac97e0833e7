"""Sessions that each keep within their own limits cannot fill the memory together."""

import gc
import random
import weakref

import pytest
import trio

from tests.protocol.raknet.test_limits import parts
from tests.server.network.transports import TRANSPORTS, Server
from wildrock.protocol.batch import frame
from wildrock.protocol.packets import Disconnect, RequestChunkRadius, UnknownPacket
from wildrock.protocol.raknet.frames import Split
from wildrock.protocol.sessions import limits
from wildrock.protocol.transport import LinkClosed
from wildrock.server.network.messages import Deliver, Left, Received

HOG = "203.0.113.66"


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES_IN_ALL", 500_000)


async def hoard(server, transport, host, size):
    """A link that has sent so much of a batch that it never finishes."""
    link = await server.connect(transport, host)
    if transport == "raknet":
        for datagram in parts(*(Split(4000, 0, part) for part in range(size // 1300))):
            link.send_datagram(datagram)
    else:
        link.send_message(b"\x09" + bytes(size))
    await trio.sleep(2)
    return link


async def is_open(link):
    with trio.move_on_after(0.1):
        try:
            await link.receive()
        except LinkClosed:
            return False
    return True


async def test_the_host_that_hoards_most_on_both_transports_together_loses_its_largest(
    nursery, autojump_clock, caplog
):
    server = Server(nursery)
    honest = await hoard(server, "raknet", "203.0.113.1", 200_000)
    hogs = [
        await hoard(server, transport, HOG, size)
        for transport, size in (("nethernet", 150_000), ("raknet", 100_000))
    ]
    assert [await is_open(link) for link in (honest, *hogs)] == [True] * 3

    hogs.append(await hoard(server, "raknet", HOG, 60_000))

    assert [await is_open(link) for link in (honest, *hogs)] == [True, False, True, True]
    (line,) = caplog.messages
    assert HOG in line
    assert "memory ran short" in line


@pytest.mark.parametrize("transport", TRANSPORTS)
async def test_what_waits_to_be_sent_counts_too(nursery, autojump_clock, transport):
    server = Server(nursery)
    (deaf, epoch), (friend, _) = [await server.join(transport, name) for name in ("Al", "Sam")]
    deaf.link.vanish()
    noise = random.Random(1).randbytes(600_000)

    server.gateway.post([Deliver(epoch, frame(deaf.codec.encode(UnknownPacket(999, noise))))])
    await server.tick(10)
    friend.send(RequestChunkRadius(8, 8))
    await server.tick(2)

    (left,) = server.told(Left)
    assert (left.epoch, left.fault) == (epoch, True)
    assert len(server.told(Received)) == 1


@pytest.fixture
def no_collector():
    """A running server seldom looks for cycles among objects that have lived for a while."""
    gc.disable()
    yield
    gc.enable()


DEPARTURES = {
    "falls silent": lambda client: client.link.vanish(),
    "says goodbye": lambda client: client.send(Disconnect()),
    "sends nonsense": lambda client: client.link.send(b"nonsense"),
}


@pytest.mark.parametrize("departure", DEPARTURES)
@pytest.mark.parametrize("transport", TRANSPORTS)
async def test_a_player_who_has_left_holds_none_of_it(
    nursery, autojump_clock, no_collector, transport, departure
):
    server = Server(nursery)
    client, epoch = await server.join(transport)
    session = weakref.ref(server.gateway._connections[epoch]._link._session)

    DEPARTURES[departure](client)
    await trio.sleep(limits.IDLE_TIMEOUT + 1)

    assert session() is None
