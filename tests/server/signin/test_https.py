"""The real service is reached over TLS, so the stand-in is too, here."""

import ipaddress
import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from tests.server.network.support import new_key
from tests.server.signin.support import KeyService
from wildrock.server.signin.service import Service, ServiceError


def self_signed_certificate():
    """The certificate and its key, in one PEM file."""
    key, now, pem = new_key(), datetime.now(UTC), serialization.Encoding.PEM
    name = x509.Name.from_rfc4514_string("CN=stand-in")
    host = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    day = timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(host, critical=False).sign(key, hashes.SHA256())
    plain = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    return certificate.public_bytes(pem) + key.private_bytes(pem, *plain)


async def test_keys_are_taken_only_from_a_host_whose_certificate_is_trusted(tmp_path, monkeypatch):
    certificate = tmp_path / "stand-in.pem"
    certificate.write_bytes(self_signed_certificate())
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    monkeypatch.setenv("no_proxy", "*")

    with KeyService(tls) as stand_in:
        service = Service.at(stand_in.discovery_url)
        with pytest.raises(ServiceError, match="certificate"):
            await service.fetch_keys()
        assert stand_in.requests == []

        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert list((await service.fetch_keys()).keys) == ["key-1"]
