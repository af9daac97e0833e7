"""What a plugin says about itself."""

from collections.abc import Sequence
from dataclasses import dataclass

API_VERSION = 1
"""It rises when a release adds to the API. Plugins for an earlier version go on loading."""


class LoadError(ValueError):
    """A plugin cannot load, for a reason that the message gives in full."""


@dataclass(frozen=True, kw_only=True)
class PluginInfo:
    """Put one beside `setup`, as `INFO`. A plugin's name is that of its file or entry point."""

    version: str = ""
    description: str = ""
    api: int = 1
    """The version of this API that it needs. A server with an earlier one refuses it."""
    depends: Sequence[str] = ()
    """Plugins that are set up first, and without which it does not load."""
    soft_depends: Sequence[str] = ()
    """Plugins that are set up first, if they are there."""
    load_before: Sequence[str] = ()

    def __post_init__(self) -> None:
        for field in ("depends", "soft_depends", "load_before"):
            names = getattr(self, field)
            if not isinstance(names, list | tuple) or not all(isinstance(n, str) for n in names):
                raise TypeError(f'{field} is a list of names, such as ["economy"], not {names!r}')
        if not (isinstance(self.version, str) and isinstance(self.description, str)):
            raise TypeError('version and description are text, such as version="1.0"')
        if not isinstance(self.api, int):
            raise TypeError(f"api is a whole number, such as api={API_VERSION}, not {self.api!r}")
