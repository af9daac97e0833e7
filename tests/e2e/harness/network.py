"""Machines of the test's own, as Linux network namespaces, and what may lie between two of them.

WebRTC libraries and LAN discovery use every interface that they find, so they run only in these.
A namespace has no name and no way out, and vanishes with the last process in it.
"""

import ctypes
import functools
import os
import random
import struct
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

from tests.e2e.harness.child import Child
from tests.e2e.harness.install import require, unavailable

SERVER_IP, CLIENT_IP = "10.0.0.1", "10.0.0.2"
SERVER_IPV6, CLIENT_IPV6 = "fd00::1", "fd00::2"
PUBLIC_IP, PUBLIC_PORT = "203.0.113.1", 30000
TCP_ONLY_PORT = 30001  # forwarded by an owner who forgot UDP
PORT = 19132

_CLONE_NEWNET = 0x40000000
_TUNSETIFF, _IFF_TUN, _IFF_NO_PI = 0x400454CA, 0x0001, 0x1000
_WIRE_PAUSE = 0.004
"""Waking for each packet would cost more than carrying it. This is also the wire's jitter."""
_IPV4_PORTS = struct.Struct("!20xHH")


@functools.cache
def _may_make_namespaces():
    probe = [require("unshare"), "--net", "true"]
    return subprocess.run(probe, capture_output=True).returncode == 0


class Machine(Child):
    def __init__(self):
        if sys.platform != "linux" or not _may_make_namespaces():
            unavailable("network namespaces need Linux and root")
        super().__init__("A machine", ["unshare", "--net", "sh", "-c", "echo ready; exec cat"])
        self.wait_until(lambda: "ready" in self.lines, "a namespace")
        self._namespace = f"/proc/{self.process.pid}/ns/net"
        self.ip("link set lo up")

    def wrap(self, arguments):
        """The command line that runs a program here."""
        return [require("nsenter"), f"--net={self._namespace}", "--", *arguments]

    def run(self, program, *arguments, text=None):
        command = self.wrap([require(program), *arguments])
        result = subprocess.run(command, input=text, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr

    def ip(self, *commands):
        self.run("ip", "-batch", "-", text="\n".join(commands))

    def plug_into(self, other, ours="eth0", theirs="eth0"):
        self.ip(f"link add {ours} type veth peer name {theirs} netns {other.process.pid}")

    def configure(self, address, gateway=None, device="eth0"):
        route = [f"route add default via {gateway}"] if gateway else []
        self.ip(f"address add {address}/24 dev {device}", f"link set {device} up", *route)

    @contextmanager
    def entered(self):
        """Sockets that this thread opens meanwhile belong to this machine for good."""
        with open("/proc/thread-self/ns/net") as home, open(self._namespace) as here:
            _enter(here)
            try:
                yield
            finally:
                _enter(home)


def _enter(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), _CLONE_NEWNET):
        raise OSError(ctypes.get_errno(), "cannot change network namespace")


@dataclass
class Site:
    """`address` is what a player on `client` types to reach `server`."""

    server: Machine
    client: Machine
    address: str = f"{SERVER_IP}:{PORT}"
    wire: "LossyWire | None" = None


@contextmanager
def lan():
    with Machine() as server, Machine() as client:
        server.plug_into(client)
        server.configure(SERVER_IP, gateway=CLIENT_IP)
        client.configure(CLIENT_IP, gateway=SERVER_IP)
        for machine, address in ((server, SERVER_IPV6), (client, CLIENT_IPV6)):
            machine.ip(f"address add {address}/64 dev eth0 nodad")
        yield Site(server, client)


@contextmanager
def behind_nat(udp_port=PUBLIC_PORT):
    """As with `docker run -p`: the server sees neither the address nor the port that is typed.

    The client's own address and ports are rewritten too, and nothing else gets through.
    """
    inside, home = "172.17.0", "192.168.1"
    rules = f"""
        table ip router {{
            chain arriving {{
                type nat hook prerouting priority -100
                ip daddr {PUBLIC_IP} tcp dport {PUBLIC_PORT} dnat to {inside}.2:{PORT}
                ip daddr {PUBLIC_IP} tcp dport {TCP_ONLY_PORT} dnat to {inside}.2:{PORT}
                ip daddr {PUBLIC_IP} udp dport {udp_port} dnat to {inside}.2:{PORT}
            }}
            chain passing {{
                type filter hook forward priority 0; policy drop
                ct status dnat accept
            }}
            chain leaving {{
                type nat hook postrouting priority 100
                masquerade random
            }}
        }}
    """
    with Machine() as server, Machine() as router, Machine() as client:
        for machine, subnet, device in ((server, inside, "inside"), (client, home, "home")):
            machine.plug_into(router, theirs=device)
            router.configure(f"{subnet}.1", device=device)
            machine.configure(f"{subnet}.2", gateway=f"{subnet}.1")
        router.ip(f"address add {PUBLIC_IP}/32 dev lo")
        router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
        router.run("nft", "-f", "-", text=rules)
        yield Site(server, client, f"{PUBLIC_IP}:{PUBLIC_PORT}")


@contextmanager
def far_apart(loss, round_trip):
    with Machine() as server, Machine() as client, ExitStack() as stack:
        ends = [stack.enter_context(_tunnel(machine)) for machine in (server, client)]
        server.configure(SERVER_IP, gateway=CLIENT_IP)
        client.configure(CLIENT_IP, gateway=SERVER_IP)
        yield Site(server, client, wire=stack.enter_context(LossyWire(ends, loss, round_trip / 2)))


@contextmanager
def _tunnel(machine):
    """The far end of the machine's eth0, as a file of IP packets."""
    import fcntl  # which Windows lacks

    with machine.entered():
        end = os.open("/dev/net/tun", os.O_RDWR | os.O_NONBLOCK)
    try:
        fcntl.ioctl(end, _TUNSETIFF, struct.pack("16sH22x", b"eth0", _IFF_TUN | _IFF_NO_PI))
        yield end
    finally:
        os.close(end)


class LossyWire(threading.Thread):
    """Delays every packet and loses a share of them, each way.

    Nothing at all passes to or from the ports in `severed`. `longest_pause` is the longest that the
    wire itself was kept from running.
    """

    def __init__(self, ends, loss, delay):
        super().__init__(daemon=True)
        self.carried = self.lost = 0
        self.severed = set()
        self.longest_pause = 0.0
        self._other = dict(zip(ends, reversed(ends), strict=True))
        self._loss, self._delay = loss, delay
        self._random = random.Random(7)
        self._cut = False

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._cut = True
        self.join()

    def run(self):
        in_flight, before = deque(), time.monotonic()
        while not self._cut:
            now = time.monotonic()
            self.longest_pause, before = max(self.longest_pause, now - before), now
            for end, other in self._other.items():
                in_flight.extend((now + self._delay, other, each) for each in self._take(end))
            while in_flight and in_flight[0][0] <= now:
                os.write(*in_flight.popleft()[1:])
                self.carried += 1
            time.sleep(_WIRE_PAUSE)

    def _take(self, end):
        """The packets that wait at one end, less those that are lost."""
        with suppress(BlockingIOError):
            while packet := os.read(end, 65535):
                if self._random.random() < self._loss:
                    self.lost += 1
                elif not self.severed or self.severed.isdisjoint(_IPV4_PORTS.unpack_from(packet)):
                    yield packet
