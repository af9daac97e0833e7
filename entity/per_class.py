"""Remembering facts about classes, some of which a plugin's reload will leave behind."""

import functools
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

_T = TypeVar("_T")


def once_per_class(work_out: Callable[[type], _T]) -> Callable[[type], _T]:
    """Like `functools.cache`, which would keep each class alive, and its whole module with it."""
    known: WeakKeyDictionary[type, _T] = WeakKeyDictionary()

    @functools.wraps(work_out)
    def recall(kind: type) -> _T:
        try:
            return known[kind]
        except KeyError:
            return known.setdefault(kind, work_out(kind))

    return recall
