"""The world has no locks, because only one thread uses it. This keeps it so."""

from collections.abc import Callable
from threading import current_thread, get_ident


def confine_to_this_thread() -> Callable[[], None]:
    """Returns a check, which raises RuntimeError on any other thread."""
    world_thread = get_ident()

    def check() -> None:
        if get_ident() != world_thread:
            raise RuntimeError(
                "The world may be used only on the world thread, not on "
                f'"{current_thread().name}". In work begun by `plugin.start`, '
                "write `await plugin.run_on_world(function, *arguments)`."
            )

    return check
