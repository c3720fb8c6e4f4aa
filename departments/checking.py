"""The checks that code makes on anything public, small print included, before any model does."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from departments.agents import Exposure
from departments.claims import Restrictions
from departments.public_copy import SLOT
from prose.brief_names import is_named
from prose.claims import ClaimFound, ClaimKind, find_claims, find_figures, find_phrases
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
    r"\d+ ?[x×:] ?\d+|\b\d{1,2}[- ]?(?:s|secs?|seconds?|sheet)\b"
    r"|\b[A-Z]\w* ?\d\b(?![.,]?\d| [a-z])|\[[KLTV]\d+\]"
)
# In directions to a designer, the wording that is meant to be set.
GIVEN_WORDING = re.compile(
    r"""["“„«][^"“”«»\n]{1,400}["”“»]|(?<!\w)['‘][^'‘’\n]{1,400}['’](?!\w)
    |\b(?:headline|sub-?head|tag-?line|strap-?line|caption|small\ print|fine\ print|disclaimer|qualifier
        |legal\ line|footnote|button|call\ to\ action|cta|copy|text)
    \ ?(?::|reads|says|should\ (?:read|say)).*""",
    re.IGNORECASE | re.VERBOSE,
)
NEVER_A_DIRECTION = ("process", "endorsement", "health")  # unlike "the largest element" or "a green ground"


class Fault(NamedTuple):
    start: int
    end: int
    about: About
    reason: str
    kind: ClaimKind | Literal["other"] = "other"


def quantities_of(sheet: Sheet, refs: Sequence[str]) -> list[Quantity]:
    return [quantity for ref in refs if (quantity := read_quantity(sheet.figures[ref].text, sheet.language))]


@dataclass(frozen=True)
class Checker:
    banned: dict[str, str]  # the claim that each phrase makes
    internal: list[Quantity]
    language: str
    brief_names: frozenset[tuple[str, str]]
    brief_digits: frozenset[str]

    @classmethod
    def of(cls, registers: Restrictions, register: Register, brief: str) -> "Checker":
        return cls(
            banned={phrase: rule.claim for rule in registers.language for phrase in rule.banned},
            internal=quantities_of(register, registers.internal),
            language=register.language,
            brief_names=register.brief_names,
            brief_digits=frozenset(DIGITS.findall(brief)),
        )

    def faults(self, text: str, exposure: Exposure = "public") -> list[Fault]:
        given = [(0, len(text))] if exposure == "public" else [m.span() for m in GIVEN_WORDING.finditer(text)]

        def is_copy(found: Fault | ClaimFound) -> bool:
            return any(opening < found.end and found.start < closing for opening, closing in given)

        return [
            *self._anywhere(text),
            *(
                Fault(c.start, c.end, "claim", f"“{c.cue}” needs substantiation ({c.kind}).", c.kind)
                for c in self._claims(text)
                if is_copy(c) or (c.kind in NEVER_A_DIRECTION and not c.is_hint)
            ),
            *filter(is_copy, self._invented_digits(text)),
        ]

    def _anywhere(self, text: str) -> Iterator[Fault]:
        for leak in find_figures(text, self.internal, self.language):
            yield Fault(leak.start, leak.end, "internal", "It gives an internal or embargoed figure.")
        for found in find_phrases(text, list(self.banned)):
            reason = f"It uses wording that is barred while claim {self.banned[found.phrase]} is held."
            yield Fault(found.start, found.end, "claim", reason)
        for figure in scan(text, self.language):
            if not is_named(figure, text, self.brief_names):
                yield Fault(
                    figure.start, figure.end, "claim", "It holds a figure that nobody cleared.", "statistic"
                )
        for slot in SLOT.finditer(text):
            yield Fault(*slot.span(), "quality", f"{slot[1]} is no line or claim that can stand here.")

    def _claims(self, text: str) -> Iterator[ClaimFound]:
        """A placeholder names a subject, such as a permit, without asserting anything of it."""
        placeholders = " ".join(PLACEHOLDER.findall(text))
        for claim in find_claims(text) if self.language == CHECKED_LANGUAGE else ():
            if not (
                claim.is_hint and claim.cue in placeholders and claim.cue not in PLACEHOLDER.sub("", text)
            ):
                yield claim

    def _invented_digits(self, text: str) -> Iterator[Fault]:
        """The scanner passes dates and durations, but a "90-night trial" must come from the brief."""
        for digits in DIGITS.finditer(HARMLESS_DIGITS.sub(lambda match: " " * len(match[0]), text)):
            if digits[0] not in self.brief_digits:
                yield Fault(*digits.span(), "claim", "It holds a figure that nobody cleared.", "statistic")
