"""The `playtest` fixture. Every pytest run loads this module, so it imports the game late."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from wildrock.server.kit.playtest import Playtest

_NOTICE = "\nWildrock is compiling its kernels. This takes a minute or two, the first time only."
_PLAYTEST: pytest.StashKey[Playtest] = pytest.StashKey()
_LAYERS = ("protocol", "world", "entity", "plugins", "server")


def pytest_addoption(pluginmanager: pytest.PytestPluginManager) -> None:
    """Undo a mistake: pytest takes our namespace for a "src" folder, and so would rewrite the
    asserts of anybody's package that is named like one of our layers. It offers no public way."""
    rewriter = getattr(pluginmanager, "rewrite_hook", None)
    marked: set[str] = getattr(rewriter, "_must_rewrite", set())
    marked.difference_update(_LAYERS)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "playtest(seed=0, **settings): the seed and settings of Wildrock's `playtest`"
    )


@pytest.fixture
def playtest(
    request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[Playtest]:
    """The real game on a stepped clock and a seed, with fake players. A logged error fails."""
    __tracebackhide__ = True
    from wildrock.server.kit.playtest import Playtest

    _compile_kernels(request.config)
    options: dict[str, object] = {}
    for marker in reversed(list(request.node.iter_markers("playtest"))):
        if marker.args:
            raise TypeError("the playtest marker takes keywords, as in playtest(seed=3)")
        options |= marker.kwargs
    game = request.node.stash[_PLAYTEST] = Playtest(tmp_path_factory.mktemp("playtest"), options)
    yield game
    del request.node.stash[_PLAYTEST]
    game._close()


@pytest.hookimpl(trylast=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    """Once a test's body has passed, fail it for what was logged after its last tick."""
    __tracebackhide__ = True
    if game := item.stash.get(_PLAYTEST, None):
        game._errors.check()


def _compile_kernels(config: pytest.Config) -> None:
    from filelock import FileLock

    from wildrock.server.process.warm_up import is_warm, warm_up
    from wildrock.world.jit import cache_folder

    if is_warm():
        return
    with FileLock(cache_folder() / "playtest.lock"):  # Parallel workers compile once between them.
        if is_warm():
            return
        capture = config.pluginmanager.getplugin("capturemanager")
        with capture.global_and_fixture_disabled() if capture else nullcontext():
            # Of a parallel worker's streams, only this one reaches the terminal.
            print(_NOTICE, file=sys.stderr, flush=True)
        warm_up()
