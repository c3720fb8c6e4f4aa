"""Figures as a model is shown them: in the form that it should write them."""

from collections.abc import Iterable, Mapping

from prose.segments import Prose
from provenance.sheet import Sheet


def as_reference(sheet: Sheet, ref: str) -> str:
    return f"{{{ref}|{sheet.figures[ref].text}}}"


def with_references(sheet: Sheet, prose: Prose) -> str:
    return prose.spell(lambda ref: as_reference(sheet, ref))


def describe(sheet: Sheet, ref: str) -> str:
    """What the figure is, in a few words; empty for one that only makes sense in its sentence."""
    if entry := sheet.entries.get(ref):
        return sheet.unmarked(entry.statement)
    return sheet.figures[ref].about


def listing(sheet: Sheet, refs: Iterable[str], names: Mapping[str, str] | None = None) -> str:
    """A line for each figure that can be described. `names` gives what to call those that have no id yet."""
    called = {ref: name for name, ref in (names or {}).items()}
    lines = []
    for ref in refs:
        if not (description := " ".join(describe(sheet, ref).split())):
            continue
        line = f"{{{called.get(ref, ref)}|{sheet.figures[ref].text}}} {description}"
        if (entry := sheet.entries.get(ref)) and entry.low != entry.high:
            low, high = (sheet.figures[f"{ref}.{end}"].text for end in ("low", "high"))
            line += f" [{low} to {high}, confidence {entry.confidence}]"
        lines.append(line)
    return "\n".join(lines)
