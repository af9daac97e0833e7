"""A simulated network and a small RakNet client, for any test that runs on trio's jumping clock.

network = Network(seed=1, conditions=LOSSY)
port = network.bind()
nursery.start_soon(RakNetListener([port], status).serve, handler)
client = RakNetClient(nursery, network.bind(), port.getsockname())
await client.connect(mtu=1200)
"""

import heapq
import itertools
import math
import random
import struct
from collections import deque
from dataclasses import dataclass

import trio

from wildrock.protocol.raknet.addresses import encode_address
from wildrock.protocol.raknet.channel import Channel
from wildrock.protocol.transport import LinkClosed, ServerStatus

MAGIC = bytes.fromhex("00ffff00fefefefefdfdfdfd12345678")
IP_AND_UDP_HEADERS = 28
STATUS = ServerStatus("Wildrock", "Meadow", 2193, "1.26.51", 3, 20, creative=False)


@dataclass(frozen=True)
class Conditions:
    """Chances are per datagram and times are one-way, in seconds. Both directions are alike."""

    delay: float = 0.02
    loss: float = 0.0
    duplication: float = 0.0
    reordering: float = 0.0
    reordering_delay: float = 0.05  # the most that a straggler or a duplicate is held back
    bytes_per_second: float = math.inf  # into each port
    queue_time: float = 0.1  # a datagram that would wait longer for that bandwidth is dropped


PERFECT = Conditions()
LOSSY = Conditions(loss=0.1, duplication=0.05, reordering=0.1)
DEAD = Conditions(loss=1.0)


class Network:
    """Carries datagrams between ports. `conditions` may be changed at any time."""

    def __init__(self, seed=0, conditions=PERFECT):
        self.conditions = conditions
        self.lost = 0
        self._random = random.Random(seed)
        self._ports = {}
        self._free_numbers = itertools.count(50000)

    def bind(self, host="127.0.0.1", port=None):
        """A stand-in for a bound UDP socket. It takes the address over from any earlier one."""
        address = (host, port or next(self._free_numbers))
        self._ports[address] = FakePort(self, address)
        return self._ports[address]

    def carry(self, datagram, source, destination):
        conditions, chance = self.conditions, self._random.random
        port, now = self._ports.get(destination), trio.current_time()
        if not port or chance() < conditions.loss or port.busy_until > now + conditions.queue_time:
            self.lost += 1
            return
        port.busy_until = max(port.busy_until, now) + len(datagram) / conditions.bytes_per_second
        arrival = port.busy_until + conditions.delay
        if chance() < conditions.duplication:
            port.expect(arrival + chance() * conditions.reordering_delay, datagram, source)
        if chance() < conditions.reordering:
            arrival += chance() * conditions.reordering_delay
        port.expect(arrival, datagram, source)


class FakePort:
    """A DatagramPort on a simulated network. `sent` lists every datagram that it was given."""

    def __init__(self, network, address):
        self.sent = []
        self.busy_until = -math.inf
        self._network = network
        self._address = address
        self._arrivals = []
        self._tie_breaker = itertools.count()
        self._waiting = trio.CancelScope()

    @property
    def largest_packet(self):
        """The size of the largest datagram sent, with IPv4's headers: compare it with the MTU."""
        return max(map(len, self.sent)) + IP_AND_UDP_HEADERS

    def getsockname(self):
        return self._address

    def send_burst(self, datagrams, address):
        self.sent += datagrams
        for datagram in datagrams:
            self._network.carry(datagram, self._address, address)

    def send_bursts(self, bursts):
        for address, datagrams in bursts:
            self.send_burst(datagrams, address)

    async def receive_burst(self):
        with trio.move_on_at(self._next_arrival()) as self._waiting:
            await trio.sleep_forever()
        burst = []
        while self._next_arrival() <= trio.current_time():
            burst.append(heapq.heappop(self._arrivals)[2:])
        return burst

    def expect(self, arrival, datagram, source):
        heapq.heappush(self._arrivals, (arrival, next(self._tie_breaker), datagram, source))
        self._waiting.deadline = self._next_arrival()

    def _next_arrival(self):
        return self._arrivals[0][0] if self._arrivals else math.inf


def ping(time=0):
    return b"\x01" + time.to_bytes(8) + MAGIC + bytes(8)


def open_request_1(mtu, protocol=11):
    return (b"\x05" + MAGIC + bytes([protocol])).ljust(mtu - IP_AND_UDP_HEADERS, b"\0")


def open_request_2(cookie, server, mtu, guid):
    return b"\x07" + MAGIC + cookie + b"\0" + encode_address(server) + struct.pack(">HQ", mtu, guid)


def connection_request(guid, time=0):
    return struct.pack(">BQQ?", 0x09, guid, time, False)


def new_incoming_connection(server):
    return b"\x13" + encode_address(server) * 21 + bytes(16)


class RakNetClient:
    """Joins as the game does. Its handshake is its own; its reliability layer is the server's.

    `port` comes from `Network.bind`, or from `open_port` for a real socket.
    """

    def __init__(self, nursery, port, server, guid=0x8000_0000_0000_0001):
        self.port = port
        self.mtu = None
        self._nursery = nursery
        self._server = server
        self._guid = guid
        self._channel = None
        self._batches = deque()
        self._accepted = trio.Event()
        self._disconnected = False
        self._readers = trio.lowlevel.ParkingLot()
        self._running = trio.CancelScope()
        self._waiting = trio.CancelScope()

    async def connect(self, mtu=1400):
        with trio.fail_after(15):
            reply = await self._ask(open_request_1(mtu), reply_id=0x06)
            cookie, mtu = struct.unpack(">4sH", reply[-6:])
            request = open_request_2(cookie, self._server, mtu, self._guid)
            reply = await self._ask(request, reply_id=0x08)
            self.mtu = int.from_bytes(reply[-3:-1])
            self._channel = Channel(self.mtu - IP_AND_UDP_HEADERS)
            self._nursery.start_soon(self._run)
            self.send_message(connection_request(self._guid))
            await self._accepted.wait()

    def send(self, batch):
        self.send_message(b"\xfe" + batch)

    def send_message(self, message):
        self._channel.sender.send(message)
        self._flush()

    def send_datagram(self, datagram):
        self.port.send_bursts([(self._server, [datagram])])

    async def receive(self):
        """The next batch. Raises LinkClosed once the server has said goodbye."""
        await trio.lowlevel.checkpoint()
        while not self._batches:
            if self._disconnected:
                raise LinkClosed("the server disconnected")
            await self._readers.park()
        return self._batches.popleft()

    def disconnect(self):
        self.send_message(b"\x15")

    def vanish(self):
        """Stop without a word, as a crashed game does."""
        self._running.cancel()

    async def _ask(self, request, reply_id):
        while True:
            self.send_datagram(request)
            with trio.move_on_after(0.5):
                while True:
                    for datagram, _ in await self.port.receive_burst():
                        if datagram[0] == reply_id:
                            return datagram

    async def _run(self):
        with self._running:
            while not self._disconnected:
                burst = []
                with trio.move_on_at(self._channel.sender.deadline) as self._waiting:
                    burst = await self.port.receive_burst()
                for datagram, _ in burst:
                    if datagram[0] & 0x80:
                        for message in self._channel.receive(datagram, trio.current_time()):
                            self._handle(message)
                self._flush()

    def _handle(self, message):
        if self._disconnected:
            return
        match message[0]:
            case 0xFE:
                self._batches.append(message[1:])
            case 0x00:
                self._channel.sender.send_unreliable(b"\x03" + message[1:] + bytes(8))
            case 0x10:
                self._channel.sender.send(new_incoming_connection(self._server))
                self._accepted.set()
            case 0x15:
                self._disconnected = True
        self._readers.unpark_all()

    def _flush(self):
        self.port.send_bursts([(self._server, self._channel.poll(trio.current_time()))])
        self._waiting.deadline = self._channel.sender.deadline
