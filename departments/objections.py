"""An adversary's objection: finding the words that it quotes, and telling later whether they still stand."""

import re
from collections.abc import Iterable, Iterator, Sequence

from briefs.quotes import find_quote
from departments.agents import AGENTS
from departments.findings import Finding
from departments.heads import Objection
from departments.public_copy import ID_LABEL, PublicCopy
from departments.reading import Reading
from departments.work import Work
from prose.references import as_shown
from provenance.sheet import Sheet

TELLING_CHARACTERS = 12  # two or three words: any fewer turn up by chance, unless they are a whole sentence
LAYOUT = re.compile(r"^[#>\- ]+|\|", re.MULTILINE)


def without_layout(markdown: str) -> str:
    return LAYOUT.sub(" ", ID_LABEL.sub("", as_shown(markdown)).replace("*", "")).strip()


def pinned(by: str, objection: Objection, works: Sequence[Work], copy: PublicCopy, sheet: Sheet) -> Finding:
    """`works` begin with the one that it names, but words are their own author's wherever it met them."""
    finding = Finding(
        by=by, target=works[0].agent, quote="", sentences=[], about=objection.about, reason=objection.reason
    )
    quote = without_layout(objection.quote)
    for work in works:
        for reading in Reading.all_of(work, copy):
            for places in _places(quote, reading):
                line = reading.sentences[places[0]].line if reading.is_one_line(places) else ""
                author = next((w for w in works if any(own.ref == line for own in w.lines)), work)
                return finding.model_copy(update={"target": author.agent, **reading.at(places)})
    for work in works if len(quote) >= TELLING_CHARACTERS else ():
        internal = _internal_text(work, sheet)
        if span := find_quote(internal, quote):
            return finding.model_copy(update={"target": work.agent, "quote": internal[slice(*span)]})
    return finding


def _places(quote: str, reading: Reading) -> Iterator[tuple[int, ...]]:
    if len(quote) >= TELLING_CHARACTERS:
        if span := find_quote(reading.text, quote):
            yield reading.places(*span)
        return
    for place, sentence in enumerate(reading.sentences):
        if find_quote(sentence.shown, quote) and find_quote(quote, sentence.shown):
            yield (place,)


def barred_by(findings: Iterable[Finding]) -> dict[str, str]:
    """What an adversary has found to be a claim, with the reason, for code to find wherever it is retyped."""
    return {
        words: f"The {AGENTS[finding.by].name} found that this wording makes an unproved claim."
        for finding in findings
        for words in finding.shown
        if len(words) >= TELLING_CHARACTERS and not words.endswith(":")
    }


def still_stands(finding: Finding, works: dict[str, Work], copy: PublicCopy, sheet: Sheet) -> bool:
    """Whether any of the words at fault are still there: in anybody's work, if they are public."""
    if not finding.sentences:
        return finding.quote in _internal_text(works[finding.target], sheet)
    readings = (reading for work in works.values() for reading in Reading.all_of(work, copy))
    standing = {(s.written, s.shown) for reading in readings for s in reading.sentences}
    return not standing.isdisjoint(zip(finding.sentences, finding.shown, strict=True))


def _internal_text(work: Work, sheet: Sheet) -> str:
    passages = (prose for prose, seen in work.passages() if seen == "internal")
    return " ".join(map(sheet.unmarked, passages))
