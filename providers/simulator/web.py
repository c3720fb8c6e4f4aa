"""What a simulated search finds: pages on the prompt's subject, which say that they are made up."""

import re
import textwrap
import zlib

from providers.simulator.calls import Call
from providers.types import Source

# With the words around it, an excerpt stays within the 150 characters that Anthropic cites.
SUBJECT_CHARACTERS = 70
TAGGED = re.compile(r"<(\w+)>\s*(\S[^\n]*?)\s*(?:\n|</\1>)")


def subject_of(call: Call) -> str:
    """The first line that the user's message quotes in a tag, or else its own first line."""
    said = "\n".join(block.text for block in call.blocks if block.role == "user").strip()
    tagged = TAGGED.search(said)
    line = tagged[2] if tagged else said.partition("\n")[0]
    return next(iter(textwrap.wrap(line, SUBJECT_CHARACTERS)), "the subject").rstrip(".,:;?!")


def invented_results(subject: str) -> tuple[Source, ...]:
    seed = zlib.crc32(ascii(subject).encode())
    return (
        Source(
            f"https://example.com/simulated/survey-{seed:08x}",
            f"Simulated survey: {subject}",
            f"In a simulated survey on “{subject}”, {20 + seed % 60}% of those asked were in favour.",
        ),
        Source(
            f"https://example.org/simulated/review-{seed:08x}",
            f"Simulated review: {subject}",
            f"A simulated review of “{subject}” found that results varied with how it was done.",
        ),
    )
