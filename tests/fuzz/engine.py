"""One target under atheris, in a process of its own: NAME SCRATCH [libFuzzer's arguments]."""

import gc
import logging
import resource
import sys
import time
from pathlib import Path
from random import Random
from types import FunctionType

import atheris

from tests.fuzz.catalogue import TARGETS, make_target
from tests.fuzz.mutations import spoil

SLOW_SECONDS = 1.0  # of CPU, so that a busy machine finds nothing false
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


def main(name, scratch, *arguments):
    logging.disable(logging.WARNING)
    target, seeds = make_target(name, Path(scratch)), Path(scratch, "seeds")
    seeds.mkdir()
    for number, seed in enumerate(target.seeds):
        target.accepts(seed)  # whatever is loaded on first use must not count as slow
        (seeds / str(number)).write_bytes(seed)
    watch(tuple(f"wildrock.{prefix}" for prefix in TARGETS[name].watched.split()))
    gc.freeze()

    def run(data):
        started, peak = time.process_time(), peak_memory()
        target.accepts(data)
        assert time.process_time() - started < SLOW_SECONDS, "the input is slow"
        assert peak_memory() - peak < HUGE_BYTES, "the input takes too much memory"

    def mutate(data, max_size, seed):
        random = Random(seed)
        if random.random() < (0.8 if target.is_json else 0.3):
            return spoil(data, target, random)[:max_size]
        return atheris.Mutate(data, max_size)

    atheris.Setup([name, *arguments, str(seeds)], run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
