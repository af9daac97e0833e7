"""Asks the sign-in service for its keys: discovery, then OpenID configuration, then key set."""

import logging
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import httpx
import trio
from msgspec import Struct

from wildrock.protocol.errors import ProtocolError
from wildrock.protocol.login.tokens import parse_json
from wildrock.server.signin.key_set import KeySet

log = logging.getLogger(__name__)

T = TypeVar("T")

REQUEST_TIMEOUT = 4.0
MAX_RESPONSE_BYTES = 256 * 1024

_MICROSOFT_DISCOVERY = (
    "https://client.discovery.minecraft-services.net/api/v1.0/discovery/MinecraftPE/builds/1.0.0.0"
)
_MICROSOFT_ISSUER = "https://authorization.franchise.minecraft-services.net"
# Uncompressed, so that the limit on size is a limit on memory.
_HEADERS = {"Accept": "application/json", "Accept-Encoding": "identity", "User-Agent": "Wildrock"}


class ServiceError(Exception):
    """The service could not be reached, or its answer made no sense."""


class _Environment(Struct):
    issuer: str


class _Auth(Struct):
    prod: _Environment


class _Services(Struct):
    auth: _Auth


class _Result(Struct, rename="camel"):
    service_environments: _Services


class _Discovery(Struct):
    result: _Result


class _Configuration(Struct):
    jwks_uri: str


class _Published(Struct):
    keys: list[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Service:
    discovery_url: str
    usual_issuer: str = ""
    """Asked directly when discovery fails, since the two are separate hosts."""
    transport: httpx.AsyncBaseTransport | None = None

    @classmethod
    def at(cls, discovery_url: str) -> Self:
        """Microsoft's, if the address is empty."""
        return cls(discovery_url) if discovery_url else cls(_MICROSOFT_DISCOVERY, _MICROSOFT_ISSUER)

    async def fetch_keys(self) -> KeySet:
        """One try. Raises ServiceError."""
        # Making a client reads the root certificates from the disk.
        async with await trio.to_thread.run_sync(self._new_client) as client:
            issuer = (await self._discover_issuer(client)).rstrip("/")
            url = f"{issuer}/.well-known/openid-configuration"
            keys_url = (await self._get(client, url, _Configuration)).jwks_uri
            published = await self._get(client, keys_url, _Published)
        key_set = KeySet.of(issuer, published.keys)
        if not key_set.keys:
            raise ServiceError(f"{keys_url} lists no usable key")
        return key_set

    @property
    def _is_secure(self) -> bool:
        return self.discovery_url.lower().startswith("https:")

    def _new_client(self) -> httpx.AsyncClient:
        # Plain HTTP is for a stand-in nearby, which a proxy from the environment could not reach.
        try:
            return httpx.AsyncClient(
                headers=_HEADERS, timeout=None, trust_env=self._is_secure, transport=self.transport
            )
        except (OSError, ImportError, ValueError, httpx.InvalidURL) as error:
            raise ServiceError(f"the proxy or certificate settings are wrong: {error}") from error

    async def _discover_issuer(self, client: httpx.AsyncClient) -> str:
        try:
            discovery = await self._get(client, self.discovery_url, _Discovery)
        except ServiceError as error:
            if not self.usual_issuer:
                raise
            log.debug("Discovery failed, so the usual issuer is asked: %s", error)
            return self.usual_issuer
        return discovery.result.service_environments.auth.prod.issuer

    async def _get(self, client: httpx.AsyncClient, url: str, shape: type[T]) -> T:
        if self._is_secure and not url.lower().startswith("https:"):
            raise ServiceError(f"{url} is not an https address")
        try:
            with trio.fail_after(REQUEST_TIMEOUT):
                return parse_json("answer", await _download(client, url), shape)
        except trio.TooSlowError:
            raise ServiceError(f"{url}: no answer within {REQUEST_TIMEOUT:g} seconds") from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ProtocolError) as error:
            raise ServiceError(f"{url}: {_explain(error)}") from error


async def _download(client: httpx.AsyncClient, url: str) -> bytes:
    async with client.stream("GET", url) as response:
        if response.status_code != httpx.codes.OK:
            raise ServiceError(f"{url}: HTTP status {response.status_code}")
        body = bytearray()
        async for part in response.aiter_raw():
            body += part
            if len(body) > MAX_RESPONSE_BYTES:
                raise ServiceError(f"{url}: the answer is over {MAX_RESPONSE_BYTES} bytes")
    return bytes(body)


def _explain(error: BaseException) -> str:
    """A failure of TLS arrives inside several errors that say nothing."""
    while not str(error) and (inner := error.__cause__ or error.__context__):
        error = inner
    return str(error) or type(error).__name__
