"""Giving each mob its own goals and components."""

import copy
from collections import deque
from typing import TypeVar

_T = TypeVar("_T")


def twin_of(original: _T) -> _T:
    """Lists, dicts, sets and deques are copied; the rest is shared."""
    twin = copy.copy(original)
    for name in (*vars(original), *getattr(original, "__dataclass_fields__", ())):
        if isinstance(value := getattr(original, name, None), list | dict | set | deque):
            object.__setattr__(twin, name, value.copy())
    return twin
