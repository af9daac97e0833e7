"""The gophertunnel player of clients/go. Its `packetFor` lists the orders that `write` may give."""

from tests.e2e.harness.child import GameClientProcess
from tests.e2e.harness.install import go_client
from tests.e2e.harness.server import HOST


class Gopher(GameClientProcess):
    def __init__(self, port, name):
        super().__init__(name, [go_client(), f"{HOST}:{port}", name])
