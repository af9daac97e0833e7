"""The server's secrets on disk: the key that players trust, and a certificate for HTTPS."""

import logging
import os
import ssl
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from wildrock.protocol.login.tokens import new_private_key
from wildrock.server.config import ConfigError, Settings

log = logging.getLogger(__name__)

# Where the dedicated server keeps its own, so that players go on trusting a server that moved.
_IDENTITY_FILE = Path("keys", "server_identity_key.pem")


class Keys:
    """Reads both, and writes nothing. Raises ConfigError."""

    def __init__(self, settings: Settings, data: Path) -> None:
        self.identity = IdentityKey(data)
        self.certificate = None
        if chain := settings.tls_certificate:
            self.certificate = Certificate(data / chain, data / (settings.tls_key or chain))
        elif settings.tls_key:
            raise ConfigError("tls-key is set, so tls-certificate must be too.")


class IdentityKey:
    """Reads the key, or makes one that `save` will write. Both raise ConfigError."""

    def __init__(self, data: Path) -> None:
        self._path = data / _IDENTITY_FILE
        self.key = _read_key(self._path) if os.path.lexists(self._path) else new_private_key()

    def save(self) -> None:
        """Never replaces a file. A crash leaves either none or a whole one."""
        if os.path.lexists(self._path):
            return
        pem = self.key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            handle, draft = tempfile.mkstemp(dir=self._path.parent)  # for its owner's eyes only
            try:
                with open(handle, "wb") as file:
                    file.write(pem)
                    file.flush()
                    os.fsync(handle)
                os.replace(draft, self._path)
            finally:
                Path(draft).unlink(missing_ok=True)
        except OSError as error:
            raise ConfigError(f"Cannot write {self._path}: {error.strerror}") from error


def _read_key(path: Path) -> ec.EllipticCurvePrivateKey:
    try:
        pem = path.read_bytes()
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}") from error
    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        key = serialization.load_pem_private_key(pem, password=None)
        if isinstance(key, ec.EllipticCurvePrivateKey) and isinstance(key.curve, ec.SECP384R1):
            return key
    raise ConfigError(
        f"{path} is damaged, or is not an unencrypted P-384 key. Restore it from a backup, or "
        "delete it to get a new one, which every player will be asked to trust."
    )


class Certificate:
    """The owner's TLS certificate, read anew when it is renewed. Raises ConfigError at first."""

    def __init__(self, chain: Path, key: Path) -> None:
        self._files = chain, key
        self._changed_at = self._times()
        self._context = self._load()

    def context(self) -> ssl.SSLContext:
        if (times := self._times()) != self._changed_at:
            self._changed_at = times
            try:
                self._context = self._load()
            except ConfigError as error:
                log.warning("%s The previous certificate stays in use.", error)
        return self._context

    def _times(self) -> list[int]:
        try:
            return [path.stat().st_mtime_ns for path in self._files]
        except OSError:
            return []

    def _load(self) -> ssl.SSLContext:
        chain, key = self._files

        def refuse_to_prompt() -> NoReturn:
            raise ConfigError(f"{key} has a password; tls-key must name a key without one.")

        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        files = str(chain) if chain == key else f"{chain} and {key}"
        try:
            context.load_cert_chain(chain, key, refuse_to_prompt)
        except OSError as error:
            mismatched = isinstance(error, ssl.SSLError)
            cause = "expected a certificate and its key, as PEM" if mismatched else error.strerror
            raise ConfigError(
                f"Cannot use {files}: {cause}. Check tls-certificate and tls-key."
            ) from error
        return context
