"""What becomes of each reference and each bare number in one string of a reply."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from prose import formulas
from prose.brief_names import is_named
from prose.formulas import FormulaError, Impossible
from prose.numerals import is_printable
from prose.references import STAND_IN, Reference, find_references
from prose.scanner import Quantity, read_quantity, scan
from prose.segments import Cite, Part, Prose, citing
from prose.sentences import sentence_around
from prose.units import COUNT, MULTIPLE, PERCENT, unit_of, unit_with
from provenance.figures import Origin
from provenance.matching import agrees, could_be, same_kind

if TYPE_CHECKING:
    from provenance.scribe import Scribe

PIECES_AROUND = 12  # of a guess, quoted as its statement: a sentence's worth, even in a wall of numbers


@dataclass(frozen=True)
class Fault:
    text: str
    start: int
    end: int
    message: str
    is_bare: bool = False


class Passage:
    def __init__(self, scribe: "Scribe", text: str, within_entry: str | None) -> None:
        self.scribe, self.register, self.text, self.within_entry = scribe, scribe.register, text, within_entry
        self.pieces: list[tuple[int, Part]] = []  # each with its place in the text
        self.guesses: list[tuple[str, int]] = []  # entries that still need their sentence
        self.span = (0, 0)  # of the number in hand

    def read(self) -> Prose:
        references = find_references(self.text, self.register.language, self._text_of)
        position = 0
        numbers: list[Reference | Quantity] = [*references, *self._bare_numbers(references)]
        for found in sorted(numbers, key=lambda found: found.start):
            self._words(position, found.start)
            self.span, position = (found.start, found.end), found.end
            parts = self._follow(found) if isinstance(found, Reference) else [self._bare(found)]
            self.pieces += [(found.start, part) for part in parts]
        self._words(position, len(self.text))
        for ref, index in self.guesses:
            unsourced = self.scribe.voice.origin not in (Origin.DEBATED, Origin.SUPPLIED)
            sentence = self._sentence_at(index)
            self.scribe.enter(ref, self.scribe.voice.confidence, statement=sentence, unsourced=unsourced)
        return Prose.of(*(part for _, part in self.pieces))

    def _text_of(self, name: str) -> str:
        return self.register.figures[ref].text if (ref := self.scribe.find(name)) else ""

    def _bare_numbers(self, references: list[Reference]) -> list[Quantity]:
        masked, position = [], 0
        for reference in references:
            masked += [self.text[position : reference.start], STAND_IN * (reference.end - reference.start)]
            position = reference.end
        found = scan("".join(masked) + self.text[position:], self.register.language)
        return [
            quantity for quantity in found if not is_named(quantity, self.text, self.register.brief_names)
        ]

    def _words(self, start: int, end: int) -> None:
        if start < end:
            self.pieces.append((start, self.text[start:end]))

    def _sentence_at(self, index: int) -> Prose:
        at = self.pieces[index][0]
        start, end = sentence_around(self.text, at, at + 1)
        parts: list[Part] = []
        for place, part in self.pieces[max(0, index - PIECES_AROUND) : index + PIECES_AROUND]:
            if isinstance(part, str) and self.text.startswith(part, place):
                parts.append(part[max(0, start - place) : max(0, end - place)])
            elif start <= place < end:
                parts.append(part)
        return Prose.of(*parts)

    def _fault(self, message: str, *, is_bare: bool = False) -> None:
        self.scribe.faults.append(Fault(self.text, *self.span, message, is_bare))

    def _bare(self, quantity: Quantity) -> Part:
        if self.within_entry:
            own = [f"{self.within_entry}{suffix}" for suffix in ("", ".low", ".high")]
            same = self._first_agreeing(quantity, own) if quantity.high is None else None
            return citing(same) if same else self._unsourced(quantity)
        self._fault(f"{quantity.text} is a bare number.", is_bare=True)
        return self._guess(quantity)

    def _guess(self, quantity: Quantity) -> Part:
        low, high = sorted((quantity.value, quantity.value if quantity.high is None else quantity.high))
        if not (is_printable(low) and is_printable(high)):
            return self.scribe.voice.withheld
        unit = unit_of(quantity, self.register.currency)
        ref = self.register.open_entry(
            self.scribe.voice.origin, (low + high) / 2, low, high, unit, quantity.text
        )
        self.guesses.append((ref, len(self.pieces)))
        return citing(ref)

    def _follow(self, reference: Reference) -> Iterator[Part]:
        yield from self._loose_words(reference.before)
        formula = formulas.tidy(reference.target)
        if reference.kind == "computes" and formulas.names_in(formula) != [formula]:
            yield self._compute(formula, reference.meant)
        elif not (ref := self.scribe.find(formula)):
            yield self._dangle(formula, reference.meant)
        elif reference.kind == "disputes" and reference.meant and self.scribe.voice.turn:
            yield self._dispute(ref, reference.meant)
        else:
            yield self._cite(ref, reference.meant)
        yield from self._loose_words(reference.after)

    def _loose_words(self, words: str) -> Iterator[Part]:
        """Words from inside the braces, which may hold numbers of their own."""
        position = 0
        for quantity in scan(words, self.register.language) if words else ():
            yield from (words[position : quantity.start], self._bare(quantity))
            position = quantity.end
        yield words[position:]

    def _dangle(self, name: str, meant: Quantity | None) -> Part:
        if name in self.scribe.known:  # so a dangling figure, copied from earlier in the record
            name = self.register.figures[name].name
        self._fault(f"There is no figure {name}.")
        return self.register.dangle(name, meant if meant and is_printable(meant.value) else None)

    def _first_agreeing(self, meant: Quantity, refs: Sequence[str]) -> str | None:
        figures = self.register.figures
        return next((ref for ref in refs if ref in figures and agrees(meant, figures[ref])), None)

    def _cite(self, ref: str, meant: Quantity | None) -> Part:
        figure, entry = self.register.figures[ref], self.register.entries.get(ref)
        if meant is None or meant.text == figure.text:
            return citing(ref)
        if entry and (meant.value, meant.high) == (entry.low, entry.high) and entry.low != entry.high:
            return Prose.of(citing(f"{ref}.low"), "–", citing(f"{ref}.high"))
        if same := self._first_agreeing(meant, [ref, f"{ref}.low", f"{ref}.high"]):
            return citing(same)
        self._fault(f"{ref} is {figure.text}, not {meant.text}.")
        if self.scribe.voice.turn:  # a turn is never repaired, and what a seat said must stay what it said
            return self._dispute(ref, meant)
        return citing(ref) if could_be(meant, figure) else self._unsourced(meant)

    def _unsourced(self, meant: Quantity) -> Part:
        if self.within_entry and is_printable(meant.value) and is_printable(meant.high or meant.value):
            return self.register.aside(self.within_entry, meant)
        return self._guess(meant)  # which withholds a number that cannot be printed

    def _dispute(self, ref: str, meant: Quantity) -> Part:
        old = self.register.entries.get(ref)
        value = (meant.value + (meant.value if meant.high is None else meant.high)) / 2
        if not old or not same_kind(meant, old.unit) or not is_printable(value):
            return self._guess(meant)
        if value == old.value:
            return citing(ref)
        low, high = min(old.low, meant.value), max(old.high, meant.high or meant.value)
        new = self.register.open_entry(Origin.DEBATED, value, low, high, old.unit, "")
        inherited = {"statement": old.statement, "if_wrong": old.if_wrong, "validate_by": old.validate_by}
        self.scribe.enter(new, self.scribe.voice.confidence, supersedes=ref, **inherited)
        return citing(new)

    def _compute(self, formula: str, meant: Quantity | None) -> Part:
        names, measure = formulas.names_in(formula), self.register.measure
        try:
            formulas.compiled(formulas.LITERAL.sub("NUMBER", formula))
            if not names:
                raise formulas.Malformed("it reads no figure")
            if unknown := [name for name in names if not self.scribe.find(name)]:
                return self._dangle(unknown[0].upper(), meant)
            worked = formulas.LITERAL.sub(self._literal, self.scribe.with_ids(formula))
            result = formulas.evaluate(worked, measure)
            if not formulas.depends_on_its_inputs(worked, measure):
                raise formulas.Malformed("its figures cancel out")
        except FormulaError as error:
            self._fault(f"The formula {formula} fails: {error}.")
            if isinstance(error, Impossible) or meant is None:
                return self.scribe.voice.withheld
            return self._unsourced(meant)
        cite = self.register.derive(worked, self._unit_of(worked, result, meant))
        figure = self.register.figures[cite.figure]
        if meant and not agrees(meant, figure):
            self._fault(f"{formula} comes to {figure.text}, not {meant.text}.")
        return cite

    def _unit_of(self, formula: str, result: formulas.Measure, meant: Quantity | None) -> str:
        if result.currencies:
            return unit_with(result.currencies) or COUNT
        if meant:
            return {"percent": PERCENT, "multiple": MULTIPLE}.get(meant.kind, COUNT)
        units = {self.register.figures[ref].unit for ref in formulas.names_in(formula)}
        return PERCENT if units == {PERCENT} else COUNT

    def _literal(self, match: re.Match[str]) -> str:
        """A number typed into a formula is an assumption like any other."""
        quantity = read_quantity(match[0])
        self._fault(f"The formula holds the bare number {match[0]}.", is_bare=True)
        guess = self._unsourced(quantity) if quantity else None
        if not isinstance(guess, Cite):
            raise Impossible(f"{match[0]} is no usable number")
        return guess.figure
