"""A UDP socket that is read and written in bursts. It knows nothing of the transports.

Each call on a trio socket passes through the scheduler and polls for I/O, which costs more than
handling the datagram does. So trio only waits, and a plain handle on the same socket does the rest.
Each system call also gives up the GIL, so on Linux one call reads or writes a whole burst. And
waking costs most of all, so under a steady trickle we let a few datagrams gather for each waking.
"""

import math
import socket
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

import trio

from wildrock.protocol import packet_info
from wildrock.protocol.addresses import SocketAddress
from wildrock.protocol.linux_udp import BatchSocket, Message
from wildrock.protocol.packet_info import Ancillary, ReplyAddress

_MAX_DATAGRAM = 2048
_MAX_BURST = 256  # then other tasks get their turn
_GATHERING_TIME = 0.008  # seconds; little beside a tick, and within what timers allow for jitter
_MAX_TRICKLE = 32 * 1024  # bytes in a burst. More is a torrent, which could overflow the kernel
_KERNEL_BUFFER = 4 * 1024 * 1024  # holds what arrives while another thread has the GIL
_UDP_SEGMENT = 103  # Linux: cut what is sent into datagrams of this size
_MAX_RUN = 32  # one message takes at most 64 kB


class DatagramPort(Protocol):
    """The little that is needed of a socket, so that a simulated network can stand in."""

    def getsockname(self) -> SocketAddress: ...

    async def receive_burst(self) -> list[tuple[bytes, SocketAddress]]:
        """Wait for something to arrive, and return what has. That may be nothing."""

    def send_bursts(self, bursts: Iterable[tuple[SocketAddress, list[bytes]]]) -> None:
        """Send without waiting. What cannot be sent is lost, as it might be on the way.

        Pass the very address that was received: it may also say which of ours to send from.
        """


class UdpPort:
    def __init__(
        self,
        trio_socket: trio.socket.SocketType,
        handle: socket.socket,
        batches: BatchSocket | None = None,
    ) -> None:
        self._batches = batches
        self._trio_socket = trio_socket
        self._handle = handle
        self._longest_run = _MAX_RUN if _can_segment(handle) else 1
        self._learns_destinations = packet_info.enable(handle)
        self._read_at = -math.inf
        self._trickling = False

    def getsockname(self) -> SocketAddress:
        return tuple(self._handle.getsockname())

    async def receive_burst(self) -> list[tuple[bytes, SocketAddress]]:
        if self._trickling:
            await trio.sleep_until(self._read_at + _GATHERING_TIME)
        else:
            await trio.lowlevel.wait_readable(self._trio_socket)
        now, burst = trio.current_time(), self._drain()
        steady = self._trickling or now < self._read_at + _GATHERING_TIME
        light = len(burst) < _MAX_BURST and sum([len(data) for data, _ in burst]) <= _MAX_TRICKLE
        self._read_at, self._trickling = now, steady and light and bool(burst)
        return burst

    def _drain(self) -> list[tuple[bytes, SocketAddress]]:
        if self._batches:
            return self._batches.receive()
        burst = []
        for _ in range(_MAX_BURST):
            try:
                burst.append(self._receive())
            except BlockingIOError:
                break
            except OSError:
                # An ICMP error about some earlier datagram (ConnectionResetError on Windows), or
                # there an oversized datagram. Neither is a fault of the socket.
                continue
        return burst

    def send_bursts(self, bursts: Iterable[tuple[SocketAddress, list[bytes]]]) -> None:
        if not self._batches:
            for address, datagrams in bursts:
                self._send_singly(datagrams, address)
            return
        messages: list[Message] = []
        runs = []
        for address, datagrams in bursts:
            source = _source_for(address)
            for run in _runs(datagrams, self._longest_run):
                options = source if len(run) == 1 else (*source, _cut_into(len(run[0])))
                messages.append((b"".join(run), options, address))
                runs.append(run)
        # The kernel refuses a run on a narrow route, and a broadcast address as the source.
        for refused in self._batches.send(messages) if messages else ():
            self._send_singly(runs[refused], messages[refused][2])

    def _send_singly(self, datagrams: list[bytes], address: SocketAddress) -> None:
        source = _source_for(address)
        for datagram in datagrams:
            if sys.platform != "win32" and source:
                with suppress(OSError):
                    self._handle.sendmsg([datagram], source, 0, address)
                    continue
            try:
                self._handle.sendto(datagram, address)
            except OSError:  # a full buffer, no route, or again an earlier ICMP error
                continue

    def _receive(self) -> tuple[bytes, SocketAddress]:
        if sys.platform != "win32" and self._learns_destinations:
            datagram, info, _, address = self._handle.recvmsg(
                _MAX_DATAGRAM, packet_info.ANCILLARY_SPACE
            )
            return datagram, packet_info.reply_address(address, info[0]) if info else address
        return self._handle.recvfrom(_MAX_DATAGRAM)


def _source_for(address: SocketAddress) -> tuple[Ancillary, ...]:
    return address.source if isinstance(address, ReplyAddress) else ()


def _cut_into(size: int) -> Ancillary:
    return socket.IPPROTO_UDP, _UDP_SEGMENT, struct.pack("H", size)


def _can_segment(handle: socket.socket) -> bool:
    if sys.platform == "linux":
        with suppress(OSError):
            handle.getsockopt(socket.IPPROTO_UDP, _UDP_SEGMENT)
            return True
    return False


def _runs(datagrams: list[bytes], longest: int) -> list[list[bytes]]:
    """Group neighbours of one size, such as a message's parts. A shorter one may end a run."""
    runs: list[list[bytes]] = []
    run_size = room = 0
    for datagram in datagrams:
        size = len(datagram)
        if room and size <= run_size:
            runs[-1].append(datagram)
            room = room - 1 if size == run_size else 0
        else:
            runs.append([datagram])
            run_size, room = size, longest - 1
    return runs


@contextmanager
def open_port(source: trio.socket.SocketType | DatagramPort) -> Iterator[DatagramPort]:
    """Use a bound trio socket as a port, leaving it open afterwards. A port is used as it is."""
    if not isinstance(source, trio.socket.SocketType):
        yield source
        return
    with socket.fromfd(source.fileno(), source.family, source.type) as handle:
        handle.setblocking(False)
        for buffer in (socket.SO_RCVBUF, socket.SO_SNDBUF):
            with suppress(OSError):  # where Linux grants less, macOS refuses
                handle.setsockopt(socket.SOL_SOCKET, buffer, _KERNEL_BUFFER)
        linux = sys.platform == "linux"
        batches = BatchSocket(handle, _MAX_BURST, _MAX_DATAGRAM) if linux else None
        yield UdpPort(source, handle, batches)
