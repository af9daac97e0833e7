"""How links begin and end."""

from dataclasses import replace

import pytest
import trio

from tests.protocol.raknet.support import DEAD, LOSSY, STATUS, Network, RakNetClient
from wildrock.protocol.raknet import RakNetListener
from wildrock.protocol.raknet.frames import decode_datagram
from wildrock.protocol.sessions.limits import DRAIN_TIMEOUT, IDLE_TIMEOUT, STALL_TIMEOUT
from wildrock.protocol.transport import LinkClosed


async def ending_of(end, within=1):
    with trio.fail_after(within), pytest.raises(LinkClosed) as caught:
        await end.receive()
    return caught.value


async def test_a_link_names_its_peer_and_asks_for_the_games_cipher(rig, autojump_clock):
    client, link = await rig.join(mtu=1492)

    assert link.address == client.port.getsockname()
    assert link.needs_encryption
    assert client.mtu == 1400


async def test_many_clients_join_from_one_host_despite_loss(rig, autojump_clock):
    rig.network.conditions = replace(LOSSY, duplication=0.5)
    clients = [rig.client() for _ in range(40)]
    async with trio.open_nursery() as joining:
        for client in clients:
            joining.start_soon(client.connect)

    for _ in clients:
        link = await rig.links.receive()
        link.send(repr(link.address).encode())

    for client in clients:
        assert await client.receive() == repr(client.port.getsockname()).encode()


async def test_a_connected_ping_is_answered_unreliably(rig, autojump_clock):
    client, _ = await rig.join()

    client.send_message(b"\x00" + (123).to_bytes(8))
    await trio.sleep(0.1)

    _, (pong,) = decode_datagram(rig.port.sent[-1])
    assert (pong.reliability.name, pong.body[:9]) == ("UNRELIABLE", b"\x03" + (123).to_bytes(8))


async def test_a_quiet_link_stays_up_on_a_few_datagrams(rig, autojump_clock):
    client, link = await rig.join()

    await trio.sleep(100)

    client.send(b"still here")
    assert await link.receive() == b"still here"
    assert len(rig.port.sent) < 220  # a ping and an ACK each second


async def test_a_vanished_client_times_out(rig, autojump_clock):
    client, link = await rig.join()

    client.vanish()

    ending = await ending_of(link, within=IDLE_TIMEOUT + 1)
    assert (ending.reason, ending.fault) == ("timed out", False)


async def test_a_client_that_talks_but_never_acknowledges_times_out(rig, autojump_clock):
    client, link = await rig.join()
    client.vanish()

    link.send(b"are you there?")
    for _ in range(int(STALL_TIMEOUT) + 1):
        client.send_message(bytes(9))
        await trio.sleep(1)

    assert "acknowledgements" in (await ending_of(link)).reason


async def test_a_leaving_clients_last_batch_is_read_before_the_end(rig, autojump_clock):
    client, link = await rig.join()

    client.send(b"goodbye")
    client.disconnect()
    await trio.sleep(1)

    assert await link.receive() == b"goodbye"
    ending = await ending_of(link)
    assert (ending.reason, ending.fault) == ("the client disconnected", False)
    link.send(b"too late")
    assert link.backlog == 0


async def test_closing_delivers_what_is_queued_despite_loss(rig, autojump_clock):
    client, link = await rig.join()
    rig.network.conditions = LOSSY

    link.send(bytes(100_000))
    await link.aclose()

    assert await client.receive() == bytes(100_000)
    await ending_of(client)
    await ending_of(link)


async def test_the_notification_waits_for_the_last_ack_but_not_for_ever(rig, autojump_clock):
    _, link = await rig.join()
    rig.network.conditions = DEAD
    rig.port.sent.clear()

    link.send(b"you were kicked")
    with trio.fail_after(DRAIN_TIMEOUT + 0.1):
        await link.aclose()

    *resends, last = [frame.body for sent in rig.port.sent for frame in decode_datagram(sent)[1]]
    assert len(resends) > 1
    assert set(resends) == {b"\xfeyou were kicked"}
    assert last == b"\x15"


@pytest.mark.parametrize("new_guid", [1, 2], ids=["same game", "restarted game"])
async def test_a_client_may_come_back_from_the_same_address(rig, autojump_clock, new_guid):
    client, old_link = await rig.join(port=40000, guid=1)
    client.vanish()

    client, link = await rig.join(port=40000, guid=new_guid)

    assert (await ending_of(old_link)).reason == "the client connected again"
    await old_link.aclose()
    link.send(b"welcome back")
    assert await client.receive() == b"welcome back"


async def test_a_straggling_handshake_datagram_does_not_end_the_link(rig, autojump_clock):
    client, link = await rig.join()

    for datagram in list(client.port.sent):
        client.send_datagram(datagram)
    await trio.sleep(1)

    client.send(b"still here")
    assert await link.receive() == b"still here"


async def serve_one(nursery, handler):
    """A client of a listener that runs `handler`, and the scope that stops the listener."""
    network, scope = Network(), trio.CancelScope()
    port = network.bind()

    async def serve():
        with scope:
            await RakNetListener([port], lambda: STATUS).serve(handler)

    nursery.start_soon(serve)
    client = RakNetClient(nursery, network.bind(), port.getsockname())
    await client.connect()
    return client, scope


async def test_the_link_is_closed_when_its_handler_returns(nursery, autojump_clock):
    async def echo_once(link):
        link.send(await link.receive())

    client, _ = await serve_one(nursery, echo_once)
    client.send(b"hello")

    assert await client.receive() == b"hello"
    await ending_of(client)


async def test_stopping_the_listener_tells_its_clients(nursery, autojump_clock):
    client, listening = await serve_one(nursery, lambda link: link.receive())
    await trio.sleep(1)

    listening.cancel()

    await ending_of(client)


async def test_a_cancelled_handler_can_still_say_goodbye(nursery, autojump_clock):
    async def handler(link):
        try:
            await trio.sleep_forever()
        finally:
            link.send(bytes(100_000))  # takes several round trips
            with trio.CancelScope(shield=True):
                await link.aclose()

    client, listening = await serve_one(nursery, handler)
    await trio.sleep(1)

    listening.cancel()

    with trio.fail_after(2):
        assert await client.receive() == bytes(100_000)
    await ending_of(client)
