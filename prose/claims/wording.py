"""Find English wording that needs substantiation.

A pattern is wording that makes a claim wherever it stands. A hint is the shape of a claim, such as a
product said to do something: it counts in a sentence that asserts. A topic is only what claims are made
about, such as an illness or a fee: it counts in a short sentence, which has no room to mention anything in
passing.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from prose.claims.found import ClaimFound, ClaimKind
from prose.claims.matching import matches
from prose.claims.rules import Tier
from prose.claims.terms import ENDS_SENTENCE, Passage, read_passage

# Where kinds overlap, the one that names its subject wins: "cuts emissions by 40%" is environmental.
PRECEDENCE: tuple[ClaimKind, ...] = (
    "environmental",
    "health",
    "endorsement",
    "process",
    "financial",
    "guarantee",
    "superlative",
    "comparative",
    "statistic",
)
SHORT_SENTENCE = (
    10  # words and pauses: in longer ones, topics raised more false alarms than they found claims
)


class Claim(NamedTuple):
    span: range
    kind: ClaimKind
    hint: range | None = None


def find_claims(text: str) -> list[ClaimFound]:
    """The words that make each claim, in order and never overlapping."""
    passage = read_passage(text)
    innocent = (match for file in ("idioms", "asides") for match in matches(passage, file, "patterns"))
    harmless = {at for first, ends in innocent for at in range(first, max(ends))}
    claims = list(_worded(passage, harmless))
    claims += list(_hinted(passage, harmless, claims))
    found, end = [], 0
    for span, kind, hint in sorted(claims, key=lambda claim: claim.span.start):
        # The two words of a contraction start at the same letter.
        start, end = max(end, passage.words[span[0]].start), passage.words[span[-1]].end
        cue = text[passage.words[hint[0]].start : passage.words[hint[-1]].end] if hint else text[start:end]
        found.append(ClaimFound(text[start:end], start, end, kind, cue, is_hint=bool(hint)))
    return found


def _worded(passage: Passage, harmless: set[int]) -> Iterator[Claim]:
    claimed: set[int] = set()
    for kind in PRECEDENCE:
        for first, ends in matches(passage, kind, "patterns"):
            spans = (range(first, end) for end in sorted(ends, reverse=True) if end - 1 not in harmless)
            if first not in harmless and (span := next(filter(claimed.isdisjoint, spans), None)):
                claimed.update(span)
                yield Claim(span, kind)


def _hinted(passage: Passage, harmless: set[int], worded: list[Claim]) -> Iterator[Claim]:
    """A hint cannot tell which words make the claim, so it quotes its whole sentence."""
    sentence_at = _sentences(passage)
    settled = {sentence_at[at] for claim in worded for at in claim.span}
    settled |= {sentence_at[at] for at, _ in matches(passage, "asides", "hints")}
    tiers: tuple[Tier, ...] = ("hints", "topics")
    for kind, tier in product(PRECEDENCE, tiers):
        for first, ends in matches(passage, kind, tier):
            sentence = sentence_at[first]
            counts = sentence not in settled and (tier == "hints" or len(sentence) <= SHORT_SENTENCE)
            if counts and harmless.isdisjoint((first, max(ends) - 1)):
                settled.add(sentence)
                yield Claim(sentence, kind, range(first, min(max(ends), sentence.stop)))


def _sentences(passage: Passage) -> list[range]:
    """For each word, the words of its sentence. A closing mark belongs to the sentence but is not in it."""
    sentence_at: list[range] = []
    for at in range(len(passage.words) + 1):
        if passage.key(at) in ENDS_SENTENCE:
            sentence = range(len(sentence_at), at)
            sentence_at += [sentence] * (len(sentence) + 1)
    return sentence_at
