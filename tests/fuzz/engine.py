"""One target under atheris, in a process of its own: NAME SCRATCH SECONDS [libFuzzer's arguments].

All times are CPU time, so that a busy machine neither shortens a run nor finds anything false.
"""

import ctypes
import faulthandler
import gc
import logging
import os
import resource
import signal
import sys
import time
from pathlib import Path
from random import Random
from types import FunctionType

import atheris

from tests.fuzz.catalogue import TARGETS, make_target
from tests.fuzz.mutations import spoil
from wildrock.server.process.warm_up import warm_up

SLOW_SECONDS = 1.0
HANG_SECONDS = 30
HUGE_BYTES = 256 << 20
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def watch(prefixes):
    """Atheris's import hook would rewrite the kernels too, which Numba could then not compile."""
    rewritten = {}
    for function in [each for each in gc.get_objects() if type(each) is FunctionType]:
        if function.__globals__.get("__name__", "").startswith(prefixes):
            code = function.__code__
            if code not in rewritten:
                rewritten[code] = atheris.instrument_func(function).__code__
            function.__code__ = rewritten[code]


def peak_memory():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _RSS_UNIT


def abort_on_cpu_alarm():
    """Not by a Python handler, which a stuck kernel would never run. libFuzzer keeps the input."""
    libc = ctypes.CDLL(None)
    libc.signal(signal.SIGPROF, libc.abort)
    faulthandler.register(signal.SIGPROF, chain=True)


def main(name, scratch, seconds, *arguments):
    logging.disable(logging.WARNING)
    warm_up()  # or the first input to reach a kernel would count as slow
    target, seeds = make_target(name, Path(scratch)), Path(scratch, "seeds")
    seeds.mkdir()
    for number, seed in enumerate(target.seeds):
        target.accepts(seed)  # whatever is loaded on first use must not count as slow
        (seeds / str(number)).write_bytes(seed)
    watch(tuple(f"wildrock.{prefix}" for prefix in TARGETS[name].watched.split()))
    gc.freeze()
    abort_on_cpu_alarm()
    begun, inputs = time.process_time(), 0

    def run(data):
        nonlocal inputs
        started, peak = time.process_time(), peak_memory()
        if started - begun >= int(seconds):
            print(f"Finished {inputs} inputs in {started - begun:.0f} s", flush=True)
            os._exit(0)  # libFuzzer takes any other way out for a crash
        inputs += 1
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        target.accepts(data)
        assert time.process_time() - started < SLOW_SECONDS, "the input is slow"
        assert peak_memory() - peak < HUGE_BYTES, "the input takes too much memory"

    def mutate(data, max_size, seed):
        random = Random(seed)
        if random.random() < (0.8 if target.reshape else 0.3):
            return spoil(data, target, random)[:max_size]
        return atheris.Mutate(data, max_size)

    atheris.Setup([name, *arguments, str(seeds)], run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
