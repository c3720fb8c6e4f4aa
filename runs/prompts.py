"""The parts of a prompt."""

import re
from dataclasses import dataclass

TAG_START = re.compile(r"<(?=\s*/?\s*[A-Za-z])")


@dataclass(frozen=True)
class Prompt:
    """Shared prefix first, then the call's own part: only then can siblings read one cache entry."""

    system: str
    shared: tuple[str, ...]
    own: str
    cached: bool = False  # writing the cache costs extra, so only where another call will read it
    pictures: tuple[bytes, ...] = ()  # JPEGs. The ledger tells them apart by the key of their step alone


def quoted(tag: str, text: str) -> str:
    """Text from a person or a model, set off so that it cannot close its own tag and pose as instructions."""
    return f"<{tag}>\n{TAG_START.sub('‹', text.strip())}\n</{tag}>"
