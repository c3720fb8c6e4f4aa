"""From the characters that a PDF places on a page to its lines. A PDF itself knows of no rows or marks."""

import math
import re
import unicodedata
from bisect import bisect
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median

from briefs.uploads.parsing.marks import raised
from briefs.uploads.parsing.parsed import CELL_BREAK, row_of
from briefs.uploads.parsing.pdf_rules import Rules

# As shares of the type's size.
SAME_LINE = 0.6  # more than a mark is raised, and less than lines are apart
RAISED = 0.15
CELL_GAP = 1.1  # wider than the spaces of a justified line, which may be twice as wide after a full stop
WORD_GAP = 0.5  # PDFium finds the narrower spaces itself
LEFTWARD_WORD_GAP = 0.125  # but puts them in the wrong places in Arabic and Hebrew
WALL_GAP = 0.35  # wider than a space
PARAGRAPH_GAP = 1.9

MOST_WORDS_IN_A_CELL = 4  # a column of longer lines is prose, and is read downwards
FIGURE = re.compile(r"\W*(?:[A-Z]{3} )?\d[\d\W]*\w?")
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
        (left, right), (other_left, other_right) = self.extent, other.extent
        return self.baseline < other.baseline and left < other_right and other_left < right

    @property
    def extent(self) -> tuple[float, float]:
        return min(glyph.left for glyph in self.glyphs), max(glyph.right for glyph in self.glyphs)

    @property
    def middle(self) -> float:
        return self.baseline + self.size / 3

    def between(self, walls: list[float]) -> list[str]:
        """Its text in each space that the walls leave. A wall that crosses a word parts nothing."""
        parts = [Line([], self.baseline, self.size) for _ in range(len(walls) + 1)]
        part, right = parts[0], -math.inf
        for glyph in sorted(self.glyphs, key=lambda glyph: glyph.left):
            if glyph.left - right > WALL_GAP * self.size:
                part = parts[bisect(walls, (glyph.left + glyph.right) / 2)]
            part.glyphs.append(glyph)
            right = glyph.right
        return [part.text if part.glyphs else "" for part in parts]

    @property
    def cells(self) -> list[str]:
        glyphs = sorted(self.glyphs, key=lambda glyph: glyph.left)
        cells = [[glyphs[0]]]
        for glyph in glyphs[1:]:
            last = cells[-1][-1]
            widest = 2 * CELL_GAP if last.text in ".!?" else CELL_GAP
            if len(cells) > 1 and (last.text + glyph.text).isdigit():  # in a table, 4 and 500 are not 4 500
                widest = WORD_GAP
            if glyph.left - last.right > widest * self.size:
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


def page_text(glyphs: list[Glyph], overlays: list[Glyph], rules: Rules) -> str:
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
    rows: dict[object, list[Line]] = {}
    for line in lines:
        rows.setdefault(rules.band_at(line.middle, *line.extent) or id(line), []).append(line)
    ruled = {line: text for band in rows.values() for line, text in _ruled_rows(band, rules).items()}
    texts = []
    for before, line in zip([None, *lines], lines, strict=False):
        is_apart = before and before.baseline - line.baseline > PARAGRAPH_GAP * max(before.size, line.size)
        if text := ruled.get(id(line), line.text):
            texts.append("\n" * bool(is_apart and CELL_BREAK not in text) + text)
    return "\n".join(texts)


def _ruled_rows(band: list[Line], rules: Rules) -> dict[int, str]:
    """The text that stands in for each line of a bordered row: all on the first, since cells may wrap."""
    walls = rules.walls_at(band[0].middle)
    grid = [line.between(walls) for line in sorted(band, key=lambda line: -line.baseline)]
    columns = [list(filter(None, column)) for column in zip(*grid, strict=True)]
    if sum(map(bool, columns)) < 2:  # a frame around prose
        return {}
    # Figures one above another are rows with no rule between them.
    if any(sum(bool(FIGURE.fullmatch(text)) for text in column) > 1 for column in columns):
        return dict(zip(map(id, band), map(_row, grid), strict=True))
    row = _row([re.sub(r"(?<=\d)\n(?=\d)", "; ", "\n".join(column)).replace("\n", " ") for column in columns])
    return {id(line): row if line is band[0] else "" for line in band}


def _row(cells: list[str]) -> str:
    before, *inside, after = cells  # the first and the last lie outside the walls
    cells = [*filter(None, [before]), *inside, *filter(None, [after])]
    return row_of(reversed(cells) if _runs_leftwards("".join(cells)) else cells)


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
            follows_mark = text.endswith("]") and not run and glyph.text.isalnum()
            run += (
                " " * (glyph.spaced or follows_mark or glyph.left - right > WORD_GAP * main.size) + glyph.text
            )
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
