"""The keys that the sign-in service published at one moment."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from joserfc.jwk import RSAKey

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login import ServiceKey
from wildrock.protocol.login.tokens import decode_service_key


@dataclass(frozen=True, slots=True)
class KeySet:
    issuer: str
    keys: Mapping[str, RSAKey]

    @classmethod
    def of(cls, issuer: str, web_keys: Iterable[dict[str, Any]]) -> Self:
        """Keys of other kinds are left out, so that a new kind cannot spoil the rest."""
        keys = {}
        for web_key in web_keys:
            key_id = web_key.get("kid")
            if isinstance(key_id, str) and web_key.get("use", "sig") == "sig":
                try:
                    keys[key_id] = decode_service_key(web_key)
                except ProtocolError:
                    continue
        return cls(issuer, keys)

    def web_keys(self) -> list[dict[str, Any]]:
        return [{**key.as_dict(), "kid": key_id} for key_id, key in self.keys.items()]

    def find(self, key_id: str) -> ServiceKey | None:
        return ServiceKey(self.issuer, self.keys[key_id]) if key_id in self.keys else None
