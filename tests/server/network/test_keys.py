import os
import stat

import pytest
from cryptography.hazmat.primitives.serialization import (
    BestAvailableEncryption,
    Encoding,
    NoEncryption,
    PrivateFormat,
)

from tests.server.network.certificates import write_certificate
from tests.server.network.support import new_key, public_text
from wildrock.server.config import ConfigError, Settings
from wildrock.server.network.keys import IdentityKey, Keys


@pytest.fixture
def path(tmp_path):
    (tmp_path / "keys").mkdir()
    return tmp_path / "keys" / "server_identity_key.pem"


def test_a_new_key_is_written_only_when_asked_privately_and_is_the_same_next_time(tmp_path):
    first = IdentityKey(tmp_path)
    assert list(tmp_path.iterdir()) == []

    first.save()

    (file,) = (tmp_path / "keys").iterdir()
    assert os.name == "nt" or stat.S_IMODE(file.stat().st_mode) == 0o600
    assert public_text(IdentityKey(tmp_path).key) == public_text(first.key)


def test_a_key_brought_from_another_server_is_used_and_left_alone(tmp_path, path):
    key = new_key()
    pem = key.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption())
    path.write_bytes(pem)

    identity = IdentityKey(tmp_path)
    identity.save()

    assert public_text(identity.key) == public_text(key)
    assert path.read_bytes() == pem


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda path: path.write_bytes(b""), id="empty"),
        pytest.param(lambda path: path.write_bytes(path.read_bytes()[:-60]), id="cut short"),
        pytest.param(write_certificate, id="another curve"),
        pytest.param(
            lambda path: write_certificate(path, encryption=BestAvailableEncryption(b"secret")),
            id="with a password",
        ),
    ],
)
def test_a_damaged_key_is_an_error_and_is_kept(tmp_path, path, spoil):
    IdentityKey(tmp_path).save()
    spoil(path)
    before = path.read_bytes()

    with pytest.raises(ConfigError, match=r"server_identity_key\.pem is damaged.*backup"):
        IdentityKey(tmp_path)

    assert path.read_bytes() == before


def test_a_full_disk_leaves_no_half_key(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)

    with pytest.raises(ConfigError, match=r"Cannot write .* No space"):
        IdentityKey(tmp_path).save()

    assert list((tmp_path / "keys").iterdir()) == []


@pytest.mark.parametrize(
    ("certificate", "key", "complaint"),
    [
        ("missing.pem", "", r"missing\.pem: No such file"),
        ("one.pem", "other.pem", "expected a certificate and its key"),
        ("locked.pem", "", "has a password"),
        ("", "one.pem", "tls-certificate must be"),
    ],
)
def test_an_unusable_certificate_is_explained(tmp_path, certificate, key, complaint):
    write_certificate(tmp_path / "one.pem")
    write_certificate(tmp_path / "other.pem")
    write_certificate(tmp_path / "locked.pem", encryption=BestAvailableEncryption(b"secret"))

    with pytest.raises(ConfigError, match=complaint):
        Keys(Settings(tls_certificate=certificate, tls_key=key), tmp_path)


def test_a_renewed_certificate_is_taken_up_and_a_broken_one_is_not(tmp_path, caplog):
    path = tmp_path / "site.pem"
    write_certificate(path)
    certificate = Keys(Settings(tls_certificate="site.pem"), tmp_path).certificate
    first = certificate.context()

    path.write_text("half written")
    os.utime(path, (1, 1))
    assert certificate.context() is certificate.context() is first
    assert len(caplog.messages) == 1

    write_certificate(path)
    assert certificate.context() is not first
