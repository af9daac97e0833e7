"""The event bus: how plugins watch, change and cancel what happens in the game."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeVar

from wildrock.world.faults import PLUGIN_FAULTS, Faults

_THE_SERVER = "the server"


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


@dataclass(slots=True, eq=False)
class Subscription:
    """A handler's place on the bus. Give it to `EventBus.unsubscribe` to take it off."""

    event_type: type[Event]
    handler: Callable[[Any], object]
    priority: Priority
    ignore_cancelled: bool
    owner: str
    _active: bool = True


class EventBus:
    """Delivers each event to the handlers of exactly its class, before `publish` returns."""

    def __init__(
        self, faults: Faults | None = None, check_thread: Callable[[], None] = lambda: None
    ) -> None:
        self._check_thread = check_thread
        self._faults = faults or Faults()
        # Tuples, so that a handler may subscribe or unsubscribe while an event is delivered.
        self._subscriptions: dict[type[Event], tuple[Subscription, ...]] = {}

    def subscribe(
        self,
        event_type: type[_E],
        handler: Callable[[_E], object],
        *,
        priority: Priority = Priority.NORMAL,
        ignore_cancelled: bool = False,
        owner: str = _THE_SERVER,
    ) -> Subscription:
        """Call `handler` with each such event. `owner` is named in the log if it raises."""
        added = Subscription(event_type, handler, Priority(priority), ignore_cancelled, owner)
        everyone = (*self._subscriptions.get(event_type, ()), added)
        self._subscriptions[event_type] = tuple(sorted(everyone, key=lambda s: s.priority))
        return added

    def unsubscribe(self, subscription: Subscription) -> None:
        subscription._active = False
        current = self._subscriptions.pop(subscription.event_type, ())
        if remaining := tuple(s for s in current if s is not subscription):
            self._subscriptions[subscription.event_type] = remaining

    def has_listeners(self, event_type: type[Event]) -> bool:
        """If not, a publisher need not even build the event."""
        return event_type in self._subscriptions

    def publish(self, event: Event) -> bool:
        """Run the event's handlers. Returns False if it ended up cancelled."""
        for subscription in self._subscriptions.get(type(event), ()):
            if not subscription._active or (subscription.ignore_cancelled and _is_cancelled(event)):
                continue
            self._check_thread()
            try:
                _deliver(event, subscription.handler)
            except PLUGIN_FAULTS:
                # It stays on, or a player could be rid of a protection by making it fail.
                what = f"A {type(event).__name__} handler of {subscription.owner}"
                self._faults.report(f"{what} failed", what)
        return not _is_cancelled(event)


def _is_cancelled(event: Event) -> bool:
    return isinstance(event, Cancellable) and event.cancelled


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
