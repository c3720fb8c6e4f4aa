"""A run's register while it grows. Every id is minted here, and every origin set here: never by a model."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from pydantic import BaseModel

from prose.formulas import names_in
from prose.numerals import numeral
from prose.scanner import Quantity
from prose.segments import Cite, citing
from prose.units import unit_of
from provenance.figures import NAMESPACES, Entry, Figure, Origin
from provenance.sheet import RANGE_END, Sheet

CONTEXT_CHARACTERS = 60  # of the brief on either side of a stated figure: enough to tell what it counts
LONGEST_ROW = 300
ROW_LABEL = re.compile(r"\|? ?([^\t|]{1,30})[\t|]")


class Minted(BaseModel):
    figures: list[Figure]
    entries: list[Entry]


class Register(Sheet):
    def __init__(self, language: str, currency: str, last_numbers: Mapping[str, int] | None = None) -> None:
        super().__init__(language)
        self.currency = currency
        self.brief_names: frozenset[tuple[str, str]] = frozenset()
        self._last_numbers = Counter(last_numbers)  # by namespace; they only rise, so no id is reused
        self._formulas: dict[tuple[str, str], str] = {}
        self.range_ends: dict[str, str] = {}  # B6.low, for a stated range, is a derived figure
        self._asides: Counter[str] = Counter()
        self._kept = (0, 0)

    def fork(self) -> "Register":
        """A scratch copy, for trying a reply out."""
        copy = Register(self.language, self.currency, self._last_numbers)
        copy.brief_names, copy.range_ends, copy._asides = (
            self.brief_names,
            self.range_ends,
            self._asides.copy(),
        )
        copy.figures, copy.entries = dict(self.figures), dict(self.entries)
        copy._formulas, copy._beneath = dict(self._formulas), dict(self._beneath)
        return copy

    def take_minted(self) -> Minted:
        figures, entries = self._kept
        return Minted(
            figures=list(self.figures.values())[figures:], entries=list(self.entries.values())[entries:]
        )

    def keep(self, minted: Minted) -> None:
        """Take in what a step minted, now or in an earlier sitting."""
        for figure in minted.figures:
            self.add(figure)
        self.entries |= {entry.ref: entry for entry in minted.entries}
        self._kept = len(self.figures), len(self.entries)

    def next_ref(self, origin: Origin) -> str:
        namespace = NAMESPACES[origin]
        self._last_numbers[namespace] += 1
        return f"{namespace}{self._last_numbers[namespace]}"

    def add(self, figure: Figure) -> Cite:
        self.figures[figure.ref] = figure
        if end := RANGE_END.fullmatch(figure.formula):
            self.range_ends[f"{end[2]}.{end[1]}"] = figure.ref
        if figure.entry and figure.ref[-1].isdigit() and "." in figure.ref:
            self._asides[figure.entry] = max(self._asides[figure.entry], int(figure.ref.partition(".")[2]))
        if figure.formula:
            self._formulas.setdefault((figure.formula, figure.unit), figure.ref)
        return citing(figure.ref)

    def state(self, brief: str, quantities: Sequence[Quantity], known_as: Mapping[Quantity, str]) -> None:
        for index, quantity in enumerate(quantities):
            # In a table the context stops at the next figure but one, or each line would repeat its row.
            earliest = quantities[index - 2].end if index >= 2 else 0
            latest = quantities[index + 2].start if index + 2 < len(quantities) else len(brief)
            before = brief[max(earliest, quantity.start - CONTEXT_CHARACTERS) : quantity.start]
            after = brief[quantity.end : min(latest, quantity.end + CONTEXT_CHARACTERS)]
            before, after = before.rpartition("\n")[2], after.partition("\n")[0]
            row = brief[max(0, quantity.start - LONGEST_ROW) : quantity.start - len(before)]
            if "\n" in row and (label := ROW_LABEL.match(row.rpartition("\n")[2])):
                before = f"{label[1].strip()} … {before}"
            unit = unit_of(quantity, self.currency)
            stated = self._mint(
                Origin.STATED,
                text=quantity.text,
                value=quantity.value,
                high=quantity.high,
                unit=unit,
                span=(quantity.start, quantity.end),
                about=f"{before}⟦{known_as.get(quantity, '…')}⟧{after}",
            )
            if quantity.high is not None:
                for end in ("low", "high"):
                    self.derive(f"{end}({stated.figure})", unit)

    def stated_within(self, start: int, end: int) -> list[Figure]:
        return [f for f in self.figures.values() if f.span and f.span[0] < end and start < f.span[1]]

    def plan(self, value: Decimal, unit: str, field: str, about: str) -> Cite:
        text = numeral(value, unit, self.language)
        return self._mint(Origin.PLANNED, text=text, value=value, unit=unit, field=field, about=about)

    def derive(self, formula: str, unit: str, about: str = "") -> Cite:
        if not about and (ref := self._formulas.get((formula, unit))):
            return citing(ref)
        value = self.result_of(formula, unit)
        return self._mint(
            Origin.DERIVED,
            text=self.computed_text(value, unit),
            value=value,
            unit=unit,
            formula=formula,
            inputs=tuple(names_in(formula)),
            about=about,
        )

    def dangle(self, name: str, meant: Quantity | None) -> Cite:
        return self._mint(
            Origin.DANGLING,
            text=meant.text if meant else "",
            value=meant.value if meant else None,
            unit=unit_of(meant, self.currency) if meant else "",
            name=name,
        )

    def open_entry(
        self, origin: Origin, value: Decimal, low: Decimal, high: Decimal, unit: str, text: str
    ) -> str:
        """Mints an entry's figures first, since its own words may cite them."""
        ref = self.next_ref(origin)
        for suffix, amount in {"": value, ".low": low, ".high": high}.items():
            if not suffix or low != high:
                spelled = text if text and not suffix else numeral(amount, unit, self.language)
                self.add(
                    Figure(ref=ref + suffix, origin=origin, text=spelled, value=amount, unit=unit, entry=ref)
                )
        return ref

    def aside(self, entry: str, quantity: Quantity) -> Cite:
        """A number in an entry's own words, which carries that entry's mark."""
        return self.add(
            Figure(
                ref=f"{entry}.{self._asides[entry] + 1}",
                origin=self.figures[entry].origin,
                text=quantity.text,
                value=quantity.value,
                high=quantity.high,
                unit=unit_of(quantity, self.currency),
                entry=entry,
            )
        )

    def _mint(self, origin: Origin, **fields: Any) -> Cite:
        return self.add(Figure(ref=self.next_ref(origin), origin=origin, **fields))
