"""The part of `Plugin` that handles events."""

import inspect
from collections.abc import Callable
from functools import partial
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints, overload

from wildrock.plugins.handle import Handle, name_of, require_callback
from wildrock.world import Cancellable, Event, Priority

_E = TypeVar("_E", bound=Event)
_R = TypeVar("_R")
_Handler = TypeVar("_Handler", bound=Callable[[Any], object])

_HOW = "name the event, as in @plugin.on(EntityHurt), or annotate it: `event: EntityHurt`"


class EventPart(Handle):
    @overload
    def on(
        self, event: type[_E], /, *, priority: Priority = ..., ignore_cancelled: bool = ...
    ) -> Callable[[Callable[[_E], _R]], Callable[[_E], _R]]: ...
    @overload
    def on(
        self, handler: _Handler, /, *, priority: Priority = ..., ignore_cancelled: bool = ...
    ) -> _Handler: ...
    @overload
    def on(
        self, /, *, priority: Priority = ..., ignore_cancelled: bool = ...
    ) -> Callable[[_Handler], _Handler]: ...
    def on(
        self,
        subject: Any = None,
        /,
        *,
        priority: Priority = Priority.NORMAL,
        ignore_cancelled: bool = False,
    ) -> Any:
        """A decorator: call this function with each event of a class.

        Name the class, or annotate the handler's parameter with it or with a union of several.
        With `ignore_cancelled` it is not called once an earlier handler has cancelled the event.
        """

        def subscribe(handler: _Handler, event_types: tuple[object, ...] = ()) -> _Handler:
            self._require_loaded()
            require_callback(handler, "event")
            events = self.server.events
            for event_type in map(_checked, event_types or _annotated_events(handler)):
                subscription = events.subscribe(
                    event_type,
                    handler,
                    priority=priority,
                    ignore_cancelled=ignore_cancelled,
                    owner=f"plugin {self.name}",
                )
                self._undo_later(partial(events.unsubscribe, subscription))
            return handler

        if subject is None:
            return subscribe
        if isinstance(subject, type) or not callable(subject):
            return partial(subscribe, event_types=(_checked(subject),))
        return subscribe(subject)


def _checked(event_type: object) -> type[Event]:
    if not (isinstance(event_type, type) and issubclass(event_type, Event)):
        raise TypeError(f"{event_type!r} is not an event: {_HOW}")
    if event_type in (Event, Cancellable):
        raise TypeError(f"a handler hears one exact class, not every {event_type.__name__}: {_HOW}")
    return event_type


def _annotated_events(handler: Callable[..., object]) -> tuple[object, ...]:
    is_python = inspect.isfunction(handler) or inspect.ismethod(handler)
    first = next(iter(inspect.signature(handler).parameters), "") if is_python else ""
    annotation = get_type_hints(handler).get(first) if first else None
    if annotation is None:
        raise TypeError(f"{name_of(handler)} does not say what it handles: {_HOW}")
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
