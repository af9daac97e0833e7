"""Giving each mob its own goals and components."""

import copy
from collections import deque
from typing import TypeVar

from wildrock.entity.per_class import once_per_class

_T = TypeVar("_T")
_CONTAINERS = (list, dict, set, deque)
_WAYS_TO_COPY = ("__copy__", "__reduce__", "__reduce_ex__", "__getstate__", "__setstate__")
_WAYS_TO_STORE = ("__new__", "__setattr__")


def twin_of(original: _T) -> _T:
    """Lists, dicts, sets and deques are copied; the rest is shared."""
    kind: type = type(original)
    if _is_plain(kind):
        # Set one by one, its attributes need no dict: it is half the size, and quicker to read.
        twin: _T = object.__new__(kind)
        for name, value in vars(original).items():
            setattr(twin, name, value.copy() if isinstance(value, _CONTAINERS) else value)
        return twin
    twin = copy.copy(original)
    for name in vars(original) | getattr(original, "__dataclass_fields__", {}):
        if isinstance(value := getattr(original, name, None), _CONTAINERS):
            object.__setattr__(twin, name, value.copy())
    return twin


@once_per_class
def _is_plain(kind: type) -> bool:
    """Whether an instance is its `vars` and nothing else."""
    special = (*_WAYS_TO_COPY, *_WAYS_TO_STORE)
    members = [vars(base) for base in kind.__mro__[:-1]]
    return not any(each.get("__slots__") or each.keys() & special for each in members)
