"""Refusing, where a plugin gives them, what the engine, kernels and packets cannot take."""

import inspect
import math
from collections.abc import Iterable
from dataclasses import fields
from numbers import Integral, Real
from typing import Any

from wildrock.entity.kernels.body import NEVER
from wildrock.entity.signals import Signal

_LARGEST = 2**31 - 1


def check_numbers(settings: Any) -> None:
    """Hold a dataclass's `int` and `float` fields to their types, and to 0 or more."""
    for field in fields(settings):
        kind = getattr(field.type, "__name__", str(field.type))
        value = getattr(settings, field.name)
        if kind not in ("int", "float", "float | None") or (value is None and "None" in kind):
            continue
        if not (
            isinstance(value, Integral if kind == "int" else Real) and 0 <= float(value) <= _LARGEST
        ):
            raise ValueError(
                f"{field.name} of a {type(settings).__name__} must be a "
                f"{'whole' if kind == 'int' else 'finite'} number, 0 or more, not {value!r}"
            )


def refuse_async_hooks(kind: type, base: type) -> None:
    """Nothing would await one, and the coroutine that it returns would pass for a yes."""
    for name, member in vars(kind).items():
        if inspect.iscoroutinefunction(member) and (hasattr(base, name) or name.startswith("on_")):
            raise TypeError(
                f"{kind.__name__}.{name} cannot be `async def`, since a tick waits for nothing; "
                "hand slow work to plugin.start"
            )


def check_sound(volume: float, pitch: float) -> None:
    if not (0 <= volume <= _LARGEST and 0 <= pitch <= _LARGEST):
        raise ValueError(f"volume and pitch must be finite, 0 or more, not {volume} and {pitch}")


def as_names(names: Iterable[str]) -> tuple[str, ...]:
    """A lone name would otherwise pass for a collection of letters."""
    return (names,) if isinstance(names, str) else tuple(names)


def tick_after(now: int, ticks: float) -> int:
    """The tick on which a wait ends. Fractions round up, and infinity is never."""
    if type(ticks) is int:
        return now + ticks if ticks < NEVER - now else NEVER
    if type(ticks) is Signal:  # It would pass for a number.
        raise TypeError("a time comes first: write Sleep(until=Signal...) to wait for a signal")
    return NEVER if ticks >= NEVER - now else now + math.ceil(ticks)
