"""Text of any length: the samples' sentences in a random order, with other numbers each time."""

import random
import re
from collections.abc import Iterator

from briefs.samples import SAMPLES, sample_for

PAGE_CHARACTERS = 3_000
SENTENCES_IN_A_PARAGRAPH = 4


def paragraphs(seed: int = 0) -> Iterator[str]:
    chance = random.Random(seed)
    sentences = [each for name in SAMPLES for each in re.split(r"(?<=[.?!])\s+|\n+", sample_for(name))]
    while True:
        paragraph = " ".join(chance.sample(sentences, SENTENCES_IN_A_PARAGRAPH))
        yield re.sub(r"[1-9]", lambda _: str(chance.randint(1, 9)), paragraph)


def text_of(characters: int, seed: int = 0) -> str:
    text, source = "", paragraphs(seed)
    while len(text) < characters:
        text += f"{next(source)}\n\n"
    return text[:characters].rpartition(" ")[0]


def brief_of(pages: int, seed: int = 0) -> str:
    return text_of(pages * PAGE_CHARACTERS, seed)
