"""From the characters that a PDF places on a page to its lines. A PDF itself knows of no rows or marks."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median

from briefs.uploads.parsing.marks import raised
from briefs.uploads.parsing.parsed import CELL_BREAK

# As shares of the type's size.
SAME_LINE = 0.6  # more than a mark is raised, and less than lines are apart
RAISED = 0.15
CELL_GAP = 1.1  # wider than the spaces of a justified line, which may be twice as wide after a full stop
WORD_GAP = 0.5  # PDFium finds the narrower spaces itself
LEFTWARD_WORD_GAP = 0.125  # but puts them in the wrong places in Arabic and Hebrew
PARAGRAPH_GAP = 1.9

MOST_WORDS_IN_A_CELL = 4  # a column of longer lines is prose, and is read downwards
LIST_MARK = re.compile(r"\W|\(?\w{1,3}[.)]")
LEFT_TO_RIGHT_RUN = re.compile(r"[A-Za-zÀ-ɏ\d$€£%](?:[ -~À-ɏ\d€£٫٬]*[A-Za-zÀ-ɏ\d$€£%])?")
LATIN_MEETS_LEFTWARD = re.compile(r"(?<=[A-Za-z])(?=[\u05d0-\u05ea\u0621-\u064a])")


@dataclass(frozen=True)
class Glyph:
    text: str
    left: float
    right: float
    baseline: float  # upwards from the foot of the page
    size: float
    spaced: bool = False  # a space comes before it


@dataclass
class Line:
    glyphs: list[Glyph] = field(default_factory=list)
    baseline: float = 0
    size: float = 0

    def add(self, glyph: Glyph) -> None:
        self.glyphs.append(glyph)
        if glyph.size > self.size:
            self.baseline, self.size = glyph.baseline, glyph.size

    def is_level_with(self, other: "Glyph | Line") -> bool:
        return abs(other.baseline - self.baseline) < SAME_LINE * max(self.size, other.size)

    def is_under(self, other: "Line") -> bool:
        left = max(min(glyph.left for glyph in line.glyphs) for line in (self, other))
        right = min(max(glyph.right for glyph in line.glyphs) for line in (self, other))
        return self.baseline < other.baseline and left < right

    @property
    def cells(self) -> list[str]:
        glyphs = sorted(self.glyphs, key=lambda glyph: glyph.left)
        cells = [[glyphs[0]]]
        for glyph in glyphs[1:]:
            last = cells[-1][-1]
            if glyph.left - last.right > CELL_GAP * self.size * (2 if last.text in ".!?" else 1):
                cells.append([])
            cells[-1].append(glyph)
        return [_words(cell) for cell in cells]

    @property
    def text(self) -> str:
        first, *rest = cells = self.cells
        if _runs_leftwards("".join(cells)):
            return CELL_BREAK.join(reversed(cells))
        if rest and LIST_MARK.fullmatch(first):
            return f"{first} {CELL_BREAK.join(rest)}"
        return CELL_BREAK.join(cells)


def page_text(glyphs: list[Glyph], overlays: list[Glyph]) -> str:
    """Blocks keep the order in which they were drawn, which is how columns are told apart."""
    lines: list[Line] = []
    for block in _blocks(glyphs):
        is_table = median(len(cell.split()) for line in block for cell in line.cells) <= MOST_WORDS_IN_A_CELL
        earlier = list(lines) if is_table else []
        rest = [line for line in block if not _joins_a_row(line, earlier)]
        if rest:
            place = len(lines)
            while place and lines[place - 1].is_under(rest[-1]):  # as a footer that was drawn first is
                place -= 1
            lines[place:place] = rest
    for overlay in overlays:
        line = Line([overlay], overlay.baseline, overlay.size)
        if not _joins_a_row(line, lines):
            below = (at for at, other in enumerate(lines) if other.baseline < line.baseline)
            lines.insert(next(below, len(lines)), line)
    texts = []
    for before, line in zip([None, *lines], lines, strict=False):
        is_apart = before and before.baseline - line.baseline > PARAGRAPH_GAP * max(before.size, line.size)
        text = line.text
        texts.append("\n" * bool(is_apart and CELL_BREAK not in text) + text)
    return "\n".join(texts)


def _blocks(glyphs: list[Glyph]) -> list[list[Line]]:
    """A block ends where the drawing goes back up the page."""
    blocks: list[list[Line]] = []
    for glyph in glyphs:
        last = blocks[-1][-1] if blocks else None
        if not last or not last.is_level_with(glyph):
            if not last or glyph.baseline > last.baseline:
                blocks.append([])
            blocks[-1].append(Line())
        blocks[-1][-1].add(glyph)
    return blocks


def _joins_a_row(line: Line, rows: list[Line]) -> bool:
    if row := next((row for row in reversed(rows) if row.is_level_with(line)), None):
        row.glyphs += line.glyphs
    return row is not None


def _words(glyphs: list[Glyph]) -> str:
    if _runs_leftwards("".join(glyph.text for glyph in glyphs)):
        return _leftward_words(glyphs)
    main = max(glyphs, key=lambda glyph: glyph.size)
    text, right = "", glyphs[0].left
    for is_raised, alike in groupby(glyphs, lambda glyph: _is_raised(glyph, main)):
        run = ""
        for glyph in alike:
            run += " " * (glyph.spaced or glyph.left - right > WORD_GAP * main.size) + glyph.text
            right = glyph.right
        text += raised(run, text) if is_raised else run
    return " ".join(text.split())


def _is_raised(glyph: Glyph, main: Glyph) -> bool:
    return glyph.size < 0.9 * main.size and glyph.baseline - main.baseline > RAISED * main.size


def _runs_leftwards(text: str) -> bool:
    directions = [unicodedata.bidirectional(character) for character in text]
    return directions.count("R") + directions.count("AL") > directions.count("L") / 2


def _leftward_words(glyphs: list[Glyph]) -> str:
    """Read from the right, with Latin words and figures turned back the way that they run."""
    text, left, vowels = "", glyphs[-1].right, ""
    for glyph in reversed(glyphs):
        if unicodedata.combining(glyph.text[0]):  # it begins to the right of the letter that it sits on
            vowels += glyph.text
            continue
        text += " " * (left - glyph.right > LEFTWARD_WORD_GAP * glyph.size) + glyph.text + vowels
        left, vowels = glyph.left, ""
    return LATIN_MEETS_LEFTWARD.sub(" ", LEFT_TO_RIGHT_RUN.sub(lambda run: run[0][::-1], text + vowels))
