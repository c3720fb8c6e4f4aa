"""The text that a run delivered, as a plain pipeline would have to write it.

That is the Markdown export, with the tables and registers that code prints, and figures as bare numerals.
Left out is what any pipeline's code could print or copy: the title, notices, the method with its audit and
legend, quoted dissent, charts, and each entry's history.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from departments.agents import AGENTS
from exports.document import Block, Cards, Quote, Section, unfolded
from exports.editions import Edition
from exports.markdown import to_markdown
from prose.segments import Prose
from provenance.figures import Origin

MARK = re.compile(r"[†‡§¶][ADSF]\d+|(?<=[\d%xkm×])=")
ESCAPE = re.compile(r"\\(?=[^\w\s])")
GROUNDED = "assumptions"  # the register's entries from before the debate, as a part of their own


@dataclass(frozen=True)
class Part:
    title: str
    text: str


def unmarked(text: str) -> str:
    return MARK.sub("", text)


def parts_of(edition: Edition) -> dict[str, Part]:
    """By section key, in the document's order."""
    parts, grounded = {}, set(edition.sheet.refs_of(Origin.GROUNDED))
    for section in edition.delivered.sections:
        is_captioned = section.key in AGENTS and AGENTS[section.key].exposure != "internal"
        blocks = list(_written(section.blocks[is_captioned:]))
        if early := [b for b in blocks if isinstance(b, Cards) and {c.ref for c in b.cards} <= grounded]:
            parts[GROUNDED] = replace(_part(edition, section, early), title="Assumptions")
        if section.key != "method":
            parts[section.key] = _part(edition, section, [block for block in blocks if block not in early])
    return parts


def _written(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in unfolded(blocks):
        if isinstance(block, Cards):
            yield Cards(cards=[card.model_copy(update={"history": Prose.of("")}) for card in block.cards])
        elif not (isinstance(block, Quote) and block.by):
            yield block


def _part(edition: Edition, section: Section, blocks: list[Block]) -> Part:
    alone = section.model_copy(update={"blocks": blocks, "number": None})
    document = edition.delivered.model_copy(update={"sections": [alone]})
    _, heading, text = to_markdown(replace(edition, document=document)).partition("\n## ")
    return Part(edition.sheet.spell(section.title), ESCAPE.sub("", unmarked(heading + text)).strip())
