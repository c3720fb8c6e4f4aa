"""From what a person typed to scanned prose. Its figures are written as a model writes them: {A4|EUR 14}."""

import re
from dataclasses import replace
from itertools import groupby

from django.utils import timezone

from accounts.errors import Refused
from exports.editions import Edition, wording_of
from prose.references import REFERENCE, STAND_IN
from prose.segments import Cite, Part, Prose
from prose.sentences import SENTENCE_END
from provenance.figures import Origin
from provenance.listing import with_references
from provenance.register import Register
from provenance.rows import reopened
from provenance.scribe import Scribe

BETWEEN_SENTENCES = re.compile(f"({SENTENCE_END.pattern})")
WAY_OUT = "Keep a reference as it was, or replace all of it, braces included, with a number of your own."


def as_line(prose: Prose) -> str:
    """For comparing and splitting: a figure is its id between two characters that prose never holds."""
    return prose.spell(lambda ref: f"{STAND_IN}{ref}{STAND_IN}")


def from_line(line: str) -> Prose:
    return Prose.of(*(Cite(figure=piece) if n % 2 else piece for n, piece in enumerate(line.split(STAND_IN))))


def retyped(edition: Edition, old: Prose, typed: str, author: str) -> tuple[Prose, Register]:
    """A sentence that was left alone is not scanned again, so nothing in it can change its origin."""
    scribe = _scribe(edition, author)
    sentences = map(from_line, BETWEEN_SENTENCES.split(as_line(old))[::2])
    untouched = {with_references(edition.sheet, sentence): sentence for sentence in sentences if sentence}
    parts: list[Part] = []
    for is_untouched, pieces in groupby(BETWEEN_SENTENCES.split(typed), untouched.__contains__):
        text = "".join(pieces)
        parts.append(untouched[text] if is_untouched and text in untouched else _scanned(scribe, text))
    if faults := [fault.message for fault in scribe.faults if not fault.is_bare]:
        raise Refused(" ".join([*dict.fromkeys(faults), WAY_OUT]))
    return Prose.of(*parts), scribe.register


def _scanned(scribe: Scribe, text: str) -> Prose:
    figures = scribe.register.figures

    def by_id_alone(reference: re.Match[str]) -> str:
        kept = reference["name"] in figures and reference["shown"] == figures[reference["name"]].text
        return f"{{{reference['name']}}}" if kept and not reference["disputes"] else reference[0]

    words = text.strip()
    before, _, after = text.partition(words) if words else (text, "", "")
    return Prose.of(before, scribe.prose(REFERENCE.sub(by_id_alone, words)), after)


def _scribe(edition: Edition, author: str) -> Scribe:
    say, budget = wording_of(edition), edition.delivered.levers.get("budget")
    basis = say("guess_corrected", author=author, date=say.day(timezone.localdate())).spell(str)
    currency = edition.sheet.figures[budget.figure].unit if budget else ""
    voice = replace(say.voice(Origin.SYNTHESIS), basis=basis)
    return Scribe(reopened(edition.run, edition.sheet, currency), voice)
