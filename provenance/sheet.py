"""Reading a run's figures: their values, what they rest on, their marks, and what they would be otherwise."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import assert_never

from prose.formulas import Impossible, Measure, evaluate
from prose.numerals import numeral, rounded
from prose.segments import Cite, Prose
from prose.units import PERCENT, currencies_of
from provenance.figures import GLYPHS, LEAST_TESTED_FIRST, NO_GUESS_MARK, Entry, Figure, Origin

MARKS_ON_A_DERIVED_FIGURE = 2
BREAK_EVEN_REACH = 20  # times above or below its value: further off, the entry is not what decides
BREAK_EVEN_HALVINGS = 16  # finer than any printed digit

# Formulas that ask the sheet about itself. Only code writes them: the formula grammar has no such functions.
WHEN = "when({result}, {entry}, {value})"  # the result, were the entry at that value
BREAK_EVEN = "break_even({result}, {target}, {entry})"  # the entry's value that just meets the target
QUESTION = re.compile(r"(when|break_even)\((\S+), (\S+), (\S+)\)")
RANGE_END = re.compile(r"(low|high)\((B\d+)\)")

Values = Mapping[str, Decimal | None]


class Sheet:
    """Figures stand in the order they were minted, so each comes after all that it reads."""

    def __init__(self, language: str, figures: Iterable[Figure] = (), entries: Iterable[Entry] = ()) -> None:
        self.language = language
        self.figures = {figure.ref: figure for figure in figures}
        self.entries = {entry.ref: entry for entry in entries}
        self._beneath: dict[str, frozenset[str]] = {}

    def refs_of(self, *origins: Origin) -> list[str]:
        return [ref for ref, figure in self.figures.items() if figure.origin in origins]

    def value(self, ref: str) -> Decimal | None:
        return self.figures[ref].value

    def at_least(self, first: Cite, second: Cite) -> bool:
        """False if either has no value."""
        left, right = self.value(first.figure), self.value(second.figure)
        return left is not None and right is not None and left >= right

    def printed_value(self, ref: str) -> Decimal | None:
        figure = self.figures[ref]
        is_computed = figure.origin is Origin.DERIVED and figure.value is not None
        return rounded(figure.value, figure.unit) if is_computed and figure.value else figure.value

    def beneath(self, ref: str) -> frozenset[str]:
        """Every figure that this one is computed from, however indirectly, and itself."""
        if ref not in self._beneath:
            self._beneath[ref] = frozenset([ref]).union(*map(self.beneath, self.figures[ref].inputs))
        return self._beneath[ref]

    def rests_on(self, ref: str) -> list[Entry]:
        """The entries under a figure, least tested first."""
        refs = {entry for below in self.beneath(ref) if (entry := self.figures[below].entry)}
        return sorted((self.entries[entry] for entry in refs), key=_how_tested)

    def mark(self, ref: str) -> str:
        figure = self.figures[ref]
        has_no_result = figure.origin is Origin.DERIVED and figure.value is None
        return "" if has_no_result else self.mark_with_a_value(ref)

    def mark_with_a_value(self, ref: str) -> str:
        figure = self.figures[ref]
        match figure.origin:
            case Origin.STATED:
                return ""
            case Origin.SUPPLIED | Origin.GROUNDED | Origin.DEBATED | Origin.SYNTHESIS:
                return f"{GLYPHS[figure.origin]}{figure.entry}"
            case Origin.PLANNED:
                return NO_GUESS_MARK
            case Origin.DERIVED:
                guesses = [entry for entry in self.rests_on(ref) if entry.origin in LEAST_TESTED_FIRST]
                return "".join(self.mark(e.ref) for e in guesses[:MARKS_ON_A_DERIVED_FIGURE]) or NO_GUESS_MARK
            case Origin.DANGLING:
                return f"?{figure.name}"
            case _:
                assert_never(figure.origin)

    def marked(self, ref: str) -> str:
        return self.figures[ref].text + self.mark(ref)

    def current(self, prose: Prose) -> Prose:
        """Its other wording, if it has one and a figure in it has no value."""
        if not prose.otherwise:
            return prose
        cited = prose.cited()
        return prose.otherwise if any(self.value(ref) is None for ref in cited) else prose

    def spell(self, prose: Prose) -> str:
        return self.current(prose).spell(self.marked)

    def unmarked(self, prose: Prose) -> str:
        """With no marks or ids, so that its words can be compared or searched."""
        return prose.spell(lambda ref: self.figures[ref].text)

    def with_sums_for(self, refs: Iterable[str]) -> "Sheet":
        """A copy with no computed figure but those that these figures, or the entries, need."""
        needed = frozenset().union(*map(self.beneath, (*refs, *self.entries)))
        kept = (f for ref, f in self.figures.items() if ref in needed or f.origin is not Origin.DERIVED)
        return Sheet(self.language, kept, self.entries.values())

    def with_values(self, changes: Mapping[str, Decimal]) -> "Sheet":
        """A copy in which these figures have these values, and all that rests on them follows."""
        changed = Sheet(self.language, self.figures.values(), self.entries.values())
        changed._beneath = self._beneath
        for ref, figure in self.figures.items():
            if ref in changes:
                text = numeral(changes[ref], figure.unit, self.language)
                update: dict[str, object] = {"value": changes[ref], "high": None, "text": text}
                if figure.origin is Origin.STATED:  # the brief does not say this
                    update |= {"origin": Origin.PLANNED, "span": None, "field": "what-if"}
                changed.figures[ref] = figure.model_copy(update=update)
            elif not self.beneath(ref).isdisjoint(changes):
                value = changed.result_of(figure.formula, figure.unit)
                update = {"value": value, "text": self.computed_text(value, figure.unit)}
                changed.figures[ref] = figure.model_copy(update=update)
        return changed

    def computed_text(self, value: Decimal | None, unit: str) -> str:
        return numeral(rounded(value, unit) if value else value, unit, self.language)

    def measure(self, ref: str, instead: Values | None = None) -> Measure:
        figure = self.figures[ref]
        value = instead[ref] if instead and ref in instead else figure.value
        if value is None:
            raise Impossible(f"{ref} has no value")
        if figure.high is not None:
            value = (value + figure.high) / 2
        return Measure(value / 100 if figure.unit == PERCENT else value, currencies_of(figure.unit))

    def result_of(self, formula: str, unit: str, instead: Values | None = None) -> Decimal | None:
        if question := QUESTION.fullmatch(formula):
            kind, result, second, third = question.groups()
            if kind == "when":
                return self.supposing(second, self.value(third), self.path(second, result)).get(result)
            return self._break_even(result, second, third)
        if end := RANGE_END.fullmatch(formula):
            stated = self.figures[end[2]]
            return stated.high if end[1] == "high" and stated.high is not None else stated.value
        with suppress(Impossible):
            value = evaluate(formula, lambda ref: self.measure(ref, instead)).value
            return value * 100 if unit == PERCENT else value
        return None

    def path(self, start: str, *ends: str) -> list[Figure]:
        """The computed figures through which `start` moves `ends`, in the order to work them out."""
        upstream = frozenset().union(*map(self.beneath, ends)) - {start}
        return [f for ref, f in self.figures.items() if ref in upstream and start in self.beneath(ref)]

    def supposing(self, ref: str, value: Decimal | None, path: list[Figure]) -> Values:
        values = {ref: value}
        for figure in path:
            values[figure.ref] = self.result_of(figure.formula, figure.unit, values)
        return values

    def _break_even(self, result: str, target: str, entry: str) -> Decimal | None:
        path, now = self.path(entry, result, target), self.value(entry)

        def meets_target(value: Decimal) -> bool:
            values = self.supposing(entry, value, path)
            reached, needed = (values.get(ref, self.value(ref)) for ref in (result, target))
            return reached is not None and needed is not None and reached >= needed

        if not now or now < 0:
            return None
        low, high = now / BREAK_EVEN_REACH, now * BREAK_EVEN_REACH
        if self.figures[entry].unit == PERCENT:
            high = min(high, Decimal(100))
        if (meets_when_low := meets_target(low)) == meets_target(high):
            return None
        for _ in range(BREAK_EVEN_HALVINGS):
            middle = (low * high).sqrt()
            low, high = (middle, high) if meets_target(middle) == meets_when_low else (low, middle)
        return low if meets_when_low else high


def _how_tested(entry: Entry) -> tuple[int, int, int]:
    order = (*LEAST_TESTED_FIRST, Origin.SUPPLIED)
    return order.index(entry.origin), entry.confidence, int(entry.ref[1:])
