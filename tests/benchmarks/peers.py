"""The other process of the transport benchmark: its clients, and the bare peers of its floors."""

import itertools
import random
import socket
import time
from contextlib import ExitStack, suppress

import trio
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from tests.protocol.nethernet.support import INVITATION, NetherNetClient
from tests.protocol.raknet.support import RakNetClient
from wildrock.protocol.encryption import BatchCipher
from wildrock.protocol.transport import LinkClosed
from wildrock.protocol.udp import open_port

RAKNET, NETHERNET = "RakNet", "NetherNet"
TICK = 0.05
BULK_BATCH = random.Random(1).randbytes(16_000)
TICK_BATCH = INPUT = BULK_BATCH[:120]
LIFETIME = 180  # should the benchmark die, its peers stop by themselves
_KEY = bytes(32)


def game_cipher():
    return BatchCipher(_KEY)


class RecordCipher:
    """What DTLS does to each datagram, and no more."""

    def __init__(self):
        self._aes = AESGCM(_KEY[:16])
        self._counter = itertools.count()

    def encrypt(self, data):
        nonce = next(self._counter).to_bytes(12)
        return nonce + self._aes.encrypt(nonce, data, None)

    def decrypt(self, data):
        return self._aes.decrypt(data[:12], data[12:], None)


def bare_cipher(transport):
    return game_cipher() if transport == RAKNET else RecordCipher()


def run(pipe, server, transport, count, talking):
    pipe.send([INVITATION] * (count if transport == NETHERNET else 0))
    trio.run(_run_clients, server, pipe.recv() or [None] * count, talking)


async def _run_clients(server, all_credentials, talking):
    with ExitStack() as stack, trio.move_on_after(LIFETIME):
        async with trio.open_nursery() as nursery:
            players = []
            for credentials in all_credentials:
                sock = stack.enter_context(trio.socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
                await sock.bind(("127.0.0.1", 0))
                port = stack.enter_context(open_port(sock))
                if credentials:
                    client = NetherNetClient(nursery, port, server)
                    await client.connect(credentials)
                else:
                    client = RakNetClient(nursery, port, server)
                    await client.connect()
                players.append((client, None if credentials else game_cipher()))
                nursery.start_soon(_discard, client)
            start = trio.current_time()
            for turn, (client, cipher) in enumerate(itertools.cycle(players if talking else ())):
                await trio.sleep_until(start + turn * TICK / len(players))
                client.send(cipher.encrypt(INPUT) if cipher else INPUT)


async def _discard(client):
    with suppress(LinkClosed):
        while True:
            await client.receive()


def run_bare(pipe, server, transport, count, talking):
    """Sockets that send inputs at the same times as the clients do, or else only read."""
    sockets = [socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(count)]
    for sock in sockets:
        sock.bind(("127.0.0.1", 0))
        sock.settimeout(LIFETIME)
    pipe.send([sock.getsockname() for sock in sockets])
    if not talking:
        while True:
            sockets[0].recv(2048)
    players = [(sock, bare_cipher(transport)) for sock in sockets]
    start = time.monotonic()
    for turn in range(int(LIFETIME / TICK) * count):
        time.sleep(max(0, start + turn * TICK / count - time.monotonic()))
        sock, cipher = players[turn % count]
        sock.sendto(cipher.encrypt(INPUT), server)
        if turn >= 2 * count:
            sock.recv(2048)  # or its buffer would fill, and the kernel would have less to do
