"""Batches cross a simulated network whole, once and in order."""

import random
from dataclasses import replace

import pytest
import trio

from tests.protocol.raknet.support import DEAD, LOSSY, PERFECT, Conditions
from wildrock.protocol.raknet.channel import ACK_DELAY
from wildrock.protocol.sessions import limits
from wildrock.protocol.transport import LinkClosed


def play(seed, usual_size, large_size):
    """A minute of batches, one a tick, with a large one every ten seconds."""
    rng = random.Random(seed)
    return [
        rng.randbytes(large_size if tick % 200 == 0 else rng.randrange(usual_size))
        for tick in range(60 * 20)
    ]


async def send_each_tick(end, batches):
    for batch in batches:
        end.send(batch)
        await trio.sleep(0.05)


async def expect(end, batches):
    for batch in batches:
        assert await end.receive() == batch


@pytest.mark.parametrize("mtu", [576, 1200, 1400])
async def test_a_minute_of_play_survives_loss_reordering_and_duplicates(rig, autojump_clock, mtu):
    rig.network.conditions = LOSSY
    client, link = await rig.join(mtu)
    down, up = play(1, 2000, 200_000), play(2, 200, 50_000)

    with trio.fail_after(65):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(send_each_tick, link, down)
            nursery.start_soon(send_each_tick, client, up)
            nursery.start_soon(expect, client, down)
            nursery.start_soon(expect, link, up)

    assert rig.network.lost > 500
    assert rig.port.largest_packet == client.mtu == mtu
    await trio.sleep(5)
    assert link.backlog == 0


async def test_a_two_megabyte_login_fits_at_the_smallest_mtu(rig, autojump_clock):
    rig.network.conditions = LOSSY
    client, link = await rig.join(mtu=576)
    login = random.Random(3).randbytes(2_200_000)

    client.send(login)

    assert await link.receive() == login


async def test_batches_around_the_size_of_a_datagram_never_overflow_it(rig, autojump_clock):
    client, link = await rig.join(mtu=576)
    batches = [bytes(size) for size in (0, *range(515, 545), *range(1040, 1055))]

    for batch in batches:
        link.send(batch)

    await expect(client, batches)
    assert rig.port.largest_packet == 576


async def test_small_batches_leave_at_once_and_share_a_datagram(rig, autojump_clock):
    client, link = await rig.join()
    await trio.testing.wait_all_tasks_blocked()
    rig.port.sent.clear()
    batches = [bytes([number]) * 20 for number in range(30)]

    for batch in batches:
        link.send(batch)
    await trio.testing.wait_all_tasks_blocked()  # the clock stands still

    assert len(rig.port.sent) == 1
    await expect(client, batches)


async def test_a_burst_of_datagrams_gets_one_ack(rig, autojump_clock):
    client, link = await rig.join()
    rig.port.sent.clear()

    client.send(bytes(10_000))
    await link.receive()

    assert [datagram[0] for datagram in rig.port.sent] == [0xC0]


async def test_an_inputs_ack_leaves_with_the_ticks_batch_or_soon_without(rig, autojump_clock):
    client, link = await rig.join()
    await trio.sleep(0.5)
    rig.port.sent.clear()

    client.send(b"input")
    assert await link.receive() == b"input"
    assert rig.port.sent == []
    link.send(b"moves")
    await trio.testing.wait_all_tasks_blocked()
    assert [datagram[0] for datagram in rig.port.sent] == [0xC0, 0x84]

    rig.port.sent.clear()
    client.send(b"input")
    await link.receive()
    await trio.sleep(ACK_DELAY + 0.001)
    assert [datagram[0] for datagram in rig.port.sent] == [0xC0]


async def test_a_reader_that_has_had_enough_leaves_the_rest_for_later(rig, autojump_clock):
    client, link = await rig.join()
    taken = []

    def take_two(batch):
        taken.append(batch)
        return len(taken) % 2 == 1

    for batch in (b"a", b"b", b"c", b"d", b"e"):
        client.send(batch)

    await link.receive_while(take_two)
    assert taken == [b"a", b"b"]
    await link.receive_while(take_two)
    assert taken == [b"a", b"b", b"c", b"d"]
    client.disconnect()
    with pytest.raises(LinkClosed):
        await link.receive_while(take_two)
    assert taken[4:] == [b"e"]


async def test_a_readers_error_is_raised_in_its_own_task_alone(rig, autojump_clock):
    (client, link), (bystander, other_link) = await rig.join(), await rig.join()

    client.send(b"not a number")
    bystander.send(b"hello")

    with pytest.raises(ValueError, match="not a number"):
        await link.receive_while(int)
    assert await other_link.receive() == b"hello"


async def test_a_link_that_its_own_reader_ends_does_not_arrive_again(
    rig, autojump_clock, monkeypatch
):
    client, link = await rig.join()
    monkeypatch.setattr(limits, "MAX_BACKLOG_BYTES", 100)

    def overflow(batch):
        link.send(bytes(200))
        return True

    client.send(b"hello")
    with pytest.raises(LinkClosed, match="behind"):
        await link.receive_while(overflow)
    await trio.sleep(1)

    with pytest.raises(trio.WouldBlock):
        rig.links.receive_nowait()


async def test_a_link_outlives_a_short_outage_without_flooding_the_network(rig, autojump_clock):
    client, link = await rig.join()
    rig.network.conditions = DEAD
    rig.port.sent.clear()

    link.send(bytes(500_000))
    await trio.sleep(6)

    assert link.backlog >= 500_000
    assert len(rig.port.sent) < 60
    rig.network.conditions = PERFECT
    assert await client.receive() == bytes(500_000)


async def test_a_slow_line_is_filled_but_not_swamped(rig, autojump_clock):
    client, link = await rig.join()
    rig.network.conditions = Conditions(bytes_per_second=250_000)
    batches = [bytes(100_000)] * 25  # ten seconds' worth

    for batch in batches:
        link.send(batch)
    with trio.fail_after(12):
        await expect(client, batches)

    assert rig.network.lost < 0.05 * len(rig.port.sent)


async def test_a_round_trip_far_longer_than_expected_is_learned(rig, autojump_clock):
    client, link = await rig.join()
    rig.network.conditions = replace(PERFECT, delay=1.0)
    await send_each_tick(link, [b"warm-up"] * 200)
    await expect(client, [b"warm-up"] * 200)
    rig.port.sent.clear()

    link.send(b"only once")
    await trio.sleep(5)

    assert sum(b"only once" in datagram for datagram in rig.port.sent) == 1
