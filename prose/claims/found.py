"""What the checks return, and the evidence that each kind of claim needs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from prose.scanner import Quantity

ClaimKind = Literal[
    "superlative",
    "comparative",
    "statistic",
    "process",
    "guarantee",
    "endorsement",
    "health",
    "environmental",
    "financial",
]

EVIDENCE: Mapping[ClaimKind, str] = {
    "superlative": "Up-to-date figures that cover every rival in the market named.",
    "comparative": "A test of both sides under the same conditions, saying what was compared with what.",
    "statistic": "Who measured it, when, and on how large a sample.",
    "process": "The certificate or report; for a step still under way, proof that it was filed or ordered.",
    "guarantee": "The terms in writing, as a customer will get them.",
    "endorsement": "The original award, rating or words, leave to use them, and any payment declared.",
    "health": "Controlled trials of this product, and the approved wording where the law sets one.",
    "environmental": "Proof that reaches as far as the words do: the pack, the product or the business.",
    "financial": "The working behind the sum, its conditions, and a warning of any risk.",
}


@dataclass(frozen=True)
class Found:
    """A stretch of the text that was searched, exactly as it is written there."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class ClaimFound(Found):
    kind: ClaimKind
    cue: str  # the words within `text` that tripped the rule, which an author must change
    is_hint: bool  # the cue is only a sign of a claim, so `text` is its whole sentence


@dataclass(frozen=True)
class PhraseFound(Found):
    phrase: str  # as it was given


@dataclass(frozen=True)
class FigureFound(Found):
    figure: Quantity  # as it was given
