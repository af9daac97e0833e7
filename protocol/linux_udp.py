"""Linux's recvmmsg and sendmmsg, which move a whole burst of datagrams in one system call.

Python's socket module lacks them. They matter because every call gives up the GIL, and a busy
world thread then keeps it for a switch interval: at a call a datagram, a crowd outruns us.
"""

import ctypes
import errno
import socket
from collections.abc import Sequence
from functools import lru_cache
from struct import Struct
from typing import TypeAlias

from wildrock.protocol import packet_info
from wildrock.protocol.addresses import SocketAddress
from wildrock.protocol.packet_info import Ancillary

Message: TypeAlias = tuple[bytes, tuple[Ancillary, ...], SocketAddress]

# C's structures, in this machine's own sizes and alignment.
_MMSGHDR = Struct("PIPNPNi0PI0P")  # name, length; vectors, count; control, length; flags; size
_SIZE_ONLY = Struct(f"{Struct('PIPNPNi0P').size}xI0P")
_IOVEC = Struct("PN")
_CMSGHDR = Struct("Nii")
_FAMILY, _SCOPE = Struct("H"), Struct("I")
_SOCKADDR_IN, _SOCKADDR_IN6 = Struct(">2sH4s8x"), Struct(">2sHI16s4s")

_NAME_SPACE = 32
_ENVELOPE = _NAME_SPACE + packet_info.ANCILLARY_SPACE  # a sender's address, then control data
_CACHED_PEERS = 4096


class BatchSocket:
    """For a non-blocking UDP socket, which must stay open as long as this is used."""

    def __init__(self, handle: socket.socket, slots: int, slot_size: int) -> None:
        # Calls through PyDLL keep the GIL. Reading takes less time than winning it back would.
        self._recvmmsg = ctypes.PyDLL(None).recvmmsg
        self._sendmmsg = ctypes.CDLL(None, use_errno=True).sendmmsg
        shared = ctypes.c_int, ctypes.c_void_p, ctypes.c_uint, ctypes.c_int
        self._recvmmsg.argtypes, self._sendmmsg.argtypes = (*shared, ctypes.c_void_p), shared
        self._descriptor, self._slots, self._slot_size = handle.fileno(), slots, slot_size

        self._payloads, payloads = _pinned(slots * slot_size)
        self._envelopes, envelopes = _pinned(slots * _ENVELOPE)
        self._vectors, vectors = _pinned(slots * _IOVEC.size)
        self._headers, self._headers_at = _pinned(slots * _MMSGHDR.size)
        for slot in range(slots):
            name, vector = envelopes + slot * _ENVELOPE, vectors + slot * _IOVEC.size
            _IOVEC.pack_into(
                self._vectors, vector - vectors, payloads + slot * slot_size, slot_size
            )
            fields = name, _NAME_SPACE, vector, 1, name + _NAME_SPACE, _ENVELOPE - _NAME_SPACE, 0, 0
            _MMSGHDR.pack_into(self._headers, slot * _MMSGHDR.size, *fields)
        self._blank_headers = bytes(self._headers)

    def receive(self) -> list[tuple[bytes, SocketAddress]]:
        """What has arrived, up to the number of slots."""
        count = self._recvmmsg(self._descriptor, self._headers_at, self._slots, 0, None)
        if count <= 0:  # nothing, or an ICMP error about some earlier datagram
            return []
        used = count * _MMSGHDR.size
        payloads, envelopes = self._payloads, bytes(self._envelopes[: count * _ENVELOPE])
        burst = []
        start = envelope = 0
        for (size,) in _SIZE_ONLY.iter_unpack(self._headers[:used]):
            sender = _sender_of(envelopes[envelope : envelope + _ENVELOPE])
            burst.append((payloads[start : start + size].tobytes(), sender))
            start, envelope = start + self._slot_size, envelope + _ENVELOPE
        self._headers[:used] = self._blank_headers[:used]
        self._envelopes[: len(envelopes)] = bytes(len(envelopes))
        return burst

    def send(self, messages: Sequence[Message]) -> list[int]:
        """Returns the positions of those that the kernel refused. A full buffer loses the rest."""
        count = len(messages)
        labels = [_label(address, options) for _, options, address in messages]
        # One block of memory: the headers, the vectors, each message's label, and the payloads.
        vectors_at = count * _MMSGHDR.size
        labels_at = vectors_at + count * _IOVEC.size
        joined_labels = b"".join([label for label, _ in labels])
        block = bytearray().join([bytes(labels_at), joined_labels, *[m[0] for m in messages]])
        base = _address_of(block)
        name, payload = base + labels_at, base + labels_at + len(joined_labels)
        header, vector = 0, vectors_at
        for (data, _, _), (label, name_size) in zip(messages, labels, strict=True):
            control = name + _NAME_SPACE, len(label) - _NAME_SPACE
            _MMSGHDR.pack_into(block, header, name, name_size, base + vector, 1, *control, 0, 0)
            _IOVEC.pack_into(block, vector, payload, len(data))
            header, vector = header + _MMSGHDR.size, vector + _IOVEC.size
            name, payload = name + len(label), payload + len(data)

        refused, done = [], 0
        while done < count:
            sent = self._sendmmsg(self._descriptor, base + done * _MMSGHDR.size, count - done, 0)
            if sent > 0:
                done += sent
            elif ctypes.get_errno() == errno.EAGAIN:
                break
            else:
                refused.append(done)
                done += 1
        return refused


def _pinned(size: int) -> tuple[memoryview, int]:
    """Memory and its address. While the view lives, the memory cannot move."""
    memory = bytearray(size)
    return memoryview(memory), _address_of(memory)


def _address_of(memory: bytearray) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(memory))


@lru_cache(maxsize=_CACHED_PEERS)
def _sender_of(envelope: bytes) -> SocketAddress:
    """As `recvfrom` would give it, and with the address that it was sent to if that is told."""
    address: SocketAddress
    if _FAMILY.unpack_from(envelope)[0] == socket.AF_INET:
        _, port, host = _SOCKADDR_IN.unpack_from(envelope)
        address = socket.inet_ntop(socket.AF_INET, host), port
    else:
        _, port, flow, host, scope = _SOCKADDR_IN6.unpack_from(envelope)
        address = socket.inet_ntop(socket.AF_INET6, host), port, flow, _SCOPE.unpack(scope)[0]
    size, level, kind = _CMSGHDR.unpack_from(envelope, _NAME_SPACE)
    if not size:
        return address
    info = envelope[_NAME_SPACE + _CMSGHDR.size : _NAME_SPACE + size]
    return packet_info.reply_address(address, (level, kind, info))


@lru_cache(maxsize=_CACHED_PEERS)
def _label(address: SocketAddress, options: tuple[Ancillary, ...]) -> tuple[bytes, int]:
    """A destination and then control data, and how much of it is the destination's."""
    host, port, *rest = address
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    packed = _FAMILY.pack(family), socket.inet_pton(family, host.partition("%")[0])
    if family == socket.AF_INET:
        name = _SOCKADDR_IN.pack(packed[0], port, packed[1])
    else:
        flow, scope = rest or (0, 0)
        name = _SOCKADDR_IN6.pack(packed[0], port, flow, packed[1], _SCOPE.pack(scope))
    label = name.ljust(_NAME_SPACE, b"\0")
    for level, kind, data in options:
        label += _CMSGHDR.pack(_CMSGHDR.size + len(data), level, kind) + data
        label += bytes(-len(label) % ctypes.sizeof(ctypes.c_size_t))
    return label, len(name)
