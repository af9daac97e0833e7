"""Bare loops that encrypt the same bytes as a transport and send them in datagrams of its size.

They have no event loop, no headers, no acknowledgements and no timers.
"""

import select
import time

from tests.benchmarks.peers import BULK_BATCH, RAKNET, TICK, TICK_BATCH, bare_cipher

RAKNET_DATAGRAM = 1400 - 28
DTLS_PAYLOAD = 1200 - 28  # with the nonce and the tag, a datagram of 1,200 bytes
MIN_INPUT_SHARE = 0.9


def send_bulk(transport, sock, addresses, batches):
    [address] = addresses
    cipher = bare_cipher(transport)
    for _ in range(batches):
        if transport == RAKNET:
            batch = cipher.encrypt(BULK_BATCH)
            for start in range(0, len(batch), RAKNET_DATAGRAM):
                sock.sendto(batch[start : start + RAKNET_DATAGRAM], address)
        else:
            for start in range(0, len(BULK_BATCH), DTLS_PAYLOAD):
                sock.sendto(cipher.encrypt(BULK_BATCH[start : start + DTLS_PAYLOAD]), address)


def play(transport, sock, addresses, ticks):
    """It also sleeps until each input comes, and decrypts it."""
    ciphers = {address: bare_cipher(transport) for address in addresses}
    start, inputs = time.monotonic(), 0
    for tick in range(ticks):
        for address, cipher in ciphers.items():
            sock.sendto(cipher.encrypt(TICK_BATCH), address)
        while (left := start + (tick + 1) * TICK - time.monotonic()) > 0:
            if select.select([sock], [], [], left)[0]:
                datagram, address = sock.recvfrom(2048)
                ciphers[address].decrypt(datagram)
                inputs += 1
    require_inputs(inputs, ticks * len(addresses))


def require_inputs(received, expected):
    if received < MIN_INPUT_SHARE * expected:
        raise RuntimeError(f"only {received} of {expected} inputs came: the machine is too busy")
