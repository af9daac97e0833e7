"""The last keys fetched, on disk, so that a server can restart while the service is down.

Both methods block, and neither raises: the file only ever saves a request.
"""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login.tokens import parse_json
from wildrock.server.config.files import ConfigError, read_text, replace_file
from wildrock.server.signin.key_set import KeySet

log = logging.getLogger(__name__)

FILE_NAME = "signin-keys.json"


class Fetched(NamedTuple):
    key_set: KeySet
    at: float  # Unix time


class _File(msgspec.Struct):
    version: Literal[1]
    discovery_url: str
    fetched_at: float
    issuer: str
    keys: list[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class KeyCache:
    path: Path
    discovery_url: str

    def read(self) -> Fetched | None:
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
        key_set = fetched.key_set
        file = _File(1, self.discovery_url, fetched.at, key_set.issuer, key_set.web_keys())
        try:
            replace_file(self.path, msgspec.json.format(msgspec.json.encode(file)).decode() + "\n")
        except ConfigError as error:
            log.warning("The sign-in keys will not survive a restart. %s", error)
