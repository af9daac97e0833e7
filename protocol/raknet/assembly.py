"""Turns frames back into messages: drops repeats, joins splits and restores order."""

from collections import defaultdict
from dataclasses import dataclass, field

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.raknet import limits
from wildrock.protocol.raknet.frames import (
    CHANNELLED_KINDS,
    RELIABLE_KINDS,
    SEQUENCED_KINDS,
    Frame,
    Split,
    unwrap,
)
from wildrock.protocol.sessions.limits import ITEM_OVERHEAD, MAX_MESSAGE_BYTES


@dataclass(slots=True)
class _OpenSplit:
    expected_parts: int
    parts: dict[int, bytes] = field(default_factory=dict)
    size: int = 0


@dataclass(slots=True)
class _Stream:
    """One order channel. A sequenced message bears the index of the next ordered one."""

    next_order: int = 0
    next_sequenced: int = 0
    early_ordered: dict[int, bytes] = field(default_factory=dict)
    early_sequenced: dict[int, Frame] = field(default_factory=dict)  # only the newest matters


class Assembler:
    def __init__(self) -> None:
        self._next_reliable = 0
        self._early_reliable: set[int] = set()
        self._splits: dict[int, _OpenSplit] = {}
        self._streams: defaultdict[int, _Stream] = defaultdict(_Stream)
        self._held_bytes = 0

    @property
    def held(self) -> int:
        return self._held_bytes + len(self._early_reliable) * ITEM_OVERHEAD

    def add(self, frame: Frame) -> list[bytes]:
        """The messages that this frame makes ready."""
        if frame.reliability in RELIABLE_KINDS and not self._is_new(frame.reliable_index):
            return []
        if frame.split:
            whole = self._join(frame.split, frame.body)
            if whole is None:
                return []
            frame.body = whole
        if frame.reliability not in CHANNELLED_KINDS:
            return [frame.body]

        stream = self._streams[frame.channel]
        order = unwrap(frame.order_index, stream.next_order)
        if order < stream.next_order:
            return []
        if order > stream.next_order:
            self._keep_for_later(stream, order, frame)
            return []
        if frame.reliability in SEQUENCED_KINDS:
            return self._pass_sequenced(stream, frame)
        return self._pass_ordered(stream, frame.body)

    def _is_new(self, reliable_index: int) -> bool:
        if reliable_index == self._next_reliable and not self._early_reliable:
            self._next_reliable += 1
            return True
        index = unwrap(reliable_index, self._next_reliable)
        if index < self._next_reliable or index in self._early_reliable:
            return False
        _check_window(index - self._next_reliable)
        self._early_reliable.add(index)
        while self._next_reliable in self._early_reliable:
            self._early_reliable.remove(self._next_reliable)
            self._next_reliable += 1
        return True

    def _join(self, split: Split, body: bytes) -> bytes | None:
        message = self._splits.get(split.id) or self._open(split)
        if split.parts != message.expected_parts:
            raise ProtocolError("the parts of a message disagree about their number")
        if split.part in message.parts:
            return None
        message.size += len(body)
        if message.size > MAX_MESSAGE_BYTES:
            raise ProtocolError(f"message of more than {MAX_MESSAGE_BYTES} bytes")
        message.parts[split.part] = self._hold(body)
        if len(message.parts) < split.parts:
            return None
        del self._splits[split.id]
        return b"".join([self._release(message.parts[part]) for part in range(split.parts)])

    def _open(self, split: Split) -> _OpenSplit:
        if split.parts > limits.MAX_SPLIT_PARTS:
            raise ProtocolError(f"message in {split.parts} parts (limit {limits.MAX_SPLIT_PARTS})")
        if len(self._splits) >= limits.MAX_OPEN_SPLITS:
            raise ProtocolError(f"more than {limits.MAX_OPEN_SPLITS} unfinished messages")
        message = self._splits[split.id] = _OpenSplit(split.parts)
        return message

    def _keep_for_later(self, stream: _Stream, order: int, frame: Frame) -> None:
        _check_window(order - stream.next_order)
        if frame.reliability in SEQUENCED_KINDS:
            if rival := stream.early_sequenced.get(order):
                if unwrap(frame.sequenced_index, rival.sequenced_index) <= rival.sequenced_index:
                    return
                self._release(rival.body)
            self._hold(frame.body)
            stream.early_sequenced[order] = frame
        elif order not in stream.early_ordered:
            stream.early_ordered[order] = self._hold(frame.body)

    def _pass_sequenced(self, stream: _Stream, frame: Frame) -> list[bytes]:
        index = unwrap(frame.sequenced_index, stream.next_sequenced)
        if index < stream.next_sequenced:
            return []
        stream.next_sequenced = index + 1
        return [frame.body]

    def _pass_ordered(self, stream: _Stream, body: bytes) -> list[bytes]:
        ready = [body]
        while True:
            stream.next_order += 1
            stream.next_sequenced = 0
            if sequenced := stream.early_sequenced.pop(stream.next_order, None):
                self._release(sequenced.body)
                ready += self._pass_sequenced(stream, sequenced)
            if stream.next_order not in stream.early_ordered:
                return ready
            ready.append(self._release(stream.early_ordered.pop(stream.next_order)))

    def _hold(self, body: bytes) -> bytes:
        self._held_bytes += len(body) + ITEM_OVERHEAD
        if self._held_bytes > limits.MAX_HELD_BYTES:
            raise ProtocolError(f"more than {limits.MAX_HELD_BYTES} bytes wait for missing data")
        return body

    def _release(self, body: bytes) -> bytes:
        self._held_bytes -= len(body) + ITEM_OVERHEAD
        return body


def _check_window(ahead: int) -> None:
    if ahead >= limits.RECEIVE_WINDOW:
        raise ProtocolError(f"message is {ahead} ahead of its turn (limit {limits.RECEIVE_WINDOW})")
