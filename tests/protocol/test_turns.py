import pytest
import trio

from wildrock.protocol.turns import Turns


async def test_a_flood_holds_another_host_up_by_one_job_and_keeps_to_the_share(autojump_clock):
    turns, served = Turns(share=0.25, burst=1.0), []

    async def work(host):
        await turns.wait(host)
        turns.charge(0.1)
        served.append(host)

    async with trio.open_nursery() as nursery:
        for _ in range(100):
            nursery.start_soon(work, b"flood")
        await trio.sleep(0.01)
        assert len(served) in (10, 11)
        await trio.sleep(8)
        before = len(served)
        await work(b"friend")

    assert before == pytest.approx(10 + 8 * 0.25 / 0.1, abs=1)
    assert served.index(b"friend") == before + 1
    assert len(served) == 101
    assert not turns._lines


async def test_one_who_gives_up_waiting_holds_nobody_up(autojump_clock):
    turns = Turns(share=1, burst=0)
    turns.charge(5)

    with trio.move_on_after(1) as patience:
        await turns.wait(b"host")

    assert patience.cancelled_caught
    with trio.fail_after(4.1):
        await turns.wait(b"host")


async def test_a_crowd_gets_through_a_thread_that_is_slow_to_come_round_and_never_holds_it_long(
    mock_clock,
):
    turns, done_by_round = Turns(share=0.25, burst=2.0), [0]

    async def log_in():
        await turns.wait(b"proxy")
        turns.charge(0.005)
        done_by_round[-1] += 1

    async with trio.open_nursery() as nursery:
        for _ in range(100):
            nursery.start_soon(log_in)
        while sum(done_by_round) < 100:
            await trio.lowlevel.checkpoint()
            mock_clock.jump(0.2)  # the players' traffic, on a server that is short of time
            done_by_round.append(0)

    assert len(done_by_round) < 25
    assert max(done_by_round) < 30
