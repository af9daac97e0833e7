"""The server's CPU time for each transport, beside the least that Python could spend.

python -m tests.benchmarks.transports [--megabytes 50] [--players 40] [--seconds 5] [--profile]

Times are this process's, kernel included. The peers are another process, on loopback. Both
transports share one socket, as in the server, and RakNet's figures include the game's cipher.
"""

import cProfile
import multiprocessing
import os
import platform
import pstats
import socket
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass

import click
import trio

from tests.benchmarks import floors, peers
from tests.benchmarks.peers import BULK_BATCH, NETHERNET, RAKNET, TICK, TICK_BATCH
from tests.protocol.raknet.support import STATUS
from wildrock.protocol.nethernet.listener import NetherNetListener
from wildrock.protocol.raknet import RakNetListener
from wildrock.protocol.shared_port import share_port

MAX_TIMES_FLOOR = 4
MEGABYTE = 1_000_000
QUEUED_BYTES = 2 * MEGABYTE  # enough that a bulk sender's window never runs dry
PATIENCE = 120
PROFILE_LINES = 18


@dataclass
class Meter:
    profile: cProfile.Profile | None = None
    seconds: float = 0.0

    @contextmanager
    def running(self):
        if self.profile:
            self.profile.enable()
        start = time.process_time()
        yield
        self.seconds += time.process_time() - start
        if self.profile:
            self.profile.disable()


@click.command()
@click.option("--megabytes", default=50, type=click.IntRange(1, 1000))
@click.option("--players", default=40, type=click.IntRange(1, 200))
@click.option("--seconds", default=5, type=click.IntRange(1, 60))
@click.option("--rounds", default=3, type=click.IntRange(1, 20), help="The best of them counts.")
@click.option("--profile", is_flag=True, help="Profile every workload, not only those that miss.")
def main(megabytes, players, seconds, rounds, profile):
    """Print the figures, and exit with 1 if a target is missed."""
    batches, ticks = megabytes * MEGABYTE // len(BULK_BATCH), round(seconds / TICK)
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(f"{'CPU ms':<42}{'Server':>8}{'Floor':>8}{'Ratio':>8}")
    missed = False
    for unit, units, count, workload, floor, size in (
        ("per MB sent", megabytes, 1, send_bulk, floors.send_bulk, batches),
        ("per player and second", players * seconds, players, play, floors.play, ticks),
    ):
        for transport in (RAKNET, NETHERNET):
            task = transport, count, workload, size
            pairs = [
                (measure(*task, Meter()), measure_floor(transport, count, floor, size))
                for _ in range(rounds)
            ]
            cost, least = (1000 * min(column) / units for column in zip(*pairs, strict=True))
            is_miss = cost > MAX_TIMES_FLOOR * least
            missed |= is_miss
            verdict = f"  MISSED: more than {MAX_TIMES_FLOOR}" if is_miss else ""
            print(
                f"{f'{transport}, {unit}':<42}{cost:8.2f}{least:8.2f}{cost / least:8.1f}{verdict}"
            )
            if profile or is_miss:
                meter = Meter(cProfile.Profile())
                measure(*task, meter)
                pstats.Stats(meter.profile).strip_dirs().sort_stats("tottime").print_stats(
                    PROFILE_LINES
                )
    sys.exit(int(missed))


@contextmanager
def served(target, *arguments):
    """A socket, and a pipe to the process in which `target` plays its peers."""
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock, pipe:
        sock.bind(("127.0.0.1", 0))
        process = context.Process(target=target, args=(far_end, sock.getsockname(), *arguments))
        with far_end:
            process.start()
        try:
            yield sock, pipe
        finally:
            process.kill()
            process.join()


def measure_floor(transport, count, floor, size):
    meter = Meter()
    with served(peers.run_bare, transport, count, floor is floors.play) as (sock, pipe):
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 * MEGABYTE)  # as the server has
        addresses = pipe.recv()
        with meter.running():
            floor(transport, sock, addresses, size)
    return meter.seconds


def measure(transport, count, workload, size, meter):
    with served(peers.run, transport, count, workload is play) as (sock, pipe):
        trio.run(serve, trio.socket.from_stdlib_socket(sock), pipe, count, workload, size, meter)
    return meter.seconds


async def serve(sock, pipe, count, workload, size, meter):
    players = []
    full = trio.Event()

    async def handle(link):
        players.append(player := Player(link))
        if len(players) == count:
            full.set()
        await player.read_forever()

    with share_port(sock) as (raknet_port, webrtc_port), trio.fail_after(PATIENCE):
        async with trio.open_nursery() as nursery:
            listener = NetherNetListener([webrtc_port], lambda invitation: None)
            nursery.start_soon(listener.serve, handle)
            nursery.start_soon(RakNetListener([raknet_port], lambda: STATUS).serve, handle)
            pipe.send([listener.expect(invitation) for invitation in pipe.recv()])
            await full.wait()
            await trio.sleep(10 * TICK)
            with meter.running():
                await workload(players, size)
            nursery.cancel_scope.cancel()


class Player:
    def __init__(self, link):
        self.link = link
        self.inputs = 0
        self._cipher = peers.game_cipher() if link.needs_encryption else None

    def send(self, batch):
        self.link.send(self._cipher.encrypt(batch) if self._cipher else batch)

    async def read_forever(self):
        await self.link.receive_while(self._take)

    def _take(self, batch):
        if self._cipher:
            self._cipher.decrypt(batch)
        self.inputs += 1
        return True


async def send_bulk(players, batches):
    [player] = players
    for _ in range(batches):
        while player.link.backlog > QUEUED_BYTES:
            await trio.sleep(TICK / 5)
        player.send(BULK_BATCH)
    while player.link.backlog:
        await trio.sleep(TICK / 5)


async def play(players, ticks):
    """Everyone gets a batch at each tick, while their inputs arrive spread over it."""
    start, inputs = trio.current_time(), sum(player.inputs for player in players)
    for tick in range(ticks):
        for player in players:
            player.send(TICK_BATCH)
        await trio.sleep_until(start + (tick + 1) * TICK)
    floors.require_inputs(sum(player.inputs for player in players) - inputs, ticks * len(players))


if __name__ == "__main__":
    main()
