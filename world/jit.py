"""The decorator that compiles kernels, and the cache that keeps them between starts.

Numba checks only a kernel's own file for edits, so it would miss a changed callee or constant.
The cache folder is therefore named after a digest of every module that imports this one. Keep
each constant that a kernel reads in such a module.
"""

import functools
import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

import numba
import platformdirs

import wildrock

_P = ParamSpec("_P")
_R = TypeVar("_R")

_LAYERS_WITH_KERNELS = ("world", "entity", "server")


def kernel(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Compile a function on its first call. It releases the GIL and may not allocate."""
    return _compiled(function, nogil=True)


def brief_kernel(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """A kernel that keeps the GIL, because winning it back would take longer than it runs."""
    return _compiled(function, nogil=False)


def inlined(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """A kernel that is copied into its callers. Passing a grid takes some 60 machine words."""
    return _compiled(function, nogil=False, forceinline=True)


def _compiled(function: Callable[_P, _R], **options: bool) -> Callable[_P, _R]:
    shared_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder())
    try:
        # Without Numba's runtime, passing an array to a helper costs no reference counting.
        compile_ = numba.njit(
            cache=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False, **options
        )
        return cast(Callable[_P, _R], compile_(function))
    finally:
        numba.config.CACHE_DIR = shared_folder


@functools.cache
def cache_folder() -> Path:
    """The first writable one of $WILDROCK_CACHE_DIR, the user's cache and a temporary folder."""
    roots = (os.environ.get("WILDROCK_CACHE_DIR"), platformdirs.user_cache_dir("wildrock"))
    name = f"kernels-{_digest()}"
    for root in filter(None, roots):
        folder = Path(root, name)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    folder = Path(tempfile.mkdtemp(prefix="wildrock-"), name)
    folder.mkdir()
    return folder


def _digest() -> str:
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK} {__file__}".encode())
    for source in _sources():
        if b"wildrock.world.jit" in source:
            digest.update(source)
    return digest.hexdigest()[:16]


def _sources() -> Iterator[bytes]:
    for root in wildrock.__path__:
        for layer in _LAYERS_WITH_KERNELS:
            for path in sorted(Path(root, layer).rglob("*.py")):
                yield path.read_bytes()
