"""The soak's players: gophertunnel, all in one Go process. main.go lists the orders."""

import json
from pathlib import Path

from tests.benchmarks import swarm
from tests.e2e.harness.child import GameClientProcess
from tests.e2e.harness.install import GO_CLIENT, build_go

_SWARM = Path(swarm.__file__).parent
_BORROWED = (
    *(_SWARM / name for name in ("network.go", "player.go", "version.go")),
    GO_CLIENT / "decoder.go",
)


class Bots(GameClientProcess):
    def __init__(self, machine):
        program = build_go("soak", Path(__file__).parent, *_BORROWED)
        super().__init__("The bots", [program], on=machine)

    def __exit__(self, *_):
        """Their faults are for the verdict."""
        self.kill()

    def order(self, order, **details):
        self.write(json.dumps({"order": order, **details}))

    def views(self):
        """By bot, and then by runtime id: the kind and the feet of each actor that it shows."""
        since = self.mark()
        self.order("views")
        return {
            name: {int(key): (actor["kind"], actor["feet"]) for key, actor in view.items()}
            for name, view in self.expect("views", since=since).items()
        }
