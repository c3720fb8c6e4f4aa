"""The substantiation register and the cleared-language register, as a lawyer reads them."""

from collections import defaultdict
from collections.abc import Iterator

from departments.claims import Claim
from departments.package import Package, Today
from departments.public_copy import SLOT, public_words
from departments.work import plain
from exports.document import NOTHING, Block, Heading, Paragraph, Table, row, stacked
from exports.wording import Wording
from prose.scanner import scan
from prose.segments import Prose


def claim_blocks(today: Today, say: Wording) -> Iterator[Block]:
    registers = today.package.registers
    yield Paragraph(text=say("claims_intro" if registers.claims else "no_claims"))
    if registers.claims:
        yield from _substantiation(today, say)
    yield from _cleared_language(today.package, say)


def _substantiation(today: Today, say: Wording) -> Iterator[Block]:
    registers, places = today.package.registers, places_of(today.package)
    yield Heading(text=say("substantiation"))
    yield Table(
        headers=row(
            *map(say, ("ref", "claim", "appears_in", "evidence_needed", "signatory", "claim_status"))
        ),
        rows=[
            row(
                claim.ref,
                _claim(claim, say),
                stacked(*places[claim.ref]),
                stacked(claim.evidence, claim.verify_by),
                claim.signatory,
                _status(claim, today, say),
            )
            for claim in registers.claims
        ],
        wide=True,
    )


def _cleared_language(package: Package, say: Wording) -> Iterator[Block]:
    registers = package.registers
    language = [
        row(claim.ref, "; ".join(banned) or NOTHING, stacked(*substitutes))
        for claim in registers.claims
        for banned, substitutes in [(registers.banned_for(claim.ref), registers.substitutes_for(claim.ref))]
        if banned or substitutes
    ]
    # One with a figure in it is barred all the same, but could not be printed without a mark.
    if bans := [p for p in map(public_words, registers.client_bans) if not scan(p, package.language)]:
        language.insert(0, row(say("client_bans"), "; ".join(bans), NOTHING))
    if language:
        yield Heading(text=say("cleared_language"))
        yield Table(headers=row(*map(say, ("ref", "never_say", "say_instead"))), rows=language)


def places_of(package: Package) -> dict[str, list[str]]:
    """Where public copy would carry each claim once it is cleared: each section, and its lines by id."""
    lines = {line.ref: SLOT.findall(line.text) for work in package.works.values() for line in work.lines}
    found: dict[tuple[str, str], list[str]] = {}
    for work in package.works.values():
        public = (plain(prose) for prose, seen in work.passages() if seen != "internal")
        called_for = (ref for passage in public for ref in SLOT.findall(passage))
        for ref in dict.fromkeys([*(line.ref for line in work.lines), *called_for]):
            for claim in lines.get(ref, [ref]):
                found.setdefault((claim, work.agent), []).extend([ref] * (ref in lines))
    for point in package.points:
        if point.claim and point.finding:
            found.setdefault((point.claim, point.finding.target), [])
    places = defaultdict(list)
    for (claim, agent), refs in found.items():
        places[claim].append(package.phrases[f"section_{agent}"] + f" ({', '.join(refs)})" * bool(refs))
    return places


def _claim(claim: Claim, say: Wording) -> Prose:
    origin = say("claim_stated") if claim.source == "stated" else say("claim_inferred", basis=claim.basis)
    return stacked(Prose.of("“", claim.text, "”"), origin)


def _status(claim: Claim, today: Today, say: Wording) -> Prose:
    if not (cleared := today.cleared.get(claim.ref)):
        return say("status_gap")
    return stacked(
        say("status_cleared", by=cleared.by, date=say.day(cleared.on)),
        say("cleared_wording", wording=cleared.wording),
        say("cleared_evidence", evidence=cleared.evidence),
        say("cleared_until", date=say.day(cleared.expires_on)) if cleared.expires_on else None,
    )
