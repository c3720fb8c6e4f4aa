"""A PowerPoint file, slide by slide: the title, then its shapes by where they stand, then the notes."""

from collections.abc import Iterator

from briefs.uploads.parsing.drawings import graphic, is_large, text_of
from briefs.uploads.parsing.package import Element, Part, value
from briefs.uploads.parsing.parsed import (
    Parsed,
    limit_pages,
    lines_of,
    listed,
    merged_down,
    row_of,
    unread_embedding,
    unread_pictures,
)

SHAPES = ("sp", "grpSp", "graphicFrame", "cxnSp")
SAME_HEIGHT = 182_880  # a fifth of an inch: shapes that were lined up by eye
TRUE = ("1", "true")


def parse_slides(deck: Part) -> Parsed:
    links = deck.root.findall("sldIdLst/sldId")
    limit_pages(len(links), "slide")
    pages, hidden, pictured, embedding, standing = [], [], [], [], set[str]()
    for number, link in enumerate(links, 1):
        if not (slide := deck.linked(link.get("r_id"))):
            raise LookupError("a slide is missing")
        if slide.root.get("show") in ("0", "false"):
            hidden.append(number)
            continue
        if _may_say_more_in_pictures(slide.root):
            pictured.append(number)
        if slide.root.find(".//oleObj") is not None:
            embedding.append(number)
        backdrop = [text for text in _backdrop(slide) if text not in standing]
        standing.update(backdrop)
        if text := lines_of([*_shapes(slide.root.find("cSld/spTree"), slide), *backdrop, *_notes(slide)]):
            pages.append(f"[Slide {number}]\n{text}")
    warnings = []
    if hidden:
        warnings.append(f"hides {listed('slide', hidden)}. Hidden slides are not read: show any that matter.")
    if pictured:
        warnings.append(unread_pictures(f" on {listed('slide', pictured)}"))
    if embedding:
        warnings.append(unread_embedding(f" on {listed('slide', embedding)}"))
    return Parsed(pages, warnings=warnings)


def _may_say_more_in_pictures(slide: Element) -> bool:
    """A picture with no size fills a placeholder. On a slide with no words, a background may be a scan."""
    extents = (picture.find("spPr/xfrm/ext") for picture in slide.iter("pic"))
    is_only_pictures = slide.find(".//blip") is not None and slide.find(".//t") is None
    return is_only_pictures or any(extent is None or is_large(extent) for extent in extents)


def _shapes(group: Element | None, slide: Part) -> Iterator[str]:
    for shape in _in_reading_order(_children(group), slide):
        if shape.tag == "grpSp":
            yield from _shapes(shape, slide)
            continue
        yield text_of(shape.find("txBody"))
        yield from map(_table, shape.iter("tbl"))
        yield from (graphic(found, slide) for found in shape.iter("chart", "relIds"))


def _children(group: Element | None) -> Iterator[Element]:
    for child in () if group is None else group:
        if child.tag in ("AlternateContent", "Choice"):
            yield from _children(child)
        elif child.tag in SHAPES and value(child, "*/cNvPr", "hidden") not in TRUE:
            yield child


def _in_reading_order(shapes: Iterator[Element], slide: Part) -> list[Element]:
    """Down the slide, and across where shapes stand level. The file lists them back to front."""
    placed, row_top = [], None
    for top, left, shape in sorted(
        ((*_corner(shape, slide), shape) for shape in shapes), key=lambda p: p[:2]
    ):
        if row_top is None or top - row_top > SAME_HEIGHT:
            row_top = top
        placed.append((_role(shape) not in ("title", "ctrTitle"), row_top, left, shape))
    return [place[3] for place in sorted(placed, key=lambda place: place[:3])]


def _corner(shape: Element, part: Part) -> tuple[int, int]:
    """A placeholder that was never moved stands where its layout, or the master, puts it."""
    for path in ("*/xfrm/off", "xfrm/off"):
        if (corner := shape.find(path)) is not None:
            return int(corner.get("y", 0)), int(corner.get("x", 0))
    for layout in part.of_kind("slideLayout"):
        for model in layout.root.iter("sp"):
            if _role(model) and value(model, "*/nvPr/ph", "idx") == value(shape, "*/nvPr/ph", "idx"):
                return _corner(model, layout)
    for master in part.of_kind("slideMaster"):
        for model in master.root.iter("sp"):
            if _role(model) == _role(shape):
                return _corner(model, Part(master.package, "", master.root))
    return 0, 0


def _role(shape: Element) -> str:
    placeholder = shape.find("*/nvPr/ph")
    return "" if placeholder is None else placeholder.get("type", "body")


def _table(table: Element) -> str:
    rows, above = [], dict[int, str]()
    for row in table.findall("tr"):
        for column, cell in enumerate(row.findall("tc")):
            if cell.get("vMerge") in TRUE:
                above[column] = merged_down(above.get(column, ""))
            else:
                above[column] = "" if cell.get("hMerge") in TRUE else text_of(cell.find("txBody"))
        rows.append(row_of(above.values()))
    return lines_of(rows)


def _backdrop(slide: Part) -> Iterator[str]:
    """Words that the layout and the master print on the slide. Their placeholders are only prompts."""
    for layout in slide.of_kind("slideLayout"):
        for front, behind in (
            (slide, layout),
            *((layout, master) for master in layout.of_kind("slideMaster")),
        ):
            if front.root.get("showMasterSp") in ("0", "false"):
                return
            yield from (text_of(shape.find("txBody")) for shape in behind.root.iter("sp") if not _role(shape))


def _notes(slide: Part) -> Iterator[str]:
    for notes in slide.of_kind("notesSlide"):
        shapes = (shape for shape in notes.root.iter("sp") if _role(shape) in ("body", ""))
        if text := lines_of(text_of(shape.find("txBody")) for shape in shapes):
            yield f"[Speaker notes] {text}"
