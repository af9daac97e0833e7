"""A UDP socket that is read and written in bursts. It knows nothing of the transports.

Each call on a trio socket passes through the scheduler and polls for I/O, which costs more than
handling the datagram does. So trio only waits, and a plain handle on the same socket does the rest.
Each system call also gives up the GIL, so on Linux one call sends a whole run of datagrams. And
waking costs most of all, so under a steady trickle we let a few datagrams gather for each waking.
"""

import math
import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

import trio

from wildrock.protocol import packet_info
from wildrock.protocol.addresses import SocketAddress
from wildrock.protocol.packet_info import Ancillary, ReplyAddress

_MAX_DATAGRAM = 2048
_MAX_BURST = 128  # then other tasks get their turn
_GATHERING_TIME = 0.004  # seconds; little beside a tick, and within what timers allow for jitter
_MAX_TRICKLE = 32  # in one burst. More is a torrent, which could overflow the kernel's buffer
_KERNEL_BUFFER = 4 * 1024 * 1024  # holds what arrives while another thread has the GIL
_UDP_SEGMENT = 103  # Linux: cut what is sent into datagrams of this size
_MAX_RUN = 32  # one call takes at most 64 kB


class DatagramPort(Protocol):
    """The little that is needed of a socket, so that a simulated network can stand in."""

    def getsockname(self) -> SocketAddress: ...

    async def receive_burst(self) -> list[tuple[bytes, SocketAddress]]:
        """Wait for something to arrive, and return what has. That may be nothing."""

    def send_burst(self, datagrams: list[bytes], address: SocketAddress) -> None:
        """Send without waiting. What cannot be sent is lost, as it might be on the way.

        Pass the very address that was received: it may also say which of ours to send from.
        """


class UdpPort:
    def __init__(self, trio_socket: trio.socket.SocketType, handle: socket.socket) -> None:
        self._trio_socket = trio_socket
        self._handle = handle
        self._sends_runs = _can_segment(handle)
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
        self._read_at, self._trickling = now, steady and 0 < len(burst) <= _MAX_TRICKLE
        return burst

    def _drain(self) -> list[tuple[bytes, SocketAddress]]:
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

    def send_burst(self, datagrams: list[bytes], address: SocketAddress) -> None:
        source = address.source if isinstance(address, ReplyAddress) else []
        for run in _runs(datagrams):
            if len(run) > 1 and self._sends_runs:
                segment = (socket.IPPROTO_UDP, _UDP_SEGMENT, struct.pack("H", len(run[0])))
                if self._send_with([*source, segment], run, address):
                    continue
            for datagram in run:
                if source and self._send_with(source, [datagram], address):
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

    def _send_with(
        self, options: list[Ancillary], parts: list[bytes], address: SocketAddress
    ) -> bool:
        """False if the kernel refuses: a run on a narrow route, or a broadcast as the source."""
        if sys.platform != "win32":
            with suppress(OSError):
                self._handle.sendmsg(parts, options, 0, address)
                return True
        return False


def _can_segment(handle: socket.socket) -> bool:
    if sys.platform == "linux":
        with suppress(OSError):
            handle.getsockopt(socket.IPPROTO_UDP, _UDP_SEGMENT)
            return True
    return False


def _runs(datagrams: list[bytes]) -> list[list[bytes]]:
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
            run_size, room = size, _MAX_RUN - 1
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
        yield UdpPort(source, handle)
