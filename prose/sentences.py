"""The words around a figure: its sentence, and what it seems to be about."""

import re

LONGEST_SIDE = 240  # characters either side: a long sentence fits, and a wall of text stays cheap
SUBJECT_WORDS = 3  # either side: further off, a word is as likely to belong to another figure
STEM_LETTERS = 5

# A stop after a digit ends no sentence in "am 1. April".
SENTENCE_END = re.compile(r"(?<=[^\d\s][.!?])\s+(?=[^a-z\d€$£])|(?<=[。！？؟])|\n")
WORD = re.compile(r"[^\W\d_]{3,}")
EMPTY_WORDS = frozenset(
    """
    about above across after against all also and any are around because been before below between but can
    could does each even every for from had has have her his into its just least less may more most much
    must near need needs not now off only onto our out over per roughly should some such than that the their
    them then there these they this those through under until very want was were what when where which while
    who will with within would you your aus bei das dem den der des die ein eine für mit sind und von con
    del las los para por que una com dos uma avec dans les pour sur une
    """.split()  # noqa: SIM905
)


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    earliest, latest = max(0, start - LONGEST_SIDE), min(len(text), end + LONGEST_SIDE)
    opening = max((m.end() for m in SENTENCE_END.finditer(text, earliest, start + 1)), default=earliest)
    closing = SENTENCE_END.search(text, end, latest)
    return min(opening, start), closing.start() if closing else latest


def stems(text: str) -> list[str]:
    words = (word.casefold() for word in WORD.findall(text))
    return [word.removesuffix("s")[:STEM_LETTERS] for word in words if word not in EMPTY_WORDS]


def subject(before: str, after: str) -> set[str]:
    """Stems of the words nearest to a figure that stands between these two texts."""
    return {*stems(before[-LONGEST_SIDE:])[-SUBJECT_WORDS:], *stems(after[:LONGEST_SIDE])[:SUBJECT_WORDS]}
