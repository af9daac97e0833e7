"""The checks of an ICE client, and two SCTP associations on a wire with a stepped clock."""

import heapq
import hmac
import itertools
import math
import random
import secrets
import struct

from tests.protocol.raknet.support import PERFECT
from wildrock.protocol.webrtc.dtls import MAX_PAYLOAD
from wildrock.protocol.webrtc.sctp import chunks
from wildrock.protocol.webrtc.sctp.association import Association, State

BINARY = 53


def binding_request(username, password, *, nominate=False):
    name = username.encode()
    body = struct.pack(">HH", 0x06, len(name)) + name + bytes(-len(name) % 4)
    if nominate:
        body += struct.pack(">HH", 0x25, 0)
    signed = struct.pack(">HHI", 1, len(body) + 24, 0x2112A442) + secrets.token_bytes(12) + body
    return signed + struct.pack(">HH", 0x08, 20) + hmac.digest(password.encode(), signed, "sha1")


def kinds_in(packet):
    return [kind for kind, _, _ in chunks.decode_packet(packet)[1]]


class End:
    def __init__(self, first_tsn):
        self.sctp = Association(5000, MAX_PAYLOAD, first_tsn)
        self.sent = []  # packets, lost ones too
        self.events = []
        self.drops = lambda packet: False  # chooses packets of this end to lose
        self.busy_until = 0

    @property
    def payloads(self):
        return [payload for _, _, payload in self.events]

    @property
    def data_sent(self):
        return sum(kinds_in(packet).count(chunks.DATA) for packet in self.sent)

    def send(self, *payloads, stream=1):
        for payload in payloads:
            self.sctp.send(stream, BINARY, payload)

    def lose_next(self, kind, count=1):
        countdown = itertools.count(count, -1)
        self.drops = lambda packet: kind in kinds_in(packet) and next(countdown) > 0


class Wire:
    """Joins the ends `a` and `b`. `conditions` may be changed at any time."""

    def __init__(self, conditions=PERFECT, seed=1, first_tsn=1000):
        self.a, self.b = End(first_tsn), End(first_tsn)
        self.conditions = conditions
        self.now = 0.0
        self._chance = random.Random(seed).random
        self._arrivals = []
        self._tie_breaker = itertools.count()

    def connect(self):
        self.run_until(lambda: self.a.sctp.state is self.b.sctp.state is State.ESTABLISHED)
        self.run_for(1)
        return self

    def run_until(self, done, limit=60):
        """Returns the seconds that it took."""
        start = self.now
        while not done():
            assert self.now < start + limit, "it never happened"
            self._step(start + limit)
        return self.now - start

    def run_for(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self._step(end)

    def inject(self, *contents):
        """Give `b` a packet of these chunks as if from `a`. Returns the chunks of its replies."""
        tag = next(tag for packet in self.a.sent if (tag := chunks.decode_packet(packet)[0]))
        packet = chunks.encode_packet((5000, 5000), tag, b"".join(contents))
        self.b.events += self.b.sctp.receive(packet, self.now)
        return [
            chunk for sent in self.b.sctp.poll(self.now) for chunk in chunks.decode_packet(sent)[1]
        ]

    def _step(self, latest):
        for source, destination in ((self.a, self.b), (self.b, self.a)):
            for packet in source.sctp.poll(self.now):
                source.sent.append(packet)
                if not source.drops(packet):
                    self._carry(packet, destination)
        arrival = self._arrivals[0][0] if self._arrivals else math.inf
        upcoming = min(arrival, self.a.sctp.deadline, self.b.sctp.deadline, latest)
        assert upcoming > self.now, "a deadline that has passed would make a driver spin"
        self.now = upcoming
        while self._arrivals and self._arrivals[0][0] <= self.now:
            _, _, packet, end = heapq.heappop(self._arrivals)
            end.events += end.sctp.receive(packet, self.now)
        self.a.sctp.next_poll(self.now)  # As a session asks. So each way to take a SACK has an end.

    def _carry(self, packet, end):
        conditions, chance = self.conditions, self._chance
        if chance() < conditions.loss or end.busy_until > self.now + conditions.queue_time:
            return
        end.busy_until = max(end.busy_until, self.now) + len(packet) / conditions.bytes_per_second
        for _ in range(2 if chance() < conditions.duplication else 1):
            arrival = end.busy_until + conditions.delay
            if chance() < conditions.reordering:
                arrival += chance() * conditions.reordering_delay
            heapq.heappush(self._arrivals, (arrival, next(self._tie_breaker), packet, end))
