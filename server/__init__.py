"""The running server. Only the types of the test kit are public."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wildrock.server.kit.fake_player import FakePlayer
    from wildrock.server.kit.playtest import Playtest
    from wildrock.server.kit.transcript import SeenActor
    from wildrock.server.testing.screen import SeenBar, SeenBoard, SeenForm
else:

    def __getattr__(name: str) -> object:
        """Import late: the command and every pytest run pass through here, and Numba is slow."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = "playtest" if name == "Playtest" else "fake_player"
        return getattr(import_module(f"wildrock.server.kit.{home}"), name)


__all__ = ["FakePlayer", "Playtest", "SeenActor", "SeenBar", "SeenBoard", "SeenForm"]
