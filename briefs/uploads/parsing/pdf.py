"""A PDF, through PDFium: its text, what was filled in on it, and which pages are only pictures."""

import io
import math
import unicodedata
from collections.abc import Callable, Iterator
from ctypes import POINTER, c_double, c_float, c_ushort, cast, create_string_buffer
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from briefs.uploads.parsing.kinds import LOCKED
from briefs.uploads.parsing.parsed import TICKS, Parsed, Unreadable, limit_pages, listed, unread_pictures
from briefs.uploads.parsing.pdf_lines import Glyph, page_text
from briefs.uploads.parsing.pdf_rules import Box, Rules

MOST_CHARACTERS_ON_A_SCAN = 150  # a scanner's stamp, a fax's heading or a page number
SCAN_COVER = 0.4  # of the page: a sheet pasted between wide margins still covers this much
LARGE_PICTURE_COVER = 0.125  # more than a logo, and room for a pasted table
MOST_UNKNOWN = 0.3  # of the characters: more than bullets and icons explain
SMALLEST_POINTS = 2  # a font that claims less does its own scaling
MOST_STROKES = 20_000  # more than a table has: the page is a drawing
FEWEST_OUTLINES = 50  # with no text beside them, so many drawn shapes are letters
LONGEST_EDGE_PIXELS = 1568  # vendors scale a larger picture down
FIELD_POINTS = 12
LINE_END_HYPHENS = (0x02, 0xFFFE)  # as PDFium reports them


def parse_pdf(content: bytes) -> Parsed:
    document = _opened(content)
    limit_pages(len(document), "page")
    parsed, pictured = Parsed([]), []
    for number, page in enumerate(document, 1):
        objects = list(page.get_objects())
        text = _text(page, document, objects)
        is_garbled, share = _is_garbled(text), _pictured_share(page, objects)
        parsed.pages.append("" if is_garbled else text)
        is_wordless = not text and (share > 0 or len(objects) >= FEWEST_OUTLINES)
        if is_garbled or is_wordless or (share >= SCAN_COVER and len(text) <= MOST_CHARACTERS_ON_A_SCAN):
            parsed.scans.append(number)
        elif share >= LARGE_PICTURE_COVER:
            pictured.append(number)
        page.close()
    if pictured:
        parsed.warnings.append(unread_pictures(f" on {listed('page', pictured)}"))
    return parsed


def picture_of(content: bytes, number: int) -> bytes:
    page = _opened(content)[number - 1]
    picture = io.BytesIO()
    page.render(scale=LONGEST_EDGE_PIXELS / max(page.get_size())).to_pil().convert("RGB").save(
        picture, "JPEG", quality=85
    )
    return picture.getvalue()


def _opened(content: bytes) -> Any:
    try:
        document = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Unreadable(LOCKED) from None
        raise
    document.init_forms()
    return document


def _text(page: Any, document: Any, objects: list[Any]) -> str:
    """Text that runs another way, as on a turned page or along a chart's axis, is laid out by itself."""
    by_turn: dict[int, list[Glyph]] = {0: []}
    for turn, glyph in _glyphs(page.get_textpage()):
        by_turn.setdefault(turn, []).append(glyph)
    overlays = list(_overlays(page, document.formenv))
    texts = [page_text(by_turn.pop(0), overlays, _rules(page, objects))]
    texts += [page_text(glyphs, [], Rules()) for glyphs in by_turn.values()]
    text = "\n".join(texts).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return "".join(map(_plain, text)).strip()


def _rules(page: Any, objects: list[Any]) -> Rules:
    paths = [each for each in objects if each.type == raw.FPDF_PAGEOBJ_PATH and not each.level]
    if sum(map(raw.FPDFPath_CountSegments, paths)) > MOST_STROKES:
        return Rules()
    backdrop = page.get_width() * page.get_height() / 2
    boxes = (box for path in paths for box in _boxes(path))
    return Rules([box for box in boxes if (box[2] - box[0]) * (box[3] - box[1]) < backdrop])


def _boxes(path: Any) -> Iterator[Box]:
    """The bounds of each part of a path, since one path may draw a whole grid."""
    x, y, matrix = c_float(), c_float(), path.get_matrix()
    parts: list[list[tuple[float, float]]] = []
    for index in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        if not parts or raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
            parts.append([])
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        parts[-1].append(matrix.on_point(x.value, y.value))
    for points in parts:
        across, up = zip(*points, strict=True)
        yield min(across), min(up), max(across), max(up)


def _plain(character: str) -> str:
    """Ligatures and Arabic's joined forms become their letters, and a symbol font's bullet a bullet."""
    if "\ufb00" <= character <= "\ufefc":
        return unicodedata.normalize("NFKC", character)
    return "•" if character in "\uf0b7\uf0a7" else character


def _glyphs(characters: Any) -> Iterator[tuple[int, Glyph]]:
    """Each with the degrees by which it is turned, and placed as if it were not."""
    x, y, matrix, spaced = c_double(), c_double(), raw.FS_MATRIX(), False
    for index in range(characters.count_chars()):
        code = raw.FPDFText_GetUnicode(characters, index)
        text = "-" if code in LINE_END_HYPHENS else chr(code) if code else "\ufffd"
        if text.isspace():
            spaced = spaced or text not in "\r\n"
            continue
        raw.FPDFText_GetCharOrigin(characters, index, x, y)
        raw.FPDFText_GetMatrix(characters, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(characters, index)) * math.hypot(matrix.c, matrix.d)
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        left, bottom, right, top = characters.get_charbox(index, loose=True)
        size = size if size >= SMALLEST_POINTS else max(top - bottom, SMALLEST_POINTS)
        start = x.value * cos + y.value * sin
        width = abs((right - left) * cos) + abs((top - bottom) * sin)
        baseline = y.value * cos - x.value * sin
        yield round(math.degrees(angle) / 5) * 5, Glyph(text, start, start + width, baseline, size, spaced)
        spaced = False


def _overlays(page: Any, form: Any) -> Iterator[Glyph]:
    """Form fields and typed notes, which lie over the page and are no part of its text."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note, box = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(note, box)
        if not raw.FPDFAnnot_GetFlags(note) & raw.FPDF_ANNOT_FLAG_HIDDEN and (text := _entry(note, form)):
            top, bottom = max(box.top, box.bottom), min(box.top, box.bottom)
            baseline = max(top - FIELD_POINTS, (top + bottom) / 2 - FIELD_POINTS / 3)
            yield Glyph(" ".join(text.split()), box.left, box.right, baseline, FIELD_POINTS, spaced=True)
        raw.FPDFPage_CloseAnnot(note)


def _entry(note: Any, form: Any) -> str:
    kind = raw.FPDFAnnot_GetSubtype(note)
    if kind == raw.FPDF_ANNOT_FREETEXT:
        return _string(raw.FPDFAnnot_GetStringValue, note, b"Contents")
    if kind != raw.FPDF_ANNOT_WIDGET:
        return ""
    if not form:
        return _string(raw.FPDFAnnot_GetStringValue, note, b"V")
    if raw.FPDFAnnot_GetFormFieldType(form, note) in (
        raw.FPDF_FORMFIELD_CHECKBOX,
        raw.FPDF_FORMFIELD_RADIOBUTTON,
    ):
        return TICKS[bool(raw.FPDFAnnot_IsChecked(form, note))]
    options = range(raw.FPDFAnnot_GetOptionCount(form, note))
    chosen = [at for at in options if raw.FPDFAnnot_IsOptionSelected(form, note, at)]
    labels = ", ".join(_string(raw.FPDFAnnot_GetOptionLabel, form, note, at) for at in chosen)
    return labels or _string(raw.FPDFAnnot_GetFormFieldValue, form, note)


def _string(read: Callable[..., int], *arguments: object) -> str:
    """PDFium gives a string's length first, and fills a buffer when asked again."""
    buffer = create_string_buffer(read(*arguments, None, 0))
    read(*arguments, cast(buffer, POINTER(c_ushort)), len(buffer))
    return buffer.raw.decode("utf-16-le", "ignore").rstrip("\0").strip()


def _is_garbled(text: str) -> bool:
    """As from a font that does not say which letters it draws. The page can then be read only by eye."""
    unknown = sum(
        unicodedata.category(each) in ("Co", "Cc") or each == "\ufffd" for each in "".join(text.split())
    )
    return unknown > MOST_UNKNOWN * len(text)


def _pictured_share(page: Any, objects: list[Any]) -> float:
    """How much of the page is pictures whose words no OCR has laid over them, unseen."""
    covered = 0.0
    for each in objects:
        if raw.FPDFTextObj_GetTextRenderMode(each) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            return 0
        if each.type == raw.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = _outermost(each).get_bounds()
            covered += (right - left) * (top - bottom)
    return float(covered / (page.get_width() * page.get_height()))


def _outermost(drawn: Any) -> Any:
    """Only its bounds are in the page's units."""
    return _outermost(drawn.container) if drawn.container else drawn
