"""ACK and NACK datagrams: runs of sequence numbers that arrived, or that were skipped."""

from collections.abc import Iterable

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.raknet.frames import (
    CONNECTED_FLAG,
    COUNTER_MASK,
    decode_counter,
    encode_counter,
)
from wildrock.protocol.raknet.limits import MAX_ACK_ENTRIES

ACK_FLAG = 0x40
NACK_FLAG = 0x20

_ARRIVAL_RATE_FLAG = 0x20  # in an ACK: a float, which we have no use for, precedes the count
_ARRIVAL_RATE_SIZE = 4
_HEADER_SIZE = 3
_LONGEST_RECORD = 7
_RANGE, _SINGLE = b"\x00", b"\x01"


def runs_of(sequences: Iterable[int]) -> list[range]:
    """Gather numbers into the fewest runs."""
    runs: list[range] = []
    for sequence in sorted(sequences):
        if runs and sequence <= runs[-1].stop:
            runs[-1] = range(runs[-1].start, sequence + 1)
        else:
            runs.append(range(sequence, sequence + 1))
    return runs


def encode_acks(flag: int, runs: Iterable[range], max_size: int) -> list[bytes]:
    """As many ACK or NACK datagrams of at most `max_size` bytes as the runs need."""
    records = []
    for run in runs:
        first, last = run.start & COUNTER_MASK, (run.stop - 1) & COUNTER_MASK
        if first > last:  # a record cannot span the wrap-around
            records.append(_encode_record(first, COUNTER_MASK))
            first = 0
        records.append(_encode_record(first, last))
    capacity = (max_size - _HEADER_SIZE) // _LONGEST_RECORD
    datagrams = []
    for start in range(0, len(records), capacity):
        chosen = records[start : start + capacity]
        header = (CONNECTED_FLAG | flag).to_bytes() + len(chosen).to_bytes(2)
        datagrams.append(header + b"".join(chosen))
    return datagrams


def _encode_record(first: int, last: int) -> bytes:
    if first == last:
        return _SINGLE + encode_counter(first)
    return _RANGE + encode_counter(first) + encode_counter(last)


def decode_acks(data: bytes) -> list[range]:
    """The runs in an ACK or a NACK, as 24-bit numbers."""
    at = 1
    if data[0] & ACK_FLAG and data[0] & _ARRIVAL_RATE_FLAG:
        at += _ARRIVAL_RATE_SIZE
    runs = []
    entries = 0
    try:
        count = data[at] << 8 | data[at + 1]
        at += 2
        for _ in range(count):
            single = data[at]
            first = decode_counter(data, at + 1)
            last = first if single else decode_counter(data, at + 4)
            at += 4 if single else _LONGEST_RECORD
            if last < first:
                raise ProtocolError(f"acknowledgement runs backwards, from {first} to {last}")
            entries += last - first + 1
            runs.append(range(first, last + 1))
    except IndexError:
        raise ProtocolError("acknowledgement is cut short") from None
    if entries > MAX_ACK_ENTRIES:
        raise ProtocolError(f"acknowledgement of {entries} datagrams (limit {MAX_ACK_ENTRIES})")
    return runs
