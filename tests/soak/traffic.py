"""Which bots are on the server: their comings and goings."""

import math
from dataclasses import dataclass, field

RAKNET, NETHERNET = TRANSPORTS = ("RakNet", "NetherNet")
PARTY = 3
"""Bots to a site."""

_VISIT_SECONDS = (10, 240)
_ABSENCE_SECONDS = (3, 15)
"""Often too short for the server to have noticed that a bot vanished."""
_VANISHING = 1 / 3
_WITH_THEIR_PARTY = 0.06
"""Then their site unloads, mobs and all."""
_PARTY_ABSENCE_SECONDS = 20
_SEVERED_SECONDS = 7
"""Until a bot that has vanished has given up saying goodbye."""
_SECONDS_BETWEEN_JOINS = 0.25


@dataclass
class Visitor:
    name: str
    transport: str
    party: int
    stays: bool
    beat: dict = field(default_factory=dict)
    port: int | None = None
    """Of its socket, while it plays."""
    due: float = 0.0
    """When it next joins or leaves."""


class Traffic:
    """The first of several parties never leaves, so that some connections grow old."""

    def __init__(self, bots, site, count, random):
        self.visitors = {
            f"Bot{n}": Visitor(f"Bot{n}", TRANSPORTS[n % 2], n // PARTY, n < PARTY < count)
            for n in range(count)
        }
        self.drops = []
        self._bots, self._site, self._random = bots, site, random
        self._heard = 0
        self._next_join = 0.0
        self._severed_until = {}

    @property
    def parties(self):
        names = list(self.visitors)
        return [names[start : start + PARTY] for start in range(0, len(names), PARTY)]

    @property
    def all_are_in(self):
        return all(visitor.port for visitor in self.visitors.values())

    def assign(self, beats):
        for name, beat in beats.items():
            self.visitors[name].beat = beat
            self._bots.order("assign", name=name, beat=beat)

    def direct(self, now, *, may_leave):
        self._listen(now)
        for visitor in self.visitors.values():
            if visitor.due > now:
                continue
            if visitor.port is None and now >= self._next_join:
                self._join(visitor, now)
            elif visitor.port and may_leave and not visitor.stays:
                self._leave_with_any_company(visitor, now)
        self._severed_until = {port: end for port, end in self._severed_until.items() if end > now}
        self._site.wire.severed = set(self._severed_until)

    def _listen(self, now):
        news = self._bots.events[self._heard :]
        self._heard += len(news)
        for kind, data in news:
            if kind == "spawned":
                visitor = self.visitors[data["name"]]
                visitor.port = data["port"]
                visitor.due = now + self._random.uniform(*_VISIT_SECONDS)
            elif kind == "dropped":
                visitor = self.visitors[data["name"]]
                self.drops.append(f"{visitor.name}, on {visitor.transport}: {data['why']}")
                visitor.port, visitor.due = None, now + _ABSENCE_SECONDS[1]

    def _join(self, visitor, now):
        address = ("http://" if visitor.transport == NETHERNET else "") + self._site.address
        seed = self._random.getrandbits(63)
        self._bots.order("join", name=visitor.name, address=address, seed=seed, beat=visitor.beat)
        visitor.due, self._next_join = math.inf, now + _SECONDS_BETWEEN_JOINS

    def _leave_with_any_company(self, visitor, now):
        if self._random.random() >= _WITH_THEIR_PARTY:
            self._leave(visitor, now, self._random.uniform(*_ABSENCE_SECONDS))
            return
        for other in self.visitors.values():
            if other.party == visitor.party and other.port:
                self._leave(other, now, _PARTY_ABSENCE_SECONDS)

    def _leave(self, visitor, now, absence):
        if self._random.random() < _VANISHING:
            self._severed_until[visitor.port] = now + _SEVERED_SECONDS
            self._site.wire.severed = set(self._severed_until)
        self._bots.order("leave", name=visitor.name)
        visitor.port, visitor.due = None, now + absence
