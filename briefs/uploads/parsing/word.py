"""A Word file as it looks with every tracked change accepted."""

from collections.abc import Iterator
from itertools import groupby

from briefs.uploads.parsing.drawings import graphic, is_large
from briefs.uploads.parsing.marks import raised
from briefs.uploads.parsing.numbering import WordLists
from briefs.uploads.parsing.package import Element, Part, is_on, value
from briefs.uploads.parsing.parsed import (
    TICKS,
    Parsed,
    lines_of,
    merged_down,
    row_of,
    unread_embedding,
    unread_pictures,
)
from briefs.uploads.parsing.symbols import sign_at

UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "rt"}
CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes"}


def parse_word(document: Part) -> Parsed:
    reader = Reader(document)
    body = reader.blocks(document.root, document)
    sections = [reader.margins("header"), body, lines_of(reader.notes), reader.margins("footer")]
    warnings = []
    if any(
        is_large(drawing.find("*/extent")) and drawing.find(".//pic") is not None
        for drawing in document.root.iter("drawing")
    ):
        warnings.append(unread_pictures())
    if next(document.root.iter("OLEObject", "altChunk"), None) is not None:
        warnings.append(unread_embedding())
    return Parsed(["\n\n".join(filter(None, sections))], warnings=warnings)


class Reader:
    def __init__(self, document: Part) -> None:
        self.notes: list[str] = []
        self._document = document
        self._lists = WordLists(document)
        self._raised_styles = {
            style.get("styleId")
            for styles in document.of_kind("styles")
            for style in styles.root.findall("style")
            if value(style, "rPr/vertAlign") == "superscript"
        }

    def margins(self, kind: str) -> str:
        """Each different header, or footer, once."""
        parts = (
            self._document.linked(link.get("r_id")) for link in self._document.root.iter(f"{kind}Reference")
        )
        texts = dict.fromkeys(self.blocks(part.root, part) for part in parts if part)
        return lines_of(f"[{kind.capitalize()}] {text}" for text in texts if text)

    def blocks(self, container: Element, part: Part) -> str:
        text, runs_on = "", False
        for block in _within(container, "p", "tbl"):
            if block.tag == "tbl":
                text += f"\n{self._table(block, part)}\n\n"
                continue
            line, floating = self._paragraph(block, part)
            label = "" if runs_on or (_is_joined(block) and not line) else self._lists.label(block)
            runs_on = _is_joined(block) and (runs_on or bool(line))
            text += lines_of([label + line if line.strip() else "", *floating])
            text += "" if _is_joined(block) and not floating else "\n"
        return text.strip()

    def _table(self, table: Element, part: Part) -> str:
        rows, above = [], dict[int, str]()
        for row in _within(table, "tr"):
            if row.find("trPr/del") is not None:
                continue
            cells = [""] * int(value(row, "trPr/gridBefore") or 0)
            for cell in _within(row, "tc"):
                continues = cell.find("tcPr/vMerge") is not None and value(cell, "tcPr/vMerge") != "restart"
                text = above[len(cells)] = (
                    merged_down(above.get(len(cells), "")) if continues else self.blocks(cell, part)
                )
                cells += [text] + [""] * (int(value(cell, "tcPr/gridSpan") or 1) - 1)
            rows.append(row_of(cells))
        return lines_of(rows)

    def _paragraph(self, paragraph: Element, part: Part) -> tuple[str, list[str]]:
        """Its own words, and those of the boxes and charts that are anchored in it."""
        line, floating = "", list[str]()
        runs = [run for run in _within(paragraph, "r") if not is_on(run, "rPr/vanish")]
        for is_raised, alike in groupby(runs, self._is_raised):
            text = "".join(self._piece(piece, part, floating) for run in alike for piece in run)
            line += raised(text, line) if is_raised and text else text
        return line if _is_joined(paragraph) else line.rstrip(), floating

    def _is_raised(self, run: Element) -> bool:
        if any(piece.tag in NOTES for piece in run):  # which is given a mark of its own
            return False
        return value(run, "rPr/vertAlign") == "superscript" or value(run, "rPr/rStyle") in self._raised_styles

    def _piece(self, piece: Element, part: Part, floating: list[str]) -> str:
        match piece.tag:
            case "t":
                return piece.text or ""
            case "sym":
                return sign_at(int(piece.get("char") or "0", 16), piece.get("font", ""))
            case "fldChar":
                return _form_field(piece)
            case "ruby":
                return self._paragraph(piece, part)[0]
            case tag if tag in NOTES:
                return self._note(NOTES[tag], piece.get("id"))
            case "drawing" | "pict" | "object" | "AlternateContent":
                floating += self._floating(piece, part)
        return CHARACTERS.get(piece.tag, "")

    def _floating(self, drawing: Element, part: Part) -> Iterator[str]:
        for found in _within(drawing, "txbxContent", "chart", "relIds", "textpath"):
            if found.tag == "txbxContent":
                yield self.blocks(found, part)
            else:
                yield found.get("string") or graphic(found, part)

    def _note(self, kind: str, identifier: str | None) -> str:
        self.notes.append("")
        number = len(self.notes)
        for part in self._document.of_kind(kind):
            for note in part.root:
                if note.get("id") == identifier:
                    self.notes[number - 1] = f"[{number}] {self.blocks(note, part)}"
        return f" [{number}]"


def _within(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost of `tags` that can be seen, through links, insertions and content controls."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in UNSEEN and not is_on(child, "sdtPr/showingPlcHdr"):
            yield from _within(child, *tags)


def _is_joined(paragraph: Element) -> bool:
    """To the next, because the break between them was deleted."""
    return paragraph.find("pPr/rPr/del") is not None or paragraph.find("pPr/rPr/moveFrom") is not None


def _form_field(field: Element) -> str:
    """Boxes and drop-downs of the older kind keep their state here, and not as text."""
    if (box := field.find("ffData/checkBox")) is not None:
        return TICKS[is_on(box, "default" if box.find("checked") is None else "checked")]
    if (choices := field.find("ffData/ddList")) is not None:
        chosen = int(value(choices, "result") or value(choices, "default") or 0)
        return value(choices, f"listEntry[{chosen + 1}]")
    return ""
