"""What a brief's layout says: labels, headings, a form's questions and the columns of a table."""

import re
from dataclasses import dataclass

from debates.simulated.intake.cues import SENTENCE_END, cue, up_to
from prose.scanner import scan

CELL = re.compile(r"(?:^|(?<=[\t|]))[^\t|\n]*", re.MULTILINE)
TABLE = re.compile(
    r"(?:^[^\t|\n]*[^\t\n|](?:[\t|][^\t|\n]*){2,}\n?|^\|(?:[^|\n]*\|){3,} *\n?){2,}", re.MULTILINE
)
LABEL_ABOVE = re.compile(r"(?:^#.*|^\*\*.*\*\*|[?:]|^(?:[^\W\d]+ ?){1,3})\s*\Z", re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    heading: str
    text: str
    span: range
    is_of_the_whole: bool  # in the total's row, or in the only one


def cells(text: str) -> list[Cell]:
    """Of tables with three columns or more. With two, the first holds labels."""
    found = []
    for table in TABLE.finditer(text):
        lines = re.compile(r"^.*\w.*", re.MULTILINE).finditer(text, *table.span())
        headings, *rows = [list(CELL.finditer(text, *line.span())) for line in lines] or [[]]
        for row in rows:
            is_whole = len(rows) == 1 or bool(re.match(r"(?i)\W*total", "".join(cell[0] for cell in row)))
            found += [
                Cell(heading[0].strip(), cell[0].strip(), range(*cell.span()), is_whole)
                for heading, cell in zip(headings, row, strict=False)
            ]
    return found


def label_of(text: str, position: int) -> str:
    """For a value that opens a cell or a line: the cell to its left, or the heading or question above."""
    above, _, line = text[:position].rpartition("\n")
    if left := re.fullmatch(r"\W*(\w[^|\d]{1,30}?)\W*(?:\|| [-–—] )\W*", line):
        return left[1]
    last = above.rstrip().rpartition("\n")[2]
    return last if LABEL_ABOVE.search(last) and not re.search(r"\w", line) else ""


def labelled(field: str, text: str) -> str:
    pattern, table = cue(f"{field}_label"), cells(text)
    headings = {cell.heading for cell in table}
    entries = [(pattern.match(f"{cell.heading}:"), cell.text) for cell in table if cell.is_of_the_whole]
    entries += [(label, up_to(SENTENCE_END, text, label.end())) for label in pattern.finditer(text)]
    for label, rest in entries:
        value = cue("next_label").split(rest)[0].strip(" *_,-•")
        if label and value and value not in headings and _suits(field, label, value):
            return value
    return ""


def _suits(field: str, label: re.Match[str], value: str) -> bool:
    if cue("undecided").search(value) or value.startswith("#") or re.match(r"(?i)total$", value):
        return False
    if field == "product":
        return not cue("code_name").fullmatch(value) and not re.match(r"\S*\d\S* off(?!\S)", value)
    # "Target:" may head a goal or an audience, and "Target market:" an audience or a place.
    is_goal = bool(
        scan(value) or re.search(r"\d{3}", value) or cue("goal_verb").match(value.removeprefix("to "))
    )
    if field == "objective":
        return is_goal or not label["weak"]
    if "target" not in label[0].lower():
        return True
    return not is_goal if field == "audience" else bool(cue("places").fullmatch(value))
