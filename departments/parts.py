"""What is cut from a package for journalists, designers and lawyers.

Each takes named sections of today's document and nothing else, so a new section reaches none of them.
"""

from collections.abc import Iterator, Sequence

from accounts.errors import Refused
from departments.agents import DESIGNER, DRAFTER
from exports.document import Block, Cards, Document, Fold, Heading, Notice, Section
from exports.editions import Edition
from exports.register_blocks import cited_in, entries_named_in, legend_blocks
from exports.wording import Wording
from runs.formats import Part

NOT_APPROVED = {
    "held": "This package is held, so it has no public press kit. Close its open points first",
    "conditional": "There is no public press kit until this package's conditions are signed off",
}


def press_kit(edition: Edition) -> Document:
    whole = edition.delivered
    if why := NOT_APPROVED.get(edition.result["standing"]):
        still_open = (point["id"] for point in edition.result["open_points"] if point["open"])
        raise Refused(f"{why}: {', '.join(still_open)}.")
    # A caution is for the agency, and says how the checks were made.
    return _for_outsiders(whole, DRAFTER.key, [n for n in whole.notices if n.kind != "caution"])


def design_brief(edition: Edition) -> Document:
    return _for_outsiders(edition.delivered, DESIGNER.key, edition.delivered.notices)


def substantiation(edition: Edition) -> Document:
    """With the entries of the register that its marks name, so that a lawyer can follow each."""
    whole, sheet = edition.delivered, edition.sheet
    claims, say = _section(whole, "claims"), Wording(whole.language, whole.words)
    sections = [claims.model_copy(update={"number": None})]
    if entries := _entries_under(claims, edition):
        blocks = [entries, *legend_blocks(sheet, cited_in(sheet, [claims, entries]), say)]
        sections.append(_section(whole, "register").model_copy(update={"blocks": blocks}))
    return _cut(whole, claims, sections, whole.notices)


def _entries_under(claims: Section, edition: Edition) -> Cards | None:
    cards = edition.delivered.cards()
    listed: set[str] = set()
    while more := entries_named_in(edition.sheet, [claims, *map(cards.get, listed)]) & cards.keys() - listed:
        listed |= more
    return Cards(cards=[card for ref, card in cards.items() if ref in listed]) if listed else None


def _for_outsiders(whole: Document, key: str, notices: Sequence[Notice]) -> Document:
    """Without what is folded away: the pitches, each of which is for one desk alone."""
    section = _section(whole, key)
    _who_may_see_it, *blocks = (block for block in section.blocks if not isinstance(block, Fold))
    return _cut(whole, section, list(_by_heading(section, blocks)), notices)


def _by_heading(section: Section, blocks: Sequence[Block]) -> Iterator[Section]:
    """Standing alone, its headings are sections. One straight after another, such as a headline, is not."""
    own = Section(key=section.key, title=section.title, blocks=[])
    for place, block in enumerate(blocks):
        if isinstance(block, Heading) and (own.blocks or place == 0):
            yield from [own] * bool(own.blocks)
            own = Section(key=f"part_{place}", title=block.text, blocks=[])
        else:
            own.blocks.append(block)
    yield own


def _section(whole: Document, key: str) -> Section:
    return next(section for section in whole.sections if section.key == key)


def _cut(whole: Document, about: Section, sections: list[Section], notices: Sequence[Notice]) -> Document:
    return Document(
        title=whole.title,
        subtitle=about.title,
        language=whole.language,
        notices=list(notices),
        sections=sections,
        words=whole.words,
        levers={},
        twins={},
        headlines=[],
    )


PARTS = (
    Part("design-brief", "Design brief", "All that a designer needs.", design_brief, public=True),
    Part("press-kit", "Public press kit", "Cleared copy alone, for journalists.", press_kit, public=True),
    Part("substantiation", "Substantiation list", "Each claim and its evidence, for legal.", substantiation),
)
