"""Joins fragments into messages, and puts each stream's messages in order."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.sessions.limits import ITEM_OVERHEAD
from wildrock.protocol.webrtc import limits
from wildrock.protocol.webrtc.sctp.chunks import FIRST, LAST, SEQUENCE_MASK, UNORDERED, WHOLE

Message: TypeAlias = tuple[int, int, bytes]  # stream, payload protocol, payload

_HALF_SEQUENCE_RANGE = 0x8000


class StreamReset(NamedTuple):
    """The peer has closed these streams; all of them if none is named."""

    streams: tuple[int, ...]


@dataclass(slots=True)
class _Run:
    """Neighbouring fragments of one message. A message's fragments have consecutive TSNs."""

    first: int
    last: int
    ends: int  # FIRST and LAST, for those of the message's ends that it has
    size: int


@dataclass(slots=True)
class _Stream:
    expected: int = 0
    early: dict[int, Message] = field(default_factory=dict)


class Reassembly:
    def __init__(self) -> None:
        self.held = 0  # bytes
        self._fragments: dict[int, bytes] = {}
        self._starting_at: dict[int, _Run] = {}
        self._ending_at: dict[int, _Run] = {}
        self._streams: defaultdict[int, _Stream] = defaultdict(_Stream)

    def add(
        self, flags: int, tsn: int, stream: int, sequence: int, protocol: int, payload: bytes
    ) -> list[Message]:
        """Take a chunk that has not been seen before, and return the messages that are now due."""
        if flags & WHOLE != WHOLE:
            run = self._add_fragment(tsn, flags & WHOLE, payload)
            if run.ends != WHOLE:
                return []
            payload = b"".join(self._remove(run))
        message = stream, protocol, payload
        if flags & UNORDERED:
            return [message]
        order = self._streams[stream]
        if sequence == order.expected:
            order.expected = (sequence + 1) & SEQUENCE_MASK
            return [message, *self._release(order)] if order.early else [message]
        if sequence in order.early:
            raise ProtocolError("two SCTP messages have the same number")
        if _is_ahead(sequence, order.expected):
            order.early[sequence] = message
            self.held += len(payload) + ITEM_OVERHEAD
        return []

    def abandon(self, tsns: range, skipped: list[tuple[int, int]]) -> list[Message]:
        """Stop waiting for these chunks, and on each stream named for the messages up to one."""
        if run := self._ending_at.get(tsns.start - 1):
            self._remove(run)
        for tsn in _held_among(tsns, self._starting_at):
            self._remove(self._starting_at[tsn])
        messages = []
        for stream, sequence in skipped:
            if stream < limits.MAX_STREAMS:
                messages += self._skip(self._streams[stream], (sequence + 1) & SEQUENCE_MASK)
        return messages

    def reset(self, streams: tuple[int, ...]) -> None:
        """Their next messages are numbered from zero."""
        for stream in streams or tuple(self._streams):
            if order := self._streams.pop(stream, None):
                for sequence in list(order.early):
                    self._take(order, sequence)

    def _add_fragment(self, tsn: int, ends: int, payload: bytes) -> _Run:
        self._fragments[tsn] = payload
        self.held += len(payload) + ITEM_OVERHEAD
        run = self._ending_at.get(tsn - 1)
        if run and not (run.ends & LAST or ends & FIRST):
            del self._ending_at[run.last]
            run.last = tsn
            run.ends |= ends
            run.size += len(payload)
        else:
            run = self._starting_at[tsn] = _Run(tsn, tsn, ends, len(payload))
        after = self._starting_at.get(tsn + 1)
        if after and not (ends & LAST or after.ends & FIRST):
            del self._starting_at[after.first]
            run.last = after.last
            run.ends |= after.ends
            run.size += after.size
        self._ending_at[run.last] = run
        if run.size > limits.MAX_MESSAGE_SIZE:
            raise ProtocolError(f"an SCTP message is over {limits.MAX_MESSAGE_SIZE} bytes")
        return run

    def _remove(self, run: _Run) -> list[bytes]:
        del self._starting_at[run.first], self._ending_at[run.last]
        parts = [self._fragments.pop(tsn) for tsn in range(run.first, run.last + 1)]
        self.held -= run.size + len(parts) * ITEM_OVERHEAD
        return parts

    def _skip(self, order: _Stream, resume: int) -> list[Message]:
        if not _is_ahead(resume, order.expected):
            return []
        if resume > order.expected:
            spans = [range(order.expected, resume)]
        else:
            spans = [range(order.expected, SEQUENCE_MASK + 1), range(resume)]
        passed = [number for span in spans for number in _held_among(span, order.early)]
        order.expected = resume
        return [self._take(order, number) for number in passed] + self._release(order)

    def _release(self, order: _Stream) -> list[Message]:
        messages = []
        while order.expected in order.early:
            messages.append(self._take(order, order.expected))
            order.expected = (order.expected + 1) & SEQUENCE_MASK
        return messages

    def _take(self, order: _Stream, sequence: int) -> Message:
        message = order.early.pop(sequence)
        self.held -= len(message[2]) + ITEM_OVERHEAD
        return message


def _held_among(numbers: range, held: Collection[int]) -> list[int]:
    """The peer chooses the sizes of both, so only the smaller is walked."""
    if numbers.stop - numbers.start < len(held):
        return [number for number in numbers if number in held]
    return sorted(number for number in held if number in numbers)


def _is_ahead(sequence: int, other: int) -> bool:
    return 0 < (sequence - other) & SEQUENCE_MASK < _HALF_SEQUENCE_RANGE
