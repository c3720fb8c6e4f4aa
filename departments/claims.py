"""The claims register and the cleared-language register. Both only grow, and a model can only restrict."""

from typing import Literal

from pydantic import BaseModel

from prose.claims import ClaimKind
from prose.segments import Prose


class Claim(BaseModel, frozen=True):
    ref: str  # K1
    text: Prose
    source: Literal["stated", "inferred"]
    span: tuple[int, int] | None  # stated: where in the brief
    basis: Prose  # inferred: why anybody thinks so
    kind: ClaimKind | Literal["other"]
    evidence: Prose  # what would substantiate it
    verify_by: Prose
    signatory: Prose
    raised_by: str


class Language(BaseModel, frozen=True):
    """What may not be said while a claim is held, and what may be said instead."""

    claim: str
    banned: list[str]
    substitutes: list[str]
    by: str


class Restrictions(BaseModel):
    """The registers, or what one step adds to them."""

    claims: list[Claim] = []
    language: list[Language] = []
    internal: list[str] = []  # ids of figures that no clearance can release
    client_bans: list[str] = []  # the client's standing phrases, which none can release either

    def plus(self, more: "Restrictions") -> "Restrictions":
        return Restrictions(
            claims=list({claim.ref: claim for claim in self.claims + more.claims}.values()),
            language=self.language + [rule for rule in more.language if rule not in self.language],
            internal=list(dict.fromkeys(self.internal + more.internal)),
            client_bans=list(dict.fromkeys(self.client_bans + more.client_bans)),
        )

    def banned_for(self, ref: str) -> list[str]:
        return list(dict.fromkeys(p for rule in self.language if rule.claim == ref for p in rule.banned))

    def substitutes_for(self, ref: str) -> list[str]:
        """One that a later entry bans is no longer permitted."""
        offered = (line for rule in self.language if rule.claim == ref for line in rule.substitutes)
        return [line for line in dict.fromkeys(offered) if line not in self.banned_for(ref)]
