"""Entering what an agent proposes in the registers. Code decides what is stated, and what may stand."""

from collections.abc import Iterable, Sequence

from briefs.quotes import find_quote
from debates.convening import brief_words
from departments.checking import CHECKED_LANGUAGE
from departments.claims import Claim, Language, Restrictions
from departments.findings import CODE, Finding
from departments.firm import Firm
from departments.heads import MoreLanguage, Proposed
from departments.public_copy import public_words
from prose.claims import EVIDENCE, find_claims
from prose.references import as_shown
from prose.scanner import scan
from prose.segments import Prose
from prose.sentences import sentence_around
from provenance.scribe import Scribe
from runs.replies import Unreadable

FEWEST_BANNED_LETTERS = 3  # a shorter phrase would bar half the language


class Registrar:
    """Gathers one step's additions. `refusals` says what it would not enter, for the agent's retry."""

    def __init__(self, firm: Firm, scribe: Scribe, by: str) -> None:
        self.firm, self.scribe, self.by = firm, scribe, by
        self.added = Restrictions()
        self.refusals: list[str] = []

    @property
    def registers(self) -> Restrictions:
        return self.firm.registers.plus(self.added)

    def propose(self, claims: Sequence[Proposed], language: Sequence[MoreLanguage] = ()) -> None:
        wanted = [
            *(
                MoreLanguage(claim=self._claim(c), banned=[c.text, *c.banned], substitutes=c.substitutes)
                for c in claims
            ),
            *(more for more in language if more.claim in {claim.ref for claim in self.registers.claims}),
        ]
        rules = [
            Language(claim=w.claim, banned=self._phrases(w.banned), substitutes=[], by=self.by)
            for w in wanted
        ]
        checker = self.firm.checker(self.registers.plus(Restrictions(language=rules)))
        for claim in self.registers.claims:
            if lapsed := list(filter(checker.faults, self.registers.substitutes_for(claim.ref))):
                self.added.language.append(Language(claim=claim.ref, banned=lapsed, substitutes=[], by=CODE))
        for rule, more in zip(rules, wanted, strict=True):
            allowed = []
            for substitute in filter(None, map(public_words, more.substitutes)):
                if faults := checker.faults(substitute):
                    self.refusals.append(f"The substitute {substitute!r} cannot stand. {faults[0].reason}")
                else:
                    allowed.append(substitute)
            self.added.language.append(rule.model_copy(update={"substitutes": allowed}))

    def restrict(self, figures: Iterable[str]) -> None:
        self.added.internal += filter(None, map(self.scribe.find, figures))

    def sweep_brief(self) -> None:
        """A superlative in the brief is held whether or not a model noticed it."""
        brief = self.firm.brief
        for found in find_claims(brief) if self.scribe.register.language == CHECKED_LANGUAGE else ():
            spans = (claim.span for claim in self.registers.claims if claim.span)
            if found.kind == "superlative" and not any(a < found.end and found.start < b for a, b in spans):
                self._by_code(
                    found.kind, sentence_around(brief, found.start, found.end), Prose.of(), Prose.of()
                )

    def hold(self, finding: Finding, words: Prose) -> str:
        """A withheld sentence becomes a claim, so that a person with evidence can clear it."""
        basis = self.firm.say("written_by", agent=self.firm.room.names[finding.target])
        return self._known(finding.quote, None) or self._by_code(finding.kind, None, words, basis)

    def _by_code(self, kind: str, span: tuple[int, int] | None, text: Prose, basis: Prose) -> str:
        say = self.firm.say
        evidence = Prose.of(next((e for k, e in EVIDENCE.items() if k == kind), "")) or say("any_evidence")
        stock = {
            "evidence": evidence,
            "verify_by": say("ask_for_evidence"),
            "signatory": say("clients_lawyer"),
        }
        ref = self._add(span, text=text, basis=basis, kind=kind, raised_by=CODE, **stock)
        self.added.language.append(Language(claim=ref, banned=[], substitutes=[], by=CODE))
        return ref

    def _known(self, words: str, span: tuple[int, int] | None) -> str | None:
        for claim in self.registers.claims:
            known = self.scribe.register.unmarked(claim.text)
            if (span and claim.span == span) or known.casefold() == words.strip().casefold():
                return claim.ref
        return None

    def _claim(self, proposed: Proposed) -> str:
        words = as_shown(proposed.text)
        span = find_quote(self.firm.brief, words)
        if known := self._known(words, span):
            return known
        if not span and not (words.strip() and proposed.basis.strip()):
            raise Unreadable(f"claims: {words!r} is not in the brief word for word, so it needs a basis.")
        if not (proposed.evidence.strip() and proposed.verify_by.strip() and proposed.signatory.strip()):
            raise Unreadable(f"claims: {words!r} needs its evidence, verify_by and signatory.")
        fields = ("evidence", "verify_by", "signatory", *(() if span else ("text", "basis")))
        scribed = {"basis": Prose.of()} | {
            name: self.scribe.prose(getattr(proposed, name)) for name in fields
        }
        return self._add(span, kind=proposed.kind, raised_by=self.by, **scribed)

    def _add(self, span: tuple[int, int] | None, **fields: object) -> str:
        ref = f"K{self.firm.last_claim + len(self.added.claims) + 1}"
        if span:
            fields["text"] = brief_words(self.scribe.register, self.firm.brief, span)
        source = "stated" if span else "inferred"
        self.added.claims.append(Claim.model_validate({"ref": ref, "source": source, "span": span, **fields}))
        return ref

    def _phrases(self, phrases: Iterable[str]) -> list[str]:
        """One with a figure in it is barred already, and could not be printed without a mark."""
        plain = (public_words(phrase).strip(' ."“”') for phrase in phrases)
        language = self.scribe.register.language
        return [p for p in dict.fromkeys(plain) if len(p) >= FEWEST_BANNED_LETTERS and not scan(p, language)]
