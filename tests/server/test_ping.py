"""`wildrock ping` against what is not a Wildrock server. tests/e2e has the real one."""

import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from click.testing import CliRunner

from wildrock.protocol.raknet import messages
from wildrock.server.cli import main
from wildrock.server.process.ping import split_address

HOST = "127.0.0.1"


def ping(port, *options):
    return CliRunner().invoke(main, ["ping", f"{HOST}:{port}", *options])


@contextmanager
def raknet_server(advert):
    """It misses the first ping."""

    def answer():
        sock.recv(100)
        request, asker = sock.recvfrom(100)
        time = messages.decode_unconnected_ping(request)
        sock.sendto(messages.unconnected_pong(time, 7, advert), asker)

    with socket.socket(type=socket.SOCK_DGRAM) as sock:
        sock.bind((HOST, 0))
        threading.Thread(target=answer, daemon=True).start()
        yield sock.getsockname()[1]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("play.example", ("play.example", 19132)),
        ("10.0.0.1:7", ("10.0.0.1", 7)),
        ("::1", ("::1", 19132)),
        ("[::1]:7", ("::1", 7)),
    ],
)
def test_an_address_may_leave_out_its_port(text, place):
    assert split_address(text) == place


@pytest.mark.parametrize("text", ["", ":7", "a:b", "a:0", "a:70000", "http://a", "a/b", "a..b"])
def test_a_bad_address_is_a_mistake_in_the_arguments(text):
    result = CliRunner().invoke(main, ["ping", text])

    assert (result.exit_code, "expected HOST or HOST:PORT" in result.output) == (2, True)


@pytest.mark.parametrize(("require", "status"), [("any", 0), ("raknet", 0), ("both", 1)])
def test_an_old_server_answers_on_raknet_alone_and_cannot_write_escape_codes(require, status):
    with raknet_server("MCPE;§aOld\x1b[2J;100;1.0;2;20".encode()) as port:
        result = ping(port, "--require", require, "--timeout", "30")

    raknet, nethernet = result.output.splitlines()
    assert raknet.startswith(r"RakNet: Old\x1b[2J, version 1.0 (protocol 100), 2 of 20 players, ")
    assert nethernet.startswith("NetherNet: no answer (")
    assert result.exit_code == status


def test_a_web_server_is_not_taken_for_a_game():
    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"<html>")

    with HTTPServer((HOST, 0), Page) as web:
        threading.Thread(target=web.handle_request, daemon=True).start()
        result = ping(web.server_port, "--timeout", "30")

    assert "NetherNet: no answer (not a Bedrock server" in result.output
    assert result.exit_code == 1
