"""The checks that code makes on anything public, small print included, before any model does."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from departments.agents import Exposure
from departments.claims import Restrictions
from departments.directions import GIVEN_WORDING
from departments.public_copy import SLOT
from prose.brief_names import is_named
from prose.claims import ClaimFound, ClaimKind, find_claims, find_figures, find_phrases
from prose.references import REFERENCE
from prose.scanner import Quantity, read_quantity, scan
from provenance.register import Register
from provenance.sheet import Sheet

# A "claim" can be cleared by a person, an "internal" figure never, and "quality" is a matter of judgement.
About = Literal["claim", "internal", "quality"]

CHECKED_LANGUAGE = "en"
DIGITS = re.compile(r"\d+")
PLACEHOLDER = re.compile(r"\[[^][]{1,60}\]")
# Numerals that promise nothing: a size, a spot's length, or the number of one ad among several.
HARMLESS_DIGITS = re.compile(
    r"\d+ ?[x×:] ?\d+|\b\d{1,2}[- ]?(?:s|secs?|seconds?|sheet)\b|\b\d+ ?p[tx]\b"
    r"|\b[A-Z]\w* ?\d\b(?![.,]?\d| [a-z])|\[[KLTV]\d+\]"
)
NEVER_A_DIRECTION = ("process", "endorsement", "health")  # unlike "the largest element" or "a green ground"
NO_CLEARANCE = "It holds a figure that nobody cleared."
CLIENT_BAN = "It uses a phrase that the client has banned."

# Reading for claims is most of a run's CPU, and each passage is checked again at every ruling.
PASSAGES_REMEMBERED = 8192  # those of half a dozen campaigns
_claims_in = lru_cache(PASSAGES_REMEMBERED)(find_claims)
_figures_in = lru_cache(PASSAGES_REMEMBERED)(scan)


class Fault(NamedTuple):
    start: int
    end: int
    about: About
    reason: str
    kind: ClaimKind | Literal["other"] = "other"

    def moved(self, by: int) -> "Fault":
        return self._replace(start=self.start + by, end=self.end + by)


def quantities_of(sheet: Sheet, refs: Sequence[str]) -> list[Quantity]:
    return [quantity for ref in refs if (quantity := _quantity(sheet.figures[ref].text, sheet.language))]


_quantity = lru_cache(maxsize=1024)(read_quantity)  # each clearance is checked against the same figures


def dates_and_labels_in(brief: str, language: str) -> frozenset[str]:
    """The brief's numerals that copy may repeat. Those of its figures may not pose as a date or a name."""
    figures = _figures_in(brief, language)
    return frozenset(
        digits[0]
        for digits in DIGITS.finditer(brief)
        if not any(figure.start <= digits.start() < figure.end for figure in figures)
    )


@dataclass(frozen=True)
class Checker:
    banned: Mapping[str, str]  # each phrase, with the reason
    internal: list[Quantity]
    language: str
    brief_names: frozenset[tuple[str, str]]
    brief_digits: frozenset[str]

    @classmethod
    def of(
        cls, registers: Restrictions, objected_to: Mapping[str, str], register: Register, brief: str
    ) -> "Checker":
        held = {
            phrase: f"It uses wording that is barred while claim {rule.claim} is held."
            for rule in registers.language
            for phrase in rule.banned
        }
        return cls(
            banned={**objected_to, **held, **dict.fromkeys(registers.client_bans, CLIENT_BAN)},
            internal=quantities_of(register, registers.internal),
            language=register.language,
            brief_names=register.brief_names,
            brief_digits=dates_and_labels_in(brief, register.language),
        )

    def faults(self, text: str, exposure: Exposure = "public") -> list[Fault]:
        return [*self.barred(text), *self.in_passage(text, exposure)]

    def barred(self, text: str) -> Iterator[Fault]:
        for found in find_phrases(text, self.banned, self.language):
            yield Fault(found.start, found.end, "claim", self.banned[found.phrase])

    def across(self, before: str, after: str) -> Iterator[Fault]:
        """Claims that take two passages to make. A figure or a hint is found in its own."""
        for claim in self._claims(f"{before} {after}"):
            if claim.start < len(before) < claim.end and not claim.is_hint and claim.kind != "statistic":
                yield _needs_evidence(claim)

    def in_passage(self, text: str, exposure: Exposure) -> list[Fault]:
        given = [(0, len(text))] if exposure == "public" else [m.span() for m in GIVEN_WORDING.finditer(text)]

        def is_copy(found: Fault | ClaimFound) -> bool:
            return any(opening < found.end and found.start < closing for opening, closing in given)

        return [
            *self._anywhere(text),
            *(
                _needs_evidence(c)
                for c in self._claims(text)
                if is_copy(c) or (c.kind in NEVER_A_DIRECTION and not c.is_hint)
            ),
            *filter(is_copy, self._invented_digits(text)),
        ]

    def _anywhere(self, text: str) -> Iterator[Fault]:
        figures = _figures_in(text, self.language)
        for leak in (
            find_figures(text, self.internal, self.language) if figures or DIGITS.search(text) else ()
        ):
            yield Fault(leak.start, leak.end, "internal", "It gives an internal or embargoed figure.")
        for figure in figures:
            if not is_named(figure, text, self.brief_names):
                yield Fault(figure.start, figure.end, "claim", NO_CLEARANCE, "statistic")
        for reference in REFERENCE.finditer(text):
            yield Fault(*reference.span(), "quality", "It refers to a figure, and public wording holds none.")
        for slot in SLOT.finditer(text):
            yield Fault(*slot.span(), "quality", f"{slot[1]} is no line or claim that can stand here.")

    def _claims(self, text: str) -> Iterator[ClaimFound]:
        """A placeholder names a subject, such as a permit, without asserting anything of it."""
        placeholders = " ".join(PLACEHOLDER.findall(text))
        for claim in _claims_in(text) if self.language == CHECKED_LANGUAGE else ():
            if not (
                claim.is_hint and claim.cue in placeholders and claim.cue not in PLACEHOLDER.sub("", text)
            ):
                yield claim

    def _invented_digits(self, text: str) -> Iterator[Fault]:
        """The scanner passes dates and durations, but a "90-night trial" must come from the brief."""
        for digits in DIGITS.finditer(HARMLESS_DIGITS.sub(lambda match: " " * len(match[0]), text)):
            if digits[0] not in self.brief_digits:
                yield Fault(*digits.span(), "claim", NO_CLEARANCE, "statistic")


def _needs_evidence(claim: ClaimFound) -> Fault:
    reason = f"“{claim.cue}” needs substantiation ({claim.kind})."
    return Fault(claim.start, claim.end, "claim", reason, claim.kind)
