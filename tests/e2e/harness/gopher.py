"""The gophertunnel player of clients/go. Its `obey` lists the orders that `write` may give."""

from tests.e2e.harness.child import GameClientProcess
from tests.e2e.harness.install import go_client
from tests.e2e.harness.server import HOST


class Gopher(GameClientProcess):
    """It speaks RakNet to `port` on loopback, unless it is `on` a Machine and has `nethernet`.

    With `visits`, that many players join and leave in turn, each reported as "visited".
    """

    def __init__(self, port, name, *, on=None, nethernet=None, visits=None):
        assert on or not nethernet, "its WebRTC would use every interface"
        address = f"http://{nethernet}" if nethernet else f"{HOST}:{port}"
        flags = [f"-visits={visits}"] if visits else []
        super().__init__(name, [go_client(), *flags, address, name], on=on)

    def walk_to(self, x, z):
        since = self.mark()
        self.write(f"walk {x} {z}")
        self.expect("arrived", since=since)
