"""A stand-in for Microsoft's sign-in service, on loopback. It publishes keys and mints tokens.

    with KeyService() as service:
        settings = Settings(auth_discovery_url=service.discovery_url)
        key = new_key()
        await GameClient(link).log_in(key=key, token=service.mint(key, "Alex"))

It runs in a thread, so a server in another process can use it too. Its tokens are made by hand,
and share no code with the server's reading of them.
"""

import itertools
import json
import threading
import time
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from socketserver import TCPServer

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from tests.server.network.support import b64url, public_text

AUDIENCE = "api://auth-minecraft-services/multiplayer"
XUID = "2535400000000001"
DISCOVERY, CONFIGURATION, KEYS = (
    "/discovery",
    "/.well-known/openid-configuration",
    "/.well-known/keys",
)


@cache
def signing_key(key_id):
    """One for each id, made once, since that is slow."""
    return rsa.generate_private_key(65537, 2048)


def web_key(key_id):
    numbers = signing_key(key_id).public_key().public_numbers()
    n, e = b64url(numbers.n.to_bytes(256)), b64url(numbers.e.to_bytes(3))
    return {"kty": "RSA", "use": "sig", "kid": key_id, "x5t": key_id, "n": n, "e": e}


def signing_input(header, claims):
    return ".".join(b64url(json.dumps(part).encode()) for part in (header, claims))


class KeyService:
    """Change `published`, `down` or `answers` at any time. `requests` lists the paths asked for."""

    def __init__(self, tls=None):
        self.published = ["key-1"]
        self.down = False
        self.answers = {}  # path: (status, body), in place of the usual one
        self.requests = []
        self._ids = itertools.count(2)
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.service = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_address[1]}"
        self.discovery_url = self.url + DISCOVERY
        self.issuer = self.url + "/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def rotate(self):
        """Publish a new key beside the others, and mint with it from now on."""
        self.published.append(f"key-{next(self._ids)}")

    def claims(self, key, name="Alex", xuid=XUID, **changes):
        """A change to None leaves that claim out."""
        now = int(time.time())
        claims = {
            "iss": self.issuer,
            "aud": AUDIENCE,
            "iat": now,
            "nbf": now,
            "exp": now + 4 * 3600,
            "cpk": public_text(key),
            "xid": xuid,
            "xname": name,
            "mid": "0123456789ABCDEF",
        }
        return {claim: value for claim, value in (claims | changes).items() if value is not None}

    def mint(self, key, name="Alex", xuid=XUID, *, key_id=None, signed_by=None, **changes):
        """The token of a player who holds this P-384 private key."""
        key_id = key_id or self.published[-1]
        header = {"alg": "RS256", "kid": key_id, "typ": "JWT"}
        signed = signing_input(header, self.claims(key, name, xuid, **changes))
        signer = signing_key(signed_by or key_id)
        signature = signer.sign(signed.encode(), padding.PKCS1v15(), hashes.SHA256())
        return f"{signed}.{b64url(signature)}"

    def answer(self, path):
        """The status and body for a GET."""
        self.requests.append(path)
        if self.down:
            return 503, b"Service unavailable"
        if path in self.answers:
            return self.answers[path]
        auth = {"prod": {"serviceUri": self.url, "issuer": self.url}}
        documents = {
            DISCOVERY: {"result": {"serviceEnvironments": {"auth": auth}}},
            CONFIGURATION: {"issuer": self.issuer, "jwks_uri": self.url + KEYS},
            KEYS: {"keys": [web_key(key_id) for key_id in self.published]},
        }
        return (200, json.dumps(documents[path]).encode()) if path in documents else (404, b"")


class _Server(HTTPServer):
    server_bind = TCPServer.server_bind  # HTTPServer's own looks up the host's name


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body = self.server.service.answer(self.path)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
