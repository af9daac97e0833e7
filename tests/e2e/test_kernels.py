"""Compiling takes seconds, so all of it must be over before the first player can join."""

import re
from pathlib import Path

import pytest

import wildrock
from tests.e2e.scene import play_busy_scene

KERNEL = re.compile(
    r"(?:@(?:kernel|brief_kernel|inlined)\ndef |= (?:kernel|brief_kernel|inlined)\()(\w+)"
)


def declared_kernels():
    """As Numba's cache names them: the module's last name, a dot, and the function."""
    return {
        f"{path.stem}.{name}"
        for root in wildrock.__path__
        for layer in ("world", "entity", "server")
        for path in Path(root, layer).rglob("*.py")
        for name in KERNEL.findall(path.read_text("utf-8"))
    }


@pytest.mark.usefixtures("hopper_plugin")
def test_a_cold_start_compiles_every_kernel_and_says_so(launch, join, tmp_path):
    cache = tmp_path / "cache"
    env = {"WILDROCK_CACHE_DIR": str(cache)}

    def compiled():
        """Numba writes a file for each signature that it compiles."""
        return {path.name for path in cache.rglob("*.nbc")}

    cold = launch(env=env).wait_until_started()
    at_start = compiled()
    assert cold.messages[0].startswith("Compiling")
    assert {name.partition("-")[0] for name in at_start} == declared_kernels()

    cold.command("summon example:hopper 0.5 -60 -4.5", expect="Summoned")
    play_busy_scene(cold, join(cold))
    cold.stop()
    assert compiled() == at_start

    warm = launch(env=env).wait_until_started()
    assert not [message for message in warm.messages if "ompiling" in message]
    assert compiled() == at_start
