"""Encrypting a secret that must be read again. It is bound to its `place`, so it opens in no other row."""

import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.conf import settings

NONCE_BYTES = 12  # as GCM is specified
SECOND_FACTOR = "second factor"  # the place of them all: allauth does not say whose one is


def seal(secret: str, *place: object) -> bytes:
    nonce = os.urandom(NONCE_BYTES)
    return nonce + _cipher(settings.SECRET_KEY).encrypt(nonce, secret.encode(), _label(place))


def unseal(sealed: bytes, *place: object, under: str = "") -> str | None:
    """None if it was sealed for another place, or under another OBELUS_SECRET_KEY."""
    try:
        return (
            _cipher(under or settings.SECRET_KEY)
            .decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], _label(place))
            .decode()
        )
    except InvalidTag:
        return None


def _cipher(secret_key: str) -> AESGCM:
    derivation = HKDF(SHA256(), length=32, salt=None, info=b"obelus sealed secrets")
    return AESGCM(derivation.derive(secret_key.encode()))


def _label(place: tuple[object, ...]) -> bytes:
    return " ".join(map(str, place)).encode()
