"""The permission table as people read it, on the members' page and in the docs."""

from accounts.actors import PERMISSIONS, WORDING
from accounts.models import Role


def permission_rows() -> list[tuple[str, str, list[bool]]]:
    """Each permission, what it allows, and whether each of `Role` has it."""
    return [(name, words, [name in PERMISSIONS[role] for role in Role]) for name, words in WORDING.items()]
