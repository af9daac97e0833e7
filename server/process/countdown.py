"""Warning the players before a signal stops the server."""

from wildrock.server.game import Game


class Countdown:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._signalled = False
        self._ends: float | None = None

    def on_signal(self) -> None:
        """A second signal skips the wait. It may come mid-tick, so this only sets flags."""
        if self._signalled or not self._game.settings.stop_server_announce_delay:
            self._game.stopping = True
        self._signalled = True

    def tick(self, now: float) -> None:
        if not self._signalled:
            return
        game, settings = self._game, self._game.settings
        if self._ends is None:
            delay = settings.stop_server_announce_delay
            self._ends = now + delay
            game.broadcast(settings.stop_server_announce.replace("%delay%", str(delay)))
            # In case whoever sent the signal will not wait that long.
            game.commands.turns.finish()
            game.saver.save()
        if now >= self._ends or not game.players:
            game.stopping = True
