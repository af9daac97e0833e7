"""Kills a real server at random moments, and checks its world each time. See docs/faults.md."""

import argparse
import re
import shutil
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path
from random import Random

from tests.crashes import shuffler
from tests.crashes.audit import audit, parse
from tests.e2e.harness import Bot, ServerProcess
from tests.e2e.harness.child import PATIENCE

_SETTINGS = {"view-distance": 3, "tick-distance": 2, "ecology": "false", "autosave-interval": 1}
_SECONDS_OF_PLAY = (0.2, 5.0)
_SECONDS_BETWEEN_ACTS = 0.15
_MOVE = re.compile(r"^Moved (\S+) to (.+)")


class Trial:
    """One world, through all the lives of its server."""

    def __init__(self, data, seed, sabotage):
        self._data, self._random, self._sabotage = data, Random(seed), sabotage
        self._items = dict.fromkeys(range(shuffler.ITEMS), 0)
        self._moves, self._promised = [], 0
        self.tally = Counter()
        (data / "plugins").mkdir(parents=True)
        shutil.copy(shuffler.__file__, data / "plugins")

    def live(self, *, first, last):
        """Open the world and check it; then, unless it is the last time, play until the kill."""
        with ServerProcess(self._data, _SETTINGS) as server:
            server.wait_until_started()
            bot = Bot(server.port, radius=3)
            try:
                bot.wait_until_spawned()
                if first:
                    _census(server)
                    server.command("stock", expect="Stocked")
                    server.command("save", expect=r"^Saved\.")
                found = _census(server)
                faults = audit(self._items, self._moves, self._promised, found)
                if not (faults or last):
                    self._items = dict(found)
                    self._play(server, bot)
            finally:
                bot.kill()
        return faults + server.errors

    def _play(self, server, bot):
        self._promised = max(self._items.values())
        if self._sabotage:
            server.command("sabotage", expect="Sabotaged")
        seed = self._random.randrange(2**31)
        server.command(f"shuffle {seed} {self._promised}", expect="Shuffling")
        killed = threading.Event()

        def kill():
            killed.set()
            server.process.kill()
            bot.process.kill()  # Or it would wait for an answer.

        timer = threading.Timer(self._random.uniform(*_SECONDS_OF_PLAY), kill)
        timer.start()
        try:
            while True:
                self._act(server, bot, Random(seed := seed + 1))
        except (AssertionError, OSError):
            if not killed.is_set():
                raise
        finally:
            timer.cancel()
            timer.join()
        server.wait_for_exit()
        self._moves = _moves(server)
        self.tally.update(f"moves to {m[2]}" for m in map(_MOVE.match, server.lines) if m)

    def _act(self, server, bot, random):
        """The client drops an item, and the console saves."""
        if full := [slot for slot, item in enumerate(bot.sight.slots) if item["network_id"]]:
            source = bot.slot(random.choice(full))
            answer = bot.request("drop", count=1, source=source, randomly=False)
            self.tally["drops by the client"] += answer["status"] == "ok"
        latest = max((move for _, move in _moves(server)), default=self._promised)
        server.command("save", expect=r"^Saved\.")
        self._promised = latest
        self.tally["saves confirmed"] += 1
        time.sleep(random.uniform(0, _SECONDS_BETWEEN_ACTS))


def _moves(server):
    return [parse(match[1]) for match in map(_MOVE.match, server.lines[:]) if match]


def _census(server):
    deadline = time.monotonic() + PATIENCE
    while (names := server.command("census", expect=r"Census: (?:wait|\[(.*)\])")[1]) is None:
        assert time.monotonic() < deadline, "the far chunk never loaded"
    return [parse(name) for name in names.split()]


def main():
    parser = argparse.ArgumentParser(prog="make crash-test", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sabotage", action="store_true", help="break saving, to see it fail")
    options = parser.parse_args()
    if options.kills < 1:
        parser.error("--kills is 1 or more")
    folder = Path(tempfile.mkdtemp(prefix="wildrock-crashes-"))
    trial = Trial(folder / "data", options.seed, options.sabotage)
    for kills in range(options.kills + 1):
        try:
            faults = trial.live(first=kills == 0, last=kills == options.kills)
        except AssertionError as error:
            faults = [str(error)]
        if faults:
            sys.exit("\n".join([f"FAILED after {kills} kills. The world is in {folder}", *faults]))
        print(f"After {kills} kills: all {shuffler.ITEMS} items, once each.", flush=True)
    for what, count in sorted(trial.tally.items()):
        print(f"{count:>8,} {what}")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
