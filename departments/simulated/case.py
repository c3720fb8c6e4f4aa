"""A brief as the simulator reads it for a campaign."""

import re
from pathlib import Path
from typing import Any

from debates.simulated.prompt import Record
from debates.simulated.script import read_toml
from debates.verdict.simulated.case import MarketingCase
from departments.checking import CHECKED_LANGUAGE, Checker, dates_and_labels_in
from prose.brief_names import numbered_names
from prose.claims import find_claims
from prose.scanner import read_quantity, scan

HERE = Path(__file__).parent
REGISTERED = re.compile(r"^\[(K\d+)\] .*\n  Never say: (.*)\n  Say instead: (.*)$", re.MULTILINE)
INTERNAL = re.compile(r"^Internal figures: (.*)$", re.MULTILINE)
NO_SUBSTITUTE = "(no substitute)"


def prose(name: str) -> dict[str, Any]:
    return read_toml(HERE / f"{name}.toml")


class Case(MarketingCase):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        in_order = reversed(record.blocks.items())
        self.register = "\n".join(text for tag, text in in_order if tag.startswith("claims_register"))
        held = REGISTERED.findall(self.register)
        self.substitutes = {ref: said.split(" / ")[0].removeprefix(NO_SUBSTITUTE) for ref, _, said in held}
        self.banned = {phrase: ref for ref, phrases, _ in held for phrase in phrases.split("; ")}
        self.script.learn(prose("kinds")["any"] | prose("kinds").get(self.kind["phrases"]["leads"], {}))
        self.script.learn({"product": _without_boasts(self.script.phrases["product"])})
        self._learn_claims()

    def said(self, written: Any) -> Any:
        """Prepared prose filled in, however deep it lies. An item that cannot be said is left out."""
        if isinstance(written, dict):
            return {name: self.said(value) for name, value in written.items()}
        if isinstance(written, list):
            return list(filter(None, map(self.said, written)))
        return self.script.say(written) if isinstance(written, str) else written

    def checker(self) -> Checker:
        """The rules for public wording, as far as the prompt shows them."""
        record = self.record
        refs = ", ".join(INTERNAL.findall(self.register)).split(", ")
        internal = (read_quantity(record.figures[ref].text) for ref in refs if ref in record.figures)
        return Checker(
            banned=self.banned,
            internal=list(filter(None, internal)),
            language=CHECKED_LANGUAGE,
            brief_names=numbered_names(record.brief, scan(record.brief)),
            brief_digits=dates_and_labels_in(record.brief, CHECKED_LANGUAGE),
        )

    def _learn_claims(self) -> None:
        """Slots are always there, if empty. A sentence about a claim is left out where there is none."""
        lead, *others = list(self.substitutes) or [""]
        self.script.learn({"held": lead and f"[{lead}]", "held_facts": "\n".join(f"- [{o}]" for o in others)})
        named = {"lead_claim": lead, "other_claims": ", ".join(others)}
        self.script.learn({name: refs for name, refs in named.items() if refs})


def _without_boasts(product: str) -> str:
    """The name stands in public copy, so "the award-winning mattress" must lose its award."""
    if not (claims := find_claims(product)):
        return product
    rest = product[claims[-1].end :].partition(" ")[2]
    return f"the {rest}" if rest else "the offer"
