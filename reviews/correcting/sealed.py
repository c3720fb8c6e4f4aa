"""What a debate's deliverable holds that is a record, and so is nobody's to correct."""

from accounts.errors import Refused
from debates.council.vetoes import vetoed_quotes
from exports.document import Callout, Quote
from exports.editions import Edition
from prose.claims import find_phrases
from prose.segments import Cite, Prose
from provenance.sheet import Sheet
from reviews.correcting.places import TITLE, Place
from runs.formats import format_of

ABOUT_THE_RUN = ("register", "method")


def why_sealed(edition: Edition, place: Place) -> str | None:
    kind, prose = edition.run.format, place.prose
    section, words = place.section.key if place.section else TITLE, prose.spell(lambda _: "")
    if isinstance(place.block, Quote) and place.block.by:
        return "What a seat said is a record, and cannot be edited."
    if section in (*ABOUT_THE_RUN, *format_of(kind).sections.sealed) or _is_ruled(edition, place):
        return "This is a record of what was said, assumed or ruled, and cannot be edited."
    if words.startswith("“") and words.endswith("”") and words.count("“") == 1:
        return "This is a quotation, and cannot be edited."
    if prose.otherwise or not has_words(prose):
        return "Code works this out. To try other values, use a what-if."
    return None


def has_words(prose: Prose) -> bool:
    return any(map(str.isalpha, prose.spell(lambda _: "")))


def keep_to_the_gate(edition: Edition, sheet: Sheet, old: Prose, new: Prose) -> None:
    """A council's card may be reworded, but it keeps the gate's fixes and takes up nothing that it vetoed.

    `sheet` holds the figures that `new` brings in, since a vetoed claim may have a number in it.
    """
    if edition.run.format != "council":
        return

    def has(prose: Prose, words: Prose) -> bool:
        return bool(find_phrases(sheet.unmarked(prose), [sheet.unmarked(words)], sheet.language))

    for remedy in (Prose.model_validate(fix["remedy"]) for fix in edition.result["fixes"]):
        if has(old, remedy) and not has(new, remedy):
            raise Refused(f"The gate's fix is part of the ruling, and must stay: “{sheet.spell(remedy)}”")
    for quote in vetoed_quotes(edition.result):
        if has(new, quote) and not has(old, quote):
            raise Refused(f"The gate vetoed “{sheet.spell(quote)}”. Leave it out.")


def _is_ruled(edition: Edition, place: Place) -> bool:
    """A judged debate's outcome, and the kill criteria that a council's check-in goes by."""
    if edition.run.format == "judged":
        return isinstance(place.block, Callout)
    card = edition.result["card"] if edition.run.format == "council" else None
    return card is not None and Cite.model_validate(card["kill"]["cpa_ceiling"]) in place.prose.segments
