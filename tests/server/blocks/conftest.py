from tests.server.players.conftest import alex, sam

__all__ = ["alex", "sam"]
