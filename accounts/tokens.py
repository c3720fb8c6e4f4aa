import hashlib
import secrets


def new_token() -> str:
    return secrets.token_hex(24)


def digest_of(token: str) -> str:
    # A slow hash would add nothing: the token is random, not chosen by a person.
    return hashlib.sha256(token.encode()).hexdigest()
