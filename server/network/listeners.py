"""Puts transports on the sockets. The gateway and what lies beyond it cannot tell them apart."""

from contextlib import ExitStack

import trio
from trio.socket import from_stdlib_socket

from wildrock.protocol.nethernet.listener import NetherNetListener
from wildrock.protocol.nethernet.signalling import (
    Advertised,
    Answerer,
    CandidateFinder,
    HttpSignalling,
    LanSignalling,
)
from wildrock.protocol.raknet import RakNetListener
from wildrock.protocol.sessions.budget import Budget
from wildrock.protocol.shared_port import share_port
from wildrock.protocol.udp import DatagramPort, open_port
from wildrock.server.config import Settings
from wildrock.server.network.gateway import Gateway
from wildrock.server.network.keys import Keys
from wildrock.server.network.signalling_log import SignallingLog
from wildrock.server.network.sockets import Sockets


async def serve(gateway: Gateway, settings: Settings, sockets: Sockets, keys: Keys | None) -> None:
    """The whole network side, with no thread of its own. Returns after `gateway.close()`.

    `keys` are NetherNet's, and None without it.
    """
    budget = Budget()
    with ExitStack() as stack:
        raknet_ports, webrtc_ports = _divide(stack, settings, sockets)
        async with trio.open_nursery() as nursery:
            if raknet_ports:
                raknet = RakNetListener(raknet_ports, lambda: gateway.status, budget)
                nursery.start_soon(raknet.serve, gateway.handle)
            if keys:
                nursery.start_soon(
                    _serve_nethernet, gateway, settings, sockets, keys, webrtc_ports, budget
                )
            await gateway.run()
            nursery.cancel_scope.cancel()


def _divide(
    stack: ExitStack, settings: Settings, sockets: Sockets
) -> tuple[list[DatagramPort], list[DatagramPort]]:
    """The UDP ports of RakNet and those of WebRTC."""
    raknet: list[DatagramPort] = []
    webrtc: list[DatagramPort] = []
    for sock in sockets.udp:
        port = stack.enter_context(open_port(stack.enter_context(from_stdlib_socket(sock))))
        if settings.transport == "nethernet":
            webrtc.append(port)
        elif settings.transport == "raknet" or sock.getsockname()[1] != sockets.port:
            raknet.append(port)
        else:
            raknet_share, webrtc_share = stack.enter_context(share_port(port))
            raknet.append(raknet_share)
            webrtc.append(webrtc_share)
    return raknet, webrtc


async def _serve_nethernet(
    gateway: Gateway,
    settings: Settings,
    sockets: Sockets,
    keys: Keys,
    ports: list[DatagramPort],
    budget: Budget,
) -> None:
    log = SignallingLog(sockets.port, trace=settings.packet_trace)
    listener = NetherNetListener(ports, log.unreached, log.failed, budget)
    finder = CandidateFinder(
        sockets.port, advertised(settings, sockets.port), every_interface=sockets.everywhere
    )
    answerer = Answerer(
        keys.identity.key, listener.expect, finder, log, demands_identity=settings.online_mode
    )
    certificate = keys.certificate.context if keys.certificate else None
    http = HttpSignalling(answerer, lambda: gateway.status, log, certificate)
    with ExitStack() as stack:
        tcp = [
            trio.SocketListener(stack.enter_context(from_stdlib_socket(sock)))
            for sock in sockets.tcp
        ]
        async with trio.open_nursery() as nursery:
            nursery.start_soon(listener.serve, gateway.handle)
            nursery.start_soon(http.serve, tcp)
            if sockets.lan:
                only = "" if sockets.everywhere else settings.server_ip
                lan = LanSignalling(answerer, lambda: gateway.status, log, only)
                nursery.start_soon(lan.serve, stack.enter_context(from_stdlib_socket(sockets.lan)))


def advertised(settings: Settings, port: int) -> list[Advertised]:
    """What the owner has said about reaching our UDP `port`, in either manner."""
    places = [
        Advertised(mapping.host or settings.advertised_address, external)
        for mapping in settings.server_udp_ports
        if (external := mapping.external_port(port)) and (mapping.host or external != port)
    ]
    if settings.advertised_address or settings.advertised_port:
        places.insert(0, Advertised(settings.advertised_address, settings.advertised_port))
    return places
