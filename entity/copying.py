"""Giving each mob its own goals and components."""

import copy
from collections import deque
from typing import TypeVar

_T = TypeVar("_T")
_CONTAINERS = (list, dict, set, deque)


def twin_of(original: _T) -> _T:
    """Lists, dicts, sets and deques are copied; the rest is shared."""
    twin = copy.copy(original)
    for name in vars(original) | getattr(original, "__dataclass_fields__", {}):
        if isinstance(value := getattr(original, name, None), _CONTAINERS):
            object.__setattr__(twin, name, value.copy())
    return twin
