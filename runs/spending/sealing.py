"""Encrypting a vendor's key. It is bound to its agency and vendor, so it opens in no other row."""

import os
from uuid import UUID

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.conf import settings

NONCE_BYTES = 12  # as GCM is specified


def seal(key: str, organisation_id: UUID, vendor: str) -> bytes:
    nonce = os.urandom(NONCE_BYTES)
    return nonce + _cipher().encrypt(nonce, key.encode(), _owner(organisation_id, vendor))


def unseal(sealed: bytes, organisation_id: UUID, vendor: str) -> str | None:
    """None if it was sealed under another secret."""
    try:
        key = _cipher().decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], _owner(organisation_id, vendor))
    except InvalidTag:
        return None
    return key.decode()


def _cipher() -> AESGCM:
    derivation = HKDF(SHA256(), length=32, salt=None, info=b"obelus vendor keys")
    return AESGCM(derivation.derive(settings.SECRET_KEY.encode()))


def _owner(organisation_id: UUID, vendor: str) -> bytes:
    return f"{organisation_id} {vendor}".encode()
