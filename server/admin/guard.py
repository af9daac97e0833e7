"""Who may use the admin port."""

import hmac
import re
from http import HTTPStatus
from ipaddress import ip_address

from wildrock.protocol.http.exchange import Request, Response
from wildrock.server.config import ConfigError

_SHORTEST_TOKEN = 16
_TOKEN = re.compile(rf"[!-~]{{{_SHORTEST_TOKEN},}}")
_HOST = re.compile(r"(?:\[(?P<ipv6>[^\]]+)\]|(?P<name>[^:]+))(?::[0-9]+)?")
_CHALLENGE = (("WWW-Authenticate", 'Bearer realm="wildrock"'),)


class Guard:
    def __init__(self, address: str, token: str) -> None:
        """Raises ConfigError, which never quotes the token."""
        if token and not _TOKEN.fullmatch(token):
            raise ConfigError(
                f"admin-token must be {_SHORTEST_TOKEN} or more ASCII characters, with no spaces."
            )
        if not (token or ip_address(address).is_loopback):
            raise ConfigError(
                f"admin-ip is {address}, which other machines can reach, so set admin-token too."
            )
        self._token = token.encode()

    def refusal(self, request: Request, *, public: bool) -> Response | None:
        """What is `public` says nothing of the world, and needs no token."""
        if not self._token:
            # Any web site can point its own name at 127.0.0.1, but must then ask by that name.
            if _names_loopback(request.host):
                return None
            why = "Without admin-token, this port answers only to localhost."
            return Response.error(HTTPStatus.FORBIDDEN, why)
        scheme, _, token = request.authorization.partition(b" ")
        if public or (scheme.lower() == b"bearer" and hmac.compare_digest(token, self._token)):
            return None
        why = "Send admin-token in the header Authorization: Bearer TOKEN\n"
        return Response(HTTPStatus.UNAUTHORIZED, "text/plain", why.encode(), _CHALLENGE)


def _names_loopback(host: str) -> bool:
    if not (match := _HOST.fullmatch(host)):
        return False
    name = match["ipv6"] or match["name"]
    try:
        return name.lower() == "localhost" or ip_address(name).is_loopback
    except ValueError:
        return False
