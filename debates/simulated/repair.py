"""Mending the numbers in sentences, as a competent model would."""

import re

from debates.simulated.prompt import Record, Shown, found
from prose.references import STAND_IN, Reference, as_shown, find_references
from prose.scanner import Quantity, scan
from prose.sentences import stems, subject
from provenance.repairs import Fix, Fixes

NUMBERED = re.compile(r"^(\d+)\. (.*?)\nFault: (.*?)$", re.DOTALL | re.MULTILINE)


def repair(record: Record) -> Fixes:
    fixes = []
    for number, sentence, faults in NUMBERED.findall(record.block("sentences")):
        if (mended := _mended(record, sentence, faults)) != sentence:
            fixes.append(Fix(number=number, sentence=mended))
    return Fixes(fixes=fixes)


def _mended(record: Record, sentence: str, faults: str) -> str:
    references, masked = find_references(sentence), sentence
    for reference in references:
        start, end = reference.start, reference.end
        masked = masked[:start] + STAND_IN * (end - start) + masked[end:]
    numbers: list[Reference | Quantity] = [*references, *scan(masked)]
    for number in sorted(numbers, key=lambda number: -number.start):  # backwards, so that places stay true
        before, after = sentence[: number.start], sentence[number.end :]
        near = subject(as_shown(before), as_shown(after))
        if isinstance(number, Reference):
            written = _corrected(record, number, faults, near)
        else:
            same = _same_figure(record, number.text, near)
            written = f"{{{same.ref}|{same.text}}}" if same else ""
        sentence = before + written + after if written else sentence
    return sentence


def _corrected(record: Record, reference: Reference, faults: str, near: set[str]) -> str:
    if not reference.meant:
        return ""
    meant, target = reference.meant.text, reference.target
    true_value = found(rf"(?: is| comes to) ((?:(?! is | comes to ).)+?), not {re.escape(meant)}\.", faults)
    if true_value:
        target = f"= {target}" if reference.kind == "computes" else target
    elif f"no figure {target}." in faults and (same := _same_figure(record, meant, near)):
        target, true_value = same.ref, same.text
    else:
        return ""
    return f"{reference.before}{{{target}|{true_value}}}{reference.after}"


def _same_figure(record: Record, text: str, near: set[str]) -> Shown | None:
    """The same value about another subject is no match."""

    def shared_words(figure: Shown) -> int:
        return len(near.intersection(stems(figure.about)))

    alike = [figure for figure in record.listed("BFADSPCN") if figure.text == text and shared_words(figure)]
    return max(alike, key=shared_words, default=None)
