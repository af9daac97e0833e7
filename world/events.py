"""The event bus: how plugins watch, change and cancel what happens in the game."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeVar

log = logging.getLogger(__name__)


class Event:
    """Something that is about to happen, or just has. Handlers may change its fields."""

    def _check(self) -> None:
        """Raise if a handler has left a value that the game cannot use."""


class Cancellable(Event):
    """An event that a handler can prevent."""

    cancelled = False

    def cancel(self) -> None:
        self.cancelled = True


class Priority(IntEnum):
    """When a handler runs. Higher ones run later and so have the last word."""

    LOWEST = 0
    LOW = 1
    NORMAL = 2
    HIGH = 3
    HIGHEST = 4
    MONITOR = 5


_E = TypeVar("_E", bound=Event)


@dataclass(frozen=True, slots=True, eq=False)
class Subscription:
    """A handler's place on the bus. Give it to `EventBus.unsubscribe` to take it off."""

    event_type: type[Event]
    handler: Callable[[Any], object]
    priority: Priority
    owner: str


class EventBus:
    """Delivers each event to the handlers of exactly its class, on the caller's thread."""

    def __init__(self) -> None:
        # Tuples, so that a handler may subscribe or unsubscribe while an event is delivered.
        self._subscriptions: dict[type[Event], tuple[Subscription, ...]] = {}

    def subscribe(
        self,
        event_type: type[_E],
        handler: Callable[[_E], object],
        *,
        priority: Priority = Priority.NORMAL,
        owner: str = "the server",
    ) -> Subscription:
        """Call `handler` with each such event. `owner` is named in the log if it raises."""
        added = Subscription(event_type, handler, priority, owner)
        everyone = (*self._subscriptions.get(event_type, ()), added)
        self._subscriptions[event_type] = tuple(sorted(everyone, key=lambda s: s.priority))
        return added

    def unsubscribe(self, subscription: Subscription) -> None:
        current = self._subscriptions.get(subscription.event_type, ())
        remaining = tuple(s for s in current if s is not subscription)
        self._subscriptions[subscription.event_type] = remaining

    def publish(self, event: Event) -> bool:
        """Run the event's handlers. Returns False if it ended up cancelled."""
        for subscription in self._subscriptions.get(type(event), ()):
            try:
                _deliver(event, subscription.handler)
            except Exception:
                log.exception("A %s handler of %s failed", type(event).__name__, subscription.owner)
        return not (isinstance(event, Cancellable) and event.cancelled)


def _deliver(event: Event, handler: Callable[[Any], object]) -> None:
    """Run a handler, and undo its changes if they leave the event unusable."""
    before = {k: v.copy() if isinstance(v, list) else v for k, v in vars(event).items()}
    try:
        handler(event)
    finally:
        try:
            event._check()
        except Exception:
            vars(event).update(before)
            raise
