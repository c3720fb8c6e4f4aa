"""How two versions of a brief differ."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

LINES_OF_CONTEXT = 2
MOST_WORDS_COMPARED = 1_000  # matching is quadratic, so a longer passage is shown as replaced whole


@dataclass(frozen=True)
class Piece:
    kind: Literal["same", "removed", "added"]
    text: str


def differences(before: str, after: str) -> list[list[Piece]]:
    """Each changed passage with the lines around it, word by word."""
    old, new = (f"{text}\n".splitlines(keepends=True) for text in (before, after))
    return [
        [
            piece
            for _, i, j, k, m in group
            for piece in _by_word("".join(old[i:j]), "".join(new[k:m]))
            if piece.text
        ]
        for group in SequenceMatcher(None, old, new).get_grouped_opcodes(LINES_OF_CONTEXT)
    ]


def _by_word(before: str, after: str) -> Iterator[Piece]:
    if before == after:
        yield Piece("same", before)
        return
    old, new = (re.findall(r"\S+[^\S\n]*|\s", text) for text in (before, after))
    if max(len(old), len(new)) > MOST_WORDS_COMPARED:
        yield from (Piece("removed", before), Piece("added", after))
        return
    for tag, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "equal":
            yield Piece("same", "".join(old[i:j]))
        else:
            yield from (Piece("removed", "".join(old[i:j])), Piece("added", "".join(new[k:m])))
