"""The registers as agents are shown them: in instalments, so that an addition leaves the cache whole."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from departments.claims import Restrictions
from provenance.figures import Origin
from provenance.listing import listing, with_references
from provenance.sheet import Sheet
from runs.prompts import quoted

LATER = "Added or changed since. An entry here replaces any earlier one with its id."


class Bulletins:
    def __init__(self) -> None:
        self.after: dict[int, list[str]] = defaultdict(list)  # by how many agents had written by then
        self._shown: dict[str, str] = {}
        self._issued: Counter[str] = Counter()

    def catch_up(self, place: int, sheet: Sheet, registers: Restrictions) -> None:
        self._issue(place, "assumptions", _assumptions(sheet))
        self._issue(place, "claims_register", _claims(sheet, registers))

    def _issue(self, place: int, tag: str, entries: Mapping[str, str]) -> None:
        if news := {key: text for key, text in entries.items() if text != self._shown.get(key, "")}:
            self._shown |= news
            self._issued[tag] += 1
            lines = list(news.values())
            if (number := self._issued[tag]) > 1:
                tag, lines = f"{tag}_{number}", [LATER, *lines]
            self.after[place].append(quoted(tag, "\n".join(lines)))


def _assumptions(sheet: Sheet) -> dict[str, str]:
    return {
        ref: listing(sheet, [ref])
        for ref, entry in sheet.entries.items()
        if entry.origin is not Origin.SUPPLIED and not entry.unsourced
    }


def _claims(sheet: Sheet, registers: Restrictions) -> dict[str, str]:
    claims = {
        claim.ref: f"[{claim.ref}] {claim.source}, {claim.kind}, held: {with_references(sheet, claim.text)}\n"
        f"  Never say: {'; '.join(registers.banned_for(claim.ref)) or 'anything to that effect'}\n"
        f"  Say instead: {' / '.join(registers.substitutes_for(claim.ref)) or '(no substitute)'}"
        for claim in registers.claims
    }
    return claims | {"internal": f"Internal figures: {', '.join(registers.internal)}"}
