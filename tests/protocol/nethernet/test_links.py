"""An open link: batches, back-pressure, faults, and the ways that it ends."""

import gc
import random
import weakref

import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st
from OpenSSL import SSL

from tests.protocol.nethernet.support import (
    CONTROL,
    RELIABLE,
    UNRELIABLE,
    NetherNetClient,
    open_request,
)
from tests.protocol.raknet.support import DEAD, LOSSY, PERFECT, Conditions, Network
from wildrock.protocol.nethernet import segments
from wildrock.protocol.nethernet.listener import NetherNetListener
from wildrock.protocol.nethernet.session import NetherNetSession
from wildrock.protocol.sessions import limits
from wildrock.protocol.transport import LinkClosed
from wildrock.protocol.webrtc.limits import MAX_CHANNELS, MAX_DATAGRAM, RECEIVE_WINDOW
from wildrock.protocol.webrtc.sctp.association import State


async def ending_of(link, within):
    with trio.fail_after(within), pytest.raises(LinkClosed) as closed:
        await link.receive()
    return closed.value


def test_segments_count_down():
    assert segments.split(b"abcde", 2) == [b"\2ab", b"\1cd", b"\0e"]
    assert segments.split(b"", 2) == [b"\0"]


@given(st.lists(st.binary(max_size=255)), st.integers(1, 40))
def test_segments_round_trip(batches, size):
    joiner = segments.Joiner()

    joined = [joiner.add(part) for batch in batches for part in segments.split(batch, size)]

    assert [batch for batch in joined if batch is not None] == batches


@pytest.mark.parametrize("conditions", [Conditions(delay=0.05, loss=0.05), LOSSY])
async def test_a_large_login_and_its_answer_cross_a_bad_link(rig, autojump_clock, conditions):
    client, link = await rig.join()
    rig.network.conditions = conditions
    login, tables = random.Random(1).randbytes(2_200_000), random.Random(2).randbytes(1_000_000)

    with trio.fail_after(60):
        client.send(login)
        assert await link.receive() == login
        link.send(tables)
        assert link.backlog >= len(tables)
        assert await client.receive() == tables

    await trio.sleep(3)
    assert link.backlog == 0
    assert max(map(len, rig.port.sent)) <= MAX_DATAGRAM


@pytest.mark.parametrize(("stated", "largest"), [(10_000, 10_000), (0, 262144), (1 << 40, 262144)])
async def test_messages_keep_to_the_size_in_the_offer(rig, autojump_clock, stated, largest):
    client, link = await rig.join(max_message_size=stated)

    link.send(bytes(300_000))

    assert await client.receive() == bytes(300_000)
    assert max(client.messages) == largest


async def test_a_batch_of_too_many_segments_closes_the_link(rig, autojump_clock):
    client, link = await rig.join(max_message_size=11)

    link.send(bytes(2550))
    link.send(bytes(2551))

    assert await client.receive() == bytes(2550)
    assert "more than the client's 2550" in (await ending_of(link, within=1)).reason


async def test_both_channels_are_read_and_others_ignored(rig, autojump_clock):
    client, link = await rig.join()
    client.send_message(open_request(b"chat"), 5, CONTROL)

    client.send_message(b"\1first ")
    client.send_message(b"\0other", 5)
    client.send_message(b"\0unopened", 7)
    client.send_message(b"\0unreliable", UNRELIABLE)
    client.send_message(b"\0half")

    assert [await link.receive(), await link.receive()] == [b"unreliable", b"first half"]


async def test_a_reader_that_does_not_read_holds_the_client_back(rig, autojump_clock):
    client, link = await rig.join()
    batches = [bytes([number]) * 50_000 for number in range(40)]
    for batch in batches:
        client.send(batch)

    await trio.sleep(30)

    assert client.sctp.sender.backlog > 2_000_000 - 1.01 * RECEIVE_WINDOW
    assert [await link.receive() for _ in range(10)] == batches[:10]
    await trio.sleep(0.03)
    assert client.sctp.sender.peer_window > 0  # it was told, and did not have to ask
    assert [await link.receive() for _ in range(30)] == batches[10:]


@pytest.mark.parametrize(
    ("messages", "complaint"),
    [
        ([(b"\3a",), (b"\1b",)], "segment 1 follows segment 3"),
        ([(b"\0", RELIABLE, 57)], "no segment count"),
        ([(b"\1a", UNRELIABLE)], "not a whole batch"),
        ([(bytes([left]) * 262144,) for left in range(254, 237, -1)], "more than 4194304"),
        ([(open_request(b"ReliableDataChannel"), 5, CONTROL)], "twice"),
        ([(open_request(bytes(257)), 5, CONTROL)], "label is over"),
        ([(open_request(b"label")[:-1], 5, CONTROL)], "truncated"),
        ([(open_request(bytes(n)), 5 + n, CONTROL) for n in range(MAX_CHANNELS)], "more than 16"),
    ],
)
async def test_a_fault_ends_that_link_alone(rig, autojump_clock, messages, complaint):
    (client, link), (neighbour, other_link) = await rig.join(), await rig.join()

    for message in messages:
        client.send_message(*message)

    ending = await ending_of(link, within=10)
    assert ending.fault
    assert complaint in ending.reason
    await ending_of(client, within=1)
    neighbour.send(b"still here")
    assert await other_link.receive() == b"still here"


async def test_the_disconnect_text_arrives_before_the_close_although_it_was_lost(
    rig, autojump_clock, nursery
):
    client, link = await rig.join()
    rig.network.conditions = DEAD
    link.send(b"You were kicked")
    nursery.start_soon(link.aclose)
    await trio.sleep(1)

    rig.network.conditions = PERFECT

    assert await client.receive() == b"You were kicked"
    await ending_of(client, within=1)


async def test_closing_does_not_wait_long_for_a_client_that_has_gone(rig, autojump_clock):
    client, link = await rig.join()
    client.vanish()
    link.send(b"You were kicked")

    with trio.fail_after(limits.DRAIN_TIMEOUT + 0.1):
        await link.aclose()

    assert not (await ending_of(link, within=0.1)).fault


@pytest.mark.parametrize("way", ["alert", "abort", "shutdown", "reset"])
async def test_a_client_may_leave_in_any_way_and_its_last_words_are_read(rig, autojump_clock, way):
    client, link = await rig.join()
    client.send(b"bye")
    {
        "alert": client.disconnect,
        "abort": client.sctp.abort,
        "shutdown": client.sctp.shut_down,
        "reset": lambda: client.sctp.reset_stream(RELIABLE),
    }[way]()
    if way != "alert":
        client.flush()

    assert await link.receive() == b"bye"
    ending = await ending_of(link, within=0.5)
    assert (ending.reason, ending.fault) == ("the client disconnected", False)
    with trio.fail_after(0.5):
        await link.aclose()


async def test_closing_the_unreliable_channel_closes_only_that(rig, autojump_clock):
    client, link = await rig.join()

    client.sctp.reset_stream(UNRELIABLE)
    await trio.sleep(3)
    client.send(b"still here")

    assert await link.receive() == b"still here"
    assert client.resets == [UNRELIABLE]


async def test_a_quiet_client_and_a_brief_outage_are_borne_but_silence_is_not(rig, autojump_clock):
    client, link = await rig.join()
    await trio.sleep(60)
    rig.network.conditions = DEAD
    await trio.sleep(limits.IDLE_TIMEOUT - 3)
    rig.network.conditions = PERFECT
    await trio.sleep(5)
    client.send(b"back")
    assert await link.receive() == b"back"

    client.vanish()

    assert (await ending_of(link, within=limits.IDLE_TIMEOUT + 0.1)).reason == "timed out"


async def test_a_client_that_talks_but_takes_nothing_times_out(rig, autojump_clock):
    client, link = await rig.join()
    client.sctp.receiver.note_unread(RECEIVE_WINDOW)

    link.send(b"unread")

    ending = await ending_of(link, within=limits.STALL_TIMEOUT + 1)
    assert ending.reason == "timed out waiting for acknowledgements"


async def test_clients_are_told_when_the_server_stops(rig, autojump_clock):
    client, _ = await rig.join()
    rig.listener.expect(client.invitation())

    rig.serving.cancel()

    await ending_of(client, within=0.1)
    assert client.sctp.state is State.CLOSED


async def test_departed_clients_leave_nothing_even_to_the_garbage_collector(
    nursery, autojump_clock, monkeypatch
):
    made = weakref.WeakSet()

    def watch(kind, is_the_servers):
        def init(self, *arguments, original=kind.__init__):
            original(self, *arguments)
            if is_the_servers(*arguments):
                made.add(self)

        monkeypatch.setattr(kind, "__init__", init)

    async def greet(link):
        if await link.receive() != b"kick me":
            await link.receive()

    network = Network()
    port = network.bind()
    listener = NetherNetListener([port], lambda invitation: None)
    nursery.start_soon(listener.serve, greet)
    watch(NetherNetSession, lambda *_: True)
    watch(SSL.Connection, lambda context: context is listener._endpoint._certificate.context)
    gc.disable()
    try:
        clients = [NetherNetClient(nursery, network.bind(), port.getsockname()) for _ in range(6)]
        listener.expect(clients[0].invitation())
        for client in clients[1:5]:
            await client.connect(listener.expect(client.invitation()))
        assert len(made) == 5 + 4
        clients[1].send(b"kick me")
        clients[2].disconnect()
        clients[3].vanish()
        clients[4].send_message(b"\1broken", UNRELIABLE)
        clients[5].start(listener.expect(clients[5].invitation(fingerprints=())))
        await trio.sleep(130)

        assert not list(made)
    finally:
        gc.enable()
