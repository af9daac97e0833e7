"""A small NetherNet client, for the simulated network of RakNet's tests or for a real socket.

client = NetherNetClient(nursery, network.bind(), port.getsockname())
await client.connect(listener.expect(client.invitation()))
"""

import struct
from collections import deque
from dataclasses import replace

import trio

from tests.protocol.webrtc.support import BINARY, binding_request
from wildrock.protocol.nethernet import segments
from wildrock.protocol.nethernet.invitation import Invitation
from wildrock.protocol.transport import LinkClosed
from wildrock.protocol.webrtc.certificate import Certificate
from wildrock.protocol.webrtc.dtls import MAX_PAYLOAD, Dtls
from wildrock.protocol.webrtc.sctp.association import Association, State
from wildrock.protocol.webrtc.sctp.reassembly import StreamReset

CONTROL = 50
RELIABLE, UNRELIABLE = 1, 3  # streams
UFRAG = "cLnT"
CERTIFICATE = Certificate()
INVITATION = Invitation(
    UFRAG, (("sha-256", CERTIFICATE.fingerprint),), 262144, 5000, None, ("127.0.0.1", 40000)
)


def open_request(label):
    return struct.pack(">BBHIHH", 3, 0, 0, 0, len(label), 0) + label


class NetherNetClient:
    """Joins as the game does. Its ICE and channels are its own; DTLS and SCTP are the server's."""

    def __init__(self, nursery, port, server):
        self.port = port
        self.server = server
        self.sctp = Association(5000, MAX_PAYLOAD)
        self.messages = []  # the size of each
        self.resets = []
        self.opened = trio.Event()
        self._nursery = nursery
        self._credentials = self._dtls = None
        self._joiner = segments.Joiner()
        self._batches = deque()
        self._readers = trio.lowlevel.ParkingLot()
        self._running = trio.CancelScope()
        self._waiting = trio.CancelScope()
        self._next_check = 0

    def invitation(self, **changes):
        return replace(INVITATION, **changes)

    def start(self, credentials):
        self._credentials = credentials
        self._dtls = Dtls(CERTIFICATE, [("sha-256", credentials.fingerprint)], is_client=False)
        self.sctp.send(RELIABLE, CONTROL, open_request(b"ReliableDataChannel"))
        self.sctp.send(UNRELIABLE, CONTROL, open_request(b"UnreliableDataChannel"))
        self._nursery.start_soon(self._run)

    async def connect(self, credentials):
        self.start(credentials)
        with trio.fail_after(15):
            await self.opened.wait()

    def check(self, *, nominate=True):
        ufrag, password = self._credentials.ufrag, self._credentials.password
        return binding_request(f"{ufrag}:{UFRAG}", password, nominate=nominate)

    def send(self, batch):
        for message in segments.split(batch, 262143):
            self.send_message(message)

    def send_message(self, message, stream=RELIABLE, protocol=BINARY):
        self.sctp.send(stream, protocol, message)
        self.flush()

    async def receive(self):
        """The next batch. Raises LinkClosed once the server has said goodbye."""
        await trio.lowlevel.checkpoint()
        while not self._batches:
            if self.closed:
                raise LinkClosed("the server disconnected")
            await self._readers.park()
        return self._batches.popleft()

    @property
    def closed(self):
        return self._dtls.closed or self.sctp.state is State.CLOSED

    def move_to(self, port):
        """As when a router forgets its mapping: the client itself does not notice."""
        self.port = port
        self._waiting.cancel()

    def disconnect(self):
        """As libwebrtc does, with a DTLS alert alone."""
        self.port.send_bursts([(self.server, self._dtls.close())])
        self.vanish()

    def vanish(self):
        self._running.cancel()

    def flush(self):
        now = trio.current_time()
        datagrams = []
        if now >= self._next_check:
            datagrams.append(self.check())
            self._next_check = now + (2.5 if self._dtls.established else 0.2)
        datagrams += self._dtls.poll(now)
        self._waiting.deadline = min(self._next_check, self._dtls.deadline)
        if self._dtls.established and not self._dtls.closed:
            if packets := self.sctp.poll(now):
                datagrams += self._dtls.encrypt(packets)
            self._waiting.deadline = min(self._waiting.deadline, self.sctp.deadline)
        self.port.send_bursts([(self.server, datagrams)])

    async def _run(self):
        with self._running:
            burst = []
            while not self.closed:
                with trio.CancelScope() as self._waiting:
                    for datagram, _ in burst:
                        self._receive(datagram)
                    burst = []
                    self.flush()
                    if self._batches or self.closed:
                        self._readers.unpark_all()
                    burst = await self.port.receive_burst()

    def _receive(self, datagram):
        if datagram[0] < 20:
            return  # the answer to a check
        for packet in self._dtls.receive(datagram):
            for event in self.sctp.receive(packet, trio.current_time()):
                if isinstance(event, StreamReset):
                    self.resets += event.streams
                elif event[1] == CONTROL:
                    self.opened.set()
                else:
                    self.messages.append(len(event[2]))
                    if (batch := self._joiner.add(event[2])) is not None:
                        self._batches.append(batch)
