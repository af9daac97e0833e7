"""Compiling takes seconds, so all of it must be over before the first player can join.

Compiling everything again would take minutes. So the server starts on a copy of the tests' cache,
and Numba says which signatures it fetches: on an empty cache, it would have compiled just those.
"""

import re
import shutil
from importlib import import_module
from inspect import ismodule
from pathlib import Path

import pytest
from numba.extending import is_jitted

import wildrock
from tests.e2e.scene import play_busy_scene
from wildrock.world.jit import cache_folder

KERNEL = re.compile(
    r"(?:@(?:kernel|brief_kernel|inlined)\ndef |= (?:kernel|brief_kernel|inlined)\()(\w+)"
)
CACHE_REPORT = re.compile(r"\[cache\] data (loaded from|saved to) '.*[/\\](\w+\.\w+)-[^/\\]*\.nbc'")
LEFT_OUT = "blast_kernels"
"""A module whose kernels are not copied, so that something is really compiled."""


def cache_name(kernel):
    """The module's last name, a dot, and the function."""
    return f"{kernel.py_func.__module__.rpartition('.')[2]}.{kernel.py_func.__name__}"


def declared_kernels():
    kernels = {}
    for root in wildrock.__path__:
        for layer in ("world", "entity", "server"):
            for path in Path(root, layer).rglob("*.py"):
                for name in KERNEL.findall(path.read_text("utf-8")):
                    parts = path.relative_to(root).with_suffix("").parts
                    members = vars(import_module(".".join(("wildrock", *parts)))).values()
                    known = {cache_name(each): each for each in members if is_jitted(each)}
                    kernels[f"{path.stem}.{name}"] = known[f"{path.stem}.{name}"]
    return kernels


def with_callees(kernels):
    """A kernel is compiled with all that it calls, and Numba then fetches them as one."""
    found, waiting = set(), list(kernels)
    while waiting:
        if (kernel := waiting.pop()) not in found:
            found.add(kernel)
            names = kernel.py_func.__code__.co_names
            used = [kernel.py_func.__globals__.get(name) for name in names]
            used += [vars(each).get(name) for each in used if ismodule(each) for name in names]
            waiting += filter(is_jitted, used)
    return found


def copy_cache(root):
    """Without the mark of a finished warm-up."""
    for path in cache_folder().rglob("*.nb[ci]"):
        if not path.name.startswith(f"{LEFT_OUT}."):
            copy = root / path.relative_to(cache_folder().parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)


def cache_reports(server):
    return [match.groups() for match in map(CACHE_REPORT.search, server.lines[:]) if match]


@pytest.mark.usefixtures("hopper_plugin")
def test_a_first_start_compiles_every_kernel_and_says_so(launch, join, tmp_path):
    cache = tmp_path / "cache"
    env = {"WILDROCK_CACHE_DIR": str(cache), "NUMBA_DEBUG_CACHE": "1", "PYTHONUNBUFFERED": "1"}
    copy_cache(cache)

    def compiled():
        """Numba writes a file for each signature that it compiles."""
        return {path.name for path in cache.rglob("*.nbc")}

    first = launch(env=env).wait_until_started()
    at_start, reports, declared = compiled(), cache_reports(first), declared_kernels()
    assert first.messages[0].startswith("Compiling")
    assert any(name.startswith(f"{LEFT_OUT}.") for name in at_start)
    called = with_callees(declared[name] for _, name in reports)
    assert set(map(cache_name, called)) == declared.keys()

    first.command("summon example:hopper 0.5 -60 -4.5", expect="Summoned")
    play_busy_scene(first, join(first))
    first.stop()
    assert cache_reports(first) == reports
    assert compiled() == at_start

    second = launch(env=env).wait_until_started()
    assert not [message for message in second.messages if "ompiling" in message]
    assert compiled() == at_start
