import hashlib
import secrets
from uuid import UUID


def new_token() -> str:
    return secrets.token_hex(24)


def digest_of(token: str) -> str:
    # A slow hash would add nothing: the token is random, not chosen by a person.
    return hashlib.sha256(token.encode()).hexdigest()


def new_token_in(organisation_id: UUID) -> str:
    """For a link whose holder is not signed in: the token says which tenant to look in."""
    return organisation_id.hex + new_token()


def agency_of(token: str) -> UUID:
    """Raises ValueError for what `new_token_in` did not make."""
    return UUID(token[:32])
