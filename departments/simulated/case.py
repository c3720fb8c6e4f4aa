"""A brief as the simulator reads it for a campaign."""

import re
from pathlib import Path
from typing import Any

from debates.simulated.prompt import Record
from debates.simulated.script import read_toml
from debates.verdict.simulated.case import MarketingCase
from prose.claims import find_claims

HERE = Path(__file__).parent
REGISTERED = re.compile(r"^\[(K\d+)\] .*\n  Never say: .*\n  Say instead: (.*)$", re.MULTILINE)
NO_SUBSTITUTE = "(no substitute)"


def prose(name: str) -> dict[str, Any]:
    return read_toml(HERE / f"{name}.toml")


class Case(MarketingCase):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        # What the public reads for each held claim.
        self.substitutes = {
            ref: said.partition(" / ")[0].removeprefix(NO_SUBSTITUTE)
            for ref, said in REGISTERED.findall(record.block("claims_register"))
        }
        kinds = prose("kinds")
        self.script.learn(kinds["any"])
        self.script.learn(
            kinds[self.kind["phrases"]["leads"]] if self.kind["phrases"]["leads"] in kinds else {}
        )
        self.script.learn({"product": self._without_boasts(self.script.phrases["product"])})
        self._learn_claims()

    def said(self, written: Any) -> Any:
        """Prepared prose filled in, however deep it lies. An item that cannot be said is left out."""
        if isinstance(written, dict):
            return {name: self.said(value) for name, value in written.items()}
        if isinstance(written, list):
            return list(filter(None, map(self.said, written)))
        return self.script.say(written) if isinstance(written, str) else written

    def _learn_claims(self) -> None:
        first, *others = [f"[{ref}]" for ref in self.substitutes] or [""]
        self.script.learn({"held": first, "held_facts": "\n".join(f"- {slot}" for slot in others)})
        if first:
            self.script.learn({"lead_claim": first.strip("[]")})
        if others:
            self.script.learn({"other_claims": ", ".join(slot.strip("[]") for slot in others)})

    @staticmethod
    def _without_boasts(product: str) -> str:
        """The name stands in public copy, so "the award-winning mattress" must lose its award."""
        for claim in sorted(find_claims(product), key=lambda claim: -claim.start):
            product = product[: claim.start] + product[claim.end :]
        words = product.split()
        return " ".join(words) if set(words) - {"the"} and not find_claims(" ".join(words)) else "the offer"
