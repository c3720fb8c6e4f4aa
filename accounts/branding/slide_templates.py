"""An agency's PowerPoint template: opened without its slides, its layouts known by their placeholders."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZipFile

from accounts.errors import Refused

LARGEST_UNPACKED_MEGABYTES = 100
MOST_PARTS = 5_000
HEIGHT = 540  # lengths are points on a slide of this height, however large the template's own is
SMALLEST_BODY = (420, 230)  # room for a few columns and rows of a table
SMALLEST_TITLE = (300, 24)
WEB = ("https://", "http://", "mailto:")
PRESENTATION = b"presentationml.presentation.main+xml"
# They belong to the old slides, show or list them, name whoever wrote on them, or say where they are filed.
LEFT_BEHIND = (
    "slide",
    "thumbnail",
    "viewProps",
    "commentAuthors",
    "authors",
    "changesInfo",
    "printerSettings",
    "extended-properties",
    "custom-properties",
    "customXml",
)
# Every deck would carry them to a client.
ACTIVE = {
    "vbaProject": "macros",
    "control": "an ActiveX control",
    "oleObject": "an embedded or linked object",
}
NOT_A_TEMPLATE = (
    "The template is damaged, locked, or not a .pptx or .potx file. Save a new copy from PowerPoint."
)


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Slot:
    """A layout's placeholder."""

    kind: str  # as the file spells it: title, ctrTitle, subTitle, obj, body, ftr, sldNum, pic and so on
    box: Box
    shape: Any


@dataclass(frozen=True)
class Layout:
    source: Any
    slots: list[Slot]

    def slot(self, *kinds: str) -> Slot | None:
        return next((slot for slot in self.slots if slot.kind in kinds), None)

    @property
    def title(self) -> Slot | None:
        return self.slot("title", "ctrTitle")

    @property
    def bodies(self) -> list[Slot]:
        """In reading order, without strips that hold a line or two."""
        found = [slot for slot in self.slots if slot.kind in ("obj", "body") and slot.box.height > HEIGHT / 6]
        return sorted(found, key=lambda slot: (round(slot.box.top / 20), slot.box.left))

    @property
    def caption(self) -> Slot | None:
        """A strip above the title."""
        top = self.title.box.top if self.title else 0
        strips = (slot for slot in self.slots if slot.kind == "body" and slot not in self.bodies)
        return next((slot for slot in strips if slot.box.top < top), None)

    @property
    def is_plain(self) -> bool:
        """It has a title, and nothing to fill with a picture or to write down the side."""
        is_upright = not self.source.element.xpath(".//p:sp[.//p:ph]//a:bodyPr[@vert and @vert!='horz']")
        title = self.title.box if self.title else Box(0, 0, 0, 0)
        has_title = title.width >= SMALLEST_TITLE[0] and title.height >= SMALLEST_TITLE[1]
        return has_title and is_upright and not self.slot("pic", "media", "clipArt", "dgm")


@dataclass(frozen=True)
class Template:
    deck: Any  # python-pptx's, with no slides
    content: Layout
    cover: Layout
    divider: Layout
    columns: dict[int, Layout]  # by how many bodies of one size they have

    @property
    def emu_per_point(self) -> float:
        return float(self.deck.slide_height / HEIGHT)


def open_template(content: bytes) -> Template:
    from pptx import Presentation

    try:
        deck = Presentation(_as_presentation(content))
        drop_slides(deck)
        _refuse_what_runs_or_fetches(deck)
        return template_of(deck)
    except Refused:
        raise
    except Exception:  # zipfile, lxml and python-pptx each have several ways to say that a file is broken
        raise Refused(NOT_A_TEMPLATE) from None


def _refuse_what_runs_or_fetches(deck: Any) -> None:
    for link in deck.part.package.iter_rels():
        kind = link.reltype.rpartition("/")[2]
        if kind in ACTIVE:
            raise Refused(f"The template has {ACTIVE[kind]}. Remove that under View, Slide Master.")
        if link.is_external and not (kind == "hyperlink" and link.target_ref.lower().startswith(WEB)):
            raise Refused(
                "The template links to a picture or file outside it. "
                "Embed or remove that under View, Slide Master."
            )


def template_of(deck: Any) -> Template:
    scale = deck.slide_height / HEIGHT
    every = [_layout(source, scale) for master in deck.slide_masters for source in master.slide_layouts]
    plain = [layout for layout in every if layout.is_plain]
    covers = [layout for layout in plain if layout.slot("ctrTitle", "subTitle") and not layout.bodies[1:]]
    dividers = [layout for layout in plain if layout.source.element.get("type") == "secHead"]
    working = [layout for layout in plain if not layout.slot("ctrTitle") and layout not in dividers]
    contents = [layout for layout in working if len(layout.bodies) == 1 and _is_roomy(layout.bodies[0].box)]
    if not contents:
        raise Refused(
            "The template has no layout with a title and one large placeholder for content. "
            "Add one under View, Slide Master."
        )
    # Of layouts that are about as roomy, the first is the designer's ordinary one.
    roomiest = max(_area(layout) for layout in contents)
    content = next(layout for layout in contents if _area(layout) >= roomiest * 0.75)
    covers = sorted(
        (layout for layout in covers if layout is not content), key=lambda c: not c.slot("ctrTitle")
    )
    cover = next(iter(covers), content)
    columns = {len(layout.bodies): layout for layout in reversed(working) if _has_columns(layout)}
    return Template(deck, content, cover, next(iter(dividers), cover), columns)


def _is_roomy(box: Box) -> bool:
    return box.width >= SMALLEST_BODY[0] and box.height >= SMALLEST_BODY[1]


def _area(layout: Layout) -> float:
    return layout.bodies[0].box.width * layout.bodies[0].box.height


def _has_columns(layout: Layout) -> bool:
    """Nothing but bodies of one size: a comparison's headings would be left empty."""
    boxes = [slot.box for slot in layout.slots if slot.kind in ("obj", "body") and slot is not layout.caption]
    return len(boxes) == len(layout.bodies) > 1 and all(
        abs(b.width - boxes[0].width) + abs(b.height - boxes[0].height) < 12 for b in boxes
    )


def _layout(source: Any, scale: float) -> Layout:
    slots = []
    for shape in source.placeholders:
        edges = (shape.left, shape.top, shape.width, shape.height)
        if None not in edges:
            slots.append(
                Slot(shape.element.ph.get("type", "obj"), Box(*(edge / scale for edge in edges)), shape)
            )
    return Layout(source, slots)


def _as_presentation(content: bytes) -> BytesIO:
    """A .potx differs from a .pptx only in what it calls itself."""
    room = LARGEST_UNPACKED_MEGABYTES * 2**20
    with ZipFile(BytesIO(content)) as packed, ZipFile(copy := BytesIO(), "w") as unpacked:
        if len(packed.namelist()) > MOST_PARTS:
            raise Refused(
                f"The template has more than {MOST_PARTS:,} parts. Delete its slides and try again."
            )
        for name in dict.fromkeys(packed.namelist()):
            with packed.open(name) as file:
                part = file.read(room + 1)  # the size that a zip declares may be a lie
            if (room := room - len(part)) < 0:
                raise Refused(f"The template unpacks to more than {LARGEST_UNPACKED_MEGABYTES} MB.")
            if name == "[Content_Types].xml":
                if b"macroEnabled.main" in part:
                    raise Refused("The template has macros. Save it as a .pptx or .potx file.")
                part = part.replace(b"presentationml.template.main+xml", PRESENTATION)
            unpacked.writestr(name, part)
    return copy


def drop_slides(deck: Any) -> None:
    lists = "p:sldIdLst/* | p:custShowLst | p:modifyVerifier | p:extLst/*[*[local-name()='sectionLst']]"
    for element in deck.element.xpath(lists):
        element.getparent().remove(element)
    masters = list(deck.slide_masters)
    pages = [page.part for page in (*masters, *(layout for m in masters for layout in m.slide_layouts))]
    for owner in (deck.part.package, deck.part, *pages):
        for link in [link for link in owner._rels.values() if link.reltype.rpartition("/")[2] in LEFT_BEHIND]:
            owner._rels.pop(link.rId)
            for named in owner._element.xpath("//@r:id") if owner in pages else ():
                if named == link.rId:  # the file chose it, so it goes in no query
                    jump = named.getparent()
                    jump.getparent().remove(jump)
