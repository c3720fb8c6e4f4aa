"""Where one figure came from: a link of its chain, which names the figures of the next."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, assert_never

from django.utils.text import capfirst

from accounts.errors import NotFound
from exports.document import Card, Cards
from exports.editions import Edition, wording_of
from exports.register_blocks import ENTRY_NAMED, card_of
from prose.formulas import CONSTANTS, NAME
from prose.references import STAND_IN
from prose.segments import Cite, Part, Prose
from prose.sentences import SENTENCE_END
from provenance.figures import Entry, Figure, Origin
from provenance.sheet import QUESTION, Sheet
from runs.formats import format_of

CONTEXT_CHARACTERS = 400  # on either side of a stated figure: about a paragraph
TURN_PARTS = ("position", "reasoning", "challenge")
RANGE_ENDS = {"low": "The low end of:", "high": "The high end of:"}
IN_WORDS = {
    "*": "×",
    " - ": " − ",
    "/": "÷",
    "low(": "the low end of (",
    "high(": "the high end of (",
    "min(": "the least of (",
    "max(": "the greatest of (",
    "round(": "rounded (",
    "floor(": "rounded down (",
}
TERM = re.compile("|".join([*map(re.escape, IN_WORDS), NAME.pattern]))


@dataclass(frozen=True)
class Stated:
    kind: ClassVar = "stated"
    before: str
    words: str
    after: str


@dataclass(frozen=True)
class Mention:
    verb: str  # supplied, raised, disputed or cited
    turn: dict[str, Any]
    passages: list[Prose]

    @property
    def stage(self) -> str:
        """Worded to follow "in"."""
        title: str = self.turn["stage"]
        return title.lower() if title == f"Round {self.turn['round']}" else f"“{title}”"


@dataclass(frozen=True)
class Entered:
    kind: ClassVar = "entered"
    card: Card
    part: str  # which of the entry's numbers it is, unless it is the value itself
    mentions: list[Mention]
    flags: list[dict[str, Any]]


@dataclass(frozen=True)
class Planned:
    kind: ClassVar = "planned"
    about: str
    path: list[str]


@dataclass(frozen=True)
class Input:
    ref: str
    label: Prose


@dataclass(frozen=True)
class Derived:
    kind: ClassVar = "derived"
    about: str
    working: Prose
    inputs: list[Input]
    further_down: list[Input]  # entries and stated figures that it reaches only through its inputs


@dataclass(frozen=True)
class Dangling:
    kind: ClassVar = "dangling"
    name: str


Chain = Stated | Entered | Planned | Derived | Dangling


def chain_of(edition: Edition, ref: str) -> Chain:
    """As the run argued it: a what-if changes a figure's value, and not where it came from."""
    sheet = edition.original
    if not (figure := sheet.figures.get(ref)):
        raise NotFound(f"This run has no figure {ref}.")
    match figure.origin:
        case Origin.STATED:
            return _stated(edition.run.brief_version.text, figure)
        case Origin.SUPPLIED | Origin.GROUNDED | Origin.DEBATED | Origin.SYNTHESIS:
            return _entered(edition, figure)
        case Origin.PLANNED:
            path = [str(int(step) + 1) if step.isdecimal() else step for step in figure.field.split(".")]
            return Planned(figure.about, [step.replace("_", " ") for step in path])
        case Origin.DERIVED:
            return _derived(sheet, figure)
        case Origin.DANGLING:
            return Dangling(figure.name)
        case _:
            assert_never(figure.origin)


def card_for(edition: Edition, ref: str) -> Card:
    """The document's own, which has the entry's history, if it lists the entry."""
    if ref not in edition.sheet.entries:
        raise NotFound(f"This run has no entry {ref}.")
    blocks = edition.document.blocks() if edition.document else ()
    listed = (card for block in blocks if isinstance(block, Cards) for card in block.cards if card.ref == ref)
    return next(listed, None) or card_of(edition.sheet.entries[ref], Prose.of(), wording_of(edition))


def _stated(brief: str, figure: Figure) -> Stated:
    start, end = figure.span or (0, 0)
    before, after = brief[:start], brief[end:]
    if len(before) > CONTEXT_CHARACTERS:
        before = "… " + before[-CONTEXT_CHARACTERS:].partition(" ")[2]
    if len(after) > CONTEXT_CHARACTERS:
        after = after[:CONTEXT_CHARACTERS].rpartition(" ")[0] + " …"
    return Stated(before, brief[start:end], after)


def _entered(edition: Edition, figure: Figure) -> Entered:
    sheet, (ref, _, suffix) = edition.original, figure.ref.partition(".")
    records = format_of(edition.run.format).records(edition.run)
    return Entered(
        card_for(edition, ref),
        suffix and RANGE_ENDS.get(suffix, "A number in the wording of:"),
        list(_mentions(sheet, sheet.entries[ref], records.get("turns", []))),
        [flag for flag in records.get("flags", []) if ref in flag["entries"]],
    )


def _mentions(sheet: Sheet, entry: Entry, turns: list[dict[str, Any]]) -> Iterator[Mention]:
    rivals = [other for other in sheet.entries.values() if other.supersedes == entry.ref]
    raiser = next((turn["seat"] for turn in turns if turn["step"] == entry.turn), None)
    for turn in turns:
        own = {entry.ref} | {rival.ref for rival in rivals if rival.turn == turn["step"]}
        named = {part: _sentences_naming(own, Prose.model_validate(turn[part])) for part in TURN_PARTS}
        for number, note in enumerate(turn["notes"]):
            found = _sentences_naming(own, Prose.model_validate(note["text"]))
            named[f"note {number}"] = found and [Prose.of(note["label"], ": ", found[0]), *found[1:]]
        if entry.remark and turn["step"] == f"remark.{entry.remark}":
            verb = "supplied"
        elif turn["step"] == entry.turn:
            verb = "raised"
        elif len(own) > 1 or (named["challenge"] and turn["seat"] != raiser):
            verb = "disputed"
        elif any(named.values()):
            verb = "cited"
        else:
            continue
        yield Mention(verb, turn, [Prose.joined(" … ", found) for found in named.values() if found])


def _sentences_naming(refs: set[str], prose: Prose) -> list[Prose]:
    # While the text is split, a figure is its id between two characters that scanned prose never holds.
    text = prose.spell(lambda ref: f"{STAND_IN}{ref}{STAND_IN}")
    found = (s.split(STAND_IN) for s in SENTENCE_END.split(text) if refs.intersection(ENTRY_NAMED.findall(s)))
    return [Prose.of(*(Cite(figure=p) if i % 2 else p for i, p in enumerate(pieces))) for pieces in found]


def _derived(sheet: Sheet, figure: Figure) -> Derived:
    beneath = sheet.beneath(figure.ref)
    roots = [entry.ref for entry in sheet.rests_on(figure.ref)]
    roots += [ref for ref, below in sheet.figures.items() if ref in beneath and below.origin is Origin.STATED]
    return Derived(
        figure.about,
        _working(figure.formula),
        [_input(sheet, ref) for ref in figure.inputs],
        [_input(sheet, ref) for ref in roots if ref not in figure.inputs],
    )


def _working(formula: str) -> Prose:
    if question := QUESTION.fullmatch(formula):
        result, second, third = (Cite(figure=ref) for ref in question.groups()[1:])
        if question[1] == "when":
            return Prose.of(
                *("What the result, now ", result, ", would be if ", second, " were ", third),
                " and nothing else changed.",
            )
        return Prose.of(
            *("The value that ", third, " would need for the result, now ", result),
            *(", just to meet the target of ", second, ", with nothing else changed."),
        )
    parts: list[Part] = []
    done = 0
    for term in TERM.finditer(formula):
        constant = f"{CONSTANTS[term[0]]:,}" if term[0] in CONSTANTS else None
        parts += [formula[done : term.start()], IN_WORDS.get(term[0]) or constant or Cite(figure=term[0])]
        done = term.end()
    return Prose.of(*parts, formula[done:])


def _input(sheet: Sheet, ref: str) -> Input:
    figure = sheet.figures[ref]
    if figure.entry:
        end = RANGE_ENDS.get(ref.partition(".")[2])
        return Input(ref, Prose.joined(" ", [end or "", sheet.entries[figure.entry].statement]))
    if figure.origin is Origin.STATED:
        return Input(ref, Prose.of("Stated in the brief"))
    unnamed = "A choice of the plan" if figure.origin is Origin.PLANNED else "Computed by code"
    return Input(ref, Prose.of(capfirst(figure.about) or unnamed))
