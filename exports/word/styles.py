"""The named styles. Text is formatted through them, so that changing one restyles the whole file."""

from collections.abc import Iterator

from exports.inks import INK, MUTED
from exports.look import Look
from exports.paged.columns import TYPE_SIZES
from exports.paged.manuscript import CELL_GAP, TEXT_WIDTH, Manuscript
from exports.paged.palette import LINK, RULE, Palette
from exports.word.xml import border, part, rgb, shading, twips, val, w
from prose.numerals import locale_for

SERIF, SANS = "Source Serif 4", "Inter"
OTHER_SCRIPTS = "Arial"  # it has Arabic and Hebrew on every machine
LIST_INDENT = 18
PARAGRAPHS = {
    "heading": "Heading2",
    "subheading": "Heading3",
    "body": "BodyText",
    "caption": "Caption",
    "key": "Label",
    "quote": "Quote",
    "attribution": "Attribution",
    "speaker": "Speaker",
    "fold": "Caption",
    "speech": "BodyText",
}
BOXES = {"verdict": "Verdict", "copy": "Copy", "gap": "Notice", "notice": "Notice", "alarm": "Alarm"}
CELLS = {"table": "TableText", "dense": "DenseTableText", "chart": "ChartText", "checks": "TableText"}
CHARACTERS = {"strong": "Strong", "aside": "Aside", "mark": "Mark", "link": "Hyperlink"}


def styles_xml(manuscript: Manuscript, look: Look, palette: Palette) -> bytes:
    tag = str(locale_for("en_GB" if manuscript.language == "en" else manuscript.language)).replace("_", "-")
    languages = {"val": "en-GB", "bidi": tag} if manuscript.right_to_left else {"val": tag}
    if manuscript.language[:2] in ("ja", "ko", "zh"):
        languages["eastAsia"] = tag
    letters = w("rPr", _type(SERIF, 10.5, INK), w("lang", **languages))
    lines = w("pPr", w("widowControl"), w("bidi") * manuscript.right_to_left)
    return part(
        "styles",
        w("docDefaults", w("rPrDefault", letters), w("pPrDefault", lines)),
        w("style", val("name", "Normal"), w("qFormat"), type="paragraph", default=1, styleId="Normal"),
        *_cover_styles(manuscript, look, palette),
        *_text_styles(palette, "right" if manuscript.right_to_left else "left"),
        _character("Strong", _type(bold=True)),
        _character("Aside", w("b", val=0) + _type(colour=MUTED)),
        _character("Mark", _type(SERIF, 9, bold=True) + val("vertAlign", "superscript")),
        _character("Hyperlink", _type(colour=LINK) + val("u", "single")),
        *_table_styles(palette),
    )


def numbering_xml(ordered_lists: int, palette: Palette) -> bytes:
    """List 1 has bullets, and 2 is the List Number style's. Each list after them starts again at one."""

    def kind(number: int, style: str, form: str, text: str) -> str:
        indent = w("pPr", w("ind", left=twips(LIST_INDENT), hanging=twips(LIST_INDENT)))
        level = [val("start", 1), val("numFmt", form), val("pStyle", style), val("lvlText", text), indent]
        sign = w("rPr", _type(colour=palette.accent))
        return w("abstractNum", w("lvl", *level, sign, ilvl=0), abstractNumId=number)

    afresh = w("lvlOverride", val("startOverride", 1), ilvl=0)
    return part(
        "numbering",
        kind(1, "ListBullet", "bullet", "•"),
        kind(2, "ListNumber", "decimal", "%1."),
        *(w("num", val("abstractNumId", number), numId=number) for number in (1, 2)),
        *(w("num", val("abstractNumId", 2), afresh, numId=3 + n) for n in range(ordered_lists)),
    )


def _cover_styles(manuscript: Manuscript, look: Look, palette: Palette) -> Iterator[str]:
    yield _paragraph("Agency", _space(24, 150), _type(size=16, colour=palette.heading, bold=True))
    rule = w("pBdr", border("top", 6, look.accent, 24))
    title = _type(size=manuscript.title_size, colour=palette.heading, bold=True)
    yield _paragraph("Title", rule + _space(0, 14, 0.9), title)
    yield _paragraph("Subtitle", _space(0, 60), _type(SANS, 12, MUTED))
    yield _paragraph(
        "TOC Heading", w("pageBreakBefore") + _space(0, 18), _type(size=21, colour=palette.heading, bold=True)
    )
    tabs = w("tabs", w("tab", val="right", pos=twips(TEXT_WIDTH)))
    rules = w("pBdr", border("bottom", 0.5, RULE, 6), border("between", 0.5, RULE, 6))
    yield _paragraph("toc 1", rules + tabs + _space(0, 0), _type(size=11.5), style_id="TOC1")
    for name in ("header", "footer"):
        yield _paragraph(name, _space(0, 0), _type(SANS, 7.5, MUTED))


def _text_styles(palette: Palette, start: str) -> Iterator[str]:
    kept = w("keepNext") + w("keepLines")
    yield _paragraph("Body Text", _space(0, 7, 1.08))
    large = _type(size=21, colour=palette.heading, bold=True)
    yield _paragraph("heading 1", kept + _space(28, 8) + val("outlineLvl", 0), large, leads=True)
    small = _type(SANS, 11, palette.heading, bold=True)
    yield _paragraph("heading 2", kept + _space(15, 4) + val("outlineLvl", 1), small, leads=True)
    yield _paragraph("heading 3", kept + _space(9, 2) + val("outlineLvl", 2), _type(bold=True), leads=True)
    yield _paragraph("caption", kept + _space(12, 3), _type(SANS, 9, bold=True), leads=True)
    yield _paragraph("Label", kept + _space(0, 3), _type(SANS, 8.5, MUTED), leads=True)
    yield _paragraph("Speaker", kept + _space(10, 2), _type(SANS, 9, palette.accent, bold=True), leads=True)
    for number, name in enumerate(("List Bullet", "List Number"), 1):
        yield _paragraph(name, w("numPr", val("numId", number)) + _space(0, 5, 1.08))
    bar, inset = w("pBdr", border(start, 1.5, palette.pale, 10)), w("ind", left=twips(12))
    yield _paragraph("Quote", bar + _space(0, 7, 1.08) + inset, w("i"))
    yield _paragraph("Attribution", bar + _space(0, 12) + inset, _type(SANS, 8.5, MUTED))
    types = {"verdict": _type(size=11.5), "copy": _type(size=10), "notice": _type(SANS, 9)}
    for tone, letters in (types | {"alarm": _type(SANS, 9, bold=True)}).items():
        ground, edge = palette.boxes[tone]
        sides = {"top": 8, "left": 10, "bottom": 8, "right": 10}
        frame = (border(s, *((2.5, edge) if s == start else (0.5, ground)), gap) for s, gap in sides.items())
        indent = w("ind", left=twips(13), right=twips(11))
        yield _paragraph(
            BOXES[tone], w("pBdr", *frame) + shading(ground) + _space(7, 7, 1.05) + indent, letters
        )
    for name, grid in (("Table Text", "table"), ("Dense Table Text", "dense"), ("Chart Text", "chart")):
        # Exact, or a line with a mark would sit lower than its neighbours. A chart's lines hold drawings.
        rule = "atLeast" if grid == "chart" else "exact"
        lines = w("spacing", before=20, after=20, line=twips(TYPE_SIZES[grid] * 1.34), lineRule=rule)
        yield _paragraph(name, lines, _type(SANS, TYPE_SIZES[grid]))
    yield _paragraph("After Table", w("spacing", after=0, line=twips(9), lineRule="exact"), _type(size=1))


def _table_styles(palette: Palette) -> Iterator[str]:
    def table(name: str, rules: str, padding: float, *parts: str) -> str:
        gaps = {"top": padding, "left": CELL_GAP / 2, "bottom": padding, "right": CELL_GAP / 2}
        margins = w("tblCellMar", *(w(side, w=twips(gap), type="dxa") for side, gap in gaps.items()))
        style_id = name.replace(" ", "")
        return w(
            "style", val("name", name), w("tblPr", rules, margins), *parts, type="table", styleId=style_id
        )

    def row(kind: str, side: str, colour: str) -> str:
        rule = w("tcPr", w("tcBorders", border(side, 1, palette.heading)))
        return w("tblStylePr", w("rPr", _type(colour=colour, bold=True)), rule, type=kind)

    rules = w("tblBorders", border("bottom", 0.5, RULE), border("insideH", 0.5, RULE))
    head = row("firstRow", "bottom", palette.heading)
    yield table("Ruled Table", rules, 3, head, row("lastRow", "top", INK))
    yield table("Chart Table", "", 0.5, head)


def _paragraph(name: str, lines: str, letters: str = "", *, style_id: str = "", leads: bool = False) -> str:
    return w(
        "style",
        val("name", name),
        val("basedOn", "Normal"),
        val("next", "BodyText") * leads,
        w("qFormat"),
        w("pPr", lines),
        w("rPr", letters),
        type="paragraph",
        styleId=style_id or name[0].upper() + name[1:].replace(" ", ""),
    )


def _character(name: str, letters: str) -> str:
    return w("style", val("name", name), w("qFormat"), w("rPr", letters), type="character", styleId=name)


def _space(before: float, after: float, lines: float = 1) -> str:
    return w("spacing", before=twips(before), after=twips(after), line=round(lines * 240), lineRule="auto")


def _type(font: str = "", size: float = 0, colour: str = "", *, bold: bool = False) -> str:
    halves = round(size * 2)
    return (
        (w("rFonts", ascii=font, hAnsi=font, cs=OTHER_SCRIPTS) if font else "")
        + (w("b") + w("bCs")) * bold
        + (val("color", rgb(colour)) if colour else "")
        + (val("sz", halves) + val("szCs", halves) if size else "")
    )
