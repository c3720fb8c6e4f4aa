"""Planned slides as a PowerPoint file, on the agency's template or on one drawn from its brand."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from html import escape
from io import BytesIO
from itertools import count, groupby
from typing import Any
from uuid import uuid4

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml

from accounts.branding.slide_templates import Box, Layout, Template, open_template
from exports.editions import Edition, wording_of
from exports.look import Look
from exports.office.text import xml_safe
from exports.slides.drawing import NAMESPACES
from exports.slides.master import own_template
from exports.slides.notes import lines_of_notes
from exports.slides.painting import Painter
from exports.slides.placeholders import text_area
from exports.slides.plan import plan
from exports.slides.room import Room, own_room
from exports.slides.slide import Slide

UNKNOWN_FONT_SLACK = 1.15  # Verdana, about the widest that a brand sets text in, against Arial
SECTIONS = "{521415D9-36F7-43E2-AB2F-B90AF26B5E84}"  # the extension in which PowerPoint keeps them
LONGEST_PROPERTY = 255


def render(edition: Edition, look: Look) -> bytes:
    language, words = edition.delivered.language, wording_of(edition).phrases
    if look.template:
        template = open_template(look.template)
        room = _room_in(template, edition)
    else:
        template, room = own_template(look, language), own_room(edition.sheet)
    deck, slides = template.deck, plan(edition, words, room)
    _number_new_parts(deck.part.package)
    painter = Painter(edition, words, template, room)
    for number, slide in enumerate(slides, 1):
        page = painter.add(slide, number)
        if lines := list(lines_of_notes(slide.notes, edition, words)):
            painter.write_notes(page, lines)
    _list_sections(deck, slides, edition, words["appendix"])
    _list_notes_master(deck)
    about = deck.core_properties
    about.title = xml_safe(edition.sheet.spell(edition.delivered.title))[:LONGEST_PROPERTY]
    about.author = about.last_modified_by = xml_safe(look.agency)[:LONGEST_PROPERTY]
    about.comments = about.subject = about.keywords = ""
    about.created = about.modified = datetime.now(UTC)
    deck.save(file := BytesIO())
    return file.getvalue()


def _room_in(template: Template, edition: Edition) -> Room:
    def areas(layout: Layout) -> list[Box]:
        return [text_area(layout, slot, template.emu_per_point) for slot in layout.bodies]

    columns = {count: areas(layout) for count, layout in template.columns.items()}
    return Room(edition.sheet, areas(template.content)[0], UNKNOWN_FONT_SLACK, columns)


def _number_new_parts(package: Any) -> None:
    """python-pptx would look through the whole file for a free name, for each slide's notes."""
    taken = {part.partname for part in package.iter_parts()}
    numbers = defaultdict[str, Iterator[int]](lambda: count(1))

    def next_name(pattern: str) -> PackURI:
        return next(name for number in numbers[pattern] if (name := PackURI(pattern % number)) not in taken)

    package.next_partname = next_name


def _list_sections(deck: Any, slides: list[Slide], edition: Edition, appendix: str) -> None:
    """So that a presenter can jump to one, or drop it whole."""

    def name_for(slide: Slide) -> str:
        return (
            appendix if slide.is_workings else edition.sheet.spell((slide.section or edition.delivered).title)
        )

    listed, pairs = "", zip(slides, deck.element.sldIdLst, strict=True)
    for title, members in groupby(pairs, lambda pair: name_for(pair[0])):
        name = escape(xml_safe(title[:LONGEST_PROPERTY]))
        ids = "".join(f'<sldId id="{entry.id}"/>' for _, entry in members)
        listed += (
            f'<section name="{name}" id="{{{str(uuid4()).upper()}}}"><sldIdLst>{ids}</sldIdLst></section>'
        )
    space = "http://schemas.microsoft.com/office/powerpoint/2010/main"
    extension = (
        f'<p:ext {NAMESPACES} uri="{SECTIONS}"><sectionLst xmlns="{space}">{listed}</sectionLst></p:ext>'
    )
    if not deck.element.xpath("p:extLst"):
        deck.element.append(parse_xml(f"<p:extLst {NAMESPACES}/>"))
    deck.element.xpath("p:extLst")[0].insert(0, parse_xml(extension))


def _list_notes_master(deck: Any) -> None:
    """python-pptx adds one without listing it, as the standard requires."""
    if not deck.element.xpath("p:notesMasterIdLst"):
        link = deck.part.relate_to(deck.part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
        entry = f'<p:notesMasterIdLst {NAMESPACES}><p:notesMasterId r:id="{link}"/></p:notesMasterIdLst>'
        deck.element.sldMasterIdLst.addnext(parse_xml(entry))
