"""The last keys fetched, on disk, so that a server can restart while the service is down.

Both methods block, and neither raises: the file only ever saves a request.
"""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login.tokens import parse_json
from wildrock.server.config.files import ConfigError, read_text, replace_file
from wildrock.server.signin.key_set import KeySet

log = logging.getLogger(__name__)

FILE_NAME = "signin-keys.json"
FORMAT = 1


class Fetched(NamedTuple):
    key_set: KeySet
    at: float  # Unix time


class _Versioned(msgspec.Struct):
    version: int


class _File(_Versioned):
    discovery_url: str
    fetched_at: float
    issuer: str
    keys: list[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class KeyCache:
    path: Path
    discovery_url: str

    def read(self) -> Fetched | None:
        if self._is_newer():
            log.warning("Ignoring %s: a newer Wildrock wrote it, so it is left alone.", self.path)
            return None
        try:
            if not (text := read_text(self.path)):
                return None
            file = parse_json("contents", text, _File)
        except (ConfigError, ProtocolError) as error:
            log.warning("Ignoring %s: %s", self.path, error)
            return None
        # Keys from a stand-in must not outlive the setting that named it.
        if file.discovery_url != self.discovery_url:
            return None
        return Fetched(KeySet.of(file.issuer, file.keys), file.fetched_at)

    def write(self, fetched: Fetched) -> None:
        if self._is_newer():
            return
        key_set = fetched.key_set
        file = _File(FORMAT, self.discovery_url, fetched.at, key_set.issuer, key_set.web_keys())
        try:
            replace_file(self.path, msgspec.json.format(msgspec.json.encode(file)).decode() + "\n")
        except ConfigError as error:
            log.warning("The sign-in keys will not survive a restart. %s", error)

    def _is_newer(self) -> bool:
        try:
            return parse_json("contents", read_text(self.path), _Versioned).version > FORMAT
        except (ConfigError, ProtocolError):
            return False
